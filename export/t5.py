"""T5 v1.1 (and so Flan-T5), with attention masks left to the caller.

Transformers' T5 cannot pack many texts into one sequence, attend to a second memory or share
cross-attention keys among candidates. Training speed and serving speed rest on those three.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

KeysValues = tuple[Tensor, Tensor]


class Cache(NamedTuple):
    keys: Tensor
    values: Tensor
    places: tuple[Tensor, ...]  # where the new tokens' keys and values go


@dataclass(frozen=True)
class Shape:
    """Named as in a T5 `config.json`."""

    vocab_size: int
    d_model: int
    d_kv: int
    d_ff: int
    num_heads: int
    num_layers: int
    num_decoder_layers: int
    relative_attention_num_buckets: int = 32
    relative_attention_max_distance: int = 128
    layer_norm_epsilon: float = 1e-6


def _norm(shape: Shape) -> nn.RMSNorm:
    return nn.RMSNorm(shape.d_model, eps=shape.layer_norm_epsilon)


class PositionBias(nn.Module):
    def __init__(self, shape: Shape, bidirectional: bool) -> None:
        super().__init__()
        self.reach = shape.relative_attention_max_distance
        self.weight = nn.Parameter(torch.zeros(shape.relative_attention_num_buckets, shape.num_heads))
        per_side = shape.relative_attention_num_buckets // (2 if bidirectional else 1)
        buckets = [
            self._bucket(abs(offset), per_side) + (per_side if bidirectional and offset > 0 else 0)
            for offset in range(-self.reach, self.reach + 1)
        ]
        self.buckets: Tensor
        self.register_buffer("buckets", torch.tensor(buckets, device="cpu"), persistent=False)

    def _bucket(self, distance: int, buckets: int) -> int:
        exact = buckets // 2
        if distance < exact:
            return distance
        return min(buckets - 1, exact + int(math.log(distance / exact) / math.log(self.reach / exact) * exact + 1e-6))

    def forward(self, queries: Tensor, keys: Tensor) -> Tensor:
        """Return the bias [heads, queries, keys] between two lists of positions."""
        offsets = (keys[None, :] - queries[:, None]).clamp(-self.reach, self.reach)
        return functional.embedding(self.buckets[offsets + self.reach], self.weight).permute(2, 0, 1)


class Attention(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads = shape.num_heads
        self.head_size = shape.d_kv
        inner = shape.num_heads * shape.d_kv
        self.q = nn.Linear(shape.d_model, inner, bias=False)
        self.k = nn.Linear(shape.d_model, inner, bias=False)
        self.v = nn.Linear(shape.d_model, inner, bias=False)
        self.o = nn.Linear(inner, shape.d_model, bias=False)

    def _by_head(self, states: Tensor) -> Tensor:
        return states.unflatten(-1, (self.heads, self.head_size)).transpose(1, 2)

    def keys_values(self, states: Tensor) -> KeysValues:
        return self._by_head(self.k(states)), self._by_head(self.v(states))

    def forward(self, states: Tensor, keys: Tensor, values: Tensor, bias: Tensor) -> Tensor:
        queries = self._by_head(self.q(states))
        scores = queries @ keys.transpose(-1, -2)
        mixed = (scores + bias.to(scores.dtype)).softmax(-1) @ values
        return self.o(mixed.transpose(1, 2).flatten(2))


class FeedForward(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.wi_0, self.wi_1 = (nn.Linear(shape.d_model, shape.d_ff, bias=False) for _ in range(2))
        self.wo = nn.Linear(shape.d_ff, shape.d_model, bias=False)

    def forward(self, states: Tensor) -> Tensor:
        return self.wo(functional.gelu(self.wi_0(states), approximate="tanh") * self.wi_1(states))


class EncoderLayer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.own_norm = _norm(shape)
        self.own = Attention(shape)
        self.feed_norm = _norm(shape)
        self.feed = FeedForward(shape)

    def forward(self, states: Tensor, bias: Tensor) -> Tensor:
        normed = self.own_norm(states)
        states = states + self.own(normed, *self.own.keys_values(normed), bias)
        return states + self.feed(self.feed_norm(states))


class DecoderLayer(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.own_norm = _norm(shape)
        self.own = Attention(shape)
        self.cross_norm = _norm(shape)
        self.cross = Attention(shape)
        self.feed_norm = _norm(shape)
        self.feed = FeedForward(shape)

    def forward(
        self, states: Tensor, own_bias: Tensor, context: KeysValues, context_bias: Tensor, cache: Cache | None
    ) -> tuple[Tensor, KeysValues]:
        normed = self.own_norm(states)
        keys, values = self.own.keys_values(normed)
        if cache is not None:
            keys = cache.keys.index_put(cache.places, keys[0])
            values = cache.values.index_put(cache.places, values[0])
        states = states + self.own(normed, keys, values, own_bias)
        states = states + self.cross(self.cross_norm(states), *context, context_bias)
        return states + self.feed(self.feed_norm(states)), (keys, values)


class T5(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.embedding = nn.Embedding(shape.vocab_size, shape.d_model)
        self.encoder_bias = PositionBias(shape, True)
        self.decoder_bias = PositionBias(shape, False)
        self.encoder = nn.ModuleList(EncoderLayer(shape) for _ in range(shape.num_layers))
        self.decoder = nn.ModuleList(DecoderLayer(shape) for _ in range(shape.num_decoder_layers))
        self.encoder_norm = _norm(shape)
        self.decoder_norm = _norm(shape)
        self.head = nn.Embedding(shape.vocab_size, shape.d_model)
