"""Trains the reader's adapter: one entailment model that also learns to find faults of writing."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from intone.export.adapter import adapted, trainable_reader
from intone.export.hub import fetch
from intone.export.pretrained import load_deberta
from intone.export.reader import ReaderNetwork
from intone.export.trained import READER_ADAPTER
from intone.middleware.inference.layout import ENTAILED, Fault
from intone.middleware.inference.reader import ReaderTokenizer
from intone.training.corpus import Corpus
from intone.training.judgements import Judgement, corpus_judgements, written_judgements
from intone.training.run import Recipe, Run

PAIRS_A_STEP = 16
# The first two of the network's outputs.
ENTAILMENT = 0
FAULTS = 1


def train_reader(corpus: Corpus, folder: Path, recipe: Recipe) -> None:
    torch.manual_seed(recipe.seed)
    base = fetch(recipe.base)
    chance = random.Random(recipe.seed)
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
        self._reader = reader
        self._tokenizer = tokenizer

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
                likelihoods.append(faults[row, list(Fault).index(judgement.fault)])
        return -torch.stack(likelihoods).sum() / len(batch)

    def _read(self, rows: Sequence[Sequence[str]]) -> list[Tensor]:
        tokens = pad_sequence([torch.tensor(self._tokenizer.encode(*texts)) for texts in rows], batch_first=True)
        return [logits.float() for logits in self._reader(tokens)]


def _epoch(corpus: Corpus, losses: _Losses, chance: random.Random) -> list[partial[Tensor]]:
    judgements = [*written_judgements(), *corpus_judgements(corpus, chance)]
    steps = [partial(losses.of_judgements, batch) for batch in _batches(judgements, chance)]
    chance.shuffle(steps)
    return steps


def _batches(judgements: list[Judgement], chance: random.Random) -> Iterator[list[Judgement]]:
    """Group pairs of about one length, to save padding."""
    ordered = sorted(judgements, key=lambda each: len(each.original + each.rewrite) * chance.uniform(0.95, 1.05))
    return (ordered[start : start + PAIRS_A_STEP] for start in range(0, len(ordered), PAIRS_A_STEP))
