"""Reads a parallel corpus in the layout that `training/voices/README.md` describes."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from intone.middleware.languages.en.examples import without_emoji
from intone.middleware.languages.en.facts import protect
from intone.middleware.text.words import STRAIGHT_QUOTES
from intone.middleware.types import Mood, News, Situation
from intone.persona_store.errors import IntoneError

BUNDLED_CORPUS = Path(__file__).with_name("voices")
_MARKED_FACT = re.compile(r"\[([^\]]*)\]")


@dataclass(frozen=True)
class PlainReply:
    customer: str
    text: str
    situation: Situation


@dataclass(frozen=True)
class TrainingPair:
    reply: PlainReply
    styled: str

    def protected(self) -> tuple[str, str] | None:
        """Return both sides as the live path sees them, or None if the rewrite did not keep each fact once."""
        source = protect(self.reply.text)
        target = without_emoji(self.styled)
        for name, fact in sorted(source.facts.items(), key=lambda item: -len(item[1])):
            target, found = re.subn(rf"(?i)(?<![\w⟦]){re.escape(fact)}(?![\w⟧])", name, target, count=1)
            if not found:
                return None
        return source.text.translate(STRAIGHT_QUOTES), target.translate(STRAIGHT_QUOTES)


@dataclass(frozen=True)
class Corpus:
    replies: list[PlainReply]
    voices: list[list[TrainingPair]]


def read_corpus(folder: Path, voice_files: str = "voices-*.tsv") -> Corpus:
    replies = read_replies(folder)
    with naming_faults(folder):
        voices = [
            [TrainingPair(replies[key], styled) for key, styled in voice] for voice in voices_in(folder, voice_files, 2)
        ]
    return Corpus(list(replies.values()), voices)


def read_replies(folder: Path) -> dict[str, PlainReply]:
    with naming_faults(folder):
        situations = {key: Situation(Mood(mood), News(news)) for key, mood, news in rows(folder, "labels*.tsv", 3)}
        return {
            key: PlainReply("" if customer == "-" else customer, text, situations[key])
            for key, customer, text in rows(folder, "replies-*.tsv", 3)
        }


def voices_in(folder: Path, pattern: str, columns: int) -> list[list[list[str]]]:
    """Return each voice's rows. A line that starts with # begins the next voice."""
    voices: list[list[list[str]]] = []
    for row in rows(folder, pattern, columns):
        if row[0].startswith("#") or not voices:
            voices.append([])
        if not row[0].startswith("#"):
            voices[-1].append(row)
    return voices


@contextmanager
def naming_faults(folder: Path) -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise IntoneError(f"{folder}: reply {error} lacks a row in labels*.tsv or in replies-*.tsv.") from error
    except ValueError as error:
        raise IntoneError(f"{folder}: {error}.") from error


def rows(folder: Path, pattern: str, columns: int) -> Iterator[list[str]]:
    paths = sorted(folder.glob(pattern))
    if not paths:
        raise IntoneError(f"{folder} has no {pattern}.")
    for path in paths:
        for number, line in enumerate(path.read_text("utf-8-sig").split("\n"), 1):
            cells = _MARKED_FACT.sub(r"\1", line).split("\t")
            if len(cells) == columns or line.startswith("#"):
                yield cells
            elif line.strip():
                raise IntoneError(
                    f"{path}, line {number}: expected {columns} tab-separated columns, found {len(cells)}."
                )
