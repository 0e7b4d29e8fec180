"""The paper's second stage: restyle paraphrases as other authors, and keep the best of those that pass."""

import random
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from intone.middleware.bootstrap import Model
from intone.middleware.inference.layout import EDIT_LEVELS
from intone.middleware.inference.sessions import Array
from intone.middleware.inference.styler import Styler
from intone.middleware.languages.en.checks.analysis import Analysis
from intone.middleware.languages.en.checks.rules import broken_rules
from intone.middleware.languages.en.examples import manner_of
from intone.middleware.languages.en.facts import protect
from intone.middleware.types import Situation
from intone.training import measures
from intone.training.authors import Author
from intone.training.config import Transfer
from intone.training.paraphrases import Paraphraser

EXAMPLES = 4, 8


@dataclass(frozen=True)
class TransferTask:
    source: str
    author: int
    examples: list[str]


def tasks_for(authors: Sequence[Author], plain: Sequence[str], count: int, seed: int) -> list[TransferTask]:
    """Draw the transfers to try.

    Each source is another author's text or a plain reply, so that one team's logs are enough.
    """
    chance = random.Random(seed)
    tasks = []
    for _ in range(count):
        target = chance.randrange(len(authors))
        other = chance.randrange(len(authors))
        source = chance.choice(plain) if other == target else chance.choice(authors[other]).styled
        examples = chance.sample(authors[target], min(chance.randint(*EXAMPLES), len(authors[target])))
        tasks.append(TransferTask(source, target, [manner_of(text.styled) for text in examples]))
    return tasks


@dataclass(frozen=True)
class Transferrer:
    styler: Styler
    centre: Array  # what all style vectors share, which would make every angle small
    paraphraser: Paraphraser
    judge: Model
    limits: Transfer

    def best(self, task: TransferTask) -> str | None:
        scores = {text: self.score(task, text) for text in dict.fromkeys(self._candidates(task))}
        return max((text for text in scores if scores[text]), key=scores.__getitem__, default=None)

    def score(self, task: TransferTask, output: str) -> float:
        """Score an output, as 0 if a filter drops it. The exact rules replace the paper's filter for invented links."""
        if output == task.source or broken_rules(Analysis(task.source), Analysis(output)):
            return 0
        embed = self.judge.embedder.embed
        limits = self.limits
        meaning = measures.mutual_implication(task.source, output, self.judge.reader)
        if meaning < limits.meaning or (embed(task.source) @ embed(output) + 1) / 2 < limits.similarity:
            return 0
        styles = [self._style(texts) for texts in ([manner_of(task.source)], task.examples, [manner_of(output)])]
        away = measures.away(*styles)
        towards = measures.towards(*styles)
        return measures.joint(away, towards, meaning) if away >= limits.away and towards >= limits.towards else 0

    def _candidates(self, task: TransferTask) -> list[str]:
        """Write one candidate from each paraphrase."""
        style = self.styler.style_of(task.examples)
        vocabulary = self.styler.vocabulary
        outputs = []
        for at, source in enumerate(map(protect, self.paraphraser([task.source] * self.limits.candidates))):
            if source.text and vocabulary.knows_placeholders(source.text):
                encoded = self.styler.encode(source.text, style, Situation(), strength=1)
                seed = zlib.crc32(f"{at} {task}".encode())
                samples = self.styler.sample(encoded, [1 + at % (EDIT_LEVELS - 1)], seed)
                outputs += [source.restore(vocabulary.decode(sample.tokens)) for sample in samples]
        return outputs

    def _style(self, texts: Sequence[str]) -> Array:
        style: Array = self.styler.style_of(texts).vector[0] - self.centre
        return style
