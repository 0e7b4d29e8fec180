"""One reply to restyle, with all that is known about it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from intone.middleware.situation import Mood
from intone.middleware.text.slots import filled
from intone.persona_store.persona import Persona, Turn


@dataclass(frozen=True)
class Job:
    text: str
    persona: str
    turns: Sequence[Turn] = ()
    strength: float | None = None  # None is the persona's own
    seed: int = 0
    engine: str | None = None  # None is the persona's chain
    # The text before its slots were filled. That is what is rewritten, approved and saved.
    template: str | None = None
    slots: Mapping[str, Any] = field(default_factory=dict)
    response: str | None = None
    conversation: str | None = None
    due: float = math.inf  # by the monotonic clock
    # For work ahead of time: the mood to write for, which checked wording, and whether to ignore reviewers' decisions.
    mood: Mood | None = None
    take: int | None = None
    for_review: bool = False

    def __post_init__(self) -> None:
        if self.template is not None and filled(self.template, self.slots) != self.text:
            object.__setattr__(self, "template", None)

    @property
    def source(self) -> str:
        return self.text if self.template is None else self.template

    def strength_for(self, persona: Persona) -> float:
        return persona.strength if self.strength is None else self.strength

    def fill(self, wording: str) -> str:
        return wording if self.template is None else filled(wording, self.slots)
