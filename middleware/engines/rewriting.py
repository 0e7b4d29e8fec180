"""Turns one engine's candidates into a wording of the whole reply. Every candidate is checked as it would go out."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from intone.middleware.checks.placeholders import placeholder_faults
from intone.middleware.engines.protocol import Engine, OneOff, Request
from intone.middleware.parsing import replaced
from intone.middleware.slots import can_hold
from intone.middleware.text import sms
from intone.middleware.text.protection import holds
from intone.middleware.types import Candidate, Passage, Reason, Rejection, Reply
from intone.middleware.voice.finish import with_ending
from intone.middleware.voice.rules import breaches
from intone.persona_store.persona import Persona


@dataclass(frozen=True)
class Wording:
    """A whole reply, with its slots still unfilled. It has a text, or else a reason why not."""

    text: str | None = None
    reason: Reason | None = None
    detail: str | None = None
    engine: str | None = None
    rejected: tuple[Rejection, ...] = ()
    cached: bool = False
    is_one_off: bool = False  # it must not be used for another reply


def rewrite(engine: Engine, request: Request, earlier: Sequence[str] = ()) -> Wording:
    """Take each passage's first sound candidate. It must not repeat a phrase of the `earlier` replies."""
    texts = [passage.original for passage in request.passages]
    rejected: list[Rejection] = []
    proposed: list[Candidate] = []
    for index, passage in enumerate(request.passages):
        refused: list[Rejection] = []
        for candidate in engine.propose(replace(request, refused=refused), passage):
            proposed.append(candidate)
            protected = _with_habits(candidate.text, request)
            text = passage.restore(protected)
            whole = replaced(request.text, request.passages, [*texts[:index], text, *texts[index + 1 :]])
            faults = _faults(
                engine, request, passage, protected, whole, [*earlier, *request.situation.part.said, *texts[:index]]
            )
            if not faults:
                texts[index] = text
                break
            refused.append(Rejection(text, tuple(faults)))
        rejected += refused
    wording = Wording(
        engine=engine.name,
        rejected=tuple(rejected),
        cached=bool(proposed) and all(candidate.cached for candidate in proposed),
        is_one_off=any(isinstance(candidate, OneOff) for candidate in proposed),
    )
    whole = replaced(request.text, request.passages, texts)
    facts = [fact for passage in request.passages for fact in passage.facts.values()]
    if whole == request.text or not all(holds(whole, fact) for fact in facts):
        return replace(wording, reason=Reason.NO_CANDIDATE)
    return replace(wording, text=_with_ending(whole, request))


def unsendable(wording: str, reply: Reply, persona: Persona) -> list[str]:
    """What is wrong with the exact outgoing text, once the reply's slots are filled in."""
    faults = [f"controls: {fault}" for fault in breaches(reply.text, reply.fill(wording), persona)]
    if reply.template and not can_hold(wording, reply.template, reply.slots):
        faults.append("structure: a slot's value does not fit this wording")
    return faults


def _faults(
    engine: Engine, request: Request, passage: Passage, candidate: str, whole: str, earlier: Sequence[str]
) -> Sequence[str]:
    """The cheapest checks come first, and the first to find a fault ends the search."""
    text = passage.restore(candidate)
    if text == passage.original:
        return []
    clash = request.language.clash(passage.original, text, earlier)
    return (
        placeholder_faults(passage.text, candidate)
        or [f"controls: {fault}" for fault in breaches(request.text, whole, request.persona, request.language.code)]
        or ([f"repetition: {clash}"] if clash else [])
        or request.language.faults(passage.original, text)
        or engine.faults(request, passage, candidate)
    )


def _with_habits(candidate: str, request: Request) -> str:
    text = request.language.with_habits(candidate, request.habits, request.situation.sober)
    return text.translate(sms.PLAIN_MARKS) if request.persona.sms_safe else text


def _with_ending(whole: str, request: Request) -> str:
    if request.passages[-1].end != len(request.text):
        return whole
    chance = random.Random(f"{request.seed} {whole}")
    ended = with_ending(whole, request.habits, request.situation, request.strength, chance)
    return whole if any(breaches(request.text, ended, request.persona, request.language.code)) else ended
