"""Reads and writes people's spreadsheets: CSV in any dialect, and Excel."""

import csv
import io
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import regex

from intone.persona_store.errors import IntoneError
from intone.persona_store.upload import Upload

HEADER_WITHIN = 20
MOST_COLUMNS = 100
MOST_ROWS = 200_000
LARGEST_UNPACKED = 50_000_000
_NO_DELIMITER = "\x1f"
# A spreadsheet would run these as formulas. An apostrophe makes them text, so a text's own apostrophe needs one too.
# Where its separator is not the comma, it ignores our quotes and starts a cell after each semicolon, tab or line end.
_CELL_START = r"(?<=\A|[;\t\r\n])"
_FORMULA = r"""(?=['" ]*+[=+\-@])"""
_NEEDS_GUARD = regex.compile(rf"{_CELL_START}{_FORMULA}|\A(?='*+[\t\r\n])")
_GUARD = regex.compile(rf"{_CELL_START}'{_FORMULA}|\A'(?='*+[\t\r\n])")
TABLE_RULE = regex.compile(r"\A(?=.*\|)[|: ]*+-[-|: ]*+")  # under the header of a Markdown table
# In prose, a space follows a comma or a semicolon, except within a number.
_BETWEEN_CELLS = regex.compile(r"\t|[;|](?! )|(?<!\d),(?! )|,(?![ \d])")
_QUOTED_CELL = regex.compile(r'"[^"]*+"')
_WORD = regex.compile(r"\p{Lu}?\p{Ll}+|[\pL\d]+")
_ACCENT = regex.compile(r"\pM")
_NOT_IN_XML = regex.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")

Rows = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class Sheet:
    """Rows that are not blank, each with its number, and its cells by `heading`."""

    source: str
    headings: list[str]
    rows: list[tuple[int, dict[str, str]]]


def heading(cell: object) -> str:
    """Return a cell's words in lower case, so that "authorType", "Author type" and "author_type" are one."""
    unaccented = _ACCENT.sub("", unicodedata.normalize("NFKD", str(cell)))
    return " ".join(_WORD.findall(unaccented)).lower()


def is_workbook(upload: Upload) -> bool:
    return upload.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_sheets(upload: Upload, known: Container[str]) -> list[Sheet]:
    """Return the sheets that have a header, which is the row near the top with the most `known` headings."""
    tables = _workbook(upload) if is_workbook(upload) else [(upload.name, _delimited(upload, known))]
    sheets = []
    for source, rows in tables:
        scores = [_score(cells, known) for _, cells in rows[:HEADER_WITHIN]]
        if any(known for known, _ in scores):
            at = scores.index(max(scores))
            if scores[at] == (1, False) and scores[at + 1 : at + 2] == [(1, False)] and not any(rows[at + 1][1][1:]):
                at += 1  # a title, above the header of a single column
            headings = list(map(heading, rows[at][1]))
            sheets.append(Sheet(source, headings, list(_under(headings, rows[at + 1 :], source, known))))
    return sheets


def single_column(upload: Upload) -> list[tuple[int, str]] | None:
    """Return the numbered cells of a file that fills one column, or None if it fills more."""
    if is_workbook(upload):
        rows = [row for _, sheet in _workbook(upload) for row in sheet]
    else:
        lines = list(filter(str.strip, _QUOTED_CELL.sub("x", upload.text()).split("\n")))
        marks = Counter(mark for line in lines for mark in set(_BETWEEN_CELLS.findall(line)))
        delimiters = [mark for mark, count in marks.most_common(1) if count > len(lines) / 2]
        rows = _split(upload, delimiters[0] if delimiters else _NO_DELIMITER)
    filled = [(number, list(filter(None, cells))) for number, cells in rows]
    if any(len(cells) > 1 for _, cells in filled):
        return None
    return [(number, cells[0]) for number, cells in filled if cells]


def written_csv(rows: Iterable[Sequence[str]]) -> bytes:
    written = io.StringIO()
    csv.writer(written).writerows([_NEEDS_GUARD.sub("'", cell) for cell in row] for row in rows)
    return written.getvalue().encode("utf-8-sig")  # without the mark, Excel takes it for Windows-1252


def unguarded(cell: str) -> str:
    """Remove the apostrophes that `written_csv` added."""
    return _GUARD.sub("", cell)


