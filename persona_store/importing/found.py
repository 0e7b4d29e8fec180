"""What every reader is told, what it finds, and the names that people give to the same things."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import SPEAKERS, Dialogue, Pair, Turn
from intone.persona_store.tables import heading

Found = Dialogue | Pair


class Format(StrEnum):
    TABLE = "table"
    TRANSCRIPT = "transcript"
    LINES = "lines"
    JSON = "json"
    YAML = "yaml"


class Column(StrEnum):
    SPEAKER = "speaker"
    TEXT = "text"
    CONVERSATION = "conversation"
    CUSTOMER = "customer"
    AGENT = "agent"
    PLAIN = "plain"
    STYLED = "styled"


def _named(column: Column, names: str, *endings: str) -> dict[str, Column]:
    return {f"{name} {ending}".strip(): column for name in names.split(", ") for ending in ("", *endings)}


_SAID = ("text", "message", "messages", "turn", "says", "said", "utterance")
_COLUMNS = {
    **_named(Column.SPEAKER, "speaker, role, author, from, sender, who", "name", "role", "type"),
    **_named(Column.SPEAKER, "direction, type name"),
    **_named(Column.TEXT, "text, message, messages, content, utterance, body, example, examples", "text", "body"),
    **_named(
        Column.CONVERSATION, "conversation, dialogue, dialog, chat, session, thread, ticket", "id", "number", "no"
    ),
    **_named(Column.CUSTOMER, "customer, user, client, visitor, question, prompt, query", *_SAID, "question"),
    **_named(Column.AGENT, "agent, bot, assistant, support, our", *_SAID, "reply", "replies", "response", "answer"),
    **_named(Column.AGENT, "reply, replies, response, responses, answer, answers", "text"),
    **_named(Column.PLAIN, "plain, original, neutral, before, style free", "text", "reply"),
    **_named(Column.STYLED, "styled, restyled, rewrite, rewritten, after", "text", "reply"),
}
_BY_ROLE = SPEAKERS | {"inbound": "customer", "outbound": "agent", "q": "customer", "a": "agent"}
_OF_A_TEAM = {"service", "services", "care", "team", "virtual", "live", "sales"}
_UNHEARD = {"system", "developer", "tool", "function"}


@dataclass(frozen=True)
class Hints:
    """The flags that settle what a file leaves open."""

    format: Format | None = None
    agents: tuple[str, ...] = ()
    text_column: str | None = None

    @property
    def columns(self) -> dict[str, Column]:
        if self.text_column is None:
            return _COLUMNS
        kept = {Column.SPEAKER, Column.CONVERSATION, Column.CUSTOMER}
        return {name: role for name, role in _COLUMNS.items() if role in kept} | {
            heading(self.text_column): Column.TEXT
        }

    def speaker(self, label: str) -> str | None:
        """Once the agents are named, anyone unknown is a customer."""
        name = heading(label)
        if name in map(heading, self.agents):
            return "agent"
        return role_of(label) or ("customer" if self.agents else None)


def role_of(label: str) -> str | None:
    words = heading(label).split()
    known = {_BY_ROLE[word] for word in words if word in _BY_ROLE and (len(word) > 1 or len(words) == 1)}
    if not known:
        return None
    return "agent" if "agent" in known or not _OF_A_TEAM.isdisjoint(words) else "customer"  # as in "Customer Care"


def is_only_a_role(label: str) -> bool:
    words = heading(label).split()
    return role_of(label) is not None and all(
        word in _BY_ROLE or word in _OF_A_TEAM or word.isdigit() for word in words
    )


def roles_of(names: Iterable[str], hints: Hints, where: str) -> dict[Column, str]:
    """Which of a sheet's columns, or of an object's keys, holds what."""
    columns, roles = hints.columns, dict[Column, str]()
    names = list(names)
    # Beside "Reply", a column called "Agent" holds their names. Beside "Question", so does "Customer".
    longer = {columns.get(heading(name)) for name in names if heading(name) not in SPEAKERS}
    for name in names:
        role = columns.get(heading(name))
        if heading(name) in SPEAKERS and role in longer and heading(name) != heading(hints.text_column):
            continue
        if role in roles and role not in {Column.CONVERSATION, Column.SPEAKER}:
            raise _two_columns(where, roles[role], name)
        if role:
            roles.setdefault(role, name)
    if Column.TEXT in roles and Column.AGENT in roles and Column.SPEAKER not in roles:
        raise _two_columns(where, roles[Column.TEXT], roles[Column.AGENT])
    if Column.SPEAKER in roles and Column.AGENT in roles and not roles.keys() & {Column.TEXT, Column.CUSTOMER}:
        roles[Column.TEXT] = roles.pop(Column.AGENT)
    return roles


def _two_columns(where: str, one: str, other: str) -> IntoneError:
    return IntoneError(
        f"{where}: both “{one}” and “{other}” could hold the text. Name the replies' with --text-column."
    )


def holds_replies(roles: Iterable[Column]) -> bool:
    return not {Column.TEXT, Column.AGENT, Column.STYLED}.isdisjoint(roles)


def from_rows(rows: Iterable[tuple[str, Mapping[Column, str]]], hints: Hints) -> Iterator[Found]:
    """Each row comes with where it stands. Rows of one conversation join, even if others come between."""
    conversations: dict[str, list[Turn]] = {}
    current = ""
    for where, row in rows:
        current = heading(row.get(Column.CONVERSATION, "")) or current  # merged cells leave all but the first empty
        if row.get(Column.PLAIN) and row.get(Column.STYLED):
            yield Pair(plain=row[Column.PLAIN], styled=row[Column.STYLED])
        elif current or (Column.SPEAKER in row and Column.TEXT in row):
            conversations.setdefault(current, []).extend(turns_of(row, hints, where))
        elif turns := turns_of(row, hints, where):
            yield Dialogue(turns=tuple(turns))
    for name, turns in conversations.items():
        yield from [Dialogue(turns=tuple(turns))] if name else exchanges(turns)


def turns_of(row: Mapping[Column, str], hints: Hints, where: str) -> list[Turn]:
    if Column.SPEAKER in row and Column.TEXT in row:
        label = row[Column.SPEAKER]
        if not row[Column.TEXT] or heading(label) in _UNHEARD:
            return []
        if not label or (speaker := hints.speaker(label)) is None:
            raise IntoneError(f"{where}: is the speaker “{label}” your agent or a customer? Name agents with --agent.")
        return [Turn.model_validate({"speaker": speaker, "text": row[Column.TEXT]})]
    reply = row.get(Column.AGENT) or row.get(Column.TEXT) or row.get(Column.STYLED)
    said = {"customer": row.get(Column.CUSTOMER), "agent": reply}
    return [Turn.model_validate({"speaker": speaker, "text": text}) for speaker, text in said.items() if text]


def exchanges(turns: Iterable[Turn]) -> Iterator[Dialogue]:
    """For turns with no mark between conversations: each customer's turn with its answers is a dialogue."""
    asked: list[Turn] = []
    for speaker, run in groupby(turns, lambda turn: turn.speaker):
        asked += run
        if speaker == "agent":
            yield Dialogue(turns=tuple(asked))
            asked = []
    if asked:
        yield Dialogue(turns=tuple(asked))
