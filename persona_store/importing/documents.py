"""Examples in JSON, JSON Lines or YAML: dialogues, chat messages, Rasa trackers and domains, pairs, or bare replies."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pydantic_core import from_json

from intone.persona_store.errors import IntoneError
from intone.persona_store.importing.found import Column, Found, Hints, from_rows, holds_replies, roles_of, turns_of
from intone.persona_store.persona import Dialogue
from intone.persona_store.upload import Upload, numbered_lines
from intone.persona_store.yaml_text import read_yaml, unescaped

_TURN_LISTS = ("turns", "messages", "events")
_WRAPPERS = {"examples", "dialogues", "conversations", "pairs", "replies", "responses", "data", "tracker", "trackers"}
_Placed = Iterable[tuple[str, Any]]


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
    rows: list[tuple[str, Mapping[Column, str]]] = []
    for where, value in values:
        fields = _fields(value)
        turns = next((fields[name] for name in _TURN_LISTS if isinstance(fields.get(name), list)), None)
        wrapped = [part for name, part in fields.items() if name in _WRAPPERS and isinstance(part, list | dict)]
        if isinstance(value, str):
            rows.append((where, {Column.TEXT: value.strip()}))
        elif isinstance(value, list) and value and all(map(_is_two_texts, value)):
            raise IntoneError(
                f'{where}: name the two texts of each item, as "plain" and "styled" or "customer" and "agent".'
            )
        elif isinstance(value, list):
            yield from _found(_items(value, where), hints)
        elif turns is not None:
            said = (
                turn for at, item in _items(turns, where) for turn in turns_of(_turn_row(item, hints, at), hints, at)
            )
            yield Dialogue(turns=tuple(said))
        elif wrapped:
            yield from _found(((where, part) for part in wrapped), hints)
        elif fields and all(name.startswith("utter_") for name in fields):
            lists = (each if isinstance(each, list) else [each] for each in fields.values())
            rows += [(where, {Column.TEXT: _text(variation)}) for variations in lists for variation in variations]
        else:
            rows.append((where, _turn_row(value, hints, where)))
    yield from from_rows(rows, hints)


def _is_two_texts(value: Any) -> bool:
    return isinstance(value, list) and [type(each) for each in value] == [str, str]


def _items(values: list[Any], where: str) -> _Placed:
    return ((f"{where}, item {number}", value) for number, value in enumerate(values, 1) if value is not None)


def _fields(value: Any) -> dict[str, Any]:
    return {str(key).strip().lower(): part for key, part in value.items()} if isinstance(value, dict) else {}


def _turn_row(value: Any, hints: Hints, where: str) -> Mapping[Column, str]:
    fields = _fields(value)
    if "event" in fields:
        text = _text(fields.get("text"))
        is_speech = fields["event"] == "bot" or (fields["event"] == "user" and not text.startswith("/"))
        return {Column.SPEAKER: str(fields["event"]), Column.TEXT: text if is_speech else ""}
    roles = roles_of(fields, hints, where)
    if not holds_replies(roles) and not roles.keys() & {Column.CUSTOMER, Column.SPEAKER}:
        raise IntoneError(
            f'{where}: there are no "turns", "messages", "events" or "text" here. '
            'A dialogue is like {"turns": [{"speaker": "agent", "text": "Hello!"}]}.'
        )
    return {role: _text(fields[name]) for role, name in roles.items()}


def _text(value: Any) -> str:
    if isinstance(value, list):  # a chat message in parts
        return "\n".join(filter(None, map(_text, value)))
    if isinstance(value, dict):
        return _text(value.get("text"))
    return "" if value is None else str(value).strip()
