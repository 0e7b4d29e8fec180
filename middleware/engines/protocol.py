"""What an engine is asked, and what it answers. Engines only propose: protection and checks wrap them all."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Protocol

from intone.middleware.manner.voice import Voice
from intone.middleware.situation import Situation
from intone.middleware.text.protection import Protected
from intone.persona_store.persona import Habits, Turn

HABITS_FROM_STRENGTH = 0.5


@dataclass(frozen=True)
class Request:
    source: str  # one passage, with its facts as placeholders
    voice: Voice
    situation: Situation
    strength: float
    seed: int
    turns: Sequence[Turn] = ()  # only for an engine that writes freely
    due: float = math.inf  # by the monotonic clock
    facts: tuple[tuple[str, str], ...] = ()  # only for an engine that reads facts

    @property
    def habits(self) -> Habits:
        """A habit such as lower case cannot be had by half."""
        return self.voice.habits if self.strength >= HABITS_FROM_STRENGTH else Habits()

    @property
    def key(self) -> Hashable:
        """All that shapes the local engine's proposals."""
        situation = self.situation.mood, self.situation.news
        return self.source, self.facts, self.voice.examples, self.voice.manners, situation, self.strength, self.seed


@dataclass(frozen=True)
class Proposal:
    text: str
    log_probability: float
    by_word: tuple[float, ...] = ()  # the same for each word, if the engine can tell


class Engine(Protocol):
    name: str
    # It reads the recent turns and may use any word. So its live rewrites are never saved, and it has its own checks.
    writes_freely: bool
    # Its model knows no placeholders, so it is given the facts, and its proposals serve no reply with other facts.
    reads_facts: bool

    def propose(self, request: Request) -> list[Proposal]: ...


def facts_shown(engine: Engine, source: Protected) -> tuple[tuple[str, str], ...]:
    return tuple(source.facts.items()) if engine.reads_facts else ()
