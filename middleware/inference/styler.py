"""Drives the styler's graphs: it makes a style of examples, encodes a source in that style, and scores or samples."""

import json
import math
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

import numpy as np
from tokenizers import Tokenizer

from intone.middleware.inference.batching import Batcher
from intone.middleware.inference.decoding import DRAFTED_TOKENS, Sample, cautious, nucleus, sample
from intone.middleware.inference.devices import Device
from intone.middleware.inference.folder import LEXICON, STYLE_TOKENIZER, STYLER_TOKENIZER
from intone.middleware.inference.forest import Forest
from intone.middleware.inference.layout import (
    EXAMPLE_TOKENS,
    HIDDEN,
    MEMORY_BIAS,
    PREFIX_LENGTH,
    PUBLISHED_PREFIX_LENGTH,
    packed,
    situation_ids,
)
from intone.middleware.inference.sessions import Array, DeviceTensor, Graph, GraphName
from intone.middleware.inference.tree import FIXED_SHAPES, EncodedSource, Padding, Tree, rounded_up
from intone.middleware.inference.vocabulary import FIRST_PLACEHOLDER, PLACEHOLDERS, START, UNKNOWN, Vocabulary
from intone.middleware.types import Situation

Decoded = TypeVar("Decoded")

# A rewrite may be this much longer than its source, in tokens.
GROWTH = 1.4
SPARE_TOKENS = 12
# Time and memory grow with the square of a source's tokens, of which a run of brackets makes thousands.
MOST_TOKENS = 96
REMEMBERED_STYLES = 4  # up to 19 MB each, for the built-in model
GPU_BATCH = 16


@dataclass(frozen=True)
class Style:
    vector: Array
    memory: list[DeviceTensor]
    tokens: Array  # that the memory holds


@dataclass(frozen=True)
class Scoring:
    """A source, and the beginnings of its rewrites that are to be scored in the style of some examples."""

    source: str
    sequences: Sequence[list[int]]
    examples: tuple[str, ...]
    situation: Situation
    edit_level: int

    def rivals(self, source: list[int], style: Style) -> set[int]:
        """The tokens that share the probability. Only these are in question, and the whole vocabulary is slow."""
        return {*source, *chain.from_iterable(self.sequences), *style.tokens.tolist()}


