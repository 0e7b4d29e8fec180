"""Finds the stretches of a reply that must survive character for character."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import regex

from intone.middleware.languages.en import patterns
from intone.middleware.languages.en.names import names, starts_sentence
from intone.middleware.text.braces import braced
from intone.middleware.text.cued import CuedPattern
from intone.middleware.text.patterns import CODE, LINK, MARKUP, MENTION, PHONE, QUOTED, SLOT, UNWRITABLE
from intone.middleware.text.prose import whole_phrase
from intone.middleware.text.protection import Kind, Span, placeholder, with_placeholders
from intone.middleware.types import PLACEHOLDER, Passage

__all__ = ["blank_facts", "find_facts", "literal_spans", "protect", "starts_sentence"]

# Where two patterns match the same stretch, the earlier one names its kind.
PATTERNS: tuple[tuple[Kind, regex.Pattern[str] | CuedPattern], ...] = (
    (Kind.SLOT, SLOT),
    (Kind.LINK, LINK),
    (Kind.LINK, PHONE),
    (Kind.NAME, MENTION),
    (Kind.TERM, MARKUP),
    (Kind.TERM, QUOTED),
    (Kind.TERM, patterns.READ_BACK),
    (Kind.TERM, patterns.MENU_PATH),
    (Kind.TERM, patterns.BUTTON_LABEL),
    (Kind.TERM, patterns.WORD_TO_TYPE),
    (Kind.TIME, patterns.TIME),
    (Kind.DATE, patterns.DATE),
    (Kind.MONEY, patterns.MONEY),
    (Kind.PLURAL, patterns.QUANTITY),
    (Kind.NUMBER, patterns.NUMBER),
    (Kind.NAME, patterns.NUMBERED_THING),
    (Kind.NAME, patterns.ABBREVIATED_NAME),
    (Kind.TERM, CODE),
    (Kind.TERM, patterns.COMMAND),
    (Kind.TERM, UNWRITABLE),
)
GLUED_BEFORE = regex.compile(r"(?r)[^\s(—][^\s—]{0,200}|")
GLUED_AFTER = regex.compile(r"(?!['’](?:s|ll)\b)[^\s—]{0,200}[^\s.,;:!?)…—]|")
RANGE_JOINER = regex.compile(r" (?:to|through|for|x|[-–&/+]) ")
NAME_JOINER = regex.compile(r" (?:of|of the|the|for|de|van|von|&) |, ")


def find_facts(text: str, protected_terms: Iterable[str] = ()) -> list[Span]:
    """Facts in reading order. They never overlap, and each is a run of whole words."""
    found = [*_spans(text, protected_terms), *names(text)]
    whole = sorted((_whole_words(text, span) for span in found), key=lambda span: (span.start, -span.end))
    return [_with_grammatical_number(text, span) for span in _merged(text, whole)]


def literal_spans(text: str, protected_terms: Iterable[str]) -> list[Span]:
    """The facts, apart from names, that even a brand's rules must not touch. In "5 business days", it is the 5."""
    return [span for span in _spans(text, protected_terms) if span.kind not in {Kind.NUMBER, Kind.PLURAL}]


def protect(text: str, protected_terms: Iterable[str] = ()) -> Passage:
    return with_placeholders(text, find_facts(text, protected_terms))


def blank_facts(text: str) -> str:
    """Replace each fact by number 0 of its kind, which no rewrite may use."""
    return PLACEHOLDER.sub(lambda match: placeholder(Kind(match[1]), 0), protect(text).text)


def _spans(text: str, protected_terms: Iterable[str]) -> Iterator[Span]:
    for kind, pattern in PATTERNS:
        yield from (Span(*match.span(), kind) for match in pattern.finditer(text))
    yield from (Span(start, end, Kind.SLOT) for start, end in braced(text))
    for term in protected_terms:
        yield from (Span(*match.span(), Kind.NAME) for match in whole_phrase(term).finditer(text))


def _whole_words(text: str, span: Span) -> Span:
    before = GLUED_BEFORE.match(text, endpos=span.start)
    after = GLUED_AFTER.match(text, span.end)
    return replace(span, start=before.start() if before else span.start, end=after.end() if after else span.end)


def _merged(text: str, spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in spans:
        if merged and _belong_together(text, merged[-1], span):
            merged[-1] = replace(merged[-1], end=max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged


def _belong_together(text: str, first: Span, second: Span) -> bool:
    gap = text[first.end : second.start]
    if gap in {"", " "}:
        return True
    if second.kind == Kind.NAME and first.kind in {Kind.NAME, Kind.TERM, Kind.NUMBER}:
        return NAME_JOINER.fullmatch(gap) is not None or (gap == " to " and first.kind == Kind.TERM)
    if first.kind == second.kind == Kind.NUMBER and gap == " and ":
        return True
    is_range = first.kind == Kind.NUMBER or first.kind == second.kind in {Kind.DATE, Kind.TIME, Kind.MONEY}
    return is_range and RANGE_JOINER.fullmatch(gap) is not None


def _with_grammatical_number(text: str, span: Span) -> Span:
    fact = text[span.start : span.end]
    if span.kind not in {Kind.NUMBER, Kind.PLURAL} or not fact[-1].isalpha() or not regex.search(r"[ -]", fact):
        return span
    is_singular = regex.match(r"(?i)(?:1|one) |\w+-\pL+(?: |$)", fact)
    return replace(span, kind=Kind.SINGULAR if is_singular else Kind.PLURAL)
