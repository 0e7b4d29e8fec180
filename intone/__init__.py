"""Intone rewrites a chatbot's replies in a persona's voice, without changing what they say."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from intone.middleware.checks.checker import Verdict
    from intone.middleware.types import Result, Status
    from intone.persona_store.errors import IntoneError
    from intone.persona_store.importing.examples import read_dialogues
    from intone.persona_store.persona import Persona, Turn
    from intone.rasa import restyle_actions
    from intone.restyler import Restyler

# In a clone that has no links, as on Windows, the four subpackages are the folders beside this one.
if not Path(__file__).with_name("middleware").is_dir():
    __path__.append(str(Path(__file__).parents[1]))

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
    "IntoneError": "intone.persona_store.errors",
    "Persona": "intone.persona_store.persona",
    "Restyler": "intone.restyler",
    "Result": "intone.middleware.types",
    "Status": "intone.middleware.types",
    "Turn": "intone.persona_store.persona",
    "Verdict": "intone.middleware.checks.checker",
    "read_dialogues": "intone.persona_store.importing.examples",
    "restyle_actions": "intone.rasa",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'intone' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
