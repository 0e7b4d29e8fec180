"""Puts a comparison of arms into figures, sentences and chart positions, for the command line and the console."""

import math

from intone.middleware.admin.experiments import Comparison, Estimate, Verdict
from intone.middleware.admin.intervals import FEWEST

MOST_DECIMALS = 9


def mean_in_words(estimate: Estimate, outcome: Comparison) -> str:
    if estimate.mean is None:
        return "none"
    return f"{estimate.mean:.1%}" if outcome.is_rate else f"{estimate.mean:,.{_decimals(outcome)}f}"


def difference_in_words(estimate: Estimate, outcome: Comparison) -> str:
    """The difference with its interval, or nothing if there is none."""
    if estimate.difference is None or estimate.low is None or estimate.high is None:
        return ""
    if outcome.is_rate:
        return f"{100 * estimate.difference:+.1f} points ({100 * estimate.low:+.1f} to {100 * estimate.high:+.1f})"
    form = f"+,.{_decimals(outcome)}f"
    return f"{estimate.difference:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def verdict_in_words(estimate: Estimate, outcome: Comparison) -> str:
    baseline = outcome.arms[0].arm
    match estimate.verdict:
        case Verdict.HIGHER | Verdict.LOWER:
            return f"{estimate.verdict.capitalize()} than {baseline}."
        case Verdict.UNCLEAR:
            return "No clear difference: it could be either way."
        case Verdict.TOO_FEW:
            return f"Too little data to tell: each arm needs {FEWEST} conversations with this outcome."
    return "The baseline."


def places_of(estimate: Estimate, outcome: Comparison) -> tuple[float, float, float] | None:
    """Where the interval's start, the difference and the interval's end lie on a chart from 0 to 1. Zero is at 0.5."""
    if estimate.difference is None or estimate.low is None or estimate.high is None:
        return None
    width = 2 * max(abs(end or 0) for each in outcome.arms for end in (each.low, each.high)) or 1
    return 0.5 + estimate.low / width, 0.5 + estimate.difference / width, 0.5 + estimate.high / width


def _decimals(outcome: Comparison) -> int:
    """Two, or enough to show three figures of a small mean."""
    largest = max(abs(each.mean or 0) for each in outcome.arms) or 1
    return min(max(2, 2 - math.floor(math.log10(largest))), MOST_DECIMALS)
