"""A bot's replies, each beside what the persona would make of it, and what reviewers decided."""

import math
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from enum import StrEnum
from typing import Any

import regex

from intone.middleware.checks.checker import check
from intone.middleware.inference.reader import Reader
from intone.middleware.pipeline import Pipeline
from intone.middleware.rasa.domain import Responses, templates_of
from intone.middleware.rasa.write_back import WordingOf
from intone.middleware.screening import is_excluded
from intone.middleware.service.request import RestyleRequest
from intone.middleware.service.settings import ServiceSettings
from intone.middleware.slots import filled, slots_in
from intone.middleware.types import Mood, Options, Reason, Reply
from intone.middleware.voice.rules import breaches, broken_bans
from intone.persona_store.decisions import Decision, stamp_of
from intone.persona_store.errors import IntoneError
from intone.persona_store.keys import key_of
from intone.persona_store.persona import Persona
from intone.persona_store.records import Template
from intone.persona_store.store import PersonaStore

KEY_LENGTH = 16


class State(StrEnum):
    OPEN = "open"
    APPROVED = "approved"
    REJECTED = "rejected"
    CHANGED = "changed"  # a decision was made on this response, about a text that it no longer has
    LEFT_ALONE = "left alone"


@dataclass(frozen=True)
class Row:
    key: str
    response: str | None
    plain: str
    state: State
    stamp: str
    wording: str | None = None  # the approved one, or else the suggestion
    reason: str | None = None
    outdated: Decision | None = None
    pending: bool = False  # the suggestion is still being written


class DoubtfulWordingError(IntoneError):
    """The checks refuse it, and a reviewer may overrule them."""


def why_left_alone(template: Template, metadata: Any, persona: Persona, settings: ServiceSettings) -> str | None:
    ask = RestyleRequest.model_construct(
        text=template.text, persona=persona.name, response=template.response, metadata=metadata
    )
    if not ask.may_rephrase(settings):
        return Reason.NO_REPHRASE
    if (other := ask.chosen_persona(settings)) != persona.name:
        return f"spoken by {other}"
    return Reason.EXCLUDED if is_excluded(persona, template.response, template.text) else None


def approved_wordings(persona: Persona, store: PersonaStore, settings: ServiceSettings) -> WordingOf:
    decisions = store.decisions(persona.name)

    def wording_of(template: Template, metadata: Any) -> str | None:
        decision = decisions.get(template.text)
        return None if not decision or why_left_alone(template, metadata, persona, settings) else decision.wording

    return wording_of


def rows_of(persona: Persona, responses: Responses, store: PersonaStore, settings: ServiceSettings) -> list[Row]:
    """The domain's templates, then the queue, then whatever else was decided on. No suggestions yet."""
    decisions = store.decisions(persona.name)
    names = dict[str, str | None]()
    off = dict[str, str | None]()
    queued = ((each, None) for each in store.records.queued(persona.name) if each.response not in responses)
    for template, metadata in [*templates_of(responses), *queued]:
        # A text that two responses share is one row, which is left alone only if both are.
        if template.text not in off or off[template.text]:
            names[template.text] = template.response
            off[template.text] = why_left_alone(template, metadata, persona, settings)
    in_use = set(names.values()) - {None}
    outdated = {
        each.response: each for each in decisions.values() if each.response in in_use and each.original not in names
    }
    names |= {
        text: each.response for text, each in decisions.items() if text not in names and each.response not in in_use
    }

    def row(text: str, response: str | None) -> Row:
        decision = decisions.get(text)
        bare = Row(key_of(text)[:KEY_LENGTH], response, text, State.OPEN, stamp_of(decision))
        if reason := off.get(text):
            return replace(bare, state=State.LEFT_ALONE, reason=reason)
        if decision:
            return replace(bare, state=State.APPROVED if decision.wording else State.REJECTED, wording=decision.wording)
        return replace(bare, state=State.CHANGED, outdated=outdated[response]) if response in outdated else bare

    return [row(text, response) for text, response in names.items()]


def counted(rows: Iterable[Row]) -> dict[State, int]:
    counts = Counter(row.state for row in rows)
    return {state: counts[state] for state in State}


def suggested(row: Row, persona: Persona, pipeline: Pipeline, *, attempt: int = 0, wait: float = math.inf) -> Row:
    """Attempt 0 is what a calm customer would get. If the `wait` runs out, the work goes on and the row is pending."""
    if row.state not in {State.OPEN, State.CHANGED}:
        return row
    reply = Reply(row.plain, persona.name, template=row.plain if row.response else None, mood=Mood.NEUTRAL)
    options = Options(seed=attempt, due=time.monotonic() + wait, variant=0, for_review=True, free_wording=attempt > 0)
    result = pipeline.restyle(reply, options, persona)
    if result.reason in {Reason.DEADLINE, Reason.OVERLOADED}:
        return replace(row, pending=True)
    refusals = (f"the first was “{first.text}” ({first.reasons[0]})" for first in result.rejected[:1])
    reason = result.reason and "; ".join([result.reason, *filter(None, [result.detail]), *refusals])
    return replace(row, wording=None if reason else result.text, reason=reason)


def suggested_at_once(rows: Sequence[Row], persona: Persona, pipeline: Pipeline) -> list[Row]:
    """What is ready. The newest request is worked on first, so the rows are asked for from the bottom."""
    return [suggested(row, persona, pipeline, wait=0) for row in reversed(rows)][::-1]


def approval(plain: str, wording: str, response: str | None, persona: Persona, reader: Reader | None) -> Decision:
    """Without a `reader` the checks are overruled. A slot that would be lost, or left unfilled, never passes."""
    wording = _edged_like(plain, wording)
    if not wording.strip():
        raise IntoneError("An approved wording cannot be empty.")
    sample = dict.fromkeys(["", *slots_in(plain)], "")
    breaks_filling = filled(plain, sample) != plain and filled(wording, sample) == wording
    if set(slots_in(wording)) != set(slots_in(plain)) or breaks_filling:
        slots = ", ".join(f"{{{name}}}" for name in dict.fromkeys(slots_in(plain))) or "none"
        raise IntoneError(f"The wording must have the same slots as the plain reply, and no other brace: {slots}.")
    if reader:
        banned = broken_bans(wording, persona)
        faults = dict.fromkeys([*check(plain, wording, reader).reasons, *banned, *breaches(plain, wording, persona)])
        if faults:
            raise DoubtfulWordingError(f"The checks refuse this wording: {'; '.join(faults)}.")
    return Decision(original=plain, wording=wording, response=response)


def word_diff(plain: str, wording: str) -> list[tuple[str, str, bool]]:
    """Stretches of both texts, side by side, and whether each differs."""
    before, after = (regex.findall(r"[\w'’{}]+|\s+|.", text) for text in (plain, wording))
    opcodes = SequenceMatcher(str.isspace, before, after, autojunk=False).get_opcodes()
    return [("".join(before[a:b]), "".join(after[c:d]), change != "equal") for change, a, b, c, d in opcodes]


def _edged_like(plain: str, wording: str) -> str:
    """Browsers and spreadsheets change line endings, and trim."""
    start, end = plain[: len(plain) - len(plain.lstrip())], plain[len(plain.rstrip()) :]
    return start + wording.replace("\r\n", "\n").strip() + end
