"""Cuts a reply's running prose into passages for an engine, and puts the engine's wordings back."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

import regex

from intone.middleware.languages.protocol import Language
from intone.middleware.parsing.escapes import escapes_of
from intone.middleware.parsing.layout import Layout
from intone.middleware.parsing.structure import ENDS_AS_SENTENCE, Range, structure_of
from intone.middleware.parsing.views import View
from intone.middleware.text.patterns import EMOJI
from intone.middleware.text.prose import Role
from intone.middleware.text.protection import Kind, Span, with_placeholders, without_placeholders
from intone.middleware.text.words import words_of
from intone.middleware.types import PLACEHOLDER, Passage

MOST_SENTENCES = 3
MOST_WORDS = 36  # in a passage of several sentences
LONGEST_SENTENCE = 60  # words
# These bound a model's work, since a word can be of any length and each mark costs a token.
LONGEST_PASSAGE = 500  # characters, apart from facts
MOST_MARKS = 40
REMEMBERED_REPLIES = 2048

_EDGE = rf"(?:\s|{EMOJI.pattern})*+"
_LEADING = regex.compile(_EDGE)
_TRAILING = regex.compile(f"(?r){_EDGE}")
_ENDS_IN_STOP = regex.compile(r"(?r)[.!?…][\"'’”)*_]{0,3}")
_MARK = regex.compile(r"[^\pL\s]")
_LINE_BREAK = regex.compile(r"(?<![ \t])[ \t]*+\r?\n[ \t]*+")
# At the start of a line, anything else might be read as a bullet.
_PLACE_TO_WRAP = regex.compile(r" (?=\pL(?![.):]))")


@lru_cache(REMEMBERED_REPLIES)
def passages_of(reply: str, language: Language, protected_terms: tuple[str, ...] = ()) -> tuple[Passage, ...]:
    """Runs of whole sentences, each short enough for a model, with their facts protected.

    A passage's text is on one line and has no escapes. Its facts are exactly as they stand in the reply.
    """
    layout, stretches = structure_of(reply, language)
    is_short = len(reply.split()) <= 3
    has_lines = "\n" in reply.strip()
    passages: list[Passage] = []
    for stretch in stretches:
        if Role.PARAGRAPH in layout.roles[stretch.start : stretch.end]:
            paragraph = _Paragraph(layout, stretch, language, protected_terms)
            passages += paragraph.passages(is_short=is_short, has_lines=has_lines)
    return tuple(passages)


def replaced(reply: str, passages: Sequence[Passage], texts: Sequence[str]) -> str:
    """The reply with these texts in place of its passages, escaped and wrapped as the passages were."""
    escapes = escapes_of(reply)
    for passage, text in reversed(list(zip(passages, texts, strict=True))):
        if text != passage.original:
            written = _written(text, passage, reply[passage.start : passage.end], escapes)
            reply = reply[: passage.start] + written + reply[passage.end :]
    return reply


class _Paragraph:
    def __init__(self, layout: Layout, stretch: Range, language: Language, protected_terms: Sequence[str]) -> None:
        self._layout = layout
        self._language = language
        self._view = View(layout, stretch, with_markup=True)
        self._text = self._view.text
        self._facts = language.find_facts(self._text, protected_terms)
        self._sentences = list(self._find_sentences())
        if EMOJI.search(self._text):
            # An emoji between sentences is no fact, and must not draw the next word into one.
            self._facts = language.find_facts(_only(self._text, self._sentences), protected_terms)

    def passages(self, *, is_short: bool, has_lines: bool) -> list[Passage]:
        runs: list[Range] = []
        count = 0
        for sentence in self._sentences:
            if not self._is_whole(sentence) or not self._is_prose(sentence, is_short, has_lines):
                continue
            if runs and count < MOST_SENTENCES and self._continues(runs[-1], sentence):
                runs[-1] = Range(runs[-1].start, sentence.end)
                count += 1
            else:
                runs.append(sentence)
                count = 1
        return list(map(self._passage, runs))

    def _find_sentences(self) -> Iterator[Range]:
        text = self._text
        gaps = [
            gap.span()
            for gap in self._language.sentence_gap.finditer(text)
            if EMOJI.search(gap[0]) or not self._is_inside_fact(Range(*gap.span()))
        ]
        for (_, start), (end, _) in pairwise([(0, 0), *gaps, (len(text), len(text))]):
            first = _LEADING.match(text, start, end)
            last = _TRAILING.match(text, start, end)
            if first and last and first.end() < last.start():
                yield Range(first.end(), last.start())

    def _is_inside_fact(self, gap: Range) -> bool:
        return any(fact.start < gap.start and gap.end < fact.end for fact in self._facts_over(gap))

    def _facts_over(self, run: Range) -> list[Span]:
        first = bisect_left(self._facts, run.start + 1, key=lambda fact: fact.end)
        return self._facts[first : bisect_left(self._facts, run.end, key=lambda fact: fact.start)]

    def _facts_in(self, run: Range) -> list[Span]:
        return [Span(max(fact.start, run.start), min(fact.end, run.end), fact.kind) for fact in self._facts_over(run)]

    def _passage(self, run: Range) -> Passage:
        facts = self._facts_in(run)
        shifted = [Span(fact.start - run.start, fact.end - run.start, fact.kind) for fact in facts]
        protected = with_placeholders(self._text[run.start : run.end], shifted)
        written = [self._layout.reply[slice(*self._view.source(fact.start, fact.end))] for fact in facts]
        return Passage(protected.text, dict(zip(protected.facts, written, strict=True)), *self._view.source(*run))

    def _is_whole(self, sentence: Range) -> bool:
        """Whether it is running prose throughout, and each inline element in it lies within one of its facts."""
        layout = self._layout
        start, end = self._view.source(*sentence)
        facts = self._facts_in(sentence)
        in_facts = sum(layout.elements.count(1, *self._view.source(fact.start, fact.end)) for fact in facts)
        is_cut = any(layout.elements[max(edge - 1, 0) : edge + 1] == b"\1\1" for edge in (start, end))
        # An engine cannot see a full stop inside a quotation, and would add another.
        ends_in_quotation = any(
            fact.end == sentence.end and fact.kind == Kind.TERM and _ENDS_IN_STOP.match(self._text, *sentence)
            for fact in facts
        )
        is_running = set(layout.roles[start:end]) == {Role.PARAGRAPH}
        return is_running and in_facts == layout.elements.count(1, start, end) and not is_cut and not ends_in_quotation

    def _is_prose(self, sentence: Range, is_short: bool, has_lines: bool) -> bool:
        text = self._text[sentence.start : sentence.end]
        passage = self._passage(sentence)
        words = words_of(PLACEHOLDER.sub(" ", passage.text))
        is_wrapped = "\n" in self._layout.reply[passage.start : passage.end]
        is_label = has_lines and not ENDS_AS_SENTENCE.search(text) and (len(words) < 4 or ":" in text or is_wrapped)
        is_words = self._language.is_prose(words, alone=is_short)
        return is_words and not is_label and self._fits(sentence, LONGEST_SENTENCE)

    def _continues(self, run: Range, sentence: Range) -> bool:
        is_adjacent = not self._text[run.end : sentence.start].strip(" ")
        return is_adjacent and self._fits(Range(run.start, sentence.end), MOST_WORDS)

    def _fits(self, run: Range, most_words: int) -> bool:
        prose = without_placeholders(self._passage(run).text)
        has_few_words = len(self._text[run.start : run.end].split()) <= most_words
        return has_few_words and len(prose) <= LONGEST_PASSAGE and len(_MARK.findall(prose)) <= MOST_MARKS


def _only(text: str, sentences: Sequence[Range]) -> str:
    """The text with line breaks for all that lies outside these sentences."""
    kept = ""
    for start, end in sentences:
        kept = kept.ljust(start, "\n") + text[start:end]
    return kept


def _written(text: str, passage: Passage, source: str, escapes: Mapping[int, str]) -> str:
    """A wording of a passage, in the form that the passage had in its reply."""
    if not escapes and "\n" not in source:
        return text
    # Facts are already in that form, so they are hidden meanwhile.
    names = {fact: name for name, fact in passage.facts.items()}

    def concealed(wording: str) -> str:
        return regex.sub(r"\L<facts>", lambda fact: names[fact[0]], wording, facts=list(names)) if names else wording

    text = _wrapped(concealed(text).translate(escapes), concealed(source))
    return PLACEHOLDER.sub(lambda name: passage.facts.get(name[0], name[0]), text)


def _wrapped(text: str, source: str) -> str:
    """Break the text into as many lines as the source has, each about as long as it was."""
    lines = ""
    position = 0
    for line_break in _LINE_BREAK.finditer(source):
        width = line_break.start() - position
        position = line_break.end()
        distances = [(abs(space.start() - width), space.start()) for space in _PLACE_TO_WRAP.finditer(text)]
        if distances:
            _, place = min(distances)
            lines += text[:place] + line_break[0]
            text = text[place + 1 :]
    return lines + text
