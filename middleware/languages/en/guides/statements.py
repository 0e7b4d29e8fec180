"""Cuts a guide, in Markdown or plain text, into its sentences, list items and table rows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import regex

from intone.middleware.text.words import STRAIGHT_QUOTES

QUOTE = "¤"  # stands for a quotation in `Statement.outline`
LONGEST_HEADING = 6  # words
WRAPPED_FROM = 60  # characters in a line that may go on in the next
_LIST_MARK = regex.compile(r"\A(?:[-*+•◦▪·–]|\d{1,3}[.)]) ++")
_RULE = regex.compile(r"\A[-=*_|:+ ]{3,}+\Z")
_TICK = regex.compile(r"\A[✅✓✔👍]\ufe0f? *+(?:\pL{1,9}: ?)?")
_CROSS = regex.compile(r"\A[❌✗✘✖🚫👎]\ufe0f? *+(?:[\pL']{1,9}: ?)?")
_LABEL = regex.compile(r"\A\pL[\pL' ]{0,24}:")
EXAMPLE_LABEL = regex.compile(
    r"(?i)\A(?:(?P<bad>(?:not|instead of|rather than|don't say|don't write)(?: like)?(?: this)?|before|bad|wrong|plain"
    r"|off[- ]brand|avoid|don't|no)"
    r"|(?P<good>(?:but|try|say|write|we say|we write|like)(?: this)?|after|good|better|right|instead|on[- ]brand|do|yes"
    r"|(?:for )?example(?: \d{1,2})?|e\.g\.|bot|agent|assistant)): ?"
)
_RUN_IN_HEADING = regex.compile(r"\A\*\*(\pL{1,30})\.\*\* ")
# Emphasis that opens a line, or stresses a word such as "never", quotes nothing.
_STRESS = regex.compile(
    r"(?i)\A(\*\*|__)(?P<words>[^*_]{1,200}+)\1(?! ?,? \(?(?:not|is|are|and|or|→)\W)"
    r"|(?<![*_])([*_]{1,2})(?P<words>never|not|no|always|don't|do not|avoid)\3"
)
_QUOTATION = regex.compile(
    r'"(?P<words>[^"]{1,400}+)"|`(?P<words>[^`]{1,80}+)`'
    r"|(?<![\w'])'(?P<words>(?:[^']|(?<=\w)'(?=\w)){1,400}+)'"
    r'|(?<![\w*])(?P<mark>\*\*?|__?)"?(?P<words>[^\s*_"][^*_"]{0,200}+)"?(?P=mark)(?!\w)'
)
_SENTENCE_GAP = regex.compile(r'(?<=[.!?])(?<!\b(?:e\.g|i\.e|U\.S|U\.K|[Mm]ax|vs)\.) |(?<=[.!?]") (?=\p{Lu})')
# A sentence that qualifies or completes the one before it stays with that one.
_GOES_ON = regex.compile(
    r"(?i)\A(?:(?:unless|except|but|only|the (?:only |one )?exception|one is|keep (?:them|it) exact|it's (?:fine|ok))"
    r"|.{0,80} instead\.?\Z)"
)


@dataclass(frozen=True)
class Statement:
    text: str
    heading: str = ""  # the nearest one above it
    is_item: bool = False  # of a list, or alone on its line
    is_heading: bool = False
    cells: tuple[tuple[str, str], ...] = ()  # a table row's, each after its column's name

    @cached_property
    def quotations(self) -> list[str]:
        return [match["words"].strip() for match in _QUOTATION.finditer(self.text)]

    @cached_property
    def outline(self) -> str:
        """The statement's own words, with a mark in place of each quotation."""
        return _QUOTATION.sub(QUOTE, self.text)


