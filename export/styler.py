"""TinyStyler's architecture with an example memory, as the steps that get exported."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import torch
from torch import Tensor, nn

from intone.export.t5 import T5, Cache, DecoderLayer, KeysValues
from intone.middleware.inference.layout import EDIT_LEVELS, HIDDEN, MEMORY_BIAS, PREFIX_LENGTH, packed
from intone.middleware.inference.vocabulary import FIRST_PLACEHOLDER, PLACEHOLDERS
from intone.middleware.types import Mood, News

# T5's embeddings are about this large. Ours are learned in these units, so that one learning rate suits all.
EMBEDDING_SCALE = 10.0
# Style vectors differ by little, so their projection is scaled further.
STYLE_SCALE = 100.0


class Packed(NamedTuple):
    """Several texts end to end, so that no matrix product sees padding."""

    tokens: Tensor
    positions: Tensor
    texts: Tensor

    @classmethod
    def of(cls, texts: Sequence[Sequence[int]]) -> "Packed":
        return cls(*torch.tensor(packed(texts)).contiguous())


def apart(queries: Tensor, keys: Tensor) -> Tensor:
    """Return the attention bias that hides one packed text from another."""
    return (queries[:, None] != keys[None, :]) * HIDDEN


class StylerNetwork(nn.Module):
    def __init__(self, t5: T5, style_size: int | None = None, prefix_length: int = PREFIX_LENGTH) -> None:
        """`style_size` is that of another style encoder's vectors."""
        super().__init__()
        shape = t5.shape
        self.t5 = t5
        self.prefix_length = prefix_length
        self.style_centre = nn.Parameter(torch.zeros(style_size or shape.d_model))
        self.style_projection = nn.Linear(len(self.style_centre), shape.d_model)
        self.moods = nn.Parameter(torch.zeros(len(Mood), shape.d_model))
        self.news = nn.Parameter(torch.zeros(len(News), shape.d_model))
        self.edit_level = nn.Parameter(torch.zeros(EDIT_LEVELS, shape.d_model))
        self.placeholder_inputs = nn.Parameter(torch.zeros(len(PLACEHOLDERS), shape.d_model))
        self.placeholder_outputs = nn.Parameter(torch.zeros(len(PLACEHOLDERS), shape.d_model))
        # Added to the memory's keys, so that each query can choose between the reply and the examples.
        self.memory_marks = nn.Parameter(torch.zeros(shape.num_decoder_layers, shape.num_heads, 1, shape.d_kv))

    @property
    def decoder_layers(self) -> list[DecoderLayer]:
        return cast(list[DecoderLayer], list(self.t5.decoder))

    def _look_up(self, tokens: Tensor, table: nn.Embedding, placeholders: Tensor) -> Tensor:
        ours = placeholders[(tokens - FIRST_PLACEHOLDER).clamp(min=0)]
        return torch.where((tokens >= FIRST_PLACEHOLDER)[..., None], ours, table(tokens).float())

    def embed(self, tokens: Tensor) -> Tensor:
        return self._look_up(tokens, self.t5.embedding, self.placeholder_inputs * EMBEDDING_SCALE)

    def head_rows(self, tokens: Tensor) -> Tensor:
        """Return the output weights of just these tokens: a rewrite needs a small part of the vocabulary."""
        return self._look_up(tokens, self.t5.head, self.placeholder_outputs)

    def _encode(self, embedded: Tensor, packed: Packed, frozen_layers: int = 0) -> Tensor:
        bias = (self.t5.encoder_bias(packed.positions, packed.positions) + apart(packed.texts, packed.texts))[None]
        states = embedded[None]
        for depth, layer in enumerate(self.t5.encoder):
            states = layer(states, bias)
            if depth < frozen_layers:
                states = states.detach()
        return self.t5.encoder_norm(states)

    def encode_examples(self, examples: Packed, frozen_layers: int = 0) -> Tensor:
        """Return the examples' states [1, tokens, width], whose mean is the style vector."""
        return self._encode(self.embed(examples.tokens), examples, frozen_layers)

    def memory(self, example_states: Tensor) -> list[KeysValues]:
        keys_values = (layer.cross.keys_values(example_states) for layer in self.decoder_layers)
        return [(keys + self.memory_marks[depth], values) for depth, (keys, values) in enumerate(keys_values)]

    def encode_sources(self, sources: Packed, styles: Tensor, moods: Tensor, news: Tensor) -> list[KeysValues]:
        """Encode packed sources.

        Each source starts with `prefix_length` spare tokens, whose places go to its style, mood and news.
        """
        styles = self.style_projection(styles - self.style_centre).float() * STYLE_SCALE
        prefixes = torch.stack([styles, self.moods[moods] * EMBEDDING_SCALE, self.news[news] * EMBEDDING_SCALE], 1)
        prefix = prefixes[sources.texts, sources.positions.clamp(max=self.prefix_length - 1)]
        embedded = torch.where((sources.positions < self.prefix_length)[:, None], prefix, self.embed(sources.tokens))
        states = self._encode(embedded, sources)
        return [layer.cross.keys_values(states) for layer in self.decoder_layers]

    def decode(
        self,
        tokens: Tensor,
        edit_level: Tensor,
        own_bias: Tensor,
        context: Sequence[KeysValues],
        context_bias: Tensor,
        caches: Sequence[Cache] | None = None,
    ) -> tuple[Tensor, list[KeysValues]]:
        states = self.embed(tokens) + self.edit_level[edit_level] * EMBEDDING_SCALE
        present = []
        for depth, layer in enumerate(self.decoder_layers):
            states, cache = layer(states, own_bias, context[depth], context_bias, caches[depth] if caches else None)
            present.append(cache)
        return self.t5.decoder_norm(states), present

    def read_forest(
        self, nodes: Packed, mask: Tensor, edit_level: Tensor, sources: Packed, context: list[KeysValues]
    ) -> Tensor:
        """Return the final states of a `Forest`'s nodes. The context holds the sources' tokens, then the memory's."""
        own_bias = self.t5.decoder_bias(nodes.positions, nodes.positions) + mask
        memory_length = context[0][0].shape[2] - sources.tokens.shape[0]
        memory_bias = torch.full((nodes.tokens.shape[0], memory_length), MEMORY_BIAS)
        context_bias = torch.cat([apart(nodes.texts, sources.texts), memory_bias], 1)
        states, _ = self.decode(nodes.tokens[None], edit_level, own_bias[None], context, context_bias)
        return states[0]

    def read_targets(
        self, inputs: Packed, edit_level: Tensor, sources: Packed, context: list[KeysValues], sees_memory: Tensor
    ) -> Tensor:
        """Return the final states for whole packed targets.

        The context holds the sources' tokens, then the memory's.
        """
        later = (inputs.positions[None, :] > inputs.positions[:, None]) * HIDDEN
        own_bias = self.t5.decoder_bias(inputs.positions, inputs.positions) + apart(inputs.texts, inputs.texts) + later
        memory_length = context[0][0].shape[2] - len(sources.tokens)
        memory_bias = torch.where(sees_memory[inputs.texts], MEMORY_BIAS, HIDDEN)[:, None].expand(-1, memory_length)
        context_bias = torch.cat([apart(inputs.texts, sources.texts), memory_bias], 1)[None, None]
        return self.decode(inputs.tokens[None], edit_level[inputs.texts][None], own_bias[None], context, context_bias)[
            0
        ][0]


def joined(sources: Sequence[KeysValues], memory: Sequence[KeysValues]) -> list[KeysValues]:
    return [
        (torch.cat([keys, memory_keys], 2), torch.cat([values, memory_values], 2))
        for (keys, values), (memory_keys, memory_values) in zip(sources, memory, strict=True)
    ]
