"""How replies have gone lately, on all replicas together."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum

from intone.middleware.admin.experiments import Experiment, experiments_in
from intone.middleware.types import Status
from intone.persona_store.records import Records, Tally
from intone.persona_store.retention import DAY


class Period(StrEnum):
    HOUR = "hour"
    DAY = "day"
    WEEK = "week"


_SECONDS = {Period.HOUR: 60 * 60, Period.DAY: DAY, Period.WEEK: 7 * DAY}
POINTS = 60


@dataclass(frozen=True)
class Point:
    at: datetime
    replies: int
    restyled: float  # the share, approved wordings included
    fallback: float
    mean_ms: float


@dataclass(frozen=True)
class Activity:
    """The period bounds only the replies. An experiment takes weeks, so it counts all that is kept."""

    total: Point
    points: list[Point]
    experiments: list[Experiment]
    uncompared: int  # conversations that have an outcome, but no arm


def activity_in(records: Records, span: Period) -> Activity:
    step = _SECONDS[span] // POINTS
    since = (time.time() // step + 1 - POINTS) * step
    tallies = records.tallies(since, step)
    by_time = defaultdict(list)
    for tally in tallies:
        by_time[tally.at].append(tally)
    times = [since + number * step for number in range(POINTS)]
    return Activity(
        total=_point(since, tallies),
        points=[_point(at, by_time[at]) for at in times],
        experiments=experiments_in(records.outcomes),
        uncompared=records.outcomes.count_uncompared(),
    )


def _point(at: float, tallies: list[Tally]) -> Point:
    counts = Counter[str]()
    for tally in tallies:
        counts[tally.status] += tally.replies
    replies = counts.total() or 1
    return Point(
        datetime.fromtimestamp(at, UTC),
        counts.total(),
        restyled=round((counts[Status.RESTYLED] + counts[Status.APPROVED]) / replies, 3),
        fallback=round(counts[Status.FALLBACK] / replies, 3),
        mean_ms=round(sum(tally.total_ms for tally in tallies) / replies, 1),
    )
