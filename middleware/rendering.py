"""The last step: fill the slots, check the exact outgoing text once more, and report who wrote it."""

from dataclasses import replace

from intone.middleware.engines.protocol import Request
from intone.middleware.engines.rewriting import Wording, unsendable
from intone.middleware.languages import ENGLISH
from intone.middleware.screening import LONGEST_REPLY
from intone.middleware.types import Reason, Reply, Result, Status
from intone.middleware.voice.rules import violations
from intone.persona_store.persona import Persona

RULES_ENGINE = "rules"


def render(text: str, wording: Wording, request: Request, reply: Reply, plain: Result) -> Result:
    """`text` is the engines' `wording`, or else the reply itself, with the persona's rules enforced."""
    if unsendable(text, reply, request.persona):
        text = reply.source
    result = replace(
        plain,
        engine=wording.engine,
        detail=wording.detail,
        cached=wording.cached,
        rejected=wording.rejected,
        violations=tuple(violations(text, request.persona, request.language, request.strength)),
    )
    if text == reply.source:
        reason = wording.reason or Reason.NO_CANDIDATE
        status = Status.FALLBACK if reason == Reason.NO_CANDIDATE else Status.SKIPPED
        return replace(result, status=status, reason=reason)
    engine = wording.engine if wording.text else RULES_ENGINE
    return replace(result, text=reply.fill(text), status=Status.RESTYLED, engine=engine)


def with_violations(result: Result, persona: Persona, strength: float) -> Result:
    """An approved or locked wording goes out as it is, but the result lists the rules that it breaks."""
    if len(result.text) > LONGEST_REPLY:
        return result
    return replace(result, violations=tuple(violations(result.text, persona, ENGLISH, strength)))
