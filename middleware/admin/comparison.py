"""One outcome across the arms of a split: its figures, and how the command line and the console show them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from intone.middleware.admin.intervals import FEWEST, interval_of
from intone.persona_store.outcomes import DECIMALS, Sample


class Verdict(StrEnum):
    HIGHER = "higher"
    LOWER = "lower"
    UNCLEAR = "no clear difference"
    TOO_FEW = "too little data"


@dataclass(frozen=True)
class Difference:
    """An arm's mean less the baseline's, with the ends of its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Estimate:
    """One outcome in one arm. The baseline has no verdict."""

    arm: str
    conversations: int  # those that have this outcome
    mean: float | None
    difference: Difference | None = None
    verdict: Verdict | None = None


@dataclass(frozen=True)
class Comparison:
    name: str
    is_rate: bool  # every value is 0 or 1
    arms: list[Estimate]  # the baseline first

    def mean_in_words(self, estimate: Estimate) -> str:
        if estimate.mean is None:
            return "none"
        return f"{estimate.mean:.1%}" if self.is_rate else f"{estimate.mean:,.{self._decimals()}f}"

    def difference_in_words(self, difference: Difference) -> str:
        if self.is_rate:
            return f"{100 * difference.value:+.1f} points ({100 * difference.low:+.1f} to {100 * difference.high:+.1f})"
        form = f"+,.{self._decimals()}f"
        return f"{difference.value:{form}} ({difference.low:{form}} to {difference.high:{form}})"

    def verdict_in_words(self, estimate: Estimate) -> str:
        match estimate.verdict:
            case Verdict.HIGHER | Verdict.LOWER:
                return f"{estimate.verdict.capitalize()} than {self.arms[0].arm}."
            case Verdict.UNCLEAR:
                return "No clear difference: it could be either way."
            case Verdict.TOO_FEW:
                return f"Too little data to tell: each arm needs {FEWEST} conversations with this outcome."
        return "The baseline."

    def place_of(self, value: float) -> float:
        """Where a difference lies on a chart from 0 to 1 that holds all the intervals, and has zero in its middle."""
        differences = [each.difference for each in self.arms if each.difference]
        reach = max(max(-each.low, each.high) for each in differences)
        return 0.5 + value / (2 * reach) if reach else 0.5

    def _decimals(self) -> int:
        """Two, or enough to show three figures of a small mean."""
        largest = max(abs(each.mean or 0) for each in self.arms) or 1
        return min(max(2, 2 - math.floor(math.log10(largest))), DECIMALS)


def comparison_of(name: str, samples: Mapping[str, Sample], arms: Sequence[str]) -> Comparison:
    """Compare each of the arms with the first."""
    baseline = samples.get(arms[0])
    first = Estimate(arms[0], baseline.count, baseline.mean) if baseline else Estimate(arms[0], 0, None)
    others = [_estimate(arm, samples.get(arm), baseline) for arm in arms[1:]]
    return Comparison(name, all(sample.is_yes_or_no for sample in samples.values()), [first, *others])


def _estimate(arm: str, sample: Sample | None, baseline: Sample | None) -> Estimate:
    if sample is None:
        return Estimate(arm, 0, None, verdict=Verdict.TOO_FEW)
    interval = interval_of(sample, baseline) if baseline else None
    if baseline is None or interval is None:
        return Estimate(arm, sample.count, sample.mean, verdict=Verdict.TOO_FEW)
    difference = Difference(sample.mean - baseline.mean, *interval)
    return Estimate(arm, sample.count, sample.mean, difference, _verdict(difference))


def _verdict(difference: Difference) -> Verdict:
    if difference.low > 0:
        return Verdict.HIGHER
    return Verdict.LOWER if difference.high < 0 else Verdict.UNCLEAR
