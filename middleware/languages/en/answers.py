"""Reads a customer's short English answer as a yes, a no or a number."""

from dataclasses import dataclass

import regex

from intone.middleware.text.words import word_set

_YES = word_set("yes y yeah yep true")
_NO = word_set("no n nope false")
_NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_NUMBER = rf"[-+]?[0-9]{{1,12}}(?:\.[0-9]{{1,20}})?|{'|'.join(_NUMBER_WORDS)}"
_RATING = regex.compile(rf"\A(?P<number>{_NUMBER})(?: ?(?:/|out of) ?(?P<top>{_NUMBER}))?(?: stars?)?")


@dataclass(frozen=True)
class Rating:
    number: float
    out_of: float | None


def yes_or_no(answer: str) -> bool | None:
    word = _bare(answer)
    return word in _YES if word in _YES | _NO else None


def rating_in(answer: str) -> Rating | None:
    """Read "4", "4.5", "four", "4 stars" or "4 out of 5". A sentence may hold any number, so it is not read."""
    found = _RATING.fullmatch(_bare(answer))
    if not found:
        return None
    return Rating(_number(found["number"]), _number(found["top"]) if found["top"] else None)


def _bare(answer: str) -> str:
    return " ".join(answer.lower().split()).rstrip(".! ")


def _number(written: str) -> float:
    return _NUMBER_WORDS.index(written) if written in _NUMBER_WORDS else float(written)
