"""Which arm of a split served each conversation, and how the conversation ended. Both are kept against a digest."""

import json
import math
import time
from collections.abc import Mapping
from dataclasses import dataclass

import regex
from sqlalchemy import and_, case, distinct, func, select

from intone.persona_store.database import Database
from intone.persona_store.errors import IntoneError
from intone.persona_store.keys import key_of
from intone.persona_store.retention import fresh, was_erased
from intone.persona_store.schema.traffic import assignments, outcomes

MOST_NAMES = 20  # of one conversation
LARGEST_VALUE = 10**12
DECIMALS = 9  # PostgreSQL refuses to square a number that is too close to zero
NAME_RULE = "1 to 64 letters, digits, spaces and _ - . that start with a letter"
_NAME = regex.compile(r"\A\pL[\w .-]{0,63}")


@dataclass(frozen=True)
class Served:
    """What one arm served under one split. The arm is None for conversations that no single arm served."""

    split: str  # as JSON, each arm's share
    arm: str | None
    conversations: int
    replies: int
    restyled: int
    last: float


@dataclass(frozen=True)
class Sample:
    """One outcome's values in one arm."""

    count: int
    mean: float
    squares: float  # the sum of the squared distances from the mean
    is_yes_or_no: bool


def is_outcome_name(name: str) -> bool:
    return _NAME.fullmatch(name) is not None


class Outcomes:
    """Where a method takes `since`, that is when its request came. It stores nothing that was erased after then."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, conversation: str) -> dict[str, float]:
        query = select(outcomes).filter_by(conversation=key_of(conversation)).where(fresh(outcomes))
        return {row.name: row.value for row in self._database.rows(query)}

    def save(
        self, conversation: str, values: Mapping[str, object], *, since: float, as_of: float | None = None
    ) -> None:
        """Store all of these or none, each in place of the earlier value of its name.

        Values that were true at the time `as_of` do not replace later ones.
        """
        numbers = _checked(values)
        key = key_of(conversation)
        now = time.time()
        with self._database.one_at_a_time(key) as connection:
            if was_erased(connection, key, since):
                return
            query = select(outcomes).filter_by(conversation=key).where(fresh(outcomes))
            known = {row.name: row.as_of for row in connection.execute(query)}
            if len(known.keys() | numbers.keys()) > MOST_NAMES:
                raise IntoneError(f"A conversation may have {MOST_NAMES} outcomes, and this one has {len(known)}.")
            rows = [
                {"conversation": key, "name": name, "value": value, "as_of": as_of or now, "at": now}
                for name, value in numbers.items()
                if as_of is None or as_of >= known.get(name, -math.inf)
            ]
            if rows:
                connection.execute(self._database.upsert(outcomes), rows)

    def count_reply(
        self, conversation: str, shares: Mapping[str, float], arm: str | None, *, is_restyled: bool, since: float
    ) -> None:
        """Count a reply that this `arm` of a split served, or with None one that the split did not decide.

        A conversation stays under the split that it began in, and loses its arm once anything else serves it.
        """
        key = key_of(conversation)
        row = {"conversation": key, "split": json.dumps(shares, sort_keys=True), "arm": arm, "at": time.time()}
        counts = {"replies": 1, "restyled": int(is_restyled)}
        with self._database.one_at_a_time(key) as connection:
            if was_erased(connection, key, since):
                return
            query = select(assignments).filter_by(conversation=key).where(fresh(assignments))
            earlier = connection.execute(query).first()
            if earlier:
                row |= {"split": earlier.split, "arm": arm if arm == earlier.arm else None}
                counts = {"replies": earlier.replies + 1, "restyled": earlier.restyled + is_restyled}
            connection.execute(self._database.upsert(assignments), row | counts)

    def served(self) -> list[Served]:
        kept = assignments.c
        query = select(
            kept.split,
            kept.arm,
            func.count().label("conversations"),
            func.sum(kept.replies).label("replies"),
            func.sum(kept.restyled).label("restyled"),
            func.max(kept.at).label("last"),
        ).group_by(kept.split, kept.arm)
        return [Served(**row._asdict()) for row in self._database.rows(query.where(fresh(assignments)))]

    def samples(self, split: str) -> dict[str, dict[str, Sample]]:
        """Each outcome's values under this split, by name and then by arm."""
        group = (outcomes.c.name, assignments.c.arm)
        values = (
            select(*group, outcomes.c.value, func.avg(outcomes.c.value).over(partition_by=group).label("mean"))
            .join_from(outcomes, assignments, _COMPARED)
            .where(assignments.c.split == split, fresh(assignments), fresh(outcomes))
            .subquery()
            .c
        )
        query = select(
            values.name,
            values.arm,
            func.count().label("size"),
            func.max(values.mean).label("mean"),
            func.sum((values.value - values.mean) * (values.value - values.mean)).label("squares"),
            func.sum(case((values.value.in_([0, 1]), 0), else_=1)).label("others"),
        ).group_by(values.name, values.arm)
        samples: dict[str, dict[str, Sample]] = {}
        for row in self._database.rows(query):
            # Rounded, or two arms that have one and the same value throughout could differ in their last bit.
            sample = Sample(row.size, round(row.mean, DECIMALS), row.squares, is_yes_or_no=not row.others)
            samples.setdefault(row.name, {})[row.arm] = sample
        return samples

    def count_uncompared(self) -> int:
        """How many conversations have an outcome, but no arm."""
        query = (
            select(func.count(distinct(outcomes.c.conversation)))
            .join_from(outcomes, assignments, and_(_COMPARED, fresh(assignments)), isouter=True)
            .where(assignments.c.arm.is_(None), fresh(outcomes))
        )
        return int(self._database.rows(query)[0][0])


_COMPARED = and_(outcomes.c.conversation == assignments.c.conversation, assignments.c.arm.is_not(None))


def _checked(values: Mapping[str, object]) -> dict[str, float]:
    """No message quotes a name or a value, which may be a customer's words."""
    if not 1 <= len(values) <= MOST_NAMES:
        raise IntoneError(f'Send 1 to {MOST_NAMES} outcomes, such as {{"rating": 5}}, not {len(values)}.')
    numbers = {}
    for place, (name, value) in enumerate(values.items(), 1):
        if not is_outcome_name(name):
            raise IntoneError(f"The name of outcome {place} must have {NAME_RULE}.")
        if not isinstance(value, int | float):
            raise IntoneError(f"The value of outcome {place} must be a number, true or false, without quotes.")
        if not -LARGEST_VALUE <= value <= LARGEST_VALUE:
            raise IntoneError(f"The value of outcome {place} must be a finite number within ±{LARGEST_VALUE:,}.")
        numbers[name] = round(float(value), DECIMALS)
    return numbers
