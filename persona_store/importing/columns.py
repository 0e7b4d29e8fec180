"""The names that people and products give to a sheet's columns and to an object's keys."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from intone.persona_store.errors import IntoneError
from intone.persona_store.importing.found import NAME_COLUMN, Hints
from intone.persona_store.persona import SPEAKERS
from intone.persona_store.tables import heading


class Column(StrEnum):
    SPEAKER = "speaker"
    TEXT = "text"
    CONVERSATION = "conversation"
    CUSTOMER = "customer"
    AGENT = "agent"
    PLAIN = "plain"
    STYLED = "styled"


Layout = Mapping[Column, str]  # the heading that holds each


def _named(column: Column, names: str, *endings: str) -> dict[str, Column]:
    return {f"{name} {ending}".strip(): column for name in names.split(", ") for ending in ("", *endings)}


_SAID = ("text", "message", "messages", "turn", "says", "said", "utterance")
# Help desks give one text in several forms. HTML comes first, because it marks what is only quoted.
_BODIES = ("html body", "body html", "body", "body content", "body text", "plain body")
_COLUMNS = {
    **_named(Column.SPEAKER, "speaker, role, author, from, sender, who", "name", "role", "type"),
    **_named(Column.SPEAKER, "direction, type name"),
    **_named(Column.TEXT, "text, message, messages, content, utterance, body, example, examples", "text", "body"),
    **_named(Column.TEXT, "msg, message content, comment body, comment text"),
    **dict.fromkeys(_BODIES, Column.TEXT),
    **_named(
        Column.CONVERSATION, "conversation, dialogue, dialog, chat, session, thread, ticket", "id", "number", "no"
    ),
    **_named(Column.CONVERSATION, "thread ts"),
    **_named(Column.CUSTOMER, "customer, user, client, visitor, question, prompt, query", *_SAID, "question"),
    **_named(Column.AGENT, "agent, bot, assistant, support, our", *_SAID, "reply", "replies", "response", "answer"),
    **_named(Column.AGENT, "reply, replies, response, responses, answer, answers", "text"),
    **_named(Column.PLAIN, "plain, original, neutral, before, style free", "text", "reply"),
    **_named(Column.STYLED, "styled, restyled, rewrite, rewritten, after", "text", "reply"),
}
_WITHOUT_REPLIES = {
    name: column
    for name, column in _COLUMNS.items()
    if column in {Column.SPEAKER, Column.CONVERSATION, Column.CUSTOMER}
}


def known_columns(hints: Hints) -> dict[str, Column]:
    if hints.text_column is None:
        return _COLUMNS
    return _WITHOUT_REPLIES | {heading(hints.text_column): Column.TEXT}


def layout_of(headings: Iterable[str], hints: Hints, where: str) -> dict[Column, str]:
    """Find which of a sheet's columns, or of an object's keys, holds what."""
    columns = known_columns(hints)
    names = [name for name in headings if name in columns]
    spare_bodies = [name for name in _BODIES if name in names][1:]
    # Beside "Reply", a column called "Agent" holds their names. Beside "Question", so does "Customer".
    longer = {columns[name] for name in names if name not in SPEAKERS}
    layout: dict[Column, str] = {}
    for name in names:
        column = columns[name]
        if name in spare_bodies or (name in SPEAKERS and column in longer and column != Column.TEXT):
            continue
        if column in layout and column not in {Column.CONVERSATION, Column.SPEAKER}:
            raise _two_columns(where, layout[column], name)
        layout.setdefault(column, name)
    if Column.TEXT in layout and Column.AGENT in layout and Column.SPEAKER not in layout:
        raise _two_columns(where, layout[Column.TEXT], layout[Column.AGENT])
    if Column.SPEAKER in layout and Column.AGENT in layout and not layout.keys() & {Column.TEXT, Column.CUSTOMER}:
        layout[Column.TEXT] = layout.pop(Column.AGENT)
    return layout


def holds_replies(columns: Iterable[Column | None]) -> bool:
    return not {Column.TEXT, Column.AGENT, Column.STYLED}.isdisjoint(columns)


def _two_columns(where: str, one: str, other: str) -> IntoneError:
    return IntoneError(f"{where}: both “{one}” and “{other}” could hold the text. Remove one, or {NAME_COLUMN}.")
