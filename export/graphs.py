"""The graphs of a model folder, as torch modules with sample inputs.

Every input and output is one tensor, in the order that `intone.middleware.inference` passes them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.export import Dim

from intone.export.reader import ReaderNetwork
from intone.export.styler import Packed, StylerNetwork, joined
from intone.export.t5 import Cache, KeysValues
from intone.middleware.inference.layout import PREFIX_LENGTH
from intone.middleware.inference.sessions import FIRST_ON_DEVICE, Array, DeviceTensor, GraphName, on_host
from intone.middleware.inference.vocabulary import FIRST_PLACEHOLDER, PLACEHOLDERS

# Sample tensors are this long only along axes that vary.
SAMPLE_ROWS, SAMPLE_LENGTH, _WRITABLE, _CONTEXT, _SLOTS, _SOURCES, _SCORED = _VARYING = range(101, 108)


def _flat(layers: Iterable[KeysValues]) -> list[Tensor]:
    return [tensor.contiguous() for pair in layers for tensor in pair]


def _paired(tensors: Sequence[Tensor]) -> list[KeysValues]:
    return list(zip(tensors[::2], tensors[1::2], strict=True))


class _StylerPart(nn.Module):
    def __init__(self, styler: StylerNetwork) -> None:
        super().__init__()
        self.styler = styler


class PersonaEncoder(_StylerPart):
    def forward(self, tokens: Tensor, positions: Tensor, texts: Tensor) -> list[Tensor]:
        """Return the style vector, then the example memory."""
        states = self.styler.encode_examples(Packed(tokens, positions, texts))
        return [states.mean(1), *_flat(self.styler.memory(states))]


class _WithHead(_StylerPart):
    def __init__(self, styler: StylerNetwork) -> None:
        super().__init__(styler)
        rows = styler.head_rows(torch.arange(FIRST_PLACEHOLDER + len(PLACEHOLDERS), device=styler.edit_level.device))
        self.head = nn.Embedding.from_pretrained(rows.half())


class StyledEncoder(_WithHead):
    def forward(
        self,
        tokens: Tensor,
        is_padding: Tensor,
        style: Tensor,
        mood: Tensor,
        news: Tensor,
        writable: Tensor,
        slots: Tensor,
        *memory: Tensor,
    ) -> list[Tensor]:
        """Return the writable tokens' output weights, all that the decoder attends to, and a cache of empty slots."""
        # Padding is encoded as a second text, which the first cannot see.
        source = Packed(tokens, torch.arange(tokens.shape[0]), is_padding)
        context = self.styler.encode_sources(source, style.expand(2, -1), mood.expand(2), news.expand(2))
        shape = self.styler.t5.shape
        empty = [slots[:, None].expand(1, shape.num_heads, -1, shape.d_kv).clone() for _ in _flat(context)]
        return [self.head(writable).float(), *_flat(joined(context, _paired(memory)) if memory else context), *empty]


class Scorer(_WithHead):
    def forward(
        self,
        source_tokens: Tensor,
        source_positions: Tensor,
        source_texts: Tensor,
        style: Tensor,
        moods: Tensor,
        news: Tensor,
        tokens: Tensor,
        positions: Tensor,
        owners: Tensor,
        mask: Tensor,
        edit_level: Tensor,
        writable: Tensor,
        writable_bias: Tensor,
        nodes: Tensor,
        columns: Tensor,
        *memory: Tensor,
    ) -> list[Tensor]:
        """Return the log probability, after each of a forest's `nodes`, of the writable token in each of `columns`.

        `writable_bias` has a row for each source, so that its scores do not depend on the sources beside it.
        """
        sources = Packed(source_tokens, source_positions, source_texts)
        encoded = self.styler.encode_sources(sources, style.expand(moods.shape[0], -1), moods, news)
        context = joined(encoded, _paired(memory))
        states = self.styler.read_forest(Packed(tokens, positions, owners), mask, edit_level, sources, context)
        logits = states @ self.head(writable).float().T + writable_bias[owners]
        return [logits.log_softmax(-1)[nodes, columns]]


