"""What a release would change for customers, and what depends on a persona."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

from intone.middleware.admin.approvals import Breach, breaches_in
from intone.middleware.admin.review import Outgoing, Row, State
from intone.middleware.admin.suggestions import outgoing
from intone.middleware.pipeline import Pipeline
from intone.middleware.screening import is_excluded
from intone.middleware.service.settings import ServiceSettings
from intone.persona_store.decisions import UNDECIDED
from intone.persona_store.history import Change, changes_between
from intone.persona_store.persona import EngineName, Persona
from intone.persona_store.store import PersonaStore
from intone.persona_store.uses import ALL_REPLIES

REPLIES_COMPARED = 10
SAMPLES = (
    "Hello. How can I help you today?",
    "Your order has been shipped and will arrive on Monday.",
    "We could not take your payment. Please check your card details.",
    "What is your order number?",
)


@dataclass(frozen=True)
class Comparison:
    response: str | None
    plain: str
    before: Outgoing
    after: Outgoing


@dataclass(frozen=True)
class Preview:
    old: int
    new: int
    changes: list[Change]
    warnings: list[str]
    breaches: list[Breach]  # approved wordings that break a rule which is new in this version
    replies: list[Comparison]
    total_replies: int  # 0 if the bot's replies are unknown, so that `replies` are samples


def preview_of(
    old: Persona, new: Persona, rows: Sequence[Row], store: PersonaStore, replies: list[Comparison], *, has_llm: bool
) -> Preview:
    return Preview(
        old=old.version,
        new=new.version,
        changes=changes_between(old, new),
        warnings=llm_warnings(new, has_llm=has_llm),
        breaches=breaches_in(store.decisions(new.name).values(), new, since=old),
        replies=replies,
        total_replies=len(rows),
    )


def release_warnings(old: Persona, new: Persona, store: PersonaStore, *, has_llm: bool) -> list[str]:
    """What whoever has just made version `new` live in place of `old` must know."""
    warnings = llm_warnings(new, has_llm=has_llm)
    for breach in breaches_in(store.decisions(new.name).values(), new, since=old):
        warnings.append(f"The approved wording “{breach.wording}” still goes out, but {'; '.join(breach.violations)}.")
    return warnings


def llm_warnings(persona: Persona, *, has_llm: bool) -> list[str]:
    if has_llm or EngineName.PIVOT not in persona.engines:
        return []
    has_local = EngineName.TINYSTYLER in persona.engines
    effect = "the local model will write every reply" if has_local else "replies that are not approved will stay plain"
    return [
        f"This version needs an LLM, and none is set, so {effect}. Have an LLM set up, or choose the local model alone."
    ]


def compared(
    old: Persona, new: Persona, rows: Sequence[Row], pipeline: Pipeline, most: int, wait: float = math.inf
) -> list[Comparison]:
    """Replies under both versions: those that a changed list touches, then undecided ones, each most used first."""
    rows = rows or [Row("", None, text, State.OPEN, UNDECIDED) for text in SAMPLES]
    terms = {term for term, _ in _terms(old) ^ _terms(new)}

    def rank(row: Row) -> tuple[bool, bool]:
        is_switched = is_excluded(old, row.response, row.plain) != is_excluded(new, row.response, row.plain)
        has_term = row.is_undecided and any(term in row.plain.casefold() for term in terms)
        return not (is_switched or has_term), not row.is_undecided

    due = time.monotonic() + wait
    return [
        Comparison(
            row.response,
            row.plain,
            before=outgoing(row, old, pipeline, wait=due - time.monotonic()),
            after=outgoing(row, new, pipeline, wait=due - time.monotonic()),
        )
        for row in sorted(rows, key=rank)[:most]
    ]


def dependants_of(name: str, store: PersonaStore, settings: ServiceSettings) -> list[str]:
    """Say which settings and what traffic use a persona, for whoever is about to rename, archive or delete it."""
    named: dict[str, Sequence[str | None]] = {
        "persona": [settings.persona],
        "channels": list(settings.channels.values()),
        "split": list(settings.split),
        "selectable": settings.selectable or [],
    }
    found = [f"The setting “{setting}” names {name}." for setting, names in named.items() if name in names]
    total = store.uses.of(name).get(ALL_REPLIES)
    if total:
        found.append(f"Replies spoken by {name}: {total.replies:,}, the last at {total.last:%d %b %Y, %H:%M} UTC.")
    if found:
        found.append("While no persona has that name, replies that ask for it go out plain.")
    return found


def _terms(persona: Persona) -> set[tuple[str, str]]:
    """Each term in the persona's lists, with what is done to it."""
    return {
        *((phrase.casefold(), "banned") for phrase in persona.banned_phrases),
        *((term.casefold(), "protected") for term in persona.protected_terms),
        *((term.casefold(), f"use {preferred}") for term, preferred in persona.preferred_terms.items()),
    }
