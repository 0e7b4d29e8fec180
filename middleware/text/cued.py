"""Patterns that are costly and seldom match. Each is compiled and run only for a text that shows a cue of it."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

import regex

_ESCAPE_OR_SET = regex.compile(r"\\(?:[pPLNg][{<][^}>]*+.?|[xuU\d][\da-fA-F]*+|[pP]?.)|\[\^?\]?(?:\\.|[^\]])*+\]?")
_INNER_GROUP = regex.compile(r"\([^()]*+\)")
_REPEATED = regex.compile(r".(?:[?*+]|\{[^{}]{0,9}+\})++")
_LITERAL = regex.compile(r"[a-z' ]++")
_TURKISH_I = str.maketrans("İı", "ii")  # (?i) takes these for an i, and casefold does not


class CuedPattern:
    """`cues` are in lower case. Any text that the pattern matches must hold one of them, in some case."""

    def __init__(self, source: str, cues: Iterable[str]) -> None:
        self._source = source
        self._cues = tuple(cues)

    @cached_property
    def compiled(self) -> regex.Pattern[str]:
        return regex.compile(self._source)

    def finditer(self, text: str) -> Iterator[regex.Match[str]]:
        folded = _folded(text)
        for cue in self._cues:
            if cue in folded:
                return self.compiled.finditer(text)
        return iter(())


def cue_of(source: str) -> str:
    """The longest stretch of words that every match of this regular expression has. It is empty if none is certain."""
    certain = _ESCAPE_OR_SET.sub(".", source)
    while _INNER_GROUP.search(certain):
        certain = _INNER_GROUP.sub(".", certain)
    certain = _REPEATED.sub(".", certain)
    return "" if "|" in certain else max(_LITERAL.findall(_folded(certain)), key=len, default="")


@lru_cache(16)  # one text meets hundreds of patterns in a row
def _folded(text: str) -> str:
    return text.translate(_TURKISH_I).casefold()
