"""A rewrite as the edits that make it from its original."""

from dataclasses import dataclass
from difflib import SequenceMatcher

import regex

from intone.middleware.checks.reading import Reading, stem
from intone.middleware.text.words import FUNCTION_WORDS

_UNIT = regex.compile(r"\w+|[.?!,;:—–]")
_SAME_MARK = {"!": ".", "–": "—"}


@dataclass(frozen=True)
class Edit:
    removed: tuple[str, ...]
    added: tuple[str, ...]
    # The neighbours, where any word of content is _ and the ends are ^ and $.
    before: str
    after: str

    @property
    def forms(self) -> tuple[str, str, str]:
        """Alone, after its left neighbour, and before its right one."""
        alone = f"{' '.join(self.removed)}>{' '.join(self.added)}"
        return alone, f"{self.before}|{alone}", f"{alone}|{self.after}"

    @property
    def swaps(self) -> dict[str, list[str]]:
        """For each word of content that goes, the ways in which it may have been replaced."""
        gone = [stem(unit) for unit in self.removed if unit.isalpha() and unit not in FUNCTION_WORDS]
        come = [stem(unit) for unit in self.added if unit.isalpha() and unit not in FUNCTION_WORDS] or [""]
        return {one: [f"{one}={other}" for other in come] for one in gone}


def units_of(side: Reading) -> list[str]:
    """Contractions, case and the last stop are habits, so they make no edit."""
    units = [_SAME_MARK.get(unit, unit) for unit in _UNIT.findall(side.plain)]
    return units[:-1] if units[-1:] == ["."] else units


def edits_between(original: Reading, rewrite: Reading) -> list[Edit]:
    old, new = units_of(original), units_of(rewrite)
    neighbours = ["^", *("_" if unit.isalnum() and unit not in FUNCTION_WORDS else unit for unit in old), "$"]
    return [
        Edit(tuple(old[start:end]), tuple(new[first:last]), neighbours[start], neighbours[end + 1])
        for kind, start, end, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        if kind != "equal"
    ]