class DecoderStep(_StylerPart):
    def forward(
        self,
        tokens: Tensor,
        edit_level: Tensor,
        slots: Tensor,
        positions: Tensor,
        mask: Tensor,
        head: Tensor,
        context_bias: Tensor,
        *attended: Tensor,
    ) -> list[Tensor]:
        """Return logits over the writable tokens, then the cache with these tokens in their `slots`.

        `positions` are those of all slots, and `attended` is the context, then the cache.
        """
        context = _paired(attended[: len(attended) // 2])
        cached = _paired(attended[len(attended) // 2 :])
        heads = torch.arange(self.styler.t5.shape.num_heads)[:, None]
        caches = [Cache(keys, values, (heads * 0, heads, slots[None])) for keys, values in cached]
        own_bias = (self.styler.t5.decoder_bias(positions[slots], positions) + mask)[None]
        states, present = self.styler.decode(tokens[None], edit_level[None], own_bias, context, context_bias, caches)
        return [states[0] @ head.T, *_flat(present)]


@dataclass(frozen=True)
class _DeviceTensor:
    tensor: Tensor

    def numpy(self) -> Array:
        return self.tensor.numpy(force=True)


@dataclass(frozen=True)
class TorchGraph:
    """Callable as an ONNX session is, so one decoding loop drives both."""

    name: GraphName
    module: nn.Module
    sample: list[Tensor]

    def __call__(self, *inputs: Array | DeviceTensor) -> list[Any]:
        with torch.inference_mode(), next(self.module.parameters()).device:
            outputs = self.module(
                *(each.tensor if isinstance(each, _DeviceTensor) else _tensor(each) for each in inputs)
            )
        held = list(map(_DeviceTensor, outputs))
        first = FIRST_ON_DEVICE.get(self.name, len(outputs))
        return [*(each.numpy() for each in held[:first]), *held[first:]]

    def dynamic_shapes(self) -> Any:
        shapes = torch.export.ShapesCollection()
        for tensor in self.sample:
            shapes[tensor] = {axis: Dim.DYNAMIC for axis, size in enumerate(tensor.shape) if size in _VARYING}
        return shapes


def _tensor(given: Array | DeviceTensor) -> Tensor:
    return torch.as_tensor(np.ascontiguousarray(on_host(given)))


def graphs_of(
    styler: StylerNetwork, reader: ReaderNetwork, style_encoder: nn.Module | None
) -> dict[GraphName, TorchGraph]:
    graphs = [TorchGraph(GraphName.READER, reader, [_ids(SAMPLE_ROWS, SAMPLE_LENGTH)])]
    if style_encoder:
        graphs.append(TorchGraph(GraphName.STYLE_ENCODER, style_encoder, [_ids(1, SAMPLE_LENGTH) * 5]))
    return styler_graphs(styler) | {graph.name: graph for graph in graphs}


def styler_graphs(styler: StylerNetwork) -> dict[GraphName, TorchGraph]:
    shape = styler.t5.shape
    has_memory = styler.prefix_length == PREFIX_LENGTH

    def caches(length: int) -> list[Tensor]:
        return [torch.zeros(1, shape.num_heads, length, shape.d_kv) for _ in range(2 * shape.num_decoder_layers)]

    style = torch.zeros(1, len(styler.style_centre))
    head = torch.zeros(_WRITABLE, shape.d_model)
    source = [_ids(SAMPLE_LENGTH), _ids(SAMPLE_LENGTH), style, _ids(1), _ids(1), _ids(_WRITABLE), torch.zeros(_SLOTS)]
    tokens = [
        _ids(SAMPLE_ROWS),
        _ids(SAMPLE_ROWS),
        torch.arange(SAMPLE_ROWS),
        _ids(_SLOTS),
        torch.zeros(SAMPLE_ROWS, _SLOTS),
    ]
    attended = [head, torch.zeros(_CONTEXT), *caches(_CONTEXT), *caches(_SLOTS)]
    memory = caches(_CONTEXT) if has_memory else []
    graphs = [
        TorchGraph(GraphName.STYLED_ENCODER, StyledEncoder(styler), source + memory),
        TorchGraph(GraphName.DECODER_STEP, DecoderStep(styler), tokens + attended),
    ]
    if has_memory:
        sources = [*_packed(SAMPLE_LENGTH), style.clone(), _ids(_SOURCES), _ids(_SOURCES)]
        forest = [*_packed(SAMPLE_ROWS), torch.zeros(SAMPLE_ROWS, SAMPLE_ROWS), _ids(1)]
        scored = [_ids(_WRITABLE), torch.zeros(_SOURCES, _WRITABLE), _ids(_SCORED), _ids(_SCORED)]
        graphs += [
            TorchGraph(GraphName.PERSONA_ENCODER, PersonaEncoder(styler), _packed(SAMPLE_LENGTH)),
            TorchGraph(GraphName.SCORER, Scorer(styler), sources + forest + scored + caches(_CONTEXT)),
        ]
    return {graph.name: graph for graph in graphs}


def _packed(length: int) -> list[Tensor]:
    return [_ids(length) for _ in Packed._fields]


def _ids(*size: int) -> Tensor:
    return torch.ones(size, dtype=torch.int64)
