"""Facts survive character for character, and none is invented."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

import regex

from intone.middleware.languages.en.checks.analysis import Analysis, stem
from intone.middleware.languages.en.patterns import SPELLED_NUMBER
from intone.middleware.languages.en.words import FUNCTION_WORDS
from intone.middleware.text.patterns import EMOJI
from intone.middleware.text.protection import Kind, holds
from intone.middleware.text.words import word_set

_FIGURE = regex.compile(r"\d+(?:[.,:]\d+)*")
_AMOUNTS = {Kind.NUMBER, Kind.SINGULAR, Kind.PLURAL, Kind.MONEY}
_UNITS = word_set(
    "second minute hour day night week month year business working calendar percent cent penny pence dollar euro "
    "pound ounce gram kilo kilogram litre liter gallon mile metre meter kilometre kilometer inch foot feet degree"
)
_SAME_NUMBER = {"one": {"one", "a", "an", "single"}}
_UNIT_STEMS = {stem(unit) for unit in _UNITS}
# Capitals, quotation marks and "two" are also matters of style, so a new one is no proof of a new fact.
_NEVER_STYLE = {Kind.MONEY, Kind.DATE, Kind.TIME, Kind.LINK, Kind.SLOT}


def facts(original: Analysis, rewrite: Analysis) -> Iterator[str]:
    for kind, fact in _facts(original):
        is_kept = holds(rewrite.text, fact) or (kind in _AMOUNTS and _keeps_amount(rewrite, fact))
        if not is_kept and not EMOJI.fullmatch(fact):
            yield f"lost “{fact}”"
    yield from _swapped(original, rewrite)
    before, after = (Counter(_FIGURE.findall(side.text)) for side in (original, rewrite))
    yield from (f"added “{figure}”" for figure in after - before)
    for kind, fact in _facts(rewrite):
        if kind in _NEVER_STYLE and not _FIGURE.search(fact) and fact.split()[0] not in original.text:
            yield f"added “{fact}”"


def _facts(side: Analysis) -> list[tuple[Kind, str]]:
    return [(span.kind, side.text[span.start : span.end]) for span in side.facts]


def _swapped(original: Analysis, rewrite: Analysis) -> Iterator[str]:
    """Two facts that each follow the word which the other used to follow."""

    def after(word: str, fact: str, side: Analysis) -> bool:
        return holds(side.text.lower(), f"{word} {fact}".lower())

    led = [(original.text[: span.start].split()[-1:], original.text[span.start : span.end]) for span in original.facts]
    for (lead, fact), (other_lead, other) in combinations([(lead[0], fact) for lead, fact in led if lead], 2):
        if after(lead, other, rewrite) and after(other_lead, fact, rewrite) and not after(lead, fact, rewrite):
            yield f"“{fact}” and “{other}” changed places"


def _keeps_amount(rewrite: Analysis, amount: str) -> bool:
    """A person may turn "3 attempts" into "3 tries". The number and any unit of measure have to stay."""

    def is_kept(part: str) -> bool:
        if regex.fullmatch(f"{SPELLED_NUMBER}|[Oo]ne", part):
            return not _SAME_NUMBER.get(part.lower(), {part.lower()}).isdisjoint(rewrite.words)
        if stem(part) in _UNIT_STEMS:
            return stem(part) in rewrite.stems
        is_ordinary_word = part in FUNCTION_WORDS or (part.isalpha() and part.islower() and len(part) > 3)
        return is_ordinary_word or holds(rewrite.text, part)

    return all(map(is_kept, regex.split(r" |(?<=\w)-(?=\pL)", amount)))
