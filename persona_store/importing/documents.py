"""Examples in JSON, JSON Lines or YAML: dialogues, exports, Rasa trackers and domains, pairs, or bare replies."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from pydantic_core import from_json

from intone.persona_store.errors import IntoneError
from intone.persona_store.importing import exports
from intone.persona_store.importing.columns import Column, holds_replies, known_columns, layout_of
from intone.persona_store.importing.found import NAME_COLUMN, Found, Hints, Message
from intone.persona_store.importing.rows import Row, read_rows
from intone.persona_store.tables import heading
from intone.persona_store.upload import Upload, numbered_lines
from intone.persona_store.yaml_text import read_yaml, unescaped

_TURN_LISTS = ("turns", "messages", "events")
_WRAPPERS = {"examples", "dialogues", "conversations", "pairs", "replies", "responses", "data", "tracker", "trackers"}
# These count only in an object that holds no reply of its own.
_EXPORTED_TURN_LISTS = ("comments", "conversation parts", "conversation", "history", "threads")
_EXPORTED_WRAPPERS = {
    "payload",
    "value",
    "chats",
    "list",
    "tickets",
    "ticket",
    "conversation",
    "results",
    "items",
    "embedded",
}
_DEEPEST_FIELD = 3
_Placed = Iterable[tuple[str, Any]]
_Object = dict[str, Any]
_key = lru_cache(4096)(heading)


def read_json(upload: Upload, hints: Hints) -> Iterator[Found]:
    text = upload.text()
    lines = list(numbered_lines(text))
    if lines and lines[0][1].startswith("{") and (lines[0][1].endswith("}") or lines[-1][1].startswith("{")):
        places = ((f"{upload.name}, line {number}", line) for number, line in lines)
        return _found([(where, _parsed(line, where)) for where, line in places], hints)
    return _found([(upload.name, _parsed(text, upload.name))] if lines else [], hints)


def read_yaml_documents(upload: Upload, hints: Hints) -> Iterator[Found]:
    return _found([(upload.name, read_yaml(unescaped(upload.text()), upload.name) or [])], hints)


def _parsed(text: str, where: str) -> Any:
    try:
        return from_json(text)
    except ValueError as error:
        raise IntoneError(f"{where}: Invalid JSON: {str(error).replace('at line 1 column', 'at column')}.") from error


def _found(values: _Placed, hints: Hints) -> Iterator[Found]:
    rows: list[Row] = []
    for where, value in values:
        fields = _fields(value)
        if isinstance(value, str):
            yield Message.reply(where, value.strip())
        elif isinstance(value, list) and value and all(map(_is_two_texts, value)):
            raise IntoneError(
                f'{where}: name the two texts of each item, as "plain" and "styled" or "customer" and "agent".'
            )
        elif isinstance(value, list):
            yield from _found(_items(value, where), hints)
        elif fields and all(name.startswith("utter ") for name in fields):
            yield from _responses(value, where)
        elif "ts" in fields or "message type" in fields:
            rows += _thread(fields, hints, where)
        elif (turns := _turns(fields, hints)) is not None:
            said = [row for at, turn in _items(turns, where) for row in _thread(_fields(turn), hints, at)]
            yield from read_rows(said, hints, conversation=where)
        elif wrapped := _wrapped(fields, hints):
            yield from _found(((f"{where}, {name}", fields[name]) for name in wrapped), hints)
        else:
            rows.append(_row(fields, hints, where))
    yield from read_rows(rows, hints)


def _responses(responses: _Object, where: str) -> Iterator[Message]:
    for name, variations in responses.items():
        for at, variation in _items(variations if isinstance(variations, list) else [variations], f"{where}, {name}"):
            yield Message.reply(at, _text(variation))


def _thread(fields: _Object, hints: Hints, where: str) -> list[Row]:
    """Read a message and its "replies", which are whole messages in Teams and only pointers to them in Slack."""
    replies = fields.pop("replies") if isinstance(fields.get("replies"), list) else []
    answers = [_row(_fields(reply), hints, at) for at, reply in _items(replies, where) if "ts" not in fields]
    answers.sort(key=lambda answer: exports.time_of(answer.fields) or 0)
    return [_row(fields, hints, where), *answers]


def _turns(fields: _Object, hints: Hints) -> list[Any] | None:
    """Return the object's messages, if it is one conversation."""
    parts = _fields(fields.get("conversation parts")).get("conversation parts")
    if isinstance(parts, list):  # Intercom keeps the first message apart
        return [fields.get("source") or fields.get("conversation message"), *parts]
    for name in _TURN_LISTS if _holds_a_reply(fields, hints) else _TURN_LISTS + _EXPORTED_TURN_LISTS:
        if isinstance(fields.get(name), list):
            return _with_authors(fields[name], fields) if name == "comments" else list(fields[name])
    return None


