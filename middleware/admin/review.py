"""The rows of a review: a bot's replies, the most used first, and what reviewers decided about each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from difflib import SequenceMatcher
from enum import StrEnum
from typing import Any

import regex

from intone.middleware.admin.explanations import reason_in_words
from intone.middleware.rasa.domain import Responses, templates_of
from intone.middleware.rasa.write_back import WordingOf
from intone.middleware.screening import is_excluded
from intone.middleware.service.request import RestyleRequest
from intone.middleware.service.settings import ServiceSettings
from intone.middleware.types import Reason
from intone.persona_store.decisions import Decision, fault_of, stamp_of
from intone.persona_store.keys import key_of
from intone.persona_store.persona import Persona
from intone.persona_store.records import Template
from intone.persona_store.store import PersonaStore
from intone.persona_store.uses import use_key

KEY_LENGTH = 16
_BLANK_REQUEST = RestyleRequest(text="")  # copying one is quicker than building one for each row
_WORD_OR_MARK = regex.compile(r"[\w'’{}]+|\s+|.")


class State(StrEnum):
    OPEN = "open"
    APPROVED = "approved"
    REJECTED = "rejected"
    CHANGED = "changed"  # a decision was made on this response, about a text that it no longer has
    LEFT_ALONE = "left alone"


@dataclass(frozen=True)
class Outgoing:
    """What a calm customer reads."""

    text: str
    why: str | None = None  # given where that is the plain reply
    pending: bool = False  # the rewrite is still being written


@dataclass(frozen=True)
class Row:
    key: str
    response: str | None
    plain: str
    state: State
    stamp: str
    wording: str | None = None  # the approved one, or else the suggestion
    reason: str | None = None  # why there is none, as logs and metrics name it
    explanation: str | None = None  # the same, for a person
    outdated: Decision | None = None
    pending: bool = False  # the suggestion is still being written
    attempt: int = 0  # which suggestion this is
    upset_wording: str | None = None
    violations: tuple[str, ...] = ()  # the persona's rules that the wording breaks, or else the plain reply
    now: Outgoing | None = None  # under the live version
    decided_by: str | None = None
    decided_at: datetime | None = None
    uses: int = 0

    @property
    def is_undecided(self) -> bool:
        return self.state in {State.OPEN, State.CHANGED}

    @property
    def decision(self) -> Decision | None:
        if self.state not in {State.APPROVED, State.REJECTED}:
            return None
        wordings = {"wording": self.wording, "upset_wording": self.upset_wording}
        return Decision(original=self.plain, response=self.response, **wordings)


@dataclass(frozen=True)
class Page:
    """Places count in the unfiltered review, so that deciding on a row moves no other to another page."""

    rows: list[Row]
    found: int  # on all pages
    before: int  # on earlier pages
    previous: int | None
    next: int | None


def why_left_alone(template: Template, metadata: Any, persona: Persona, settings: ServiceSettings) -> str | None:
    ask = _BLANK_REQUEST.model_copy(
        update={"persona": persona.name, "response": template.response, "metadata": metadata}
    )
    if not ask.may_rephrase(settings):
        return Reason.NO_REPHRASE
    speaker = ask.chosen_persona(settings)
    if speaker != persona.name:
        return f"spoken by {speaker}"
    return Reason.EXCLUDED if is_excluded(persona, template.response, template.text) else None


def approved_wordings(persona: Persona, store: PersonaStore, settings: ServiceSettings) -> WordingOf:
    decisions = store.decisions(persona.name)

    def wording_of(template: Template, metadata: Any) -> str | None:
        decision = decisions.get(template.text)
        if decision is None or fault_of(decision) or why_left_alone(template, metadata, persona, settings):
            return None
        return decision.wording

    return wording_of


def rows_of(persona: Persona, responses: Responses, store: PersonaStore, settings: ServiceSettings) -> list[Row]:
    """The domain's templates, the queue and whatever else was decided on, the most used first. No suggestions yet."""
    decisions = store.decisions(persona.name)
    signatures = store.signatures(persona.name)
    uses = store.uses.of(persona.name)
    names = dict[str, str | None]()
    left_alone = dict[str, str | None]()
    for template, metadata in templates_of(responses):
        # A text that two responses share is one row, which is left alone only if both are.
        if template.text not in names or left_alone[template.text]:
            names[template.text] = template.response
            left_alone[template.text] = why_left_alone(template, metadata, persona, settings)
    in_domain = set(names)
    for template in store.records.queued(persona.name):
        names.setdefault(template.text, template.response)

    in_use = set(names.values()) - {None}
    outdated = {}
    for text, each in decisions.items():
        if each.response not in in_use:
            names.setdefault(text, each.response)
        elif text not in (in_domain if each.response in responses else names):
            outdated[each.response] = each

    def row(text: str, response: str | None) -> Row:
        decision = decisions.get(text)
        use = uses.get(use_key(response, text))
        key = key_of(text)[:KEY_LENGTH]
        bare = Row(key, response, text, State.OPEN, stamp_of(decision), uses=use.replies if use else 0)
        reason = left_alone.get(text) or (Reason.EXCLUDED if is_excluded(persona, response, text) else None)
        if reason:
            return replace(bare, state=State.LEFT_ALONE, reason=reason, explanation=reason_in_words(reason))
        if decision is None:
            return replace(bare, state=State.CHANGED, outdated=outdated[response]) if response in outdated else bare
        if text in signatures:
            bare = replace(bare, decided_by=signatures[text].author, decided_at=signatures[text].at)
        state = State.APPROVED if decision.wording else State.REJECTED
        return replace(bare, state=state, wording=decision.wording, upset_wording=decision.upset_wording)

    return sorted((row(text, response) for text, response in names.items()), key=lambda each: -each.uses)


def counted(rows: Iterable[Row]) -> dict[State, int]:
    counts = Counter(row.state for row in rows)
    return {state: counts[state] for state in State}


def page_of(rows: Sequence[Row], state: State | None, find: str, start: int, size: int, offset: int = 0) -> Page:
    """The rows from place `start` on that are in this state and hold these words, less the first `offset` of them."""
    sought = _searchable(find)
    places = [
        place
        for place, row in enumerate(rows)
        if state in {None, row.state}
        if not sought or sought in _searchable(row.response, row.plain, row.wording, row.upset_wording)
    ]
    before = sum(place < start for place in places) + offset
    shown = places[before : before + size]
    return Page(
        rows=[rows[place] for place in shown],
        found=len(places),
        before=before,
        previous=places[max(0, min(before, len(places)) - size)] if before and places else None,
        next=shown[-1] + 1 if before + size < len(places) else None,
    )


def word_diff(plain: str, wording: str) -> list[tuple[str, str, bool]]:
    """Stretches of both texts, side by side, and whether each differs."""
    before = _WORD_OR_MARK.findall(plain)
    after = _WORD_OR_MARK.findall(wording)
    opcodes = SequenceMatcher(str.isspace, before, after, autojunk=False).get_opcodes()
    return [("".join(before[a:b]), "".join(after[c:d]), change != "equal") for change, a, b, c, d in opcodes]


def _searchable(*texts: str | None) -> str:
    return " ".join(" ".join(filter(None, texts)).casefold().replace("’", "'").split())
