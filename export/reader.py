"""The reader: a DeBERTa entailment model with extra heads for fitness, mood and news.

Transformers' DeBERTa projects all 512 relative positions again on every call, which costs more than a short
reply does. Here they are projected once, on loading.
"""

from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from intone.export.checkpoints import ReaderShape
from intone.middleware.inference.layout import READER_TOKENS, Fault
from intone.middleware.types import Mood, News

PADDING = 0
SEPARATOR = 2
HIDDEN = -1e4
ENTAILMENT_LABELS = 3
MARK_SCALE = 4.0  # lets the mark grow to the size of an embedding within a short run


class ReaderLayer(nn.Module):
    def __init__(self, shape: ReaderShape) -> None:
        super().__init__()
        width = shape.hidden_size
        self.heads = shape.num_attention_heads
        self.scale = (3 * width / self.heads) ** -0.5
        self.query = nn.Linear(width, width)
        self.key = nn.Linear(width, width)
        self.value = nn.Linear(width, width)
        self.mix = nn.Linear(width, width)
        self.widen = nn.Linear(width, shape.intermediate_size)
        self.narrow = nn.Linear(shape.intermediate_size, width)
        self.mix_norm = nn.LayerNorm(width, shape.layer_norm_eps)
        self.narrow_norm = nn.LayerNorm(width, shape.layer_norm_eps)

    def _by_head(self, states: Tensor) -> Tensor:
        return states.unflatten(-1, (self.heads, -1)).transpose(-2, -3)

    def project_offsets(self, offsets: Tensor) -> None:
        self.offset_queries, self.offset_keys = (
            nn.Buffer(self._by_head(project(offsets)).contiguous(), persistent=False)
            for project in (self.query, self.key)
        )

    def forward(self, states: Tensor, in_reach: Tensor, offsets: Tensor, mask: Tensor) -> Tensor:
        queries = self._by_head(self.query(states))
        keys = self._by_head(self.key(states))
        offsets = offsets.expand(states.shape[0], self.heads, -1, -1)
        by_query = (queries @ self.offset_keys.index_select(1, in_reach).mT).gather(3, offsets)
        by_key = (keys @ self.offset_queries.index_select(1, in_reach).mT).gather(3, offsets.transpose(2, 3))
        scores = (queries @ keys.transpose(2, 3) + by_query + by_key.transpose(2, 3)) * self.scale + mask
        mixed = (scores.softmax(-1) @ self._by_head(self.value(states))).transpose(1, 2).flatten(2)
        states = self.mix_norm(states + self.mix(mixed))
        return self.narrow_norm(states + self.narrow(functional.gelu(self.widen(states))))


class Deberta(nn.Module):
    def __init__(self, shape: ReaderShape) -> None:
        super().__init__()
        self.shape = shape
        width = shape.hidden_size
        self.embedding = nn.Embedding(shape.vocab_size, width)
        self.offsets = nn.Embedding(2 * shape.position_buckets, width)
        self.embedding_norm = nn.LayerNorm(width, shape.layer_norm_eps)
        self.offset_norm = nn.LayerNorm(width, shape.layer_norm_eps)
        self.layers = nn.ModuleList(ReaderLayer(shape) for _ in range(shape.num_hidden_layers))
        self.pooler = nn.Linear(width, width)
        self.classifier = nn.Linear(width, ENTAILMENT_LABELS)

    @torch.no_grad()
    def project_offsets(self) -> None:
        buckets = torch.tensor(self.shape.buckets())
        for layer in self.layers:
            cast(ReaderLayer, layer).project_offsets(self.offset_norm(self.offsets(buckets)))

    def forward(self, tokens: Tensor, marks: Tensor) -> Tensor:
        length = tokens.shape[1]
        positions = torch.arange(length)
        in_reach = torch.arange(2 * length) + (READER_TOKENS - length)
        offsets = (positions[:, None] - positions[None, :] + length)[None, None]
        mask = (tokens == PADDING)[:, None, None, :] * HIDDEN
        states = self.embedding_norm(self.embedding(tokens).float()) + marks
        for layer in self.layers:
            states = layer(states, in_reach, offsets, mask)
        return states


class ReaderNetwork(nn.Module):
    def __init__(self, deberta: Deberta) -> None:
        super().__init__()
        self.deberta = deberta
        # Marks the tokens that the other text lacks, which is where every fault of a rewrite lies.
        self.unmatched = nn.Parameter(torch.zeros(deberta.shape.hidden_size))
        self.faults, self.moods, self.news = (
            nn.Linear(2 * deberta.shape.hidden_size, len(labels)) for labels in (Fault, Mood, News)
        )

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Return the logits of entailment, faults, moods and news, for padded rows of tokens."""
        sides = (tokens == SEPARATOR).long().cumsum(1)
        matches = (tokens[:, :, None] == tokens[:, None, :]) & (sides[:, :, None] != sides[:, None, :])
        states = self.deberta(tokens, (1 - matches.float().amax(2, keepdim=True)) * self.unmatched * MARK_SCALE)
        entailment = self.deberta.classifier(functional.gelu(self.deberta.pooler(states[:, 0])))
        real = (tokens != PADDING)[..., None].float()
        # One wrong word spoils a reply, so the heads see each feature's peak as well as its mean.
        pooled = torch.cat([(states * real).sum(1) / real.sum(1), (states + (1 - real) * HIDDEN).amax(1)], 1)
        return entailment, self.faults(pooled), self.moods(pooled), self.news(pooled)
