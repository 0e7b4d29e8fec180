"""Restyles an intent's examples as other people would put them, and measures whether a classifier gains by it."""

import random
from collections import Counter
from collections.abc import Sequence

import numpy as np
import regex
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline, make_union

from intone.middleware.inference.sessions import Array
from intone.middleware.languages.en.examples import without_emoji
from intone.middleware.pipeline import Pipeline
from intone.middleware.text.words import words_of
from intone.middleware.types import Options, Reply
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import Persona
from intone.training.nlu import ENTITY, Example

RESAMPLES = 300


def restyled(example: Example, persona: Persona, pipeline: Pipeline) -> Example | None:
    """Restyle an example, or return None if no word changed. Its entities go through as slots, untouched."""
    entities: dict[str, str] = {}

    def as_slot(annotation: regex.Match[str]) -> str:
        slot = f"{{annotated_{len(entities)}}}"
        entities[slot] = annotation[0]
        return slot

    template = ENTITY.sub(as_slot, example.text)
    text = without_emoji(
        pipeline.restyle(
            Reply(template, persona.name),
            Options(for_review=True, free_wording=True),
            persona.changed(habits={"signs_off": False}),
        ).text
    )
    if words_of(text) == words_of(template):
        return None
    for slot, annotation in entities.items():
        text = text.replace(slot, annotation)
    return Example(intent=example.intent, text=text)


def split(examples: Sequence[Example], shots: int) -> tuple[list[Example], list[Example]]:
    """Take `shots` examples of each intent to learn from, and leave the rest to test on."""
    learned: list[Example] = []
    tested: list[Example] = []
    seen: Counter[str] = Counter()
    for example in random.Random(0).sample(examples, len(examples)):
        seen[example.intent] += 1
        (learned if seen[example.intent] <= shots else tested).append(example)
    return learned, tested


def f1_scores(own: Sequence[Example], added: Sequence[Example], tested: Sequence[Example]) -> dict[str, float]:
    """Measure macro F1 with and without the added examples.

    A linear classifier on words and character n-grams stands in for the paper's RoBERTa.
    """
    if not tested or len({example.intent for example in own}) < 2:
        raise IntoneError("F1 needs two intents or more, and examples left over to test on.")
    truth = np.array([example.intent for example in tested])
    without = _guesses(own, tested)
    having = _guesses([*own, *added], tested)

    def f1(guesses: Array, rows: Array) -> float:
        return float(f1_score(truth[rows], guesses[rows], average="macro"))

    draws = np.random.default_rng(0).integers(len(truth), size=(RESAMPLES, len(truth)))
    rows = np.arange(len(truth))
    low, high = np.percentile([f1(having, draw) - f1(without, draw) for draw in draws], [2.5, 97.5])
    figures = {"f1_without": f1(without, rows), "f1_with": f1(having, rows), "gain_low": low, "gain_high": high}
    return {name: round(float(figure), 3) for name, figure in figures.items()}


def _guesses(learned: Sequence[Example], tested: Sequence[Example]) -> Array:
    features = make_union(
        TfidfVectorizer(sublinear_tf=True), TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), sublinear_tf=True)
    )
    classifier = make_pipeline(features, LogisticRegression(C=20, class_weight="balanced", max_iter=500))
    classifier.fit([example.spoken for example in learned], [example.intent for example in learned])
    guesses: Array = classifier.predict([example.spoken for example in tested])
    return guesses
