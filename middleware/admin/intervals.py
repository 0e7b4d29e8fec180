"""95% confidence intervals for the difference between two arms' means."""

import math
from statistics import NormalDist

from intone.persona_store.outcomes import Sample

FEWEST = 20  # values in each arm, for there to be an interval
BORROWED = 30  # the weight of the pooled variance in each arm's own, as a number of values
_Z = NormalDist().inv_cdf(0.975)


def interval_of(arm: Sample, baseline: Sample) -> tuple[float, float] | None:
    """Bound the arm's mean less the baseline's. Returns None if either has too few values."""
    if min(arm.count, baseline.count) < FEWEST:
        return None
    if arm.is_yes_or_no and baseline.is_yes_or_no:
        return _newcombe(arm, baseline)
    return _welch(arm, baseline)


def _newcombe(arm: Sample, baseline: Sample) -> tuple[float, float]:
    """Combine the two rates' Wilson intervals, which hold for rare events too."""
    arm_below, arm_above = _wilson_margins(arm)
    baseline_below, baseline_above = _wilson_margins(baseline)
    difference = arm.mean - baseline.mean
    return difference - math.hypot(arm_below, baseline_above), difference + math.hypot(arm_above, baseline_below)


def _wilson_margins(sample: Sample) -> tuple[float, float]:
    """How far a rate's interval reaches below it, and above it."""
    weight = _Z**2 / sample.count
    centre = (sample.mean + weight / 2) / (1 + weight)
    radius = math.sqrt(weight * sample.mean * (1 - sample.mean) + weight**2 / 4) / (1 + weight)
    return sample.mean - centre + radius, centre + radius - sample.mean


def _welch(arm: Sample, baseline: Sample) -> tuple[float, float]:
    """Welch's interval, with each arm's variance drawn toward the pooled one.

    Where most customers give five stars, a small arm often has no low rating and so seems to have no spread.
    Its own variance would then find a difference between equal arms as often as one time in five.
    """
    difference = arm.mean - baseline.mean
    pooled = (arm.squares + baseline.squares) / (arm.count + baseline.count - 2)
    if not pooled:
        return difference, difference
    arm_part = _variance_of_mean(arm, pooled)
    baseline_part = _variance_of_mean(baseline, pooled)
    variance = arm_part + baseline_part
    freedom = variance**2 / (arm_part**2 / (arm.count - 1) + baseline_part**2 / (baseline.count - 1))
    margin = _student_quantile(freedom) * math.sqrt(variance)
    return difference - margin, difference + margin


def _variance_of_mean(sample: Sample, pooled: float) -> float:
    return (sample.squares + BORROWED * pooled) / (sample.count - 1 + BORROWED) / sample.count


def _student_quantile(freedom: float) -> float:
    """Fisher's expansion of Student's t, which is right to 0.001 from 19 degrees of freedom up."""
    return _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
