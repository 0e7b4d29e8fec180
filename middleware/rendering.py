"""The last step: fill the slots, check the exact outgoing text once more, and report who wrote it."""

from collections.abc import Sequence
from dataclasses import replace

from intone.middleware.engines.rewriting import Wording, unsendable
from intone.middleware.types import Reason, Reply, Result, Status
from intone.persona_store.persona import Persona

RULES_ENGINE = "rules"


def render(
    text: str, wording: Wording, violations: Sequence[str], reply: Reply, persona: Persona, plain: Result
) -> Result:
    """`text` is the engines' `wording`, or else the reply itself, with the persona's rules enforced."""
    result = replace(
        plain,
        engine=wording.engine,
        detail=wording.detail,
        cached=wording.cached,
        rejected=wording.rejected,
        violations=tuple(violations),
    )
    if text == reply.source or unsendable(text, reply, persona):
        reason = wording.reason or Reason.NO_CANDIDATE
        return replace(
            result, status=Status.FALLBACK if reason == Reason.NO_CANDIDATE else Status.SKIPPED, reason=reason
        )
    engine = wording.engine if wording.text else RULES_ENGINE
    return replace(result, text=reply.fill(text), status=Status.RESTYLED, engine=engine)
