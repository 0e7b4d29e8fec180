"""Reads and writes people's spreadsheets: CSV in any dialect, and Excel."""

import csv
import io
import unicodedata
import zipfile
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import regex

from intone.persona_store.errors import IntoneError
from intone.persona_store.upload import Upload

HEADER_WITHIN, MOST_COLUMNS, MOST_ROWS = 20, 100, 200_000
LARGEST_UNPACKED = 50_000_000
_NO_DELIMITER = "\x1f"
# A spreadsheet would run these as formulas. An apostrophe makes them text, so a text's own apostrophe needs one too.
_NEEDS_GUARD = regex.compile(r"\A'*[=+\-@\t\r\n]")
_NOT_IN_XML = regex.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")

Rows = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class Sheet:
    """Rows that are not blank, each with its number, and its cells by `heading`."""

    source: str
    headings: list[str]
    rows: list[tuple[int, dict[str, str]]]


def heading(cell: object) -> str:
    unaccented = regex.sub(r"\pM", "", unicodedata.normalize("NFKD", str(cell)))
    return " ".join(regex.findall(r"\p{Lu}?\p{Ll}+|[\pL\d]+", unaccented)).lower()


def is_workbook(upload: Upload) -> bool:
    return upload.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_sheets(upload: Upload, known: Container[str]) -> list[Sheet]:
    """Those that have a header: of the first rows, the one with the most `known` headings."""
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


def written_csv(rows: Iterable[Sequence[str]]) -> bytes:
    written = io.StringIO()
    csv.writer(written).writerows([f"'{cell}" if _NEEDS_GUARD.match(cell) else cell for cell in row] for row in rows)
    return written.getvalue().encode("utf-8-sig")  # without the mark, Excel takes it for Windows-1252


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell


def written_workbook(rows: Iterable[Sequence[str]], widths: Sequence[int]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    workbook, written = Workbook(), io.BytesIO()
    sheet, wrapped = workbook.worksheets[0], Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            cell = sheet.cell(number, column, _NOT_IN_XML.sub("", text))
            cell.data_type, cell.number_format, cell.alignment = "s", "@", wrapped
    for column, width in enumerate(widths, 1):
        sheet.cell(1, column).font = Font(bold=True)
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "A2"
    workbook.save(written)
    return written.getvalue()


def _score(cells: Sequence[str], known: Container[str]) -> tuple[int, int]:
    """A title may be a known heading too, but it stands alone."""
    found = {name for name in map(heading, cells) if name in known}
    return len(found), bool(found) and sum(map(bool, cells)) > 1 and all(len(cell) < 25 for cell in cells)


def _under(headings: list[str], rows: Rows, source: str, known: Container[str]) -> Iterator[tuple[int, dict[str, str]]]:
    if twice := [name for name in headings if name in known and headings.count(name) > 1]:
        raise IntoneError(f"{source} has two columns called “{twice[0]}”. Rename or remove one.")
    for number, cells in rows:
        if any(cells[len(headings) :]):
            raise IntoneError(f"{source}, row {number} has more cells than the header. Put its text in double quotes.")
        if list(map(heading, cells[:1])) != headings[:1] or list(map(heading, cells)) != headings:
            yield number, dict.fromkeys(headings, "") | dict(zip(headings, cells, strict=False))


def _delimited(upload: Upload, known: Container[str]) -> Rows:
    text = upload.text()
    lines = [line[:2000] for line in islice(filter(str.strip, io.StringIO(text)), HEADER_WITHIN)]
    header = max(lines, key=lambda line: _score(regex.split(r"[,;\t|]", line.strip()), known), default="")
    try:
        delimiter = csv.Sniffer().sniff(header, delimiters=",;\t|").delimiter
    except csv.Error:
        delimiter = _NO_DELIMITER  # one column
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


def _filled(rows: Iterable[tuple[int, Sequence[object]]]) -> Rows:
    filled = []
    for number, row in rows:
        if any(row) and any(cells := ["" if cell is None else str(cell).strip() for cell in row]):
            if number > MOST_ROWS:
                raise IntoneError(f"The sheet has over {MOST_ROWS:,} rows")
            filled.append((number, cells))
    return filled
