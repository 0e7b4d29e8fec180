"""Finds the stretches of a reply that must survive character for character."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import regex

from intone.middleware.languages.generic.description import PLAIN_MARKS, Facts
from intone.middleware.text.braces import braced
from intone.middleware.text.patterns import CODE, EMOJI, LINK, MARKUP, MENTION, PHONE, QUOTED, SLOT
from intone.middleware.text.prose import whole_phrase
from intone.middleware.text.protection import Kind, Span

_FIGURE = r"(?<![\w.,])[-+−]?\d{1,20}+(?:[.,']\d{1,20}+| \d{3}(?!\d)){0,8}+"
_DAY = r"(?<![\w.,])\d{1,2}(?:\.?[º°]|er|e|\.)?"
_OWN_QUOTES = regex.compile(r"„[^„“”\n]{1,4000}+[“”]|»[^«»\n]{1,4000}+«|‚[^‚‘\n]{1,200}+‘")
_LABEL = r"\p{Lu}[\w'-]{0,30}+(?: \p{Lu}[\w'-]{0,30}+){0,2}"
_MENU_PATH = regex.compile(rf"(?<!\w){_LABEL}(?: (?:>|→|->|›) {_LABEL}){{1,8}}")
_SPACED_PHONE = regex.compile(r"(?<![\w.,])(?:\+\d{1,3} ?)?\d{1,4}(?:[ ./-]\d{2,4}){3,5}(?!\w)")
_CAPITALISED = regex.compile(r"(?<![\w-])\p{Lu}[\w-]{0,60}+")
_SENTENCE_START = regex.compile(r"""(?<=(?:\A|[.!?…:\n]["'”»)]?\s|[\n¿¡]|\p{Extended_Pictographic}\s)[^\w]{0,8})""")
_ADDRESSEE = regex.compile(r"(?<=, )\p{Lu}\p{Ll}{1,30}+(?=[.!?,]|\Z)")
# A fact takes in what is glued to it, but not an elided article, as in "l'Italie", nor the marks around it.
_GLUED_BEFORE = regex.compile(r"(?r)[^\s(—¿¡'][^\s—']{0,200}|")
_GLUED_AFTER = regex.compile(r"[^\s—]{0,200}[^\s.,;:!?)…—]|")


class FactFinder:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        joiner = rf"(?:{facts.date_joiners.source} )?"
        year = rf"(?: {joiner}\d{{4}}(?!\d))"
        day = rf"(?:{facts.weekdays.source},? {joiner})?{_DAY}"
        currency = rf"(?:\p{{Sc}}|{facts.currencies.source})"
        clock = facts.clock.source
        shapes = (
            (Kind.DATE, rf"{day} {joiner}{facts.months.source}{year}?|{facts.months.source}{year}"),
            (Kind.DATE, r"(?<![\w.,])\d{1,4}([/.-])\d{1,2}\1\d{2,4}(?!\w)"),
            (Kind.TIME, rf"(?<![\w.,])\d{{1,2}}(?: ?h ?\d\d|(?::\d\d){{1,2}}(?: {clock})?|\.\d\d {clock})(?!\w)"),
            (Kind.MONEY, rf"{_FIGURE}(?:,-)? ?{currency}|(?:R|US)?\p{{Sc}} ?{_FIGURE}(?:,-)?"),
            (Kind.PLURAL, rf"{_FIGURE} {facts.units.source}"),
            (Kind.TIME, rf"{_FIGURE} {clock}"),
            (Kind.NUMBER, rf"{_FIGURE}(?: ?%)?"),
            (Kind.NAME, rf"{facts.titles.source}\.? \p{{Lu}}[\w'-]{{1,40}}+"),
            (Kind.TERM, rf"(?<={facts.to_type.source} )\p{{Lu}}{{2,30}}+(?!\w)"),
        )
        # Where two patterns match the same stretch, the earlier one names its kind.
        self._patterns = (
            (Kind.SLOT, SLOT),
            (Kind.LINK, LINK),
            (Kind.NAME, MENTION),
            *((Kind.TERM, pattern) for pattern in (MARKUP, QUOTED, _OWN_QUOTES, _MENU_PATH)),
            *((kind, regex.compile(shape)) for kind, shape in shapes),
            (Kind.LINK, PHONE),
            (Kind.LINK, _SPACED_PHONE),
            (Kind.TERM, CODE),
            (Kind.TERM, EMOJI),
        )
        self._name_lead = regex.compile(rf"(?<={facts.names_after.source},? )") if facts.names_after else None

    def find(self, text: str, protected_terms: Iterable[str] = ()) -> list[Span]:
        """Facts in reading order. They never overlap, and each is a run of whole words."""
        text = text.translate(PLAIN_MARKS)
        found = [_whole_words(text, span) for span in (*self.literals(text, protected_terms), *self._names(text))]
        merged: list[Span] = []
        for span in sorted(found, key=lambda span: (span.start, -span.end)):
            if merged and text[merged[-1].end : span.start] in {"", " "}:
                merged[-1] = replace(merged[-1], end=max(merged[-1].end, span.end))
            else:
                merged.append(span)
        return [_with_grammatical_number(text, span) for span in merged]

    def literals(self, text: str, protected_terms: Iterable[str] = ()) -> Iterator[Span]:
        """The facts that are known by their shape, which is all but most names. They may overlap."""
        text = text.translate(PLAIN_MARKS)
        for kind, pattern in self._patterns:
            matches = (match for match in pattern.finditer(text) if not self._facts.not_names.has(match[0]))
            yield from (Span(*match.span(), kind) for match in matches)
        yield from (Span(start, end, Kind.SLOT) for start, end in braced(text))
        for term in protected_terms:
            yield from (Span(*match.span(), Kind.NAME) for match in whole_phrase(term).finditer(text))

    def _names(self, text: str) -> Iterator[Span]:
        words = [word for word in _CAPITALISED.finditer(text) if not self._facts.not_names.has(word[0])]
        inner = [word for word in words if not _SENTENCE_START.match(text, word.start())]
        starts = {word.start() for word in inner}
        ends = {word.end() for word in inner}
        for word in words:
            is_acronym = len(word[0]) > 1 and word[0].isupper()
            if self._name_lead is None:
                is_name = word.start() in starts
            else:
                # Every noun has a capital here, so a name is known by its place, or by a second capital beside it.
                has_neighbour = word.end() + 1 in starts or word.start() - 1 in ends
                is_placed = self._name_lead.match(text, word.start()) or _ADDRESSEE.match(text, word.start())
                is_name = word.start() in starts and bool(has_neighbour or is_placed)
            if is_acronym or is_name:
                yield Span(*word.span(), Kind.NAME)


def _whole_words(text: str, span: Span) -> Span:
    before = _GLUED_BEFORE.match(text, endpos=span.start)
    after = _GLUED_AFTER.match(text, span.end)
    return replace(span, start=before.start() if before else span.start, end=after.end() if after else span.end)


def _with_grammatical_number(text: str, span: Span) -> Span:
    is_one = span.kind == Kind.PLURAL and text.startswith("1 ", span.start) and text[span.start + 2].isalpha()
    return replace(span, kind=Kind.SINGULAR) if is_one else span
