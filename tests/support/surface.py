"""Prints what programs may rely on. To pin additions, send that to tests/compatibility/surface.txt."""

import dataclasses
import inspect
from enum import Enum

import typer.main
from pydantic import BaseModel

import intone
from intone.cli import COMMANDS, app_with
from intone.middleware.rasa import intone_rasa
from intone.middleware.rasa.domain import Domain
from intone.middleware.result import Reason
from intone.middleware.web.server import create_app
from intone.persona_store.store import PersonaStore
from intone.settings import Settings


def surface():
    named = {name: getattr(intone, name) for name in intone.__all__}
    named |= {"Restyler.personas": PersonaStore, "Result.reason": Reason}
    named |= {f"intone_rasa.{name}": getattr(intone_rasa, name) for name in ("IntoneNLG", "restyle_actions")}
    lines = [line for name, value in named.items() for line in python_lines(name, value)]
    lines += [f"setting {name}" for name in Settings.model_fields]
    lines += command_lines("intone", typer.main.get_command(app_with(COMMANDS)))
    return sorted({*lines, *http_lines(create_app(Settings.load().service(), Domain([])).openapi())})


def python_lines(name, value):
    yield f"python {name}"
    if inspect.isfunction(value):
        for at, each in enumerate(inspect.signature(value).parameters.values()):
            place = "by name" if each.kind == each.KEYWORD_ONLY else f"at {at}"
            yield f"python {name}({each.name}) {place}, {'needed' if each.default is each.empty else 'optional'}"
    elif issubclass(value, Enum):
        yield from (f"python {name}.{member.name} = {member.value}" for member in value)
    elif issubclass(value, BaseModel) or dataclasses.is_dataclass(value):
        yield from (f"python {name}.{field}" for field in inspect.get_annotations(value) if field[0] != "_")
    else:
        for member, method in vars(value).items():
            if inspect.isfunction(method) and (member == "__init__" or member[0] != "_"):
                yield from python_lines(f"{name}.{member}", method)


def command_lines(name, command):
    yield f"command {name}"
    yield from (f"command {name} {flag}" for each in command.params for flag in each.opts)
    for word, child in getattr(command, "commands", {}).items():
        yield from command_lines(f"{name} {word}", child)


def http_lines(openapi):
    for path, methods in openapi["paths"].items():
        for method, route in methods.items():
            yield f"route {method.upper()} {path}"
            yield from (f"route {method.upper()} {path} {each['name']}" for each in route.get("parameters", ()))
    for name, schema in openapi["components"]["schemas"].items():
        yield from (f"json {name}.{field}" for field in schema.get("properties", ()) if "ValidationError" not in name)


if __name__ == "__main__":
    print(*surface(), sep="\n")
