"""Splits a reply into passages of prose, and the structure around them that must stay as it is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex

from intone.middleware.languages.protocol import Language
from intone.middleware.text.patterns import EMOJI
from intone.middleware.text.protection import with_placeholders
from intone.middleware.text.words import words_of
from intone.middleware.types import PLACEHOLDER, Passage

MOST_SENTENCES, MOST_WORDS = 3, 36
LONGEST_SENTENCE = 60
REMEMBERED_REPLIES = 2048

_BLOCK_TAG = r"(?i:</?(?:br|p|div|speak|break|ul|ol|h\d|hr|s)\b[^<>\n]{0,200}+>)"
_BLOCK = regex.compile(
    r"(?s:^[ \t]*+(```|~~~).*?(?:\1|\Z))"
    r"|(?si:<(li|table|pre)\b.*?(?:</\2>|\Z))"
    r"|^[ \t]*+(?:[-*+•◦▪–>]|#{1,6}|\(?(?:\d{1,3}|\pL)[.):])[ \t].*+"  # list items, quotations and headings
    r"|^[ \t]*+(?:[-•]\pL|\d\ufe0f?\u20e3).*+|^\p{So}.*+(?:\n\p{So}.*+)++"  # menus, marked in other ways
    r"|(?<=: |^)1[.)] .*? 2[.)] .*+"  # a list run into one line
    r"|^.*?(?: && | \| ).*+|^\$ .*+"  # commands
    r"|^(?:\t| {4}|[ \t]*+\|).*+"  # indented code and table rows
    r"|^.*+(?<=[\w,] ?)(?:\n ?\p{Ll}.*+)++"  # a sentence wrapped over several lines
    rf"|{_BLOCK_TAG}|[\r\n\v\f\x85\u2028\u2029]++",
    regex.MULTILINE,
)
_EDGE = rf"(?:\s|{EMOJI.pattern})*+"
_LEADING, _TRAILING = regex.compile(_EDGE), regex.compile(f"(?r){_EDGE}")
_INLINE_TAG = "(?i:[abiu]|em|strong|span|code|font|sub|say-as|emphasis|prosody)"
_OPENING_TAG = regex.compile(f"<{_INLINE_TAG}[ >]")
_CLOSING_TAG = regex.compile(f"</{_INLINE_TAG}>")
_ENDS_AS_SENTENCE = regex.compile(r"[.!?…:][\"'’”)]?$")


class _Range(NamedTuple):
    start: int
    end: int


@lru_cache(REMEMBERED_REPLIES)
def passages_of(reply: str, language: Language, protected_terms: tuple[str, ...] = ()) -> tuple[Passage, ...]:
    """Runs of whole sentences, each short enough for a model, with their facts protected."""
    runs: list[_Range] = []
    count = 0
    for sentence in _sentences(reply, language, protected_terms):
        if not _is_prose(reply, language, sentence):
            continue
        if runs and count < MOST_SENTENCES and _continues(reply, runs[-1], sentence):
            runs[-1] = _Range(runs[-1].start, sentence.end)
            count += 1
        else:
            runs.append(sentence)
            count = 1
    passages = []
    for start, end in runs:
        text = reply[start:end]
        passages.append(
            replace(with_placeholders(text, language.find_facts(text, protected_terms)), start=start, end=end)
        )
    return tuple(passages)


def replaced(reply: str, passages: Sequence[Passage], texts: Sequence[str]) -> str:
    """The reply with these texts in place of its passages."""
    for passage, text in reversed(list(zip(passages, texts, strict=True))):
        reply = reply[: passage.start] + text + reply[passage.end :]
    return reply


def _sentences(reply: str, language: Language, protected_terms: Sequence[str]) -> Iterator[_Range]:
    facts = language.find_facts(reply, protected_terms)
    gaps = [
        gap.span()
        for gap in language.sentence_gap.finditer(reply)
        if not any(fact.start < gap.start() and gap.end() < fact.end and not _has_emoji(gap[0]) for fact in facts)
    ]
    breaks = sorted([(0, 0), *gaps, *(block.span() for block in _BLOCK.finditer(reply)), (len(reply), len(reply))])
    start = 0
    for (_, after), (end, _) in pairwise(breaks):
        start = max(start, after)
        if start < end:
            first = _LEADING.match(reply, start, end)
            last = _TRAILING.match(reply, start, end)
            if first and last and first.end() < last.start():
                yield _Range(first.end(), last.start())


def _has_emoji(text: str) -> bool:
    return EMOJI.search(text) is not None


def _is_prose(reply: str, language: Language, sentence: _Range) -> bool:
    text = reply[sentence.start : sentence.end]
    words = words_of(PLACEHOLDER.sub(" ", with_placeholders(text, language.find_facts(text)).text))
    is_label = "\n" in reply.strip() and not _ENDS_AS_SENTENCE.search(text) and (len(words) < 4 or ":" in text)
    splits_markup = len(_OPENING_TAG.findall(text)) != len(_CLOSING_TAG.findall(text)) or text.count("**") % 2 == 1
    is_words = language.is_prose(words, alone=len(reply.split()) <= 3)
    return len(text.split()) <= LONGEST_SENTENCE and is_words and not is_label and not splits_markup


def _continues(reply: str, passage: _Range, sentence: _Range) -> bool:
    is_adjacent = not reply[passage.end : sentence.start].strip(" ")
    return is_adjacent and len(reply[passage.start : sentence.end].split()) <= MOST_WORDS
