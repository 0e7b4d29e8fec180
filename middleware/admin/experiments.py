"""Compares the arms of each split by how their conversations ended."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from intone.middleware.admin.comparison import Comparison, comparison_of
from intone.middleware.service.settings import CONTROL
from intone.persona_store.outcomes import MOST_NAMES, Outcomes, Sample, Served

MOST_EXPERIMENTS = 5


@dataclass(frozen=True)
class Arm:
    name: str
    share: float  # of new conversations, by the split's weights
    conversations: int
    replies: int
    restyled: float  # the share of its replies, approved wordings included


@dataclass(frozen=True)
class Experiment:
    """The conversations that began under one split. Its arms start with the baseline."""

    baseline: str
    last_reply: datetime
    arms: list[Arm]
    left_out: int  # conversations that the split did not assign, or that no single arm served
    outcomes: list[Comparison]


def experiments_in(outcomes: Outcomes) -> list[Experiment]:
    """The latest first. Splits are not pooled: a good week would flatter the arm that had the larger share in it."""
    by_split = defaultdict(list)
    for served in sorted(outcomes.served(), key=lambda each: each.last, reverse=True):
        by_split[served.split].append(served)
    latest = list(by_split)[:MOST_EXPERIMENTS]
    return [_experiment(json.loads(split), by_split[split], outcomes.samples(split)) for split in latest]


def _experiment(
    shares: Mapping[str, float], served: Sequence[Served], samples: Mapping[str, Mapping[str, Sample]]
) -> Experiment:
    names = sorted(shares, key=lambda name: (name != CONTROL, -shares[name], name))
    by_arm = {each.arm: each for each in served}
    commonest = sorted(samples, key=lambda name: (-sum(each.count for each in samples[name].values()), name))
    return Experiment(
        baseline=names[0],
        last_reply=datetime.fromtimestamp(served[0].last, UTC),
        arms=[_arm(name, shares[name], by_arm.get(name)) for name in names],
        left_out=by_arm[None].conversations if None in by_arm else 0,
        outcomes=[comparison_of(name, samples[name], names) for name in sorted(commonest[:MOST_NAMES])],
    )


def _arm(name: str, share: float, served: Served | None) -> Arm:
    if served is None:
        return Arm(name, share, conversations=0, replies=0, restyled=0)
    return Arm(name, share, served.conversations, served.replies, round(served.restyled / served.replies, 3))
