"""The text that training starts from: a team's own logs, or the corpus. Each file of logs is one author's."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from intone.middleware.classifier import Classifier
from intone.middleware.context import mood_of
from intone.middleware.languages.en.examples import bare
from intone.middleware.types import Situation
from intone.persona_store.errors import IntoneError
from intone.persona_store.importing.examples import read_examples
from intone.persona_store.importing.found import Hints
from intone.persona_store.persona import Turn
from intone.persona_store.upload import Upload
from intone.training.corpus import Corpus, PlainReply, TrainingPair

WORDS = range(3, 46)  # the paper leaves out texts of over 60 tokens
FEWEST_TEXTS = 2
TEXTS_AN_AUTHOR = 16


@dataclass(frozen=True)
class Text:
    styled: str
    customer: str = ""
    plain: str | None = None

    def paired_with(self, plain: str, classifier: Classifier) -> TrainingPair:
        """Make a training pair. Logs have no labels, so the classifier gives them, as for a live reply."""
        mood = mood_of([Turn(speaker="customer", text=self.customer)], classifier)
        return TrainingPair(PlainReply(self.customer, plain, Situation(mood, classifier.news(plain))), self.styled)


Author = list[Text]


def authors_in(logs: Sequence[Path]) -> list[Author]:
    files = [file for path in logs for file in (sorted(path.glob("[!.]*.*")) if path.is_dir() else [path])]
    authors = [list({text.styled: text for text in _texts_in(file)}.values()) for file in files]
    usable = [author for author in authors if len(author) >= FEWEST_TEXTS]
    if not usable:
        raise IntoneError(f"No file of logs has {FEWEST_TEXTS} replies of {WORDS[0]} to {WORDS[-1]} words.")
    return usable


def authors_of(corpus: Corpus) -> list[Author]:
    return [[Text(bare(pair.styled), pair.reply.customer) for pair in voice] for voice in corpus.voices]


def drawn(authors: Sequence[Author], texts: int, seed: int) -> list[Author]:
    """Draw about this many texts, from few enough authors that each still shows a voice."""
    chance = random.Random(seed)
    each = max(TEXTS_AN_AUTHOR, texts // len(authors))
    kept = []
    for author in chance.sample(authors, len(authors)):
        if texts >= FEWEST_TEXTS:
            kept.append(chance.sample(author, min(each, texts, len(author))))
            texts -= len(kept[-1])
    return kept


def _texts_in(file: Path) -> Iterator[Text]:
    imported = read_examples([Upload.read(file)], Hints())
    plain_of = {pair.styled: pair.plain for pair in imported.pairs}
    for dialogue in imported.dialogues:
        customer = ""
        for turn in dialogue.turns:
            if turn.speaker == "customer":
                customer = turn.text
                continue
            styled = bare(turn.text)
            if len(styled.split()) in WORDS:
                yield Text(styled, customer, plain_of.get(turn.text))