def _with_authors(comments: list[Any], ticket: _Object) -> list[Any]:
    """Give each of Zendesk's comments its author's role, which only the ticket or a list of users holds."""
    flat = _flattened(ticket)
    roles = {flat.get("requester id"): "customer", flat.get("assignee id"): "agent"}
    users = ticket["users"] if isinstance(ticket.get("users"), list) else []
    by_id = {_text(user.get("id")): user for user in map(_fields, users)}
    described = []
    for comment in map(_fields, comments):
        author = _text(comment.get("author id"))
        known = {"author": by_id.get(author) or {"role": roles.get(author)}} if author else {}
        described.append(known | comment)
    return described


def _wrapped(fields: _Object, hints: Hints) -> list[str]:
    names = _WRAPPERS if _holds_a_reply(fields, hints) else _WRAPPERS | _EXPORTED_WRAPPERS
    return [name for name, part in fields.items() if name in names and isinstance(part, list | dict)]


def _holds_a_reply(fields: _Object, hints: Hints) -> bool:
    columns = known_columns(hints)
    return holds_replies(columns.get(name) for name, part in fields.items() if part)


def _row(fields: _Object, hints: Hints, where: str) -> Row:
    if isinstance(fields.get("event"), str) and "message type" not in fields:
        return _rasa_event(fields["event"], _text(fields.get("text")), where)
    flat = _flattened(fields)
    layout = layout_of(fields, hints, where)
    is_known = holds_replies(layout) or layout.keys() & {Column.CUSTOMER, Column.SPEAKER}
    if not is_known and not exports.has_time(flat):
        raise IntoneError(
            f'{where}: there are no "turns", "messages", "events" or "text" here. A dialogue is like '
            f'{{"turns": [{{"speaker": "agent", "text": "Hello!"}}]}}. If another key has the text, {NAME_COLUMN}.'
        )
    if "ts" in flat and not holds_replies(layout):
        return Row(where, flat, {})  # in Slack, "user" is never what someone said
    return Row(where, flat, layout)


def _rasa_event(event: str, text: str, where: str) -> Row:
    is_speech = event == "bot" or (event == "user" and not text.startswith("/"))
    fields = {"role": event, "text": text} if is_speech else {"role": "", "text": ""}
    return Row(where, fields, {Column.SPEAKER: "role", Column.TEXT: "text"})


def _is_two_texts(value: Any) -> bool:
    return isinstance(value, list) and [type(each) for each in value] == [str, str]


def _items(values: list[Any], where: str) -> _Placed:
    return ((f"{where}, item {number}", value) for number, value in enumerate(values, 1) if value is not None)


def _fields(value: Any) -> _Object:
    return {_key(str(key)): part for key, part in value.items()} if isinstance(value, dict) else {}


def _flattened(fields: Mapping[str, Any], depth: int = _DEEPEST_FIELD) -> dict[str, str]:
    flat = {name: _text(part) for name, part in fields.items()}
    for name, part in fields.items():
        if isinstance(part, dict) and depth > 1:
            flat |= {f"{name} {inner}": text for inner, text in _flattened(_fields(part), depth - 1).items()}
    return flat


def _text(value: Any) -> str:
    if isinstance(value, list) and {type(part) for part in value} == {str, dict}:  # Telegram's runs of one text
        return "".join(part if isinstance(part, str) else str(part.get("text", "")) for part in value).strip()
    if isinstance(value, list):  # a chat message in parts
        return "\n".join(filter(None, map(_text, value)))
    if isinstance(value, dict):
        return _text(value.get("text") or value.get("content"))
    return "" if value is None else str(value).strip()
