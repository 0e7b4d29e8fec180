"""Turns a step's template into a prompt. What never changes comes first, for the sake of a server's prefix cache."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import regex
from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateError

from intone.middleware.types import PLACEHOLDER
from intone.persona_store.errors import IntoneError
from intone.persona_store.masking import masked
from intone.persona_store.persona import Turn

BUILT_IN = Path(__file__).with_name("prompts")
CHARACTERS_A_TOKEN = 3.5
LONGEST_TURN = 280
# With these, a customer could pass their words off as a placeholder, or as the chat format's own marks.
_MARKS = regex.compile(r"[{}⟦⟧<>|]|\[/?INST\]")


@dataclass(frozen=True)
class Shot:
    turns: tuple[Turn, ...]
    given: str
    answer: str


@dataclass(frozen=True)
class Prompt:
    instruction: str
    exchanges: Sequence[tuple[str, str]]
    question: str
    # These three go only to the plain completion API.
    most_tokens: int
    temperature: float
    seed: int

    @property
    def messages(self) -> list[dict[str, str]]:
        said = [("system", self.instruction)]
        for question, answer in self.exchanges:
            said += [("user", question), ("assistant", answer)]
        return [{"role": role, "content": content} for role, content in [*said, ("user", self.question)]]

    @property
    def text(self) -> str:
        return "\n\n".join([self.instruction, *map(" ".join, self.exchanges), self.question])


class PromptTemplate:
    """A file with two macros, `instruction` and `question`. One in the team's folder replaces the built-in one."""

    def __init__(self, name: str, folder: Path | None) -> None:
        if folder and not folder.is_dir():
            raise IntoneError(f"There is no folder of prompts at {folder}.")
        loader = FileSystemLoader([folder or BUILT_IN, BUILT_IN], encoding="utf-8-sig")
        environment = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
        try:
            macros: Any = environment.get_template(f"{name}.jinja").module
            self._instruction = macros.instruction
            self._question = macros.question
        except (TemplateError, AttributeError) as error:
            raise IntoneError(f"The prompt {name}.jinja cannot be used: {error}.") from error
        self.source = loader.get_source(environment, f"{name}.jinja")[0]

    def instruction(self, guidance: str = "") -> str:
        return masked(self._instruction(guidance).strip())

    def question(self, text: str, turns: Sequence[Turn] = (), **notes: Any) -> str:
        quoted = [Turn(speaker=turn.speaker, text=_as_data(turn.text)) for turn in turns]
        return masked(self._question(spelled(text), quoted, notes).strip())

    def exchange(self, shot: Shot) -> tuple[str, str]:
        return self.question(shot.given, shot.turns), masked(spelled(shot.answer))


def tokens_in(text: str) -> int:
    """An estimate, since the server's tokenizer is not at hand."""
    return round(len(text) / CHARACTERS_A_TOKEN)


def spelled(protected: str) -> str:
    """Small models copy {date1} reliably, and ⟦date1⟧ not."""
    return PLACEHOLDER.sub(r"{\1\2}", protected)


def _as_data(said: str) -> str:
    return " ".join(_MARKS.sub(" ", masked(said[: 4 * LONGEST_TURN])).replace('"', "'").split())[:LONGEST_TURN]
