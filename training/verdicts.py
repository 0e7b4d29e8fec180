"""Teaches the styler to doubt an edit: after the edit and an `ASK` token, it must write `FIT` or `UNFIT`."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from intone.export.styler import Packed, StylerNetwork, joined
from intone.middleware.engines.local.critic import EDIT_LEVEL, differing
from intone.middleware.inference.forest import Forest
from intone.middleware.inference.vocabulary import ASK, FIT, UNFIT, Vocabulary
from intone.middleware.types import Situation
from intone.training.corpus import PlainReply, TrainingPair
from intone.training.corrections import Verdict
from intone.training.loss import StyleOf, encoded_sources

REPLIES_A_STEP = 12
LOWER_CASE_SHARE = 0.1  # as some personas write


@dataclass(frozen=True)
class Judged:
    """A source, and the beginnings of its rewrites, each with `FIT` or `UNFIT`."""

    source: list[int]
    situation: Situation
    answers: dict[tuple[int, ...], int]


@dataclass(frozen=True)
class VerdictBatch:
    """The examples are of any voice, since a verdict holds for all."""

    replies: list[Judged]
    examples: list[list[int]]


def verdict_epoch(
    verdicts: Mapping[PlainReply, Sequence[Verdict]],
    examples: Sequence[list[list[int]]],
    vocabulary: Vocabulary,
    chance: random.Random,
) -> list[VerdictBatch]:
    judged = list(_judged(verdicts, vocabulary, chance))
    chance.shuffle(judged)
    starts = range(0, len(judged), REPLIES_A_STEP)
    return [VerdictBatch(judged[start : start + REPLIES_A_STEP], chance.choice(examples)) for start in starts]


def _judged(
    verdicts: Mapping[PlainReply, Sequence[Verdict]], vocabulary: Vocabulary, chance: random.Random
) -> Iterator[Judged]:
    for reply, its_verdicts in verdicts.items():
        cased = str.lower if chance.random() < LOWER_CASE_SHARE else str
        answers = {}
        for verdict in its_verdicts:
            before, after = (TrainingPair(reply, text).protected() for text in (verdict.before, verdict.after))
            if before and after and vocabulary.knows_placeholders(before[0]) and cased(before[1]) != cased(after[1]):
                source = vocabulary.encode(before[0])
                _, edited = differing(vocabulary.encode(cased(before[1])), vocabulary.encode(cased(after[1])))
                answers[*edited, ASK] = FIT if verdict.is_fit else UNFIT
        if answers:
            yield Judged(source, reply.situation, answers)


def verdict_loss(styler: StylerNetwork, batch: VerdictBatch, writable: Tensor, style_of: StyleOf | None) -> Tensor:
    """Return the mean loss per verdict. As on the live path, beginnings that rewrites share are decoded once."""
    with torch.no_grad():
        persona = styler.encode_examples(Packed.of(batch.examples))
    torch.clear_autocast_cache()  # older releases of torch would reuse those casts of the weights, without gradients
    styles = (style_of(batch.examples) if style_of else persona.mean(1)).expand(len(batch.replies), -1)
    sources, context = encoded_sources(styler, [(each.source, each.situation) for each in batch.replies], styles)

    forest = Forest.of([[[*tokens, answer] for tokens, answer in each.answers.items()] for each in batch.replies])
    nodes = Packed(*map(torch.as_tensor, (forest.tokens, forest.positions, forest.sources)))
    attended = joined(context, styler.memory(persona))
    states = styler.read_forest(nodes, torch.as_tensor(forest.mask), torch.tensor(EDIT_LEVEL), sources, attended)
    logits = functional.linear(states[[path[-1] for path in forest.paths]], styler.head_rows(writable)).float()
    answers = torch.tensor([answer for each in batch.replies for answer in each.answers.values()])
    return functional.cross_entropy(logits, torch.searchsorted(writable, answers))
