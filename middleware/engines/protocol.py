"""What an engine is asked, and what it answers. To add an engine, follow `Engine` and list it in `bootstrap.py`."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from intone.middleware.languages import ENGLISH
from intone.middleware.languages.protocol import Language
from intone.middleware.types import Candidate, Passage, Rejection, Situation
from intone.middleware.voice.habits import HABITS_FROM_STRENGTH, habits_of
from intone.middleware.voice.voice import Voice
from intone.persona_store.persona import Habits, Persona, Turn


@dataclass(frozen=True)
class Request:
    """A parsed reply, and all that may shape its wording."""

    text: str
    passages: Sequence[Passage]
    language: Language
    situation: Situation
    persona: Persona
    voice: Voice
    strength: float = 1
    seed: int = 0
    turns: Sequence[Turn] = ()  # those that the engine said it reads
    # By the monotonic clock. An engine may give up then. If it goes on, its wording is kept for next time.
    due: float = math.inf
    is_ahead: bool = False  # no customer waits, so there is time to try again and to check more
    other_wordings: Sequence[str] = ()  # of the same reply, which this one should differ from
    refused: Sequence[Rejection] = ()  # this passage's candidates so far: it grows while an engine proposes

    @property
    def habits(self) -> Habits:
        """A habit such as lower case cannot be had by half."""
        if self.strength < HABITS_FROM_STRENGTH:
            return Habits()
        if self.language is ENGLISH:
            return self.voice.habits
        habits = habits_of(self.persona, self.language.code)
        return habits.model_copy(update={"emoji": (), "curly_apostrophes": False}) if self.persona.sms_safe else habits


@dataclass(frozen=True)
class OneOff(Candidate):
    """A candidate for this reply only. Neither a wording made from it nor its refusal is remembered."""


class Engine(Protocol):
    """A class that inherits from this needs only the three attributes and `propose`."""

    name: str
    version: str  # stored wordings are keyed on it, so it must change whenever the engine would word a reply otherwise
    concurrency: int  # how many replies it can work on at once

    def turns_read(self, persona: Persona, turns: Sequence[Turn]) -> Sequence[Turn]:
        """The turns that it wants to see. A wording that was written from any is never saved or shared."""
        return ()

    def propose(self, request: Request, passage: Passage) -> Iterable[Candidate]:
        """Wordings of one of the request's passages, the best first. Each is checked before the next is taken."""

    def faults(self, request: Request, passage: Passage, candidate: str) -> Sequence[str]:
        """The further checks that its way of writing needs. They run after those that all engines share."""
        return ()

    def close(self) -> None:
        """Release any threads and connections."""
        return
