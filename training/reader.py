"""Trains the reader's adapter: one entailment model that also learns faults, mood and news."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from intone.export.adapter import adapted, trainable_reader
from intone.export.pretrained import fetch, load_deberta
from intone.export.reader import ReaderNetwork
from intone.export.trained import READER_ADAPTER
from intone.middleware.inference.layout import ENTAILED
from intone.middleware.inference.reader import ReaderTokenizer
from intone.training.corpus import Corpus
from intone.training.judgements import Judgement, corpus_judgements, situations, written_judgements
from intone.training.run import Recipe, Run

Item = TypeVar("Item")

PAIRS_A_STEP, TEXTS_A_STEP = 16, 32
# Most labelled texts are neutral. Each epoch sees this share of those.
NEUTRAL_SHARE = 0.6
ENTAILMENT, FAULTS, MOODS, NEWS = range(4)


def train_reader(corpus: Corpus, folder: Path, recipe: Recipe) -> None:
    torch.manual_seed(recipe.seed)
    base, chance = fetch(recipe.base), random.Random(recipe.seed)
    reader = (
        trainable_reader(Path(recipe.start))
        if recipe.start
        else adapted(ReaderNetwork(load_deberta(base)), recipe.rank)
    )
    losses = _Losses(reader, ReaderTokenizer(base / "tokenizer.json"))
    steps = [step for _ in range(recipe.epochs) for step in _epoch(corpus, losses, chance)]
    Run(reader, recipe, [step.args for step in steps], folder / READER_ADAPTER).finish(lambda step: steps[step]())


class _Losses:
    def __init__(self, reader: ReaderNetwork, tokenizer: ReaderTokenizer) -> None:
        self._reader, self._tokenizer = reader, tokenizer

    def of_judgements(self, batch: Sequence[Judgement]) -> Tensor:
        forward = [(judgement.original, judgement.rewrite) for judgement in batch]
        outputs = self._read(forward + [pair[::-1] for pair in forward])
        # Labels do not say which direction of entailment fails, so only the product of the two is taught.
        same = outputs[ENTAILMENT].softmax(-1)[:, ENTAILED].view(2, -1).prod(0).clamp(1e-6, 1 - 1e-6)
        faults = outputs[FAULTS].log_softmax(-1)
        likelihoods = []
        for row, judgement in enumerate(batch):
            if judgement.same_meaning is not None:
                likelihoods.append((same[row] if judgement.same_meaning else 1 - same[row]).log())
            if judgement.fault is not None:
                likelihoods.append(faults[row, _index(judgement.fault)])
        return -torch.stack(likelihoods).sum() / len(batch)

    def of_labels(self, head: int, batch: Sequence[tuple[str, StrEnum]]) -> Tensor:
        logits = self._read([(text,) for text, _ in batch])[head]
        return functional.cross_entropy(logits, torch.tensor([_index(label) for _, label in batch]))

    def _read(self, rows: Sequence[Sequence[str]]) -> list[Tensor]:
        tokens = pad_sequence([torch.tensor(self._tokenizer.encode(*texts)) for texts in rows], batch_first=True)
        return [logits.float() for logits in self._reader(tokens)]


def _index(label: StrEnum) -> int:
    return list(type(label)).index(label)


def _epoch(corpus: Corpus, losses: _Losses, chance: random.Random) -> list[partial[Tensor]]:
    judgements = [*written_judgements(), *corpus_judgements(corpus, chance)]
    by_length = _batches(judgements, PAIRS_A_STEP, lambda each: len(each.original + each.rewrite), chance)
    steps: list[partial[Tensor]] = [partial(losses.of_judgements, batch) for batch in by_length]
    labelled: Sequence[Mapping[str, StrEnum]] = situations(corpus)
    for head, labels in zip((MOODS, NEWS), labelled, strict=True):
        drawn = [
            (text, label) for text, label in labels.items() if label != "neutral" or chance.random() < NEUTRAL_SHARE
        ]
        by_text = _batches(drawn, TEXTS_A_STEP, lambda each: len(each[0]), chance)
        steps += (partial(losses.of_labels, head, batch) for batch in by_text)
    chance.shuffle(steps)
    return steps


def _batches(
    items: list[Item], size: int, length: Callable[[Item], int], chance: random.Random
) -> Iterator[list[Item]]:
    """Of about one length each, to save padding."""
    ordered = sorted(items, key=lambda item: length(item) * chance.uniform(0.95, 1.05))
    return (ordered[start : start + size] for start in range(0, len(ordered), size))
