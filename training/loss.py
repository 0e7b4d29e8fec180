"""The styler's loss on one batch."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor
from torch.nn import functional

from intone.export.styler import Packed, StylerNetwork, joined
from intone.export.t5 import KeysValues
from intone.middleware.inference.layout import PREFIX_LENGTH, situation_ids
from intone.middleware.inference.vocabulary import START
from intone.middleware.types import Situation
from intone.training.batches import Batch, Lesson

StyleOf = Callable[[list[list[int]]], Tensor]

# Gradients reach the examples only through the encoder's top third, which saves a tenth of each step.
FROZEN_SHARE = 2 / 3


def batch_loss(
    styler: StylerNetwork,
    batch: Batch,
    writable: Tensor,
    sees_memory: list[bool],
    copy: Lesson | None = None,
    style_of: StyleOf | None = None,
) -> Tensor:
    """Return the mean loss per token, over the sorted token ids in `writable`.

    A `copy` lesson is styled by its own source and sees no memory.

    It anchors the weak end of the strength scale.
    `style_of` is another style encoder than the styler's own.
    """
    lessons = [*batch.lessons, *([copy] if copy else [])]
    examples = Packed.of([*batch.examples, *([copy.source] if copy else [])])
    states = styler.encode_examples(examples, round(len(styler.t5.encoder) * FROZEN_SHARE))
    persona, own = states.tensor_split([sum(map(len, batch.examples))], 1)
    styles = (style_of(batch.examples) if style_of else persona.mean(1)).expand(len(batch.lessons), -1)
    if copy:
        styles = torch.cat([styles, style_of([copy.source]) if style_of else own.mean(1)])
        sees_memory = [*sees_memory, False]

    sources, encoded = encoded_sources(styler, [(lesson.source, lesson.situation) for lesson in lessons], styles)
    context = joined(encoded, styler.memory(persona))

    inputs = Packed.of([[START, *lesson.target[:-1]] for lesson in lessons])
    edit_level = torch.tensor([lesson.edit_level for lesson in lessons])
    final = styler.read_targets(inputs, edit_level, sources, context, torch.tensor(sees_memory))
    targets = torch.searchsorted(writable, torch.tensor([token for lesson in lessons for token in lesson.target]))
    return functional.cross_entropy(functional.linear(final, styler.head_rows(writable)).float(), targets)


def encoded_sources(
    styler: StylerNetwork, sources: Sequence[tuple[list[int], Situation]], styles: Tensor
) -> tuple[Packed, list[KeysValues]]:
    packed = Packed.of([[START] * PREFIX_LENGTH + tokens for tokens, _ in sources])
    moods, news = torch.tensor(situation_ids([situation for _, situation in sources]))
    return packed, styler.encode_sources(packed, styles, moods, news)
