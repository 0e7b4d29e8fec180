"""Finds slots and ICU messages, whose braces may be nested to any depth."""

import regex

_BRACE = regex.compile("[{}]")


def braced(text: str) -> list[tuple[int, int]]:
    """The start and end of each outermost pair of braces."""
    opened: list[int] = []
    pairs: list[tuple[int, int]] = []
    for brace in _BRACE.finditer(text):
        if brace[0] == "{":
            opened.append(brace.start())
        elif opened:
            start = opened.pop()
            while pairs and pairs[-1][0] > start:
                pairs.pop()
            pairs.append((start, brace.end()))
    return pairs
