"""Seeded simulations. With `-s`, they print the figures of docs/outcomes.md."""

import numpy as np
import pytest

from intone.middleware.admin.intervals import interval_of
from intone.persona_store.outcomes import Sample

TRIALS = 4000
SIZES = [(20, 20), (20, 200), (30, 1000), (100, 900), (500, 500)]
OUTCOMES = {
    "yes, 50%": {0: 0.5, 1: 0.5},
    "yes, 20%": {0: 0.8, 1: 0.2},
    "even ratings": dict.fromkeys(range(1, 6), 0.2),
    "mostly high ratings": {1: 0.04, 2: 0.04, 3: 0.1, 4: 0.22, 5: 0.6},
    "polarised ratings": {1: 0.15, 2: 0.04, 3: 0.05, 4: 0.11, 5: 0.65},
}
LOPSIDED = {"yes, 2%": {0: 0.98, 1: 0.02}, "90% five stars": {1: 0.02, 2: 0.01, 3: 0.02, 4: 0.05, 5: 0.9}}


def samples(chances, size, random):
    values = np.array(list(chances))
    counts = random.multinomial(size, list(chances.values()), TRIALS)
    means = counts @ values / size
    squares = (counts * (values - means[:, None]) ** 2).sum(axis=1)
    return [Sample(size, *each, set(chances) == {0, 1}) for each in zip(means.tolist(), squares.tolist(), strict=True)]


def intervals(arm, baseline, sizes):
    random = np.random.default_rng(0)
    return np.array(list(map(interval_of, samples(arm, sizes[0], random), samples(baseline, sizes[1], random)))).T


def false_alarms(name, chances):
    rates = [np.mean((low > 0) | (high < 0)) for low, high in (intervals(chances, chances, each) for each in SIZES)]
    print(name, *(f"{rate:.1%}" for rate in rates), sep=" | ")
    return rates


@pytest.mark.parametrize("name", OUTCOMES)
def test_equal_arms_seem_to_differ_about_one_time_in_twenty(name):
    assert false_alarms(name, OUTCOMES[name]) == pytest.approx([0.05] * len(SIZES), abs=0.015)


@pytest.mark.parametrize("name", LOPSIDED)
def test_a_lopsided_outcome_raises_few_more_false_alarms(name):
    assert max(false_alarms(name, LOPSIDED[name])) < 0.07


@pytest.mark.parametrize(
    ("arm", "baseline", "sizes"),
    [
        ({0: 0.3, 1: 0.7}, {0: 0.4, 1: 0.6}, (500, 500)),
        ({0: 0.3, 1: 0.7}, {0: 0.4, 1: 0.6}, (2700, 300)),
        ({1: 0.02, 2: 0.02, 3: 0.06, 4: 0.2, 5: 0.7}, OUTCOMES["mostly high ratings"], (500, 500)),
        ({1: 0.02, 2: 0.02, 3: 0.06, 4: 0.2, 5: 0.7}, OUTCOMES["mostly high ratings"], (2700, 300)),
    ],
)
def test_a_real_difference_is_found_and_lies_in_the_interval(arm, baseline, sizes):
    truth = np.dot(list(arm), list(arm.values())) - np.dot(list(baseline), list(baseline.values()))
    low, high = intervals(arm, baseline, sizes)
    found = np.mean(low > 0)
    covered = np.mean((low <= truth) & (truth <= high))
    print(f"{truth:.2f} with {sizes}: found {found:.1%}, covered {covered:.1%}")
    assert found > 0.88
    assert covered == pytest.approx(0.95, abs=0.015)


def test_known_intervals():
    # 56 of 70 against 48 of 80, by Newcombe's method.
    rates = interval_of(Sample(70, 0.8, 11.2, True), Sample(80, 0.6, 19.2, True))
    assert rates == pytest.approx((0.0524, 0.3339), abs=1e-4)
    # With equal sizes and variances it is Student's interval: t is 2.0244 at 38 degrees of freedom.
    means = interval_of(Sample(20, 4, 19, False), Sample(20, 3, 19, False))
    assert means == pytest.approx((1 - 2.0244 * 0.1**0.5, 1 + 2.0244 * 0.1**0.5), abs=1e-4)


def test_a_small_arm_has_no_interval_and_a_constant_outcome_no_margin():
    assert interval_of(Sample(19, 1, 0, True), Sample(1000, 0, 0, True)) is None
    assert interval_of(Sample(20, 5, 0, False), Sample(30, 5, 0, False)) == (0, 0)
