"""What a persona makes of a review's rows: the wording that it suggests, and what customers read."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace

from intone.middleware.admin.approvals import broken_rules, same_wording
from intone.middleware.admin.explanations import reason_in_words, result_in_words
from intone.middleware.admin.review import Outgoing, Row, State
from intone.middleware.decisions import approved_wording
from intone.middleware.errors import SkipError, plain_result
from intone.middleware.languages import language_of
from intone.middleware.pipeline import Pipeline
from intone.middleware.rendering import by_rules_alone
from intone.middleware.screening import obstacle_in, screen_settings
from intone.middleware.types import Mood, Options, Reason, Reply, Result, Status
from intone.persona_store.masking import MASKS
from intone.persona_store.persona import Persona

MOST_ATTEMPTS = 4  # for one press of "Another"
_UNFINISHED = {Reason.DEADLINE, Reason.OVERLOADED}
_MASKED = "It was queued with its details masked, so it matches no real reply. Withdraw any decision: it queues afresh."


def suggested(row: Row, persona: Persona, pipeline: Pipeline, *, attempt: int = 0, wait: float = math.inf) -> Row:
    """Give an undecided row its suggestion, and any row the rules that it breaks.

    Attempt 0 is what a calm customer would get. If the `wait` runs out, the work goes on and the row is pending.
    """
    if row.state == State.APPROVED:
        return replace(row, violations=broken_rules(persona, row.wording, row.upset_wording))
    if not row.is_undecided:
        return replace(row, violations=broken_rules(persona, row.plain))
    result = _rewritten(row, persona, pipeline, attempt, wait)
    if result.reason in _UNFINISHED:
        return replace(row, pending=True, attempt=attempt)
    row = replace(row, attempt=attempt, violations=result.violations or broken_rules(persona, result.text))
    if result.reason is None:
        return replace(row, wording=result.text)
    refusals = (f"the first was “{first.text}” ({first.reasons[0]})" for first in result.rejected[:1])
    reason = "; ".join([result.reason, *filter(None, [result.detail]), *refusals])
    return replace(row, reason=reason, explanation=result_in_words(result))


def suggested_at_once(rows: Sequence[Row], persona: Persona, pipeline: Pipeline) -> list[Row]:
    """Add the suggestions that are ready. The newest request is worked on first, so rows are asked for bottom up."""
    return [suggested(row, persona, pipeline, wait=0) for row in reversed(rows)][::-1]


def another(row: Row, persona: Persona, pipeline: Pipeline, *, after: int, wait: float) -> Row:
    """The next suggestion that differs from attempt `after`. If there is none, that one, with an explanation."""
    due = time.monotonic() + wait
    shown = suggested(row, persona, pipeline, attempt=after, wait=wait)
    if not row.is_undecided:
        return shown
    for attempt in range(after + 1, after + 1 + MOST_ATTEMPTS):
        found = suggested(row, persona, pipeline, attempt=attempt, wait=due - time.monotonic())
        if found.reason and found.reason.startswith(Reason.MODEL):
            return replace(shown, explanation=found.reason.partition("; ")[2] or found.explanation)
        if found.pending:
            return replace(shown, explanation="Another wording is still being written. Try again in a moment.")
        if found.wording and not same_wording(found.wording, shown.wording or ""):
            return found
    return replace(shown, explanation="No other wording passed the checks. You can write your own.")


def outgoing(row: Row, persona: Persona, pipeline: Pipeline, *, wait: float = math.inf) -> Outgoing:
    """What a calm customer reads under this version of the persona. Unlike a live reply, it queues nothing."""
    if row.state == State.LEFT_ALONE and row.reason != Reason.EXCLUDED:  # exclusions differ between versions
        return Outgoing(row.plain, reason_in_words(row.reason or ""))
    if row.response is None and any(mask in row.plain for mask in MASKS):
        return Outgoing(row.plain, _MASKED)
    reply = Reply(row.plain, persona.name, template=row.plain, response=row.response)
    try:
        screen_settings(reply, persona, persona.strength)
        approved = approved_wording(reply, persona, pipeline.store)
    except SkipError as skip:
        plain = Result(text=row.plain, original=row.plain, status=Status.SKIPPED)
        return Outgoing(row.plain, result_in_words(plain_result(plain, skip)))
    if approved:
        return Outgoing(approved)
    if persona.approved_only:
        return Outgoing(row.plain, "This persona sends only approved wordings.")
    language = language_of(row.plain, persona=persona)
    obstacle = obstacle_in(language, persona, Options(), has_llm=pipeline.has_llm)
    if obstacle:
        plain = plain_result(Result(text=row.plain, original=row.plain, status=Status.SKIPPED), obstacle)
        result = by_rules_alone(reply, persona, language, persona.strength, plain)
    else:
        result = _rewritten(row, persona, pipeline, 0, wait)
    if result.reason in _UNFINISHED:
        return Outgoing(row.plain, pending=True)
    return Outgoing(result.text, result_in_words(result))


def _rewritten(row: Row, persona: Persona, pipeline: Pipeline, attempt: int, wait: float) -> Result:
    reply = Reply(row.plain, persona.name, template=row.plain if row.response else None, mood=Mood.NEUTRAL)
    options = Options(seed=attempt, due=time.monotonic() + wait, variant=0, for_review=True, free_wording=attempt > 0)
    return pipeline.restyle(reply, options, persona)
