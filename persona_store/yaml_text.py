"""Reads and writes YAML 1.2, as Rasa does, in which "yes" and "no" are words."""

import io
import os
from pathlib import Path
from typing import Any

import regex
from ruamel.yaml import YAML, events
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import YAMLError

from intone.persona_store.errors import IntoneError

MOST_VALUES = 1_000_000
DEEPEST = 100
_ESCAPES = regex.compile(r"(?<!\\)(?:\\u[0-9a-fA-F]{4}|\\U000[0-9a-fA-F]{5})+")


class _WithVariables(SafeConstructor):
    """Rasa expands ${VARIABLES} in a text that has no quotes."""

    def construct_scalar(self, node: Any) -> Any:
        text = super().construct_scalar(node)
        return os.path.expandvars(text) if not node.style and "${" in text else text


def unescaped(text: str) -> str:
    """In a file of pure ASCII, Rasa reads the escapes of other characters wherever they stand, and joins an emoji's."""

    def decoded(escapes: regex.Match[str]) -> str:
        halves = escapes[0].encode().decode("raw_unicode_escape")
        whole = halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return escapes[0] if whole.isascii() else whole

    return _ESCAPES.sub(decoded, text) if text.isascii() else text


def read_yaml(text: str, source: object, *, keep_layout: bool = False, with_variables: bool = False) -> Any:
    yaml = _yaml(keep_layout)
    if with_variables:
        yaml.Constructor = _WithVariables
    try:
        _refuse_bombs(text)
        return yaml.load(text)
    except (YAMLError, ValueError, TypeError, AttributeError, LookupError) as error:  # the last two: a wrong !!tag
        mark = getattr(error, "problem_mark", None)
        where = f"{source}, line {mark.line + 1}" if mark else source
        problem = _typing_slip(text, mark.index) if mark else None
        raise IntoneError(f"{where}: {problem or getattr(error, 'problem', None) or error}.") from error


def read_own_yaml(path: Path) -> Any:
    """Read a file that Intone ships. It is no bomb, so it is parsed only once."""
    return _yaml(keep_layout=False).load(path.read_text("utf-8"))


def _typing_slip(text: str, index: int) -> str | None:
    """Name what is hard to see, or comes with copying, near a syntax error."""
    if text.startswith("\t", index):
        return "YAML is indented with spaces, not tabs"
    if text.startswith("```", index):
        return "remove the lines of backticks around the YAML"
    if ":\xa0" in text or "\n\xa0" in text:
        return "the file has no-break spaces after colons or as indents, where YAML needs ordinary ones"
    return None


def written_yaml(document: Any) -> str:
    written = io.StringIO()
    _yaml(keep_layout=True).dump(document, written)
    return written.getvalue()


def _yaml(keep_layout: bool) -> YAML:
    yaml = YAML(typ="rt" if keep_layout else "safe")
    yaml.preserve_quotes = True
    yaml.width = 1_000_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def _refuse_bombs(text: str) -> None:
    """Measures the document as it would be with every alias written out, before any of it is built."""
    values = 0
    anchored: dict[str | None, int] = {}
    unclosed: list[tuple[str | None, int]] = []
    for event in _yaml(keep_layout=False).parse(text):
        if isinstance(event, events.AliasEvent):
            values += anchored.get(event.anchor, MOST_VALUES if event.anchor in dict(unclosed) else 0)
        elif isinstance(event, events.ScalarEvent):
            anchored[event.anchor] = 1 + len(event.value) // 100
            values += anchored[event.anchor]
        elif isinstance(event, events.CollectionStartEvent):
            unclosed.append((event.anchor, values))
            values += 1
        elif isinstance(event, events.CollectionEndEvent):
            anchor, start = unclosed.pop()
            anchored[anchor] = values - start
        if values > MOST_VALUES or len(unclosed) > DEEPEST:
            raise ValueError(f"with its aliases it holds over {MOST_VALUES:,} values, or is over {DEEPEST} levels deep")
