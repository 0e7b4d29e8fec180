"""Trains the styler's adapter."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import torch
from accelerate import PartialState
from torch import Tensor

from intone.export.adapter import adapted, trainable_styler
from intone.export.hub import fetch
from intone.export.pretrained import load_t5
from intone.export.style_encoder import StyleEncoder
from intone.export.styler import EMBEDDING_SCALE, Packed, StylerNetwork
from intone.export.trained import BUILT_IN
from intone.middleware.inference.folder import LEXICON
from intone.middleware.inference.layout import EDIT_LEVELS
from intone.middleware.inference.vocabulary import FIRST_PLACEHOLDER, PLACEHOLDERS, UNFIT, Vocabulary
from intone.middleware.text.protection import Kind
from intone.middleware.types import Mood, News
from intone.middleware.voice.lexicon import Lexicon
from intone.persona_store.errors import IntoneError
from intone.training.batches import Batch, Entry, entries_of, epoch
from intone.training.corpus import PlainReply, TrainingPair
from intone.training.corrections import Verdict
from intone.training.loss import StyleOf, batch_loss
from intone.training.run import Recipe, Run
from intone.training.verdicts import VerdictBatch, verdict_epoch, verdict_loss

MEMORY_DROPOUT = 0.1
REMEMBERED_STYLES = 100_000
# Each placeholder starts as a real word of its kind, which T5 can already copy and build a sentence around.
STAND_INS = {
    Kind.NUMBER: "9 12 40 25 18 60",
    Kind.SINGULAR: "unit hour mile month year week",
    Kind.PLURAL: "units days hours miles weeks minutes",
    Kind.MONEY: "$100 $20 $50 $10 $25 $30",
    Kind.DATE: "Sunday Friday Monday Tuesday Thursday Wednesday",
    Kind.TIME: "dawn noon midnight 9:00 10:00 sunset",
    Kind.NAME: "Sam Jordan Oxford Victoria Lincoln Madison",
    Kind.LINK: "YouTube Facebook Twitter Amazon Google Instagram",
    Kind.SLOT: "Taylor Alex Austin Morgan Charlotte Kelly",
    Kind.TERM: "Menu Settings Options Start Save Help",
}


@dataclass(frozen=True)
class Lessons:
    """One voice's pairs, and real examples of it if a model wrote their styled sides."""

    pairs: list[TrainingPair]
    examples: list[str] | None = None


def train_styler(
    lessons: Sequence[Lessons], adapter: Path, recipe: Recipe, verdicts: Mapping[PlainReply, Sequence[Verdict]]
) -> None:
    torch.manual_seed(recipe.seed)
    vocabulary = Vocabulary(fetch(recipe.base) / "tokenizer.json")
    voices = [entries_of(voice.pairs, vocabulary, voice.examples) for voice in lessons]
    chance = random.Random(recipe.seed)
    batches = [batch for _ in range(recipe.epochs) for batch in epoch(voices, chance)]
    if not batches:
        raise IntoneError("There is nothing to learn from: a voice needs two pairs or more that keep their facts.")
    style_of = _other_encoder(recipe.style_encoder, vocabulary) if recipe.style_encoder else None
    styler = trainable_styler(Path(recipe.start)) if recipe.start else _new(recipe, vocabulary, batches[:16], style_of)
    writable = writable_tokens(voices, also=[UNFIT] if verdicts else []).to(PartialState().device)
    steps: list[Batch | VerdictBatch] = [*batches]
    if verdicts:
        examples = [batch.examples for batch in batches]
        steps += [
            batch for _ in range(recipe.epochs) for batch in verdict_epoch(verdicts, examples, vocabulary, chance)
        ]
        chance.shuffle(steps)

    def loss_of(number: int) -> Tensor:
        batch = steps[number]
        if isinstance(batch, VerdictBatch):
            return verdict_loss(styler, batch, writable, style_of)
        chance = random.Random(f"{recipe.seed} {number}")
        sees_memory = [chance.random() >= MEMORY_DROPOUT for _ in batch.lessons]
        copied = chance.choice(batch.lessons)
        copy = replace(copied, target=copied.source, edit_level=chance.randrange(EDIT_LEVELS)) if number % 2 else None
        return batch_loss(styler, batch, writable, sees_memory, copy, style_of)

    Run(styler, recipe, steps, adapter).finish(loss_of)


def _other_encoder(name: str, vocabulary: Vocabulary) -> StyleOf:
    embed = lru_cache(REMEMBERED_STYLES)(StyleEncoder(name).to(PartialState().device).embed)
    return lambda texts: torch.stack([embed(vocabulary.decode(text)) for text in texts]).mean(0, keepdim=True)


def writable_tokens(voices: list[list[Entry]], also: Sequence[int] = ()) -> Tensor:
    lessons = (entry.lesson for voice in voices for entry in voice if entry.lesson)
    tokens = {token for lesson in lessons for token in lesson.source + lesson.target}
    # With the live path's words too, or a run on a few logs would leave their odds to drift.
    tokens.update(Lexicon.read(BUILT_IN / LEXICON).writable_tokens, also)
    return torch.tensor(sorted(tokens | set(range(FIRST_PLACEHOLDER, FIRST_PLACEHOLDER + len(PLACEHOLDERS)))))


@torch.no_grad()
def _new(recipe: Recipe, vocabulary: Vocabulary, batches: list[Batch], style_of: StyleOf | None) -> StylerNetwork:
    style_size = style_of(batches[0].examples).shape[1] if style_of else None
    styler = adapted(StylerNetwork(load_t5(fetch(recipe.base)), style_size), recipe.rank)

    def first_tokens(words: list[str]) -> Tensor:
        return torch.tensor([vocabulary.encode(word)[0] for word in words])

    stand_ins = first_tokens([word for kind in Kind for word in STAND_INS[kind].split()])
    styler.placeholder_inputs.copy_(styler.t5.embedding(stand_ins) / EMBEDDING_SCALE)
    styler.placeholder_outputs.copy_(styler.t5.head(stand_ins))
    styler.moods.copy_(styler.t5.embedding(first_tokens(list(Mood))) / EMBEDDING_SCALE)
    styler.news.copy_(styler.t5.embedding(first_tokens(list(News))) / EMBEDDING_SCALE)
    # Voices differ by little beside what all text shares, so the projection starts from their centre.
    style_of = style_of or (lambda examples: styler.encode_examples(Packed.of(examples)).mean(1))
    styler.style_centre.copy_(torch.cat([style_of(batch.examples) for batch in batches]).mean(0))
    return styler
