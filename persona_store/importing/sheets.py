"""Examples in a spreadsheet: a message a row, an exchange a row, a pair a row, or one column of replies."""

from collections.abc import Iterator
from itertools import islice

import regex

from intone.persona_store.errors import IntoneError
from intone.persona_store.importing import lines, transcripts
from intone.persona_store.importing.columns import Column, Layout, holds_replies, known_columns, layout_of
from intone.persona_store.importing.found import NAME_COLUMN, Found, Hints
from intone.persona_store.importing.rows import Row, read_rows
from intone.persona_store.importing.speakers import is_only_a_role
from intone.persona_store.persona import SPEAKERS
from intone.persona_store.tables import HEADER_WITHIN, Sheet, heading, read_sheets, single_column
from intone.persona_store.upload import Upload, numbered_lines

SAMPLED_ROWS = 50
_NAME = regex.compile(r"(?:\p{Lu}[\w'-]*+ ?){0,3}")


def read(upload: Upload, hints: Hints) -> Iterator[Found]:
    sheets = [(sheet, _layout(sheet, hints)) for sheet in read_sheets(upload, known_columns(hints))]
    usable = [(sheet, layout) for sheet, layout in sheets if holds_replies(layout) and not _lacks_header(sheet, layout)]
    if not usable:
        has_other_headings = any(len(layout) == len(sheet.headings) for sheet, layout in sheets)
        yield from _without_header(upload, hints, has_other_headings)
    for sheet, layout in usable:
        _refuse_names(sheet, layout)
        yield from read_rows(list(_rows(sheet, layout)), hints)


def has_header(text: str, hints: Hints) -> bool:
    """Tell whether a text is cells that were pasted from a spreadsheet, headings included."""
    columns = known_columns(hints)
    first = (line for _, line in islice(numbered_lines(text), HEADER_WITHIN))
    return any(sum(heading(cell) in columns for cell in regex.split(r"[,;\t|]", line)) > 1 for line in first)


def _rows(sheet: Sheet, layout: Layout) -> Iterator[Row]:
    name = layout.get(Column.CONVERSATION)
    conversation = ""
    for number, cells in sheet.rows:
        if name and name != "thread ts":
            conversation = cells[name] or conversation  # merged cells leave all but the first empty
            cells[name] = conversation
        yield Row(f"{sheet.source}, row {number}", cells, layout)


def _without_header(upload: Upload, hints: Hints, has_other_headings: bool) -> Iterator[Found]:
    if hints.text_column:
        raise IntoneError(f"{upload.name} has no header row with a column “{hints.text_column}”. Correct that name.")
    cells = None if has_other_headings else single_column(upload)
    if cells is None:
        raise IntoneError(
            f"{upload.name} has no header row that shows where the replies are. Add a first row with “reply” above "
            f"them, or with “speaker” and “text”. If it has a header already, {NAME_COLUMN}."
        )
    text = "\n".join(cell for _, cell in cells)
    if transcripts.has_speakers(text, hints):
        return transcripts.read(Upload(upload.name, text.encode(), "utf-8"), hints)
    return lines.read_cells(upload.name, cells)


def _lacks_header(sheet: Sheet, layout: Layout) -> bool:
    """In "agent,Hello!" the first cell looks like a heading, but those below it show that it is a speaker."""
    name = layout.get(Column.AGENT)
    return name is not None and _holds_speakers(sheet, name)


def _holds_speakers(sheet: Sheet, name: str) -> bool:
    sample = sheet.rows[:SAMPLED_ROWS]
    return sum(is_only_a_role(cells[name]) for _, cells in sample) > len(sample) / 2


def _layout(sheet: Sheet, hints: Hints) -> Layout:
    """A column of speakers is known by its cells, whatever it is called."""
    layout = layout_of(sheet.headings, hints, sheet.source)
    unnamed = [name for name in sheet.headings if name not in known_columns(hints) and _holds_speakers(sheet, name)]
    if unnamed and Column.SPEAKER not in layout and Column.CUSTOMER not in layout:
        text = layout.pop(Column.AGENT, None) or layout.get(Column.TEXT)
        layout |= {Column.SPEAKER: unnamed[0], Column.TEXT: text} if text else {}
    return layout


def _refuse_names(sheet: Sheet, layout: Layout) -> None:
    name = layout.get(Column.AGENT)
    sample = sheet.rows[:SAMPLED_ROWS]
    has_other_columns = len(list(filter(None, sheet.headings))) > len(layout)
    if name not in SPEAKERS or not has_other_columns or not sample:
        return
    if all(_NAME.fullmatch(cells[name]) for _, cells in sample):
        raise IntoneError(f"{sheet.source}: the column “{name}” seems to hold names. To go on, {NAME_COLUMN}.")
