"""Examples in a spreadsheet: a turn a row, an exchange a row, a pair a row, or one column of replies."""

from collections.abc import Iterator
from itertools import islice

import regex

from intone.persona_store.errors import IntoneError
from intone.persona_store.importing.found import (
    Column,
    Found,
    Hints,
    from_rows,
    holds_replies,
    is_only_a_role,
    roles_of,
)
from intone.persona_store.persona import SPEAKERS
from intone.persona_store.tables import HEADER_WITHIN, Sheet, heading, read_sheets
from intone.persona_store.upload import Upload, numbered_lines

SAMPLED_ROWS = 50
_NAME = regex.compile(r"(?:\p{Lu}[\w'-]*+ ?){0,3}")


def read(upload: Upload, hints: Hints) -> Iterator[Found]:
    sheets = [(sheet, _roles(sheet, hints)) for sheet in read_sheets(upload, hints.columns)]
    usable = [(sheet, roles) for sheet, roles in sheets if holds_replies(roles) and not _lacks_header(sheet, roles)]
    if not usable:
        wanted = f"“{hints.text_column}”" if hints.text_column else "such as “reply”, or “speaker” and “text”"
        raise IntoneError(
            f"{upload.name} has no header row with a column {wanted}. Add one, name the column of replies with "
            "--text-column, or take each line as a reply with --format lines."
        )
    for sheet, roles in usable:
        _refuse_names(sheet, roles)
        rows = (
            (f"{sheet.source}, row {number}", {role: cells[name] for role, name in roles.items()})
            for number, cells in sheet.rows
        )
        yield from from_rows(rows, hints)


def has_header(text: str, hints: Hints) -> bool:
    """For cells that were pasted from a spreadsheet."""
    columns = hints.columns
    lines = (line for _, line in islice(numbered_lines(text), HEADER_WITHIN))
    return any(sum(heading(cell) in columns for cell in regex.split(r"[,;\t|]", line)) > 1 for line in lines)


def _lacks_header(sheet: Sheet, roles: dict[Column, str]) -> bool:
    """In "agent,Hello!" the first cell looks like a heading, but those below it show that it is a speaker."""
    name = roles.get(Column.AGENT)
    return name is not None and _holds_speakers(sheet, name)


def _holds_speakers(sheet: Sheet, name: str) -> bool:
    sample = sheet.rows[:SAMPLED_ROWS]
    return sum(is_only_a_role(cells[name]) for _, cells in sample) > len(sample) / 2


def _roles(sheet: Sheet, hints: Hints) -> dict[Column, str]:
    """A column of speakers is known by its cells, whatever it is called."""
    roles = roles_of(sheet.headings, hints, sheet.source)
    unnamed = [name for name in sheet.headings if name not in hints.columns and _holds_speakers(sheet, name)]
    if unnamed and Column.SPEAKER not in roles and Column.CUSTOMER not in roles:
        text = roles.pop(Column.AGENT, None) or roles.get(Column.TEXT)
        roles |= {Column.SPEAKER: unnamed[0], Column.TEXT: text} if text else {}
    return roles


def _refuse_names(sheet: Sheet, roles: dict[Column, str]) -> None:
    name, sample = roles.get(Column.AGENT), sheet.rows[:SAMPLED_ROWS]
    has_other_columns = len(list(filter(None, sheet.headings))) > len(roles)
    if (
        name
        and name in SPEAKERS
        and has_other_columns
        and sample
        and all(_NAME.fullmatch(cells[name]) for _, cells in sample)
    ):
        raise IntoneError(
            f"{sheet.source}: the column “{name}” seems to hold names. Name the replies' with --text-column."
        )
