"""Rewrites one text with one engine: split, protect, propose, choose, finish."""

import math
import random
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from threading import Lock

from cachetools import LRUCache, cached

from middleware.checks.facts import holds
from middleware.chooser import Chooser
from middleware.context import is_sensitive, situations_of
from middleware.controls import breaches, in_house_style
from middleware.engines.protocol import Engine, Proposal, Request
from middleware.finish import closed, lettered
from middleware.model import Model
from middleware.result import Reason, Rejection
from middleware.screen import MOST_PASSAGES
from middleware.situation import Mood
from middleware.text.protection import protect
from middleware.text.structure import passages_of, replaced
from middleware.text.words import words_of
from middleware.voice import Voice
from persona_store.persona import Persona, Turn

SAVED_PASSAGES, REMEMBERED_VOICES = 10_000, 64


@dataclass(frozen=True)
class Order:
    text: str
    persona: Persona
    engine: Engine
    mood: Mood
    strength: float
    seed: int
    take: int = 0  # which of the checked wordings, best first
    turns: Sequence[Turn] = ()
    due: float = math.inf
    opens: bool = False


@dataclass(frozen=True)
class Rewrite:
    """It has a text, or a reason why not."""

    text: str | None = None
    reason: Reason | None = None
    rejected: tuple[Rejection, ...] = ()
    cached: bool = False


class Rewriter:
    def __init__(self, model: Model) -> None:
        self._reader, self._fitness = model.reader, model.fitness
        # Under the protected text, so that replies which differ only in their facts cost one run of the engine.
        self._proposals: LRUCache[Hashable, list[Proposal]] = LRUCache(SAVED_PASSAGES)
        self._lock = Lock()
        remembered = cached(LRUCache(REMEMBERED_VOICES), key=lambda persona: persona.fingerprint, lock=Lock())
        self._voice_of = remembered(lambda persona: Voice(persona, model.lexicon))

    def rewrite(self, order: Order) -> Rewrite:
        reply, persona, voice = order.text, order.persona, self._voice_of(order.persona)
        passages = passages_of(reply, persona.protected_terms)
        if not 0 < len(passages) <= MOST_PASSAGES:
            return Rewrite(reason=Reason.TOO_LONG if passages else Reason.NO_PROSE)
        texts = [reply[passage.start : passage.end] for passage in passages]
        if is_sensitive(reply, texts, self._reader):
            return Rewrite(reason=Reason.SENSITIVE)

        def breaches_with(at: int, text: str) -> Iterable[str]:
            return breaches(reply, replaced(reply, passages, [*texts[:at], text, *texts[at + 1 :]]), persona)

        sources = [protect(text, persona.protected_terms) for text in texts]
        rejected, were_saved = list[Rejection](), list[bool]()
        for at, (source, situation) in enumerate(
            zip(sources, situations_of(texts, order.mood, self._reader, order.opens), strict=True)
        ):
            turns, shown = () if at else order.turns, tuple(source.facts.items()) * order.engine.reads_facts
            request = Request(source.text, voice, situation, order.strength, order.seed, turns, order.due, shown)
            proposals, was_saved = self._proposed(order.engine, request)
            said, controls = " ".join(texts[:at]), partial(breaches_with, at)
            chooser = Chooser(source, request, order.engine.writes_freely, said, controls, self._reader, self._fitness)
            choice = chooser.choose(proposals, order.take)
            # A passage that keeps its words still takes the persona's casing, or one reply would be in two.
            texts[at] = choice.text or source.restore(in_house_style(lettered(source.text, request.habits), persona))
            rejected += choice.rejected
            were_saved.append(was_saved)

        outgoing = replaced(reply, passages, texts)
        facts = (fact for source in sources for fact in source.facts.values())
        if words_of(outgoing) == words_of(reply) or not all(holds(outgoing, fact) for fact in facts):
            return Rewrite(None, Reason.NO_CANDIDATE, tuple(rejected), all(were_saved))
        if passages[-1].end == len(reply):
            ended = closed(
                outgoing, request.habits, situation, order.strength, random.Random(f"{order.seed} {outgoing}")
            )
            outgoing = outgoing if any(breaches(reply, ended, persona)) else ended
        return Rewrite(outgoing, None, tuple(rejected), all(were_saved))

    def _proposed(self, engine: Engine, request: Request) -> tuple[list[Proposal], bool]:
        """And whether they were saved ones."""
        if engine.writes_freely:
            return engine.propose(request), False
        with self._lock:
            saved = self._proposals.get(request.key)
        proposals = engine.propose(request) if saved is None else saved
        with self._lock:
            self._proposals[request.key] = proposals
        return proposals, saved is not None
