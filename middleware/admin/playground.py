"""Plays a reply, or a whole conversation, in a persona's draft."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from intone.middleware.pipeline import Pipeline
from intone.middleware.types import Options, Reason, Reply, Result, Status
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import SPEAKERS, Persona, Turn

MOST_SIDE_BY_SIDE = 8
MOST_TURNS = 40


@dataclass(frozen=True)
class Played:
    speaker: str
    text: str
    result: Result | None = None  # for the bot's turns


def drafts_of(names: Sequence[str], pipeline: Pipeline) -> list[Persona]:
    if len(names) > MOST_SIDE_BY_SIDE:
        raise IntoneError(f"Up to {MOST_SIDE_BY_SIDE} personas fit side by side, and {len(names)} are chosen.")
    return [pipeline.store.get(name, draft=True) for name in names]


def tried(text: str, turns: Sequence[Turn], persona: Persona, strength: float | None, pipeline: Pipeline) -> Result:
    """What would go out under no deadline. Nothing is queued for review. No `strength` means the persona's own."""
    unrestricted = persona.model_copy(update={"approved_only": False})
    result = pipeline.restyle(Reply(text, persona.name, turns), Options(strength), unrestricted)
    if not persona.approved_only or result.status != Status.RESTYLED:
        return result
    detail = f"The persona sends only approved wordings, or it would be “{result.text}”"
    return replace(result, text=text, status=Status.SKIPPED, reason=Reason.NOT_APPROVED, detail=detail)


def played(turns: Sequence[Turn], persona: Persona, strength: float | None, pipeline: Pipeline) -> list[Played]:
    """Restyle each of the bot's turns in the light of those before it, as they went out."""
    if len(turns) > MOST_TURNS:
        raise IntoneError(f"The playground plays up to {MOST_TURNS} turns, and this conversation has {len(turns)}.")
    if all(turn.speaker == "customer" for turn in turns):
        raise IntoneError("The conversation has no reply by the bot. Start one with “Bot:”.")
    said: list[Turn] = []
    found = []
    for turn in turns:
        result = tried(turn.text, tuple(said), persona, strength, pipeline) if turn.speaker == "agent" else None
        text = result.text if result else turn.text
        said.append(Turn(speaker=turn.speaker, text=text))
        found.append(Played(turn.speaker, text, result))
    return found


def turns_in(typed: str) -> list[Turn]:
    """Read lines such as `Customer: …` and `Bot: …`. A line without a speaker continues the turn before it."""
    turns: list[Turn] = []
    for line in typed.strip().splitlines():
        label, colon, text = line.partition(":")
        if colon and label.strip().lower() in SPEAKERS:
            turns.append(Turn.model_validate({"speaker": label, "text": text}))
        elif turns:
            turns[-1] = Turn(speaker=turns[-1].speaker, text=f"{turns[-1].text}\n{line}")
        else:
            raise IntoneError("Start each turn of the conversation with “Customer:” or “Bot:”.")
    return [Turn(speaker=turn.speaker, text=turn.text.strip()) for turn in turns]
