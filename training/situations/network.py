"""Fits one of the classifier's heads. `inference.heads.Head` is the same network in NumPy."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from intone.middleware.inference.embedder import pooled
from intone.middleware.inference.heads import Head, terms_of
from intone.middleware.inference.sessions import Array
from intone.training.situations.examples import Example

TOKEN_UNITS = 192
SENTENCE_UNITS = 256
FEWEST_USES = 2  # of a term, for it to get weights
EPOCHS = 8
BATCH_SIZE = 64
LEARNING_RATE = 5e-3
WEIGHT_DECAY = 0.1
INPUT_DROPOUT = 0.2
DROPOUT = 0.4
# Brings the unit-length sentence embedding to about the size of a token's state, so that both learn at one rate.
SENTENCE_SCALE = 10


class Batch(NamedTuple):
    tokens: Tensor
    sentences: Tensor
    terms: Tensor  # the rows of all texts' terms, end to end
    offsets: Tensor  # where each text's terms start
    allowed: Tensor  # which labels may be right


class Network(nn.Module):
    def __init__(self, width: int, terms: int, labels: int) -> None:
        super().__init__()
        self.tokens = nn.Linear(width, TOKEN_UNITS)
        self.sentence = nn.Linear(width, SENTENCE_UNITS)
        self.output = nn.Linear(TOKEN_UNITS + SENTENCE_UNITS, labels)
        self.terms = nn.EmbeddingBag(terms, labels, mode="sum")
        nn.init.zeros_(self.terms.weight)

    def forward(self, batch: Batch) -> Tensor:
        tokens = self.tokens(batch.tokens).max(1).values
        sentence = self.sentence(functional.dropout(batch.sentences * SENTENCE_SCALE, INPUT_DROPOUT, self.training))
        hidden = functional.dropout(torch.cat([tokens, sentence], 1).relu(), DROPOUT, self.training)
        kept = functional.dropout(torch.ones(len(batch.terms)), DROPOUT, self.training)
        logits: Tensor = self.output(hidden) + self.terms(batch.terms, batch.offsets, kept)
        return logits

    def weights(self) -> dict[str, Array]:
        weights = {name: tensor.numpy() for name, tensor in self.state_dict().items()}
        weights["sentence.weight"] = weights["sentence.weight"] * SENTENCE_SCALE
        return weights


def fit(examples: Sequence[Example], labels: list[str], states: Mapping[str, Array], seed: int) -> Head:
    """Train a head. `states` holds the embedder's token states for each text."""
    torch.manual_seed(seed)
    chance = random.Random(seed)
    uses = Counter(term for example in examples for term in terms_of(example.text))
    terms = {term: row for row, term in enumerate(sorted(term for term in uses if uses[term] >= FEWEST_USES))}
    # Texts of about one length share a batch, to save padding.
    ordered = sorted(examples, key=lambda example: len(states[example.text]) + chance.uniform(0, 6))
    batches = [
        batch_of(ordered[start : start + BATCH_SIZE], labels, terms, states)
        for start in range(0, len(ordered), BATCH_SIZE)
    ]

    network = Network(batches[0].sentences.shape[1], len(terms), len(labels))
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, total_steps=EPOCHS * len(batches))
    for _ in range(EPOCHS):
        chance.shuffle(batches)
        for batch in batches:
            likelihoods = network(batch).log_softmax(1).masked_fill(~batch.allowed, -torch.inf).logsumexp(1)
            optimizer.zero_grad()
            (-likelihoods.mean()).backward()
            optimizer.step()
            schedule.step()
    return Head(labels, terms, network.weights())


def batch_of(
    examples: Sequence[Example], labels: Sequence[str], terms: Mapping[str, int], states: Mapping[str, Array]
) -> Batch:
    matrices = [states[example.text] for example in examples]
    longest = max(map(len, matrices))
    rows = [[terms[term] for term in terms_of(example.text) if term in terms] for example in examples]
    return Batch(
        # Padding repeats a text's own tokens, which leaves their maximum as it is.
        tokens=torch.from_numpy(np.stack([np.resize(matrix, (longest, matrix.shape[1])) for matrix in matrices])),
        sentences=torch.from_numpy(np.stack([pooled(matrix) for matrix in matrices])),
        terms=torch.tensor([row for text in rows for row in text], dtype=torch.long),
        offsets=torch.tensor([0, *map(len, rows[:-1])]).cumsum(0),
        allowed=torch.tensor([[label in example.labels for label in labels] for example in examples]),
    )
