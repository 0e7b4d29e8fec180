"""Reads a sheet's rows and a document's objects alike: each is a message, an exchange, a pair or a reply."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from intone.persona_store.importing import exports
from intone.persona_store.importing.columns import Column, Layout
from intone.persona_store.importing.found import Found, Hints, LeftOut, Message
from intone.persona_store.importing.speakers import is_only_a_role, role_of, unheard
from intone.persona_store.persona import Pair
from intone.persona_store.tables import heading


@dataclass(frozen=True)
class Row:
    where: str
    fields: exports.Fields
    layout: Layout

    def cell(self, column: Column) -> str:
        return self.fields[self.layout[column]] if column in self.layout else ""


def read_rows(rows: Sequence[Row], hints: Hints, conversation: str = "") -> Iterator[Found]:
    """Read rows that stand side by side. If any has a speaker, a text without one is not taken for a reply."""
    has_speakers = any(_has_speaker(row, hints) for row in rows)
    for row in rows:
        belongs_to = conversation or heading(row.cell(Column.CONVERSATION))
        if row.cell(Column.PLAIN) and row.cell(Column.STYLED):
            yield Pair(plain=row.cell(Column.PLAIN), styled=row.cell(Column.STYLED))
        elif has_speakers and Column.TEXT in row.layout:
            yield _message(row, belongs_to)
        else:
            yield from _exchange(row, belongs_to or row.where)


def _has_speaker(row: Row, hints: Hints) -> bool:
    if Column.TEXT not in row.layout:
        return False
    if Column.SPEAKER in row.layout:
        return True
    if row.layout.get(Column.CUSTOMER, "user") != "user":
        return False
    if exports.stated_role(row.fields):
        return True
    if not exports.names_in(row.fields, exports.NAME_FIELDS + exports.LOOSE_NAME_FIELDS):
        return False
    if hints.agents or "ts" in row.fields:
        return True
    if Column.CUSTOMER in row.layout:  # "user" is a name beside "text", and a customer's words beside a named column
        return hints.text_column is None
    return bool(exports.names_in(row.fields, exports.NAME_FIELDS)) or exports.has_time(row.fields)


def _message(row: Row, conversation: str) -> Found:
    fields = row.fields
    names = exports.names_in(fields, exports.NAME_FIELDS + exports.LOOSE_NAME_FIELDS)
    speaker = row.cell(Column.SPEAKER)
    labels = filter(None, [*names, speaker, *exports.role_labels(fields)])
    names = tuple(dict.fromkeys(exports.as_typed(label, fields) for label in labels))
    role = exports.stated_role(fields) or (role_of(speaker) if is_only_a_role(speaker) else None)
    text = exports.as_typed(row.cell(Column.TEXT), fields)
    reason = exports.left_out(fields) or unheard(speaker)
    if reason:
        return reason
    if exports.has_time(fields) and not (text and (names or role)):
        return LeftOut.NOTICE
    return Message(row.where, text, names, role, conversation, exports.time_of(fields))


def _exchange(row: Row, conversation: str) -> Iterator[Found]:
    if exports.left_out(row.fields) == LeftOut.NOTE:
        yield LeftOut.NOTE
        return
    reply = row.cell(Column.AGENT) or row.cell(Column.TEXT) or row.cell(Column.STYLED)
    yield Message(row.where, row.cell(Column.CUSTOMER), role="customer", conversation=conversation)
    yield Message(row.where, reply, role="agent", conversation=conversation)
