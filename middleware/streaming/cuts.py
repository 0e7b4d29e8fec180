"""Decides where an answer may be cut, so that each side means alone what it means in the whole.

Not to cut is always safe: it only makes the customer wait for a longer piece.
"""

import regex

from intone.middleware.languages import ENGLISH
from intone.middleware.streaming.unclosed import is_in_block, is_in_span
from intone.middleware.text.patterns import EMOJI

# How many characters after a gap are read. The start of a line takes more, to tell a bullet from a figure.
AHEAD_IN_LINE = 2
AHEAD_OF_LINE = 5

_STOP = r"[.!?…。！？][\"'’”)*_]{0,3}"
GAP = regex.compile(rf"(?<!\s)[^\S\n]*+\n\s*+|(?<={_STOP}|{EMOJI.pattern})[^\S\n]++|(?<=[。！？])(?=\w)")
_ENDS_SENTENCE = regex.compile(rf"(?r)(?:{_STOP}|:[*_]{{0,3}}|{EMOJI.pattern}|</\w{{1,30}}>)\Z")
_STARTS_SENTENCE = regex.compile(r"[\p{Lu}\p{Lo}\d\p{Sc}¿¡]|[*_\"“\[][*_\p{Lu}]")
_STARTS_WORD = regex.compile(r"\p{Lu}[\p{Ll} '’]")
_SHORT_WORD = regex.compile(r"(?r)(?<![\w'’])\pL{1,4}\\?\.\Z")
_ITEM = regex.compile(r"(?:[-*+•]|\d{1,3}[.)]) ")
_HEADING = regex.compile(r"#{1,6} |#{5}")
_FENCE = regex.compile(r"```|~~~")
_PLAIN_LINE = regex.compile(r"(?!\(?(?:\d{1,3}|\pL)[.):](?!\S)|\d\ufe0f?\u20e3)[*_\"“\[]{0,3}[\pL\d¿¡]")
_NOT_PROSE = regex.compile(r"\||: 1[.)](?!\S)| && ")
_BLANK_LINE = regex.compile(r"\n[^\S\n]*+\n")


def looks_like_cut(before: str, gap: str, ahead: str) -> bool:
    """The quick test, which reads only what stands next to the gap."""
    line = before[before.rfind("\n") + 1 :]
    if "\n" not in gap:
        return _is_between_sentences(line, ahead)
    if _FENCE.match(ahead):
        return True
    if not gap.endswith("\n"):  # An indented line belongs to what is above it.
        return False
    ends_sentence = _ENDS_SENTENCE.match(line[-80:]) is not None
    # Alone, a label such as "Order summary" would be taken for a sentence.
    if _PLAIN_LINE.match(line) and not ends_sentence:
        return False
    if _BLANK_LINE.search(gap) or _ITEM.match(ahead) or _HEADING.match(ahead) or _HEADING.match(line):
        return True
    return ends_sentence and bool(_PLAIN_LINE.match(line)) and _is_between_sentences(line, ahead)


def is_safe_cut(before: str, gap: str, ahead: str) -> bool:
    """The thorough test, that the cut parts no markup, no fact, and nothing that is read back to the customer."""
    if is_in_block(before):
        return False
    if "\n" in gap and _FENCE.match(ahead):
        return True
    ends_paragraph = _BLANK_LINE.search(gap) is not None
    lines = before.splitlines()
    if any(map(ENGLISH.reads_back, lines)):
        return ends_paragraph and not ENGLISH.reads_back(lines[-1]) and not _ITEM.match(ahead)
    if ends_paragraph:
        return True
    paragraph = _BLANK_LINE.split(before)[-1]
    if is_in_span(paragraph):
        return False
    starts_block = "\n" in gap and (_ITEM.match(ahead) or _HEADING.match(ahead))
    if starts_block or not gap:  # Chinese and Japanese put no space between sentences.
        return True
    facts = ENGLISH.find_facts(lines[-1] + gap + ahead)
    parts_a_fact = any(fact.start < len(lines[-1]) < fact.end - len(gap) for fact in facts)
    return not parts_a_fact and not _NOT_PROSE.search(paragraph)


def _is_between_sentences(line: str, ahead: str) -> bool:
    if not _PLAIN_LINE.match(line) or not _STARTS_SENTENCE.match(ahead):
        return False
    if not line.endswith("."):
        return True
    # A short word may be an abbreviation, as in "Dr. Lee", "ext. 204" and "ref. AB12".
    short = _SHORT_WORD.match(line[-8:])
    if short and (short[0][0].isupper() or not _STARTS_WORD.match(ahead)):
        return False
    tail = line[-20:]
    return ENGLISH.sentence_gap.match(f"{tail} {ahead}", len(tail)) is not None
