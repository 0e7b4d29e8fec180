"""Plays past conversations in personas' voices, and finds those that are worth a look."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from intone.middleware.context import RECENT_TURNS
from intone.middleware.errors import SkipError, plain_result
from intone.middleware.languages import language_of
from intone.middleware.pipeline import Pipeline
from intone.middleware.rasa.domain import Responses
from intone.middleware.rasa.recognising import Recogniser
from intone.middleware.screening import LONGEST_REPLY
from intone.middleware.service.settings import ServiceSettings
from intone.middleware.types import UPSET, Options, Reason, Reply, Result, Status
from intone.persona_store.errors import IntoneError
from intone.persona_store.importing.conversations import Transcript
from intone.persona_store.persona import Persona, Turn
from intone.persona_store.store import PersonaStore

MOST_VOICES = 4
NOTICED_WITHIN = 10  # replies, for a phrase that comes again


class Flag(StrEnum):
    """Why a reply is worth a look, the gravest first."""

    FAULT = "fault"
    BROKEN_RULE = "broken rule"
    UPSET = "upset customer"
    REPEATED = "repeated phrase"


@dataclass(frozen=True)
class Voiced:
    """What one persona makes of a reply. Each flag comes with its particulars."""

    result: Result
    flags: dict[Flag, str]


@dataclass(frozen=True)
class ReplayedTurn:
    speaker: str
    text: str
    voices: dict[str, Voiced]  # empty for a customer's turn


@dataclass(frozen=True)
class Replayed:
    file: str
    number: int
    flags: list[Flag]
    turns: list[ReplayedTurn]


def voices_named(names: Sequence[str], store: PersonaStore) -> dict[str, Persona]:
    """Look up each of NAME (the live version), NAME@draft and NAME@3."""
    voices = {name: _persona_named(name, store) for name in names}
    if len(voices) > MOST_VOICES:
        raise IntoneError(f"Up to {MOST_VOICES} personas fit side by side, and {len(voices)} are named.")
    return voices


def _persona_named(named: str, store: PersonaStore) -> Persona:
    name, _, version = named.rpartition("@")
    if not name:
        return store.get(named)
    if version in {"live", "draft"}:
        return store.get(name, draft=version == "draft")
    if not version.isdecimal() or len(version) > 9:
        raise IntoneError(f"After the @ in {named!r} must come a version's number, “draft” or “live”.")
    return store.get(name, version=int(version))


class Voice:
    """One persona's way through one conversation. It sees its own earlier replies, as it would live."""

    def __init__(self, persona: Persona, strength: float | None, pipeline: Pipeline) -> None:
        self._persona = persona
        self._strength = strength
        self._pipeline = pipeline
        self._turns: deque[Turn] = deque(maxlen=RECENT_TURNS)
        self._phrases: deque[list[str]] = deque(maxlen=NOTICED_WITHIN)

    def hear(self, turn: Turn) -> None:
        readable = turn.text[:LONGEST_REPLY].encode(errors="replace").decode()
        self._turns.append(Turn(speaker=turn.speaker, text=readable))

    def say(self, reply: Reply) -> Voiced:
        result = self._restyled(reply)
        added = _added_phrases(result)
        repeated = [phrase for phrase in added if any(phrase in earlier for earlier in self._phrases)]
        self._phrases.append(added)
        self.hear(Turn(speaker="agent", text=result.text))
        return Voiced(result, _flags_of(result, repeated))

    def _restyled(self, reply: Reply) -> Result:
        """A response that names a persona of its own is spoken by that one."""
        reply = replace(reply, persona=reply.persona or self._persona.name, turns=tuple(self._turns))
        try:
            persona = self._persona if reply.persona == self._persona.name else self._pipeline.store.get(reply.persona)
        except IntoneError as error:
            return plain_result(Result(text=reply.text, original=reply.text, status=Status.FALLBACK), error)
        # Under `approved_only` the pipeline would queue the reply for review.
        unrestricted = persona.model_copy(update={"approved_only": False})
        result = self._pipeline.restyle(reply, Options(self._strength), unrestricted)
        if not persona.approved_only or result.status in {Status.APPROVED, Status.SKIPPED}:
            return result
        would_be = f"Otherwise it would be “{result.text}”" if result.status == Status.RESTYLED else None
        return plain_result(replace(result, engine=None, violations=()), SkipError(Reason.NOT_APPROVED, would_be))


class Replay:
    """`responses` are the bot's domain, if it has one. They tell each reply's template, name and metadata."""

    def __init__(self, pipeline: Pipeline, responses: Responses, rephrase: Literal["all", "marked"]) -> None:
        self._pipeline = pipeline
        self._recogniser = Recogniser(responses)
        self._settings = ServiceSettings(rephrase=rephrase)

    def run(
        self,
        transcripts: Sequence[Transcript],
        personas: Mapping[str, Persona],
        strength: float | None,
        tracked: Callable[[Sequence[Turn]], Iterable[Turn]],
    ) -> Iterator[Replayed]:
        """Yield each conversation as it is finished. `tracked` wraps the turns of them all, to show progress."""
        progress = iter(tracked([turn for transcript in transcripts for turn in transcript.turns]))
        for transcript in transcripts:
            voices = {name: Voice(persona, strength, self._pipeline) for name, persona in personas.items()}
            turns = [self._replayed(next(progress), voices) for _ in transcript.turns]
            raised = {flag for turn in turns for voiced in turn.voices.values() for flag in voiced.flags}
            yield Replayed(transcript.file, transcript.number, [flag for flag in Flag if flag in raised], turns)
        next(progress, None)  # which counts the last turn as done

    def _replayed(self, turn: Turn, voices: Mapping[str, Voice]) -> ReplayedTurn:
        if turn.speaker == "customer":
            for voice in voices.values():
                voice.hear(turn)
            return ReplayedTurn(turn.speaker, turn.text, {})
        reply = self._recogniser.request_for(turn.text).to_reply(self._settings)
        return ReplayedTurn(turn.speaker, reply.text, {name: voice.say(reply) for name, voice in voices.items()})


def ranked(conversations: Iterable[Replayed]) -> list[Replayed]:
    """Put those with the gravest flags first, and otherwise keep their order."""
    return sorted(conversations, key=lambda each: [flag not in each.flags for flag in Flag])


def results_of(conversations: Iterable[Replayed], voice: str) -> list[Result]:
    return [turn.voices[voice].result for each in conversations for turn in each.turns if turn.voices]


def is_fault(result: Result) -> bool:
    """Whether something failed, so that the reply does not show what the persona would say."""
    return result.status == Status.FALLBACK and result.reason != Reason.NO_CANDIDATE


def _added_phrases(result: Result) -> list[str]:
    if result.text == result.original:
        return []
    return language_of(result.original).added_phrases(result.original, result.text)


def _flags_of(result: Result, repeated: Sequence[str]) -> dict[Flag, str]:
    flags = {}
    if is_fault(result):
        flags[Flag.FAULT] = result.detail or str(result.reason)
    if result.violations:
        flags[Flag.BROKEN_RULE] = "; ".join(result.violations)
    if result.mood in UPSET:
        flags[Flag.UPSET] = str(result.mood)
    if repeated:
        flags[Flag.REPEATED] = ", ".join(f"“{phrase}”" for phrase in dict.fromkeys(repeated))
    return flags
