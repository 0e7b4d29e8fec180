"""Rewrites one text with one engine: split, protect, propose, choose, finish."""

import math
import random
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from threading import Lock

from cachetools import LRUCache, cached

from intone.middleware.checks.facts import holds
from intone.middleware.choosing.chooser import Chooser
from intone.middleware.context import is_sensitive, situations_of
from intone.middleware.controls import breaches, in_house_style
from intone.middleware.engines.protocol import Engine, Proposal, Request, facts_shown
from intone.middleware.manner.finish import closed, lettered
from intone.middleware.manner.voice import Voice
from intone.middleware.model import Model
from intone.middleware.result import Reason, Rejection
from intone.middleware.situation import Mood
from intone.middleware.text.protection import Protected, protect
from intone.middleware.text.structure import Passage, passages_of, replaced
from intone.middleware.text.words import words_of
from intone.persona_store.persona import Persona, Turn

MOST_PASSAGES = 24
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


@dataclass
class _Draft:
    """A reply, as its passages are rewritten one by one."""

    order: Order
    passages: Sequence[Passage]
    texts: list[str]
    rejected: list[Rejection] = field(default_factory=list)
    cached: bool = True

    def breaches_with(self, at: int, text: str) -> Iterable[str]:
        changed = replaced(self.order.text, self.passages, [*self.texts[:at], text, *self.texts[at + 1 :]])
        return breaches(self.order.text, changed, self.order.persona)

    def finished(self, sources: Sequence[Protected], last: Request) -> Rewrite:
        reply = self.order.text
        outgoing = replaced(self.order.text, self.passages, self.texts)
        facts = (fact for source in sources for fact in source.facts.values())
        if words_of(outgoing) == words_of(reply) or not all(holds(outgoing, fact) for fact in facts):
            return Rewrite(None, Reason.NO_CANDIDATE, tuple(self.rejected), self.cached)
        if self.passages[-1].end == len(reply):
            ended = closed(
                outgoing, last.habits, last.situation, last.strength, random.Random(f"{last.seed} {outgoing}")
            )
            outgoing = outgoing if any(breaches(reply, ended, self.order.persona)) else ended
        return Rewrite(outgoing, None, tuple(self.rejected), self.cached)


class Rewriter:
    def __init__(self, model: Model) -> None:
        self._reader, self._fitness = model.reader, model.fitness
        # Under the protected text, so that replies which differ only in their facts cost one run of the engine.
        self._proposals: LRUCache[Hashable, list[Proposal]] = LRUCache(SAVED_PASSAGES)
        self._lock = Lock()
        remembered = cached(LRUCache(REMEMBERED_VOICES), key=lambda persona: persona.fingerprint, lock=Lock())
        self._voice_of = remembered(lambda persona: Voice(persona, model.lexicon))

    def rewrite(self, order: Order) -> Rewrite:
        passages = passages_of(order.text, order.persona.protected_terms)
        draft = _Draft(order, passages, [order.text[passage.start : passage.end] for passage in passages])
        if reason := self._reason_to_leave(draft):
            return Rewrite(reason=reason)
        sources = [protect(text, order.persona.protected_terms) for text in draft.texts]
        requests = self._requests(draft, sources)
        for at, (source, request) in enumerate(zip(sources, requests, strict=True)):
            proposals, was_saved = self._proposed(order.engine, request)
            choice = self._chooser(draft, at, source, request).choose(proposals, order.take)
            draft.texts[at] = choice.text or _unworded(source, request)
            draft.rejected += choice.rejected
            draft.cached &= was_saved
        return draft.finished(sources, requests[-1])

    def _reason_to_leave(self, draft: _Draft) -> Reason | None:
        if not draft.passages:
            return Reason.NO_PROSE
        if len(draft.passages) > MOST_PASSAGES:
            return Reason.TOO_LONG
        return Reason.SENSITIVE if is_sensitive(draft.order.text, draft.texts, self._reader) else None

    def _requests(self, draft: _Draft, sources: Sequence[Protected]) -> list[Request]:
        order = draft.order
        # So that a figure or a date cannot tip the news, and cost another run of the engine.
        situations = situations_of([source.typical for source in sources], order.mood, self._reader, order.opens)
        return [
            Request(
                source.text,
                self._voice_of(order.persona),
                situation,
                order.strength,
                order.seed,
                turns=() if at else order.turns,
                due=order.due,
                facts=facts_shown(order.engine, source),
            )
            for at, (source, situation) in enumerate(zip(sources, situations, strict=True))
        ]

    def _chooser(self, draft: _Draft, at: int, source: Protected, request: Request) -> Chooser:
        return Chooser(
            source,
            request,
            writes_freely=draft.order.engine.writes_freely,
            said=" ".join(draft.texts[:at]),
            breaches=partial(draft.breaches_with, at),
            reader=self._reader,
            fitness=self._fitness,
        )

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


def _unworded(source: Protected, request: Request) -> str:
    """A passage that keeps its words still takes the persona's casing, or one reply would be in two."""
    return source.restore(in_house_style(lettered(source.text, request.habits), request.voice.persona))
