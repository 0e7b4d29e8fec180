"""Decides whether a variation's condition holds.

Rasa Pro's conditions are expressions in pypred. That library is unmaintained and writes its parser's tables to
disk, so the common forms are read here: a slot alone or against a value, with `not`, `and` and `or`.
"""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import regex

_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "==": operator.eq,
    "is": operator.eq,
    "!=": operator.ne,
    "is not": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_CONSTANTS = {"true": True, "false": False, "null": None}
# Rasa renders a condition as Jinja first, so a value with a brace is not what it seems.
_CLAUSE = regex.compile(
    r"""\G\s*+(?<negated>(?i:not)\s++)?slots\.(?<slot>\w++)
    (?:(?:\s*+(?<comparison>[=!<>]=|[=<>])\s*+|\s++(?<comparison>(?i:is\ not|is))\s++)
       (?<value>"[^"{]*+"|'[^'{]*+'|-?\d++(?:\.\d++)?|(?i:true|false|null)))?
    (?:\s*+\Z|\s++(?<joiner>(?i:and|or))\s++)""",
    regex.VERBOSE,
)


@dataclass(frozen=True)
class _Clause:
    slot: str
    negated: bool
    comparison: str | None
    value: Any
    joiner: str | None  # between it and the next clause

    def holds(self, slots: Mapping[str, Any]) -> bool:
        if self.slot not in slots:
            found = self.comparison in {"!=", "is not"}
        elif self.comparison:
            found = _COMPARISONS[self.comparison](slots[self.slot], self.value)
        else:
            found = bool(slots[self.slot])
        return found != self.negated


def holds(condition: Any, slots: Mapping[str, Any]) -> bool:
    """An expression that is not `is_supported` never holds."""
    if isinstance(condition, str):
        return _expression_holds(_clauses(condition), slots)
    return isinstance(condition, list) and all(
        isinstance(each, dict) and _folded(slots.get(each.get("name", ""))) == _folded(each.get("value"))
        for each in condition
    )


def is_supported(condition: Any) -> bool:
    return not isinstance(condition, str) or bool(_clauses(condition))


def _expression_holds(clauses: tuple[_Clause, ...], slots: Mapping[str, Any]) -> bool:
    """In pypred, `and` binds no tighter than `or`: each takes all that follows as its right side."""
    for clause in clauses:
        try:
            found = clause.holds(slots)
        except TypeError:  # such as an unset slot against a number
            return False
        if clause.joiner != ("and" if found else "or"):
            return found
    return False


@lru_cache(4096)
def _clauses(expression: str) -> tuple[_Clause, ...]:
    """The expression's clauses, or none if any part of it has another form."""
    matches = list(_CLAUSE.finditer(expression))
    if not matches or matches[-1]["joiner"]:
        return ()
    return tuple(
        _Clause(
            slot=match["slot"],
            negated=bool(match["negated"]),
            comparison=match["comparison"] and match["comparison"].lower(),
            value=match["value"] and _value_of(match["value"]),
            joiner=match["joiner"] and match["joiner"].lower(),
        )
        for match in matches
    )


def _value_of(literal: str) -> Any:
    if literal[0] in "'\"":
        return literal[1:-1]
    if literal.lower() in _CONSTANTS:
        return _CONSTANTS[literal.lower()]
    return float(literal)


def _folded(value: Any) -> Any:
    return value.casefold() if isinstance(value, str) else value
