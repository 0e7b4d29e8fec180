"""The tasks of style transfer, each as a list of directions: some texts, and a style to put them in."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import Dialogue
from intone.training.json_files import read_document, read_rows

EXAMPLES = 16
BRAND_EXAMPLES = 32
FORMAL_FROM = 1
WORDS = range(5, 26)
_TOKENISED = re.compile(r" (?=[.,!?;:)%]|n't\b|'(?:s|m|d|re|ve|ll)\b)|(?<=[($]) ")


@dataclass(frozen=True)
class Direction:
    source: str
    target: str
    texts: tuple[str, ...]
    examples: tuple[str, ...]
    # What the classifier learns each side from.
    source_pool: tuple[str, ...]
    target_pool: tuple[str, ...]

    def __post_init__(self) -> None:
        if not self.source_pool or not self.target_pool:
            raise IntoneError(f"From {self.source} to {self.target}, no text is left for the style classifier.")


_TextsByAuthor = Annotated[dict[str, Annotated[tuple[str, ...], Field(min_length=1)]], Field(min_length=1)]


class _Authors(BaseModel):
    source_authors: _TextsByAuthor
    target_authors: _TextsByAuthor


class _Rated(BaseModel):
    score: float
    text: str


def authorship(path: Path, directions: int, texts: int) -> list[Direction]:
    """Build the authorship task.

    Each author has only these few texts, so the classifier learns from the very sources and examples.
    """
    authors = read_document(_Authors, path)
    sources = list(authors.source_authors.items())
    targets = list(authors.target_authors.items())
    # Along the diagonals, so that a few directions cover many authors.
    pairs = [
        (source, targets[(at + shift) % len(targets)])
        for shift in range(len(targets))
        for at, source in enumerate(sources)
    ]
    return [
        Direction(source, target, own[:texts], theirs, own, theirs)
        for (source, own), (target, theirs) in pairs[:directions]
    ]


def formality(path: Path, directions: int, texts: int) -> list[Direction]:
    rated = [(row.score, _TOKENISED.sub("", row.text)) for row in read_rows(_Rated, path)]
    sides = {
        name: _shuffled([text for score, text in rated if sign * score >= FORMAL_FROM and len(text.split()) in WORDS])
        for name, sign in (("informal", -1), ("formal", 1))
    }
    used = directions * (texts + EXAMPLES)
    unused = {name: side[used:] for name, side in sides.items()}
    drawn = {name: iter(side) for name, side in sides.items()}
    return [
        Direction(one, other, _take(drawn[one], texts), _take(drawn[other], EXAMPLES), unused[one], unused[other])
        for one, other in islice(cycle([("informal", "formal"), ("formal", "informal")]), directions)
    ]


def brands(
    teams: dict[str, list[Dialogue]], sources: Sequence[Dialogue], directions: int, texts: int
) -> list[Direction]:
    plain = _shuffled([reply for reply in replies_in(sources) if len(reply.split()) in WORDS])
    drawn = iter(plain)
    unused = plain[directions * texts :]
    replies = {name: _shuffled(replies_in(dialogues)) for name, dialogues in teams.items()}
    return [
        Direction("bot", name, _take(drawn, texts), own[:BRAND_EXAMPLES], unused, own[BRAND_EXAMPLES:])
        for name, own in islice(cycle(replies.items()), directions)
    ]


def replies_in(dialogues: Sequence[Dialogue]) -> list[str]:
    return list(dict.fromkeys(turn.text for each in dialogues for turn in each.turns if turn.speaker == "agent"))


def _shuffled(texts: list[str]) -> tuple[str, ...]:
    return tuple(random.Random(0).sample(texts, len(texts)))


def _take(texts: Iterator[str], count: int) -> tuple[str, ...]:
    taken = tuple(islice(texts, count))
    if len(taken) < count:
        raise IntoneError("There is too little text for so many directions and replies.")
    return taken
