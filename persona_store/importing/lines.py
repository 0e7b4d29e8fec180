"""Examples that are one reply a line, or one a cell."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import regex

from intone.persona_store.errors import IntoneError
from intone.persona_store.importing.columns import known_columns
from intone.persona_store.importing.found import READ_LINES, Found, Hints, LeftOut, Message
from intone.persona_store.tables import TABLE_RULE, heading, is_workbook, single_column
from intone.persona_store.upload import Upload, numbered_lines

LIST_MARK = regex.compile(r"(?:[-*•>]|\d{1,5}[.)])\s+")
BREAK = regex.compile(
    r"(?i)\A(?:[-=*_#]{3,}+(?:.*[-=*_#]{3})?|#++ .*"
    r"|\W*+(?:conversation|chat|dialogue|example) #?\d++\W*)"
)
_QUOTED = regex.compile(r'\A(?:"((?:[^"]++|"")++)"|“([^“”]++)”),?')
_TITLE = regex.compile(r"\A\pL[\pL-]*+(?: [\pL-]++){0,2}:?")
_GUIDE_TITLE = regex.compile(
    r"(?i)\b(?:style ?guide|guidelines|tone of voice|voice (?:and|&) tone|brand voice|how we (?:sound|write|talk))\b"
)
_WORDS_OF_A_SENTENCE = 5
_EXCELS_SEPARATOR_LINE = "sep="

Lines = Sequence[tuple[int, str]]


def read(upload: Upload, hints: Hints) -> Iterator[Found]:
    if is_workbook(upload) or Path(upload.name).suffix.lower() == ".csv":
        cells = single_column(upload)
        if cells is not None:
            return read_cells(upload.name, cells)
    if is_workbook(upload):
        raise IntoneError(f"{upload.name} has several columns. Choose the format “Table” (--format table).")
    written = list(numbered_lines(upload.text()))
    lines = [(number, line) for number, line in written if not BREAK.fullmatch(line) and not TABLE_RULE.fullmatch(line)]
    if hints.format is None:
        _refuse_other_documents(upload.name, [line for _, line in written])
    if lines and _TITLE.fullmatch(lines[0][1]) and heading(lines[0][1]) in known_columns(hints):
        del lines[0]
    is_list = all(LIST_MARK.match(line) for _, line in lines)
    return (
        Message.reply(f"{upload.name}, line {number}", _unquoted(LIST_MARK.sub("", line, count=1) if is_list else line))
        for number, line in lines
    )


def read_cells(name: str, cells: Lines) -> Iterator[Found]:
    """Read a column of replies. A few bare words above whole sentences are its heading."""
    texts = [cell for _, cell in cells if not BREAK.fullmatch(cell) and not cell.startswith(_EXCELS_SEPARATOR_LINE)]
    sentences = sum(not text[-1].isalnum() or len(text.split()) >= _WORDS_OF_A_SENTENCE for text in texts[1:])
    if sentences >= len(texts) / 2 > 0 and _TITLE.fullmatch(texts[0]):
        yield LeftOut.HEADING
        texts = texts[1:]
    for number, text in enumerate(texts, 1):
        yield Message.reply(f"{name}, reply {number}", text)


def _unquoted(line: str) -> str:
    quoted = _QUOTED.fullmatch(line)
    return (quoted[1] or quoted[2]).replace('""', '"') if quoted else line


def _refuse_other_documents(name: str, lines: list[str]) -> None:
    if sum("\t" in line for line in lines) > len(lines) / 2:
        raise IntoneError(
            f"{name} has columns, but no header row. Add a first row with “reply” above the replies. "
            f"If each whole line is a reply, {READ_LINES}."
        )
    if _is_a_guide(lines):
        raise IntoneError(
            f"{name} reads like a style guide, not like replies to customers. Give it as the persona's guide "
            f"(--guide), and replies that your agents have sent as its examples. "
            f"If each line is a reply after all, {READ_LINES}."
        )


def _is_a_guide(lines: list[str]) -> bool:
    """Tell a guide by its title, by a table, or by headings over a mixture of lists and prose."""
    headings = [line for line in lines if line.startswith("#") and BREAK.fullmatch(line)]
    titles = [line for line in [*lines[:1], *headings] if not line.endswith((".", "!", "?"))]
    listed = {bool(LIST_MARK.match(line)) for line in lines if not BREAK.fullmatch(line)}
    return (
        any(map(_GUIDE_TITLE.search, titles))
        or any(map(TABLE_RULE.fullmatch, lines))
        or (bool(headings) and listed == {True, False})
    )
