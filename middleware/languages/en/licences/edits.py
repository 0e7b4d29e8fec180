"""An edit to a passage, and how several are made at once."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import regex

from intone.persona_store.persona import PhraseUse


@dataclass(frozen=True)
class Change:
    start: int
    end: int
    text: str
    lowers_next: bool = False  # what follows no longer opens a sentence


@dataclass(frozen=True)
class Edit:
    """One licensed step toward a voice. It may change several places, as "Could you …?" for "Please …." does."""

    changes: tuple[Change, ...]
    use: PhraseUse
    wording: str
    is_vetted: bool = True  # or else it is licensed only by the persona's own examples

    def overlaps(self, other: "Edit") -> bool:
        """Changes that only touch do not overlap, unless both insert at one place."""
        changes = sorted((change.start, change.end) for change in (*self.changes, *other.changes))
        return any(second[0] < first[1] or first == second for first, second in pairwise(changes))


def applied(passage: str, edits: Iterable[Edit]) -> str:
    text = passage
    changes = (change for edit in edits for change in edit.changes)
    for change in sorted(changes, key=lambda change: (change.start, change.end), reverse=True):
        rest = text[change.end :]
        text = text[: change.start] + change.text + (lowered(rest) if change.lowers_next else rest)
    return text


def lowered(text: str) -> str:
    return text if regex.match(r"I\b", text) else text[:1].lower() + text[1:]


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
