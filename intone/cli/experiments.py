"""Prints the comparison of a split's arms, for `intone activity`."""

from intone.middleware.admin.comparison import Comparison, Difference, Estimate
from intone.middleware.admin.experiments import Experiment

CHART_WIDTH = 25  # odd, so that zero has a column of its own


def print_experiment(experiment: Experiment) -> None:
    shares = ", ".join(f"{arm.name} {100 * arm.share:.3g}%" for arm in experiment.arms)
    print(f"\nSplit: {shares}. Last reply: {experiment.last_reply:%Y-%m-%d %H:%M} UTC")
    width = max(len(arm.name) for arm in experiment.arms)
    for arm in experiment.arms:
        replies = f"{arm.replies:,} replies, {arm.restyled:.0%} restyled"
        print(f"  {arm.name:<{width}}  {arm.conversations:,} conversations, {replies}")
    if experiment.left_out:
        print(f"  Left out, since no single arm served them: {experiment.left_out:,} conversations")
    if not experiment.outcomes:
        print("  Too little data to tell: none of these conversations has an outcome yet.")
    for outcome in experiment.outcomes:
        print(f"\n  {outcome.name}: the mean, and the difference from {experiment.baseline} with its 95% interval")
        for estimate in outcome.arms:
            print(f"    {estimate.arm:<{width}}  {_figures(estimate, outcome)}")
            if estimate.verdict:
                chart = f"{_chart(estimate.difference, outcome)}  " if estimate.difference else ""
                print(f"    {'':<{width}}  {chart}{outcome.verdict_in_words(estimate)}")


def _figures(estimate: Estimate, outcome: Comparison) -> str:
    mean = f"{outcome.mean_in_words(estimate)} in {estimate.conversations:,} conversations"
    return f"{mean}, {outcome.difference_in_words(estimate.difference)}" if estimate.difference else mean


def _chart(difference: Difference, outcome: Comparison) -> str:
    """Draw the interval as a line, the difference as a dot on it, and zero as a 0."""

    def column(value: float) -> int:
        return round(outcome.place_of(value) * (CHART_WIDTH - 1))

    line = range(column(difference.low), column(difference.high) + 1)
    marks = dict.fromkeys(line, "━") | {column(0): "0", column(difference.value): "●"}
    return "".join(marks.get(place, "·") for place in range(CHART_WIDTH))
