"""Intone rewrites a chatbot's replies in a persona's voice, without changing what they say."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from intone.rasa import restyle_actions
    from intone.restyler import Restyler
    from middleware.checks.checker import Verdict
    from middleware.result import Result, Status
    from persona_store.errors import IntoneError
    from persona_store.importing.examples import read_dialogues
    from persona_store.persona import Persona, Turn

__all__ = [
    "IntoneError",
    "Persona",
    "Restyler",
    "Result",
    "Status",
    "Turn",
    "Verdict",
    "read_dialogues",
    "restyle_actions",
]

# Each loads on first use, because the command line starts by importing this package.
_HOMES = {
    "IntoneError": "persona_store.errors",
    "Persona": "persona_store.persona",
    "Restyler": "intone.restyler",
    "Result": "middleware.result",
    "Status": "middleware.result",
    "Turn": "persona_store.persona",
    "Verdict": "middleware.checks.checker",
    "read_dialogues": "persona_store.importing.examples",
    "restyle_actions": "intone.rasa",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'intone' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
