"""Turns voices into batches: some of one voice's pairs to write, and others of it as the examples."""

import random
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from intone.middleware.inference.layout import EDIT_LEVEL_BOUNDS, EXAMPLE_TOKENS, MEMORY_EXAMPLES
from intone.middleware.inference.vocabulary import UNKNOWN, Vocabulary
from intone.middleware.languages.en.examples import manner_of
from intone.middleware.text.words import share_reworded
from intone.middleware.types import News, Situation
from intone.training.corpus import TrainingPair

FEWEST_EXAMPLES = 10


@dataclass(frozen=True)
class Lesson:
    source: list[int]
    target: list[int]
    situation: Situation
    edit_level: int


@dataclass(frozen=True)
class Entry:
    """One text, as an example of its voice, as a lesson, or as both."""

    example: list[int] | None
    lesson: Lesson | None


@dataclass(frozen=True)
class Batch:
    lessons: list[Lesson]
    examples: list[list[int]]


def entries_of(pairs: list[TrainingPair], vocabulary: Vocabulary, examples: list[str] | None = None) -> list[Entry]:
    """Encode one voice. Without `examples`, the pairs' own styled sides show the voice."""

    def encoded(example: str) -> list[int]:
        return vocabulary.encode(manner_of(example))[:EXAMPLE_TOKENS]

    lessons = [Entry(None if examples else encoded(pair.styled), _lesson(pair, vocabulary)) for pair in pairs]
    return lessons + [Entry(encoded(example), None) for example in examples or ()]


def _lesson(pair: TrainingPair, vocabulary: Vocabulary) -> Lesson | None:
    protected = pair.protected()
    if pair.reply.situation.news == News.SENSITIVE or not protected or not vocabulary.knows_placeholders(protected[0]):
        return None
    source, target = map(vocabulary.encode, protected)
    edit_level = bisect_left(EDIT_LEVEL_BOUNDS, share_reworded(*protected))
    return None if UNKNOWN in target else Lesson(source, target, pair.reply.situation, edit_level)


def epoch(voices: list[list[Entry]], chance: random.Random) -> list[Batch]:
    """Batch every lesson once, with examples from the other half of its voice."""
    batches = [batch for voice in voices for batch in _halves(voice, chance) if batch.lessons and batch.examples]
    chance.shuffle(batches)
    return batches


def _halves(voice: list[Entry], chance: random.Random) -> Iterator[Batch]:
    shuffled = chance.sample(voice, len(voice))
    parts = max(2, round(len(voice) / 18))
    for part in range(parts):
        others = [entry.example for entry in shuffled[(part + 1) % parts :: parts] if entry.example]
        lessons = [entry.lesson for entry in shuffled[part::parts] if entry.lesson]
        yield Batch(lessons, others[: chance.randint(FEWEST_EXAMPLES, MEMORY_EXAMPLES)])
