"""One reply's way through: look up, screen, then each of the persona's engines until one has a wording."""

import time
from dataclasses import replace

from intone.middleware.context import is_grave, is_opening, mood_of
from intone.middleware.controls import breaches, is_excluded
from intone.middleware.engines.protocol import Engine
from intone.middleware.job import Job
from intone.middleware.model import Model
from intone.middleware.result import FallbackError, Reason, Rejection, Result, Status, fallen_back
from intone.middleware.rewriter import Order, Rewrite, Rewriter
from intone.middleware.saved import SavedRewrites
from intone.middleware.screen import LONGEST_REPLY, reason_to_skip
from intone.middleware.text.slots import can_hold
from intone.persona_store.masking import masked
from intone.persona_store.persona import EngineName, Persona
from intone.persona_store.records import Template
from intone.persona_store.store import PersonaStore

TAKES = 3  # the most wordings that a recurring reply rotates among
# An engine that has another after it gets this share of the time that is left.
TIME_SHARE = 0.6


class Pipeline:
    """Safe to share between threads."""

    def __init__(self, store: PersonaStore, model: Model) -> None:
        self.store, self.model = store, model
        self._rewriter = Rewriter(model)
        self._saved = SavedRewrites(self._rewriter, store.records, model)

    def restyle(self, job: Job, persona: Persona | None = None) -> Result:
        """Never raises: on any fault the plain reply comes back. `persona` is the live one, unless given."""
        started = time.perf_counter()
        result = Result(text=job.text, original=job.text, status=Status.SKIPPED, persona=job.persona)
        try:
            persona = persona or self.store.get(job.persona)
            result = replace(result, version=persona.version)
            result = self._left_or_decided(job, persona, result) or self._by_engines(job, persona, result)
        except Exception as error:
            result = fallen_back(result, error)
        return replace(result, ms=round((time.perf_counter() - started) * 1000, 2))

    def close(self) -> None:
        self._saved.close()

    def _left_or_decided(self, job: Job, persona: Persona, plain: Result) -> Result | None:
        """None if the reply is for an engine."""
        if not 0 <= (strength := job.strength_for(persona)) <= 1:
            raise FallbackError(Reason.BAD_REQUEST, f"Strength must be from 0 to 1, not {strength}.")
        if strength == 0:
            return replace(plain, reason=Reason.ZERO_STRENGTH)
        if is_excluded(persona, job.response, job.source):
            return replace(plain, reason=Reason.EXCLUDED)
        # A decision comes before the screen, because it is how a sensitive reply gets a voice.
        if not job.for_review and (decided := self._decided(job, persona, plain)):
            return decided
        if reason := reason_to_skip(job.source) or _reason_in_slots(job):
            return replace(plain, reason=reason)
        if persona.approved_only and not job.for_review:
            self._enqueue(job, persona)
            return replace(plain, reason=Reason.NOT_APPROVED)
        return None

    def _by_engines(self, job: Job, persona: Persona, plain: Result) -> Result:
        mood = job.mood or mood_of(job.turns, self.model.reader)
        # A template's wording is made ahead of time, for any place in a conversation.
        opens = job.template is None and is_opening(job.turns)
        chain = [job.engine] if job.engine else persona.engines
        result = replace(plain, mood=mood)
        for place, name in enumerate(chain, 1):
            due = job.due if place == len(chain) else TIME_SHARE * job.due + (1 - TIME_SHARE) * time.monotonic()
            result = replace(result, engine=str(name), detail=_passed_over(result))
            try:
                order = Order(
                    job.source, persona, self._engine(name), mood, job.strength_for(persona), job.seed, opens=opens
                )
                result = _with_rewrite(result, self._wording(replace(job, due=due), order))
            except Exception as error:
                result = fallen_back(result, error)
            if result.status != Status.FALLBACK:
                break
        return result

    def _decided(self, job: Job, persona: Persona, plain: Result) -> Result | None:
        for original in dict.fromkeys([job.source, job.text]):
            if decision := self.store.decision(persona.name, original):
                if decision.wording is None:
                    return replace(plain, reason=Reason.REJECTED)
                text = job.fill(decision.wording) if original == job.source else decision.wording
                return replace(plain, text=text, status=Status.APPROVED)
        return None

    def _enqueue(self, job: Job, persona: Persona) -> None:
        template = Template(job.source, job.response if job.template else None)
        self.store.records.enqueue(persona.name, [template], None if template.response else job.conversation)

    def _engine(self, name: str) -> Engine:
        if name not in set(EngineName):
            raise FallbackError(Reason.BAD_REQUEST, f"The engine must be one of: {', '.join(EngineName)}.")
        if name not in self.model.engines:
            raise FallbackError(Reason.LLM, "The pivot engine needs an LLM: set INTONE_LLM_URL.")
        return self.model.engines[name]

    def _wording(self, job: Job, order: Order) -> Rewrite:
        """Filled and ready to send."""
        if order.engine.writes_freely and not job.for_review:
            return _sendable(job, order, self._rewriter.rewrite(replace(order, turns=job.turns, due=job.due)))
        return self._least_heard(job, order)

    def _least_heard(self, job: Job, order: Order) -> Rewrite:
        """The best saved wording that this conversation has not heard, or else has heard longest ago."""
        heard = [masked(turn.text) for turn in job.turns if turn.speaker == "agent" and order.persona.rotates]
        # An LLM's wordings are not stored, because they would outlive a change of its model or prompts.
        durable = job.template is not None and not order.engine.writes_freely
        repeats: list[tuple[int, Rewrite]] = []
        for take in range(TAKES) if job.take is None else [job.take]:
            try:
                saved = self._saved.get(replace(order, take=take), durable=durable, due=job.due)
            except FallbackError:
                if repeats:  # a repeat in the persona's voice beats a plain reply
                    break
                raise
            rewrite = _sendable(job, order, saved)
            if rewrite.text is None and (saved.text is not None or repeats):
                continue
            if rewrite.text is None or not heard or (text := masked(rewrite.text)) not in heard:
                return rewrite
            repeats.append((heard[::-1].index(text), rewrite))
        return max(repeats, key=lambda repeat: repeat[0])[1] if repeats else rewrite


def _reason_in_slots(job: Job) -> Reason | None:
    if job.text == job.source:
        return None
    return Reason.TOO_LONG if len(job.text) > LONGEST_REPLY else Reason.SENSITIVE if is_grave(job.text) else None


def _sendable(job: Job, order: Order, rewrite: Rewrite) -> Rewrite:
    """The exact outgoing text, checked once more now that its slots are filled."""
    if rewrite.text is None:
        return rewrite
    text = job.fill(rewrite.text)
    faults = [f"controls: {fault}" for fault in breaches(job.text, text, order.persona)]
    if job.template and not can_hold(rewrite.text, job.template, job.slots):
        faults.append("structure: a slot's value does not fit this wording")
    if faults:
        return Rewrite(None, Reason.NO_CANDIDATE, (*rewrite.rejected, Rejection(text, tuple(faults))), rewrite.cached)
    return replace(rewrite, text=text)


def _with_rewrite(result: Result, rewrite: Rewrite) -> Result:
    status = {None: Status.RESTYLED, Reason.NO_CANDIDATE: Status.FALLBACK}.get(rewrite.reason, Status.SKIPPED)
    text, rejected = rewrite.text or result.original, result.rejected + rewrite.rejected
    return replace(result, text=text, status=status, reason=rewrite.reason, rejected=rejected, cached=rewrite.cached)


def _passed_over(result: Result) -> str | None:
    return f"{result.engine}: {result.detail or result.reason}" if result.engine else None
