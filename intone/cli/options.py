"""What several commands share."""

import getpass
import json
import sys
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

from pydantic_core import to_jsonable_python
from typer import Option

from intone.middleware.inference.devices import Device
from intone.persona_store.importing.found import Format
from intone.persona_store.store import UNNAMED, PersonaStore
from intone.settings import Settings


def _login_name() -> str:
    with suppress(KeyError, OSError):  # a container's user may have none
        return getpass.getuser()
    return UNNAMED


AsJson = Annotated[bool, Option("--json", help="Print JSON, one object a line.")]
StoreOption = Annotated[str | None, Option(help="A SQLite path or a database URL.")]
ModelOption = Annotated[str | None, Option(help="A prepared model's name, or a trained or prepared folder.")]
DeviceOption = Annotated[Device | None, Option(case_sensitive=False, help="Where the model runs.")]
StrengthOption = Annotated[float | None, Option(min=0, max=1, help="From 0, unchanged, to 1, the full voice.")]
Domains = Annotated[
    list[Path] | None, Option("--domain", help="A Rasa domain file or folder, or a trained model. Repeat for more.")
]
Author = Annotated[str, Option("--by", default_factory=_login_name, help="Your name, for the history.")]

Encoding = Annotated[str | None, Option(help="For files in neither UTF-8, UTF-16 nor Windows-1252.")]
FormatOption = Annotated[Format | None, Option("--format", help="How to read the files, whatever they look like.")]
Agents = Annotated[list[str] | None, Option("--agent", help="A speaker who is your agent. Repeat for more.")]
TextColumn = Annotated[str | None, Option(help="The column that holds the replies.")]


def opened_store(store: str | None) -> closing[PersonaStore]:
    return closing(Settings.load(store=store).open_store())


def print_json(value: object) -> None:
    print(json.dumps(to_jsonable_python(value)))


def print_figures(figures: Mapping[str, float], as_json: bool) -> None:
    print(json.dumps(figures) if as_json else "\n".join(f"{name:<30}{value}" for name, value in figures.items()))


def note(message: str) -> None:
    print(message, file=sys.stderr)
