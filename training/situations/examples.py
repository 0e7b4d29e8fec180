"""Reads the labelled turns and replies that the classifier learns from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from intone.middleware.classifier import UNCLEAR, parts_of
from intone.middleware.types import Mood, News
from intone.persona_store.errors import IntoneError
from intone.training.corpus import BUNDLED_CORPUS, read_corpus, rows

FOLDER = Path(__file__).parent
TURN_LABELS = [mood.value for mood in Mood]
REPLY_LABELS = [*(news.value for news in News), UNCLEAR]


@dataclass(frozen=True)
class Example:
    text: str
    labels: tuple[str, ...]  # the right label is one of these


def labelled_texts(folder: Path = FOLDER) -> tuple[dict[str, str], dict[str, str]]:
    """Return the label of each turn and of each reply. The folder's labels overrule the voices corpus's."""
    corpus = read_corpus(BUNDLED_CORPUS).replies
    turns = {reply.customer: reply.situation.mood.value for reply in corpus if reply.customer}
    replies = {reply.text: reply.situation.news.value for reply in corpus}
    return turns | _read(folder, "turns-*.tsv", TURN_LABELS), replies | _read(folder, "replies-*.tsv", REPLY_LABELS)


def turn_examples(turns: Mapping[str, str]) -> list[Example]:
    return [Example(text, (label,)) for text, label in turns.items()]


def reply_examples(replies: Mapping[str, str]) -> list[Example]:
    """Add each sentence of an ordinary reply. Its news is unknown, but it is not sensitive."""
    ordinary = tuple(label for label in REPLY_LABELS if label != News.SENSITIVE)
    examples = {text: Example(text, (label,)) for text, label in replies.items()}
    for text, label in replies.items():
        if label != News.SENSITIVE:
            for sentence in parts_of(text, []):
                examples.setdefault(sentence, Example(sentence, ordinary))
    return list(examples.values())


def _read(folder: Path, pattern: str, labels: Sequence[str]) -> dict[str, str]:
    labelled = {text: label for label, text in rows(folder, pattern, 2)}
    for text, label in labelled.items():
        if label not in labels:
            raise IntoneError(f"{folder / pattern}: “{text}” is labelled “{label}”. Use one of {', '.join(labels)}.")
    return labelled