def written_workbook(rows: Iterable[Sequence[str]], widths: Sequence[int]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            cell = sheet.cell(number, column, _NOT_IN_XML.sub("", text))
            cell.data_type = "s"
            cell.number_format = "@"
            cell.alignment = wrapped
    for column, width in enumerate(widths, 1):
        sheet.cell(1, column).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "A2"
    written = io.BytesIO()
    workbook.save(written)
    return written.getvalue()


def _score(cells: Sequence[str], known: Container[str]) -> tuple[int, int]:
    """A title may be a known heading too, but it stands alone."""
    found = {name for name in map(heading, cells) if name in known}
    return len(found), bool(found) and sum(map(bool, cells)) > 1 and all(len(cell) < 25 for cell in cells)


def _under(headings: list[str], rows: Rows, source: str, known: Container[str]) -> Iterator[tuple[int, dict[str, str]]]:
    twice = [name for name, count in Counter(headings).items() if name in known and count > 1]
    if twice:
        raise IntoneError(f"{source} has two columns called “{twice[0]}”. Rename or remove one.")
    for number, cells in rows:
        if any(cells[len(headings) :]):
            raise IntoneError(f"{source}, row {number} has more cells than the header. Put its text in double quotes.")
        repeats_header = heading(cells[0]) == headings[0] and list(map(heading, cells)) == headings
        if not repeats_header and not TABLE_RULE.fullmatch("|".join(cells)):
            yield number, dict.fromkeys(headings, "") | dict(zip(headings, cells, strict=False))


def _delimited(upload: Upload, known: Container[str]) -> Rows:
    text = upload.text()
    lines = [line[:2000] for line in islice(filter(str.strip, io.StringIO(text)), HEADER_WITHIN)]
    header = max(lines, key=lambda line: _score(regex.split(r"[,;\t|]", line.strip()), known), default="")
    try:
        delimiter = csv.Sniffer().sniff(header, delimiters=",;\t|").delimiter
    except csv.Error:
        delimiter = _NO_DELIMITER  # one column
    return _split(upload, delimiter)


def _split(upload: Upload, delimiter: str) -> Rows:
    text = upload.text()
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = _filled(enumerate(reader, 1))
    except csv.Error as error:
        raise IntoneError(f"{upload.name}, line {reader.line_num}: {error}. Is a quotation mark left open?") from error
    if rows and rows[-1][1][-1].count("\n") and text.count('"') % 2:
        raise IntoneError(f"{upload.name}, row {rows[-1][0]}: a quotation mark is left open.")
    return rows


def _workbook(upload: Upload) -> list[tuple[str, Rows]]:
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    _refuse_other_archives(upload)
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(upload.data)).infolist()) > LARGEST_UNPACKED:
            raise ValueError(f"it unpacks to over {LARGEST_UNPACKED // 10**6} MB")
        tables = []
        for sheet in load_workbook(io.BytesIO(upload.data), read_only=True, data_only=True).worksheets:
            rows = sheet.iter_rows(max_row=MOST_ROWS + 1, max_col=MOST_COLUMNS, values_only=True)
            if sheet.sheet_state == "visible":
                filled = [
                    (at, [unescape(cell).replace("\r", "") for cell in row]) for at, row in _filled(enumerate(rows, 1))
                ]
                tables.append((f"{upload.name}, sheet {sheet.title}", filled))
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise IntoneError(f"Cannot read {upload.name} as an .xlsx workbook: {error}.") from error
    return tables


def _refuse_other_archives(upload: Upload) -> None:
    if not upload.data.startswith(b"PK"):
        raise IntoneError(
            f"{upload.name} is an old Office file, or has a password. Save it as .xlsx or CSV, with none."
        )
    if b"xl/" not in upload.data:  # a ZIP file does not compress its members' names
        raise IntoneError(
            f"{upload.name} is no .xlsx workbook. If it is a ZIP file, unpack it and give the chats inside. "
            "If it is a document, save it as plain text, .xlsx or CSV."
        )


def _filled(rows: Iterable[tuple[int, Sequence[object]]]) -> Rows:
    filled = []
    for number, row in rows:
        cells = ["" if cell is None else str(cell).strip() for cell in row] if any(row) else []
        if not any(cells):
            continue
        if number > MOST_ROWS:
            raise IntoneError(f"The sheet has over {MOST_ROWS:,} rows")
        filled.append((number, cells))
    return filled
