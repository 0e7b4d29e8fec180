"""The reader's lessons: rewrites that are faithful or faulty."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from intone.middleware.inference.layout import Fault
from intone.middleware.languages.en.examples import without_emoji
from intone.training.corpus import Corpus, rows
from intone.training.corruptions import MEANING_CORRUPTIONS, garble

JUDGEMENTS = Path(__file__).with_name("judgements")
CHANGED_MEANING = "meaning"
CORPUS_PAIRS_AN_EPOCH = 1500
GARBLED_SHARE = 0.2


@dataclass(frozen=True)
class Judgement:
    """None is unknown: a broken sentence may or may not keep its meaning, and a false one may be well written."""

    original: str
    rewrite: str
    same_meaning: bool | None
    fault: Fault | None

    @classmethod
    def labelled(cls, label: str, original: str, rewrite: str) -> "Judgement":
        if label == CHANGED_MEANING:
            return cls(original, rewrite, False, None)
        return cls(original, rewrite, True if label == Fault.NONE else None, Fault(label))


def written_judgements() -> Iterator[Judgement]:
    for _, original, faithful, changed in rows(JUDGEMENTS, "contrasts-*.tsv", 4):
        yield Judgement.labelled(Fault.NONE, original, faithful)
        yield Judgement.labelled(CHANGED_MEANING, original, changed)
    for row in rows(JUDGEMENTS, "samples-*.tsv", 3):
        yield Judgement.labelled(*row)


def corpus_judgements(corpus: Corpus, chance: random.Random) -> Iterator[Judgement]:
    """A fresh draw of the corpus's rewrites, each as it is and once spoiled."""
    pairs = [(pair.reply.text, without_emoji(pair.styled)) for voice in corpus.voices for pair in voice]
    others = [rewrite for _, rewrite in pairs]
    for original, rewrite in chance.sample(pairs, min(CORPUS_PAIRS_AN_EPOCH, len(pairs))):
        yield Judgement.labelled(Fault.NONE, original, rewrite)
        corruptions = [garble] if chance.random() < GARBLED_SHARE else chance.sample(MEANING_CORRUPTIONS, 3)
        for corrupt in corruptions:
            spoiled = corrupt(original, rewrite, others, chance)
            if spoiled and spoiled != rewrite:
                yield Judgement.labelled(Fault.GRAMMAR if corrupt is garble else CHANGED_MEANING, original, spoiled)
                break
