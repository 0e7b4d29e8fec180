"""What every evaluation here uses: a classifier of style, and intervals."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from intone.middleware.languages.en.examples import manner_of
from intone.persona_store.errors import IntoneError

TEXTS_A_CLASS = 1500
RESAMPLES = 2000

Interval = tuple[float, float, float]


class StyleClassifier:
    """Stands in for the papers' RoBERTa. Facts, emoji and sign-offs are removed, since they give a brand away."""

    def __init__(self, others: Sequence[str], styled: Sequence[str]) -> None:
        if not others or not styled:
            raise IntoneError("More text is needed: none is left for the style classifier.")
        sides = [random.Random(0).sample(texts, min(TEXTS_A_CLASS, len(texts))) for texts in (others, styled)]
        features = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), min_df=2)
        self._model: Any = make_pipeline(features, LogisticRegression(class_weight="balanced"))
        self._model.fit([manner_of(text) for side in sides for text in side], np.repeat([0, 1], list(map(len, sides))))

    def chance(self, text: str) -> float:
        return float(self._model.predict_proba([manner_of(text)])[0, 1])


def interval(values: Sequence[float]) -> Interval:
    """Return the mean, and its 95% bootstrap interval."""
    means = np.random.default_rng(0).choice(values, (RESAMPLES, len(values))).mean(1)
    mean, low, high = (round(float(value), 3) for value in (np.mean(values), *np.percentile(means, [2.5, 97.5])))
    return mean, low, high
