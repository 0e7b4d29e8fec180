"""Splits a reply into passages of prose, and the structure around them that must stay as it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import regex

from intone.middleware.text.facts import find_facts
from intone.middleware.text.language import is_english, prose_words
from intone.middleware.text.patterns import EMOJI
from intone.middleware.text.words import is_common

MOST_SENTENCES, MOST_WORDS = 3, 36
LONGEST_SENTENCE = 60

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
_SENTENCE_GAP = regex.compile(
    rf"(?<=[.!?…][\"'’”)]?)(?<!(?i:\b(?:e\.g|i\.e|etc|vs|approx|incl|min|max|\pL))\.)\s++(?!\p{{Ll}})"
    rf"|(?<!\s)\s++(?:(?:{EMOJI.pattern})\s*+)++(?=\p{{Lu}})(?<=\w\s++\S{{1,20}}\s++)"
)
_EDGE = rf"(?:\s|{EMOJI.pattern})*+"
_LEADING, _TRAILING = regex.compile(_EDGE), regex.compile(f"(?r){_EDGE}")
_INLINE_TAG = "(?i:[abiu]|em|strong|span|code|font|sub|say-as|emphasis|prosody)"
_OPENING_TAG = regex.compile(f"<{_INLINE_TAG}[ >]")
_CLOSING_TAG = regex.compile(f"</{_INLINE_TAG}>")
_ENDS_AS_SENTENCE = regex.compile(r"[.!?…:][\"'’”)]?$")


@dataclass(frozen=True)
class Passage:
    start: int
    end: int


def passages_of(reply: str, protected_terms: Sequence[str] = ()) -> list[Passage]:
    """Runs of whole English sentences, each short enough for the model."""
    passages: list[Passage] = []
    count = 0
    for sentence in _sentences(reply, protected_terms):
        if not _is_prose(reply, sentence):
            continue
        if passages and count < MOST_SENTENCES and _continues(reply, passages[-1], sentence):
            passages[-1], count = Passage(passages[-1].start, sentence.end), count + 1
        else:
            passages, count = [*passages, sentence], 1
    return passages


def replaced(reply: str, passages: Sequence[Passage], texts: Sequence[str]) -> str:
    for passage, text in reversed(list(zip(passages, texts, strict=True))):
        reply = reply[: passage.start] + text + reply[passage.end :]
    return reply


def _sentences(reply: str, protected_terms: Sequence[str]) -> Iterator[Passage]:
    facts = find_facts(reply, protected_terms)
    gaps = [
        gap.span()
        for gap in _SENTENCE_GAP.finditer(reply)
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
                yield Passage(first.end(), last.start())


def _has_emoji(text: str) -> bool:
    return EMOJI.search(text) is not None


def _is_prose(reply: str, sentence: Passage) -> bool:
    text = reply[sentence.start : sentence.end]
    words = prose_words(text)
    is_label = "\n" in reply.strip() and not _ENDS_AS_SENTENCE.search(text) and (len(words) < 4 or ":" in text)
    splits_markup = len(_OPENING_TAG.findall(text)) != len(_CLOSING_TAG.findall(text)) or text.count("**") % 2 == 1
    # Alone, "Super!" could be any language. Beside other words it is in theirs.
    in_english = is_english(words) or (len(words) == 1 and is_common(words[0]) and len(reply.split()) > 3)
    return len(text.split()) <= LONGEST_SENTENCE and in_english and not is_label and not splits_markup


def _continues(reply: str, passage: Passage, sentence: Passage) -> bool:
    is_adjacent = not reply[passage.end : sentence.start].strip(" ")
    return is_adjacent and len(reply[passage.start : sentence.end].split()) <= MOST_WORDS
