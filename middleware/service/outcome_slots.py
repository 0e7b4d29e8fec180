"""Reads a conversation's outcomes from the bot's slots."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, FiniteFloat, model_validator

from intone.middleware.languages.en.answers import rating_in, yes_or_no
from intone.persona_store.outcomes import LARGEST_VALUE, MOST_NAMES, NAME_RULE, is_outcome_name

LONGEST_ANSWER = 200


class OutcomeSlot(BaseModel):
    """How to read one slot. A customer can often put anything into it, so a value out of range is not read."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    min: float = Field(default=-LARGEST_VALUE, ge=-LARGEST_VALUE)
    max: float = Field(default=LARGEST_VALUE, le=LARGEST_VALUE)
    values: dict[str | bool, FiniteFloat] = {}  # YAML reads a bare yes or no as a boolean

    def read(self, value: Any) -> float | None:
        is_short = isinstance(value, str | int | float) and len(str(value)) <= LONGEST_ANSWER
        number = self._number(str(value).strip()) if is_short else None
        return number if number is not None and self.min <= number <= self.max else None

    def _number(self, answer: str) -> float | None:
        is_yes = yes_or_no(answer)
        for name, number in self.values.items():
            if name is is_yes or str(name).casefold() == answer.casefold():
                return number
        if is_yes is not None:
            # On a scale of 1 to 5, a yes is not the lowest rating.
            return float(is_yes) if self.max in {1, LARGEST_VALUE} else None
        rating = rating_in(answer)
        if rating is None or (rating.out_of is not None and self.max not in {rating.out_of, LARGEST_VALUE}):
            return None
        return rating.number

    @model_validator(mode="after")
    def _has_a_range(self) -> Self:
        if self.min >= self.max:
            raise ValueError("min must be less than max")
        return self


def _by_name(slots: Any) -> Any:
    """A slot needs no more than its name, so a list of names will do."""
    if isinstance(slots, list):
        slots = dict.fromkeys(map(str, slots))
    if not isinstance(slots, dict):
        raise ValueError("it must be a list of slots' names, or a mapping from them")
    if not all(is_outcome_name(str(name)) for name in slots):
        raise ValueError(f"a slot's name must have {NAME_RULE}")
    return {name: {} if slot is None else slot for name, slot in slots.items()}


OutcomeSlots = Annotated[dict[str, OutcomeSlot], BeforeValidator(_by_name), Field(max_length=MOST_NAMES)]


def outcomes_in(slots: Mapping[str, Any], named: Mapping[str, OutcomeSlot]) -> dict[str, float]:
    """A slot that is empty or unreadable leaves its outcome as it was, since bots reset their slots at the end."""
    read = {name: slot.read(slots.get(name)) for name, slot in named.items()}
    return {name: number for name, number in read.items() if number is not None}