class Styler:
    """For both kinds of weights. The published ones have no example memory, mood, news or placeholders."""

    def __init__(self, folder: Path, graphs: Mapping[GraphName, Graph], device: Device = Device.CPU) -> None:
        self.vocabulary = Vocabulary(folder / STYLER_TOKENIZER)
        self._lexicon = (folder / LEXICON).read_bytes()
        self.cached_style_of = lru_cache(REMEMBERED_STYLES)(self.style_of)
        self._graphs = graphs
        self.is_published = GraphName.PERSONA_ENCODER not in graphs
        self.prefix_length = PUBLISHED_PREFIX_LENGTH if self.is_published else PREFIX_LENGTH
        is_replayed = device == Device.CUDA_GRAPHS
        self._padding = FIXED_SHAPES if is_replayed else Padding()
        # A CUDA graph belongs to the thread that recorded it.
        self._replayer = ThreadPoolExecutor(1) if is_replayed else None
        # A batch costs a CPU as much as its parts, and its sums would round differently with each neighbour.
        self.batch_size = GPU_BATCH if device.hardware == Device.CUDA and GraphName.SCORER in graphs else 1
        self._batcher = Batcher(self.score_together, self.batch_size)
        if GraphName.STYLE_ENCODER in graphs:
            self._style_tokenizer = Tokenizer.from_file(str(folder / STYLE_TOKENIZER))

    def can_read(self, source: str) -> bool:
        return self.vocabulary.knows_placeholders(source) and len(self.vocabulary.encode(source)) <= MOST_TOKENS

    def style_of(self, examples: Sequence[str]) -> Style:
        if self.is_published:
            return Style(self._embedded(examples), [], np.array([], np.int64))
        tokens, positions, texts = packed([self.vocabulary.encode(example)[:EXAMPLE_TOKENS] for example in examples])
        vector, *memory = self._graphs[GraphName.PERSONA_ENCODER](tokens, positions, texts)
        return Style(self._embedded(examples) if GraphName.STYLE_ENCODER in self._graphs else vector, memory, tokens)

    def encode(
        self, source: str, style: Style, situation: Situation, strength: float, only: Collection[int] = ()
    ) -> EncodedSource:
        """Below full strength the style moves toward the source's own, and the example memory fades.

        The decoder may write `only` these tokens, if any are given.
        """
        tokens = self.vocabulary.encode(source)
        writable = np.flatnonzero(_marked(only) if only else self._writable(source, style, tokens))
        padding = self._padding
        vector = style.vector
        if strength < 1:
            vector = strength * vector + (1 - strength) * self.style_of([source]).vector
        prefixed = [START] * self.prefix_length + tokens
        spare = -(len(prefixed) + len(style.tokens)) % padding.context
        head, *caches = self._graphs[GraphName.STYLED_ENCODER](
            np.pad(prefixed, (0, spare)),
            np.repeat([0, 1], [len(prefixed), spare]),
            vector,
            *situation_ids([situation]),
            np.resize(writable, rounded_up(len(writable), padding.writable)),
            np.zeros(padding.slots, np.float32),
            *style.memory,
        )
        biases = np.array([0, HIDDEN, MEMORY_BIAS + math.log(strength)], np.float32)
        bias = np.repeat(biases, [len(prefixed), spare, len(style.tokens)])
        context = caches[: len(caches) // 2]
        cache = caches[len(caches) // 2 :]
        longest = int(len(tokens) * GROWTH) + SPARE_TOKENS
        return EncodedSource(tokens, writable, head, context, bias, cache, longest, padding)

    def sample(
        self, encoded: EncodedSource, edit_levels: Sequence[int], seed: int, drafted: int = DRAFTED_TOKENS
    ) -> list[Sample]:
        sampler = nucleus if self.is_published else cautious
        decode = partial(sample, self._graphs[GraphName.DECODER_STEP], encoded, edit_levels, seed, sampler, drafted)
        return self._decoded(decode)

    def score(self, scoring: Scoring) -> list[float]:
        """Return the log probability of each sequence, from one pass of the encoder and one of the decoder."""
        if self.batch_size > 1:
            return self._batcher((scoring.examples, scoring.edit_level), scoring)
        if GraphName.SCORER in self._graphs:
            return self.score_together([scoring])[0]
        style = self.cached_style_of(scoring.examples)
        rivals = scoring.rivals(self.vocabulary.encode(scoring.source), style)
        encoded = self.encode(scoring.source, style, scoring.situation, 1, only=rivals)
        return self.log_probabilities(encoded, scoring.edit_level, scoring.sequences)

    def score_together(self, scorings: Sequence[Scoring]) -> list[list[float]]:
        """In one run of the scorer. They must all have the same examples and edit level."""
        style = self.cached_style_of(scorings[0].examples)
        sources = [self.vocabulary.encode(each.source) for each in scorings]
        forest = Forest.of([each.sequences for each in scorings])
        written = np.concatenate([sequence for each in scorings for sequence in each.sequences])
        allowed = np.array(
            [_marked(each.rivals(source, style)) for each, source in zip(scorings, sources, strict=True)]
        )
        writable = np.flatnonzero(allowed.any(0))
        [log_probabilities] = self._graphs[GraphName.SCORER](
            *packed([[START] * PREFIX_LENGTH + source for source in sources]),
            style.vector,
            *situation_ids([each.situation for each in scorings]),
            *(forest.tokens, forest.positions, forest.sources, forest.mask),
            np.array([scorings[0].edit_level]),
            writable,
            np.where(allowed[:, writable], 0, HIDDEN).astype(np.float32),
            np.concatenate(forest.paths),
            np.searchsorted(writable, written),
            *style.memory,
        )
        each_token = iter(log_probabilities.tolist())
        return [[math.fsum(islice(each_token, len(tokens))) for tokens in each.sequences] for each in scorings]

    def log_probabilities(self, encoded: EncodedSource, edit_level: int, sequences: Sequence[list[int]]) -> list[float]:
        """How likely a rewrite is to begin with each sequence. Beginnings that they share are decoded once."""
        tree = Tree(self._graphs[GraphName.DECODER_STEP], encoded)
        paths = [[(edit_level, START, *tokens[:length]) for length in range(len(tokens))] for tokens in sequences]
        self._decoded(partial(tree.grow, list(dict.fromkeys(chain.from_iterable(paths)))))
        columns = (np.searchsorted(encoded.writable, tokens) for tokens in sequences)
        return [
            math.fsum(tree.log_probabilities[branch][column] for branch, column in zip(path, each, strict=True))
            for path, each in zip(paths, columns, strict=True)
        ]

    def _decoded(self, decode: Callable[[], Decoded]) -> Decoded:
        return self._replayer.submit(decode).result() if self._replayer else decode()

    def _embedded(self, examples: Sequence[str]) -> Array:
        """The plain mean, as the paper takes it: the models never saw a normalised one."""
        rows = (np.array([self._style_tokenizer.encode(example).ids]) for example in examples)
        mean: Array = np.mean([self._graphs[GraphName.STYLE_ENCODER](tokens)[0] for tokens in rows], 0)
        return mean

    @cached_property
    def _common_tokens(self) -> Array:
        return _marked(json.loads(self._lexicon)["writable_tokens"])

    def _writable(self, source: str, style: Style, own: list[int]) -> Array:
        """Marks the source's words in either case, the persona's words, and what voices commonly add."""
        if self.is_published:
            writable = _marked(range(FIRST_PLACEHOLDER))
        else:
            recased = self.vocabulary.encode(f"{source.lower()} {' '.join(map(str.capitalize, source.split()))}")
            writable = self._common_tokens | _marked(recased)
            writable[style.tokens] = True
            writable[FIRST_PLACEHOLDER:] = False
            writable[own] = True
        writable[[START, UNKNOWN]] = False
        return writable


def _marked(tokens: Collection[int]) -> Array:
    marks = np.zeros(FIRST_PLACEHOLDER + len(PLACEHOLDERS), bool)
    marks[list(tokens)] = True
    return marks