def statements_of(guide: str) -> list[Statement]:
    statements: list[Statement] = []
    title = ""
    heading = ""  # the title, or a line such as "Never say:" that leads into a list
    columns: list[str] = []
    lines = list(_unwrapped(guide))
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        follows_a_list = not before and bool(statements) and statements[-1].is_item
        if line and follows_a_list and not _LIST_MARK.match(line):
            heading = title
        cells = _cells(line)
        if not cells:
            columns = []
        if cells and not columns:
            columns = [cell.strip("*_") for cell in cells]
        elif cells:
            row = tuple(zip(columns, cells, strict=False))
            statements.append(Statement(" | ".join(cells), heading, cells=row))
        elif _is_heading(before, line, after):
            heading = line.strip("#*_: ")
            title = title if line.rstrip("*_").endswith(":") else heading
            statements.append(Statement(heading, is_heading=True))
        elif line:
            # A paragraph after a list is no further item of it.
            is_item = bool(_LIST_MARK.match(line)) or not statements or _is_in_list(statements[-1], before)
            statements += _sentences(line, heading, is_item=is_item)
    return statements


def unquoted(text: str) -> str:
    quotation = _QUOTATION.fullmatch(text.strip())
    return quotation["words"].strip() if quotation else text.strip()


def _unwrapped(guide: str) -> Iterator[str]:
    """Join the lines of a paragraph that was wrapped by hand. Blank lines stay."""
    parts: list[str] = []
    for written in guide.replace(QUOTE, " ").translate(STRAIGHT_QUOTES).splitlines():
        line = "|".join(" ".join(cell.split()) for cell in written.strip().lstrip("> ").split("\t"))
        line = regex.sub(r"\A([-*•◦▪·o]|\d{1,3}[.)])\|", "- ", line)  # word processors put a tab after a bullet
        if _RULE.match(line):
            continue
        if parts and not _continues(parts[-1], line):
            yield " ".join(parts)
            parts = []
        parts.append(line)
    yield " ".join(parts)


def _continues(previous: str, line: str) -> bool:
    starts_anew = any(pattern.match(line) for pattern in (_LIST_MARK, _TICK, _CROSS, _LABEL)) or line[:1] in "#"
    if starts_anew or "|" in previous + line or previous.startswith("#") or len(previous) < WRAPPED_FROM:
        return False
    return not previous.rstrip("\"'*").endswith((".", "!", "?", ":")) or line[0].islower()


def _cells(line: str) -> list[str]:
    cells = [cell.strip() for cell in line.removeprefix("|").removesuffix("|").split("|")]
    return cells if len(cells) > 1 else []


def _is_heading(before: str, line: str, after: str) -> bool:
    words = line.strip("*_ ")
    if line.startswith("#") or (words.endswith(":") and not _LIST_MARK.match(line)):
        return True
    if not words or _LIST_MARK.match(line) or len(words.split()) > LONGEST_HEADING or _LABEL.match(words):
        return False
    is_title = words[0].isupper() and words[-1].isalnum() and not _QUOTATION.search(words)
    return is_title and not before


def _is_in_list(previous: Statement, line_before: str) -> bool:
    return previous.is_heading or (previous.is_item and bool(line_before))


def _sentences(line: str, heading: str, *, is_item: bool) -> list[Statement]:
    text = _CROSS.sub("Wrong: ", _TICK.sub("Right: ", _LIST_MARK.sub("", line)))
    text = _STRESS.sub(r"\g<words>", _RUN_IN_HEADING.sub(r"\1: ", text))
    cuts = [] if EXAMPLE_LABEL.match(text) else _cuts(text)  # an example may have several sentences
    sentences: list[str] = []
    for start, end in pairwise([0, *cuts, len(text)]):
        sentence = text[start:end].strip()
        if sentences and _GOES_ON.match(sentence):
            sentences[-1] += f" {sentence}"
        else:
            sentences.append(sentence)
    first = Statement(sentences[0], heading, is_item=is_item and (len(sentences) == 1 or bool(_LIST_MARK.match(line))))
    return [first, *(replace(first, text=sentence, is_item=False) for sentence in sentences[1:])]


def _cuts(text: str) -> list[int]:
    """Where sentences end. None does inside a quotation."""
    hidden = _QUOTATION.sub(lambda match: '"' * (len(match[0]) - 2) + match[0][-2] + '"', text)
    return [gap.end() for gap in _SENTENCE_GAP.finditer(hidden)]
