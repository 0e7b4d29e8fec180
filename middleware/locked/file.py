"""Reads and writes the lock file.

It is JSON with one wording a line, so that a diff shows wordings and Rasa can read it with no library:

    "utter_quote": {                                        a response
      "The repair will cost {price}.": {                    each of its texts
        "neutral, pleased": {                               the moods that share wordings
          "The repair will come to {price}.": "local"       each wording, and its origin
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from intone.middleware.slots import filled, slots_in
from intone.middleware.types import Mood, Reason
from intone.persona_store.errors import IntoneError

FORMAT = 1
DEFAULT_LOCK = Path("intone.lock")
_MERGE_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")


class Origin(StrEnum):
    APPROVED = "approved"
    LLM = "LLM"
    LOCAL = "local"
    PLAIN = "plain"


def plain_origin(reason: Reason) -> str:
    return f"{Origin.PLAIN}: {reason}"


def reason_of(origin: str) -> Reason:
    """Why a wording is plain. Another release may have written a reason that this one lacks."""
    with suppress(ValueError):
        return Reason(origin.partition(": ")[2])
    return Reason.NO_CANDIDATE


def _known_origin(origin: str) -> str:
    if origin.partition(": ")[0] not in Origin.__members__.values():
        raise ValueError(f"an origin is one of: {', '.join(Origin)}")
    return origin


@cache
def _moods_in(group: str) -> tuple[str, ...]:
    return tuple(mood.strip() for mood in group.split(","))


Wordings = dict[str, Annotated[str, AfterValidator(_known_origin)]]  # from each wording to its origin
Entry = dict[str, Wordings]  # of one text, by group of moods
Key = tuple[str, str, str]  # a persona, a response and one of its texts


def entry_of(by_mood: Mapping[Mood, Wordings]) -> Entry:
    """Moods that have the same wordings are written once."""
    groups: dict[tuple[tuple[str, str], ...], list[Mood]] = {}
    for mood, wordings in by_mood.items():
        groups.setdefault(tuple(wordings.items()), []).append(mood)
    return {", ".join(moods): dict(wordings) for wordings, moods in groups.items()}


def wordings_for(entry: Entry, mood: Mood) -> Wordings:
    return next(wordings for group, wordings in entry.items() if mood in _moods_in(group))


class LockedPersona(BaseModel):
    model_config = ConfigDict(extra="forbid")

    digest: str  # of the persona as it was locked
    responses: dict[str, dict[str, Entry]]  # by name, then by text


class Lock(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: int = FORMAT
    default: str  # the persona that speaks where nothing names another
    personas: dict[str, LockedPersona]
    # A digest of each entry that was found to keep its persona's rules. They come last, out of a reader's way.
    checked: list[str] = []

    def entries(self) -> dict[Key, Entry]:
        return {
            (name, response, source): entry
            for name, persona in self.personas.items()
            for response, entries in persona.responses.items()
            for source, entry in entries.items()
        }

    def entry(self, persona: str, response: str, source: str) -> Entry | None:
        if persona not in self.personas:
            return None
        return self.personas[persona].responses.get(response, {}).get(source)


def write_lock(lock: Lock, path: Path) -> None:
    """A service that is watching the file sees the old one or the new one, never a part."""
    text = json.dumps(lock.model_dump(), ensure_ascii=False, indent=2) + "\n"
    unfinished = path.with_name(f".{path.name}.part")
    try:
        unfinished.write_bytes(text.encode(errors="backslashreplace"))
        unfinished.replace(path)
    except OSError as error:
        raise IntoneError(f"Cannot write {path}: {error.strerror}.") from error


def read_lock(path: Path) -> Lock:
    """Raises `IntoneError`, with the line, for anything that must not be served."""
    try:
        text = path.read_text("utf-8-sig")
    except OSError as error:
        raise IntoneError(f"Cannot read {path}: {error.strerror}. `intone lock` writes it.") from error
    except UnicodeError as error:
        raise IntoneError(f"{path} is not in UTF-8. Save it as UTF-8, or take it from version control.") from error

    def refusal(keys: Sequence[object], fault: str) -> IntoneError:
        return IntoneError(f"{path}, line {_line_of(keys, text)}: {fault}.")

    document = _parsed(text, path)
    if not isinstance(document, dict) or "format" not in document:
        raise refusal([], "this is not a lock file")
    if document["format"] != FORMAT:
        raise refusal(["format"], f"format {document['format']!r} is from a newer Intone. This one reads {FORMAT}")
    try:
        lock = Lock.model_validate(document)
    except ValidationError as error:
        fault = error.errors()[0]
        raise refusal(fault["loc"], f"{fault['loc'][-1]}: {fault['msg'].removeprefix('Value error, ')}") from error
    if lock.default not in lock.personas:
        raise refusal(["default"], f"the default persona {lock.default!r} is not locked")
    for (persona, response, source), entry in lock.entries().items():
        for keys, problem in _entry_faults(source, entry):
            raise refusal(["personas", persona, "responses", response, source, *keys], f"{response} {problem}")
    return lock


def _parsed(text: str, path: Path) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        problem = error.msg
        if text.startswith(_MERGE_MARKERS, error.pos):
            problem = "a merge is unfinished. Take either side's file, then run `intone lock`"
        raise IntoneError(f"{path}, line {error.lineno}: {problem}.") from error
    except RecursionError as error:
        raise IntoneError(f"{path}, line 1: this is not a lock file.") from error


def _entry_faults(source: str, entry: Entry) -> Iterator[tuple[list[str], str]]:
    """Each fault, after the keys that lead to it."""
    if sorted(mood for group in entry for mood in _moods_in(group)) != sorted(Mood):
        yield [], f"must list each of these moods once: {', '.join(Mood)}"
    slots = set(slots_in(source))
    for group, wordings in entry.items():
        if not wordings:
            yield [group], "has no wording for these moods"
        for wording in wordings:
            found = set(slots_in(wording)) if "{" in wording else set()
            if not wording.strip():
                yield [group, wording], "has an empty wording"
            elif slots - found:
                yield [group, wording], f"has a wording that has lost the slot {{{min(slots - found)}}}"
            elif found - slots:
                yield [group, wording], f"has a wording with a slot that its text lacks, {{{min(found - slots)}}}"
            elif slots and _can_be_filled(wording) != _can_be_filled(source):
                yield [group, wording], "has a wording with a stray brace, which would leave its slots unfilled"


def _can_be_filled(template: str) -> bool:
    return filled(template, dict.fromkeys(slots_in(template), "")) != template


def _line_of(keys: Sequence[object], text: str) -> int:
    """The line of the innermost of these nested keys that the text holds."""
    place = 0
    for key in keys:
        place = max(place, text.find(json.dumps(key, ensure_ascii=False) + ":", place + 1))
    return text.count("\n", 0, place) + 1
