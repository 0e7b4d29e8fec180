"""Fits the fitness check to labelled samples of the styler's own writing."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold

from intone.middleware.checks.edits import edits_between
from intone.middleware.checks.reading import Reading
from intone.middleware.choosing.fitness import Fitness, Prior, evidence
from intone.middleware.manner.lexicon import Lexicon
from intone.middleware.runtime.layout import Fault
from intone.middleware.runtime.reader import Comparison
from intone.middleware.text.examples import without_emoji
from intone.training.corpus import Corpus, rows
from intone.training.judgements import JUDGEMENTS

log = logging.getLogger(__name__)

FOLDS, REGULARISATION, LEAST_WEIGHT = 5, 0.05, 0.005
LONGEST_EDIT, SMOOTHING = 8, 4
# The reader's own samples are from a weaker styler, and were labelled more leniently.
OLDER_WEIGHT, OLDER = 0.5, "older"


def fit_fitness(corpus: Corpus, lexicon: Lexicon, compare: Callable[[str, str], Comparison]) -> Fitness:
    """The reader has learned its own samples, so only the others can show how far to trust it."""
    samples = list(rows(JUDGEMENTS, "fitness-*.tsv", 4))
    everything = [row[:3] for row in (*samples, *rows(JUDGEMENTS, "samples-*.tsv", 3))]
    originals = [row[1] for row in everything]
    is_fit = np.array([row[0] == Fault.NONE for row in everything])
    fitness = _counted(corpus, leaving_out=set(originals))
    signs = [fitness.signs(original, rewrite, lexicon) for _, original, rewrite in everything]
    for each in signs[len(samples) :]:
        each[OLDER] = 1
    weights = np.where(np.arange(len(signs)) < len(samples), 1, OLDER_WEIGHT)
    fitness.edit_weights = _weights(signs, is_fit, weights, REGULARISATION)

    # The later regressions must see the odds as they are for a reply that the first never saw.
    table, odds = DictVectorizer().fit_transform(signs), np.zeros(len(signs))
    for learned, held in GroupKFold(FOLDS).split(table, groups=originals):
        model = _regression(REGULARISATION).fit(table[learned], is_fit[learned], weights[learned])
        odds[held] = model.decision_function(table[held])
    priors = list(map(Prior, odds, (float(row[3]) for row in samples)))
    labels = is_fit[: len(samples)]
    readings = [compare(original, rewrite) for _, original, rewrite, _ in samples]
    fitness.prior_weights = _weights([evidence(prior) for prior in priors], labels, weights=None, strength=1)
    fitness.blend = _weights(list(map(evidence, priors, readings)), labels, weights=None, strength=1)
    together = roc_auc_score(labels, list(map(fitness.chance, priors, readings)))
    alone = roc_auc_score(labels, [each.same_meaning * each.faults[Fault.NONE] for each in readings])
    log.info("Fitness: the area under the ROC curve is %.3f, and %.3f for the reader alone", together, alone)
    return fitness


def _counted(corpus: Corpus, leaving_out: set[str]) -> Fitness:
    """A sample's own reply is left out, since a live one is never in the corpus."""
    forms, read = defaultdict[str, set[str]](set), cache(Reading)
    had, lost = Counter[str](), Counter[str]()
    for pair in (pair for voice in corpus.voices for pair in voice if pair.reply.text not in leaving_out):
        before, after = read(pair.reply.text), Reading(without_emoji(pair.styled))
        had.update(before.stems)
        lost.update(before.stems - after.stems)
        for edit in edits_between(before, after):
            if len(edit.removed + edit.added) <= LONGEST_EDIT:
                forms[pair.reply.text].update(edit.forms, *edit.swaps.values())
    counts = Counter(form for each in forms.values() for form in each)
    return Fitness(
        seen={form: count for form, count in sorted(counts.items()) if count > 1 or "|" not in form},
        lost={word: round(count / (had[word] + SMOOTHING), 2) for word, count in sorted(lost.items())},
    )


def _weights(rows: Sequence[Mapping[str, float]], is_fit: Any, weights: Any, strength: float) -> dict[str, float]:
    columns = DictVectorizer()
    learned = _regression(strength).fit(columns.fit_transform(rows), is_fit, weights).coef_[0]
    named = zip(columns.feature_names_, learned.tolist(), strict=True)
    return {name: round(weight, 3) for name, weight in named if abs(weight) >= LEAST_WEIGHT and name != OLDER}


def _regression(strength: float) -> Any:
    return LogisticRegression(C=strength, fit_intercept=False, max_iter=1000)
