"""The last step: fill the slots, check the exact outgoing text once more, and report who wrote it."""

from dataclasses import replace

from intone.middleware.engines.protocol import Request
from intone.middleware.engines.rewriting import Wording, unsendable
from intone.middleware.languages.protocol import Language
from intone.middleware.screening import LONGEST_REPLY
from intone.middleware.types import Reason, Reply, Result, Status
from intone.middleware.voice.rules import enforce, violations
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


def by_rules_alone(reply: Reply, persona: Persona, language: Language, strength: float, plain: Result) -> Result:
    """Apply the persona's rules to a reply that no engine may word. If they change nothing, the result is `plain`."""
    text, broken = enforce(reply.source, persona, language, strength)
    if text == reply.source or language.grave_words(reply.text) or unsendable(text, reply, persona):
        return with_violations(plain, persona, language, strength)
    return replace(
        plain, text=reply.fill(text), status=Status.RESTYLED, reason=None, engine=RULES_ENGINE, violations=tuple(broken)
    )


def with_violations(result: Result, persona: Persona, language: Language, strength: float) -> Result:
    """The text goes out as it is, but the result lists the rules that it breaks."""
    if len(result.text) > LONGEST_REPLY:
        return result
    return replace(result, violations=tuple(violations(result.text, persona, language, strength)))
