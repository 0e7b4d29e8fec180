"""The pipeline under a deadline. Whatever happens, a reply comes back on time."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from threading import Lock, Thread
from typing import TypeVar

from intone.middleware.bootstrap import Model
from intone.middleware.errors import FallbackError, plain_result
from intone.middleware.pipeline import Pipeline
from intone.middleware.service.observer import Observer
from intone.middleware.service.periodic import PeriodicTasks
from intone.middleware.service.request import RestyleRequest
from intone.middleware.service.resource import Resource
from intone.middleware.service.settings import ServiceSettings
from intone.middleware.service.threads import Threads
from intone.middleware.types import Options, Reason, Reply, Result, Status
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import EngineName, Persona, Turn
from intone.persona_store.records import MOST_TURNS, Records, Shadow
from intone.persona_store.store import PersonaStore

log = logging.getLogger(__name__)

Done = TypeVar("Done")

MOST_REPLIES_AT_ONCE, MOST_WRITES_WAITING = 128, 1000
# The pipeline is due this share of the deadline, so that its own account of what ran late arrives in time.
PIPELINE_SHARE = 0.97
WRITE_WAIT = 0.1  # how long a reply waits for its turn to be stored
RETRY_EVERY, FLUSH_EVERY, EXPIRE_EVERY = 2, 10, 60


class Service:
    def __init__(
        self, settings: ServiceSettings, open_store: Callable[[], PersonaStore], load_model: Callable[[], Model]
    ) -> None:
        self.settings, self.periodic = settings, PeriodicTasks()
        self.store = Resource(open_store, Reason.STORE)
        self.model = Resource(load_model, Reason.MODEL)
        self._pipeline: Pipeline | None = None
        self._opening = Lock()
        self._threads = Threads(MOST_REPLIES_AT_ONCE, MOST_REPLIES_AT_ONCE)
        self._writer = Threads(1, MOST_WRITES_WAITING)
        self._observer = Observer()
        self._deadlines = dict[str, float]()
        self._shadowing = set[asyncio.Task[None]]()

    def start(self, wait: float | None = None) -> None:
        """Returns once the store and the model have each been tried, or after `wait` seconds."""
        opening = Thread(target=self._open, daemon=True)
        opening.start()
        self.periodic.every(RETRY_EVERY, self._open)
        self.periodic.every(FLUSH_EVERY, self._flush)
        self.periodic.every(EXPIRE_EVERY, lambda: self.store.get().records.expire())
        opening.join(wait)

    def close(self) -> None:
        self.periodic.stop()
        if self._pipeline:
            self._pipeline.close()
        self._threads.close()
        self._writer.close()
        with suppress(IntoneError):
            self._flush()
            self.store.get().close()

    def pipeline(self) -> Pipeline:
        if self._pipeline is None:
            self.store.get()
            self.model.get()
            raise FallbackError(Reason.MODEL, "It is still starting.")
        return self._pipeline

    async def fault(self) -> str | None:
        """Why replies cannot be restyled just now, if they cannot."""
        try:
            await _by(time.monotonic() + self.settings.deadline, self._threads.run(self.pipeline().store.names))
        except IntoneError as error:
            return getattr(error, "reason", Reason.STORE)
        return None

    async def restyle(self, ask: RestyleRequest, started: float | None = None) -> Result:
        """Never raises. `started` is when the request came, by the monotonic clock."""
        started = started or time.monotonic()
        if not self.settings.shadow:
            return await self._observed(ask, started)
        if len(self._shadowing) < MOST_WRITES_WAITING:
            self._shadowing.add(task := asyncio.create_task(self._shadow(ask, started)))
            task.add_done_callback(self._shadowing.discard)
        return Result(text=ask.text, original=ask.text, status=Status.SKIPPED, reason=Reason.SHADOW)

    async def restyle_all(self, asks: Sequence[RestyleRequest]) -> list[Result]:
        """Under one deadline. Replies of one stored conversation go in order, and the rest side by side."""
        started, latest = time.monotonic(), dict[str | None, Awaitable[Result]]()

        async def after(earlier: Awaitable[Result] | None, ask: RestyleRequest) -> Result:
            if earlier and ask.conversation_id and ask.remember:
                await earlier
            return await self.restyle(ask, started)

        tasks = []
        for ask in asks:
            tasks.append(asyncio.create_task(after(latest.get(ask.conversation_id), ask)))
            latest[ask.conversation_id] = tasks[-1]
        return await asyncio.gather(*tasks)

    async def _observed(self, ask: RestyleRequest, started: float) -> Result:
        result = await self._answered(ask, started)
        if (conversation := ask.conversation_id) and ask.remember:
            said = [*(ask.turns or []), Turn.model_construct(speaker="agent", text=result.text)]
            await self._write(lambda records: records.save_turns(conversation, said, append=ask.continues))
        result = replace(result, ms=round((time.monotonic() - started) * 1000, 2))
        self._observer.saw(ask, result)
        return result

    async def _answered(self, ask: RestyleRequest, started: float) -> Result:
        name = ask.chosen_persona(self.settings)
        plain = Result(text=ask.text, original=ask.text, status=Status.SKIPPED, persona=name)
        try:
            if ask.fault:
                raise FallbackError(Reason.BAD_REQUEST, ask.fault)
            persona, turns = await self._looked_up_in_time(ask, name, started)
            plain = replace(plain, version=persona.version)
            deadline = self._deadline(ask, name)
            reply = _reply(ask, persona, turns, self.settings)
            options = Options(ask.strength, ask.seed, ask.engine, due=started + PIPELINE_SHARE * deadline)
            return await _by(started + deadline, self._threads.run(self.pipeline().restyle, reply, options, persona))
        except Exception as error:
            return plain_result(plain, error)

    async def _looked_up_in_time(
        self, ask: RestyleRequest, name: str | None, started: float
    ) -> tuple[Persona, list[Turn]]:
        """Until the store has answered, the persona's deadline is the one that it last had."""
        due = started + self._deadline(ask, name)
        blamed = Reason.STORE if time.monotonic() < (started + due) / 2 else Reason.DEADLINE
        persona, turns = await _by(due, self._threads.run(self._look_up, ask, name), blamed)
        self._deadlines[persona.name] = persona.deadline or self.settings.deadline
        return persona, turns

    def _deadline(self, ask: RestyleRequest, name: str | None) -> float:
        return min(self._deadlines.get(name or "", self.settings.deadline), ask.within or math.inf)

    def _look_up(self, ask: RestyleRequest, name: str | None) -> tuple[Persona, list[Turn]]:
        if name is None:
            raise FallbackError(Reason.UNKNOWN_PERSONA, "No persona was chosen. Name one, or set a default: --persona.")
        store, turns = self.store.get(), (ask.turns or [])[-MOST_TURNS:]
        persona = store.get(name)
        if ask.conversation_id and ask.remember and ask.continues:
            turns = [*store.records.turns(ask.conversation_id), *turns][-MOST_TURNS:]
        return persona, turns

    async def _shadow(self, ask: RestyleRequest, started: float) -> None:
        would = await self._observed(ask, started)
        persona = None if would.version is None else would.persona
        shadow = Shadow(would.original, would.text, would.status, would.reason, persona, ask.response)
        await self._write(lambda records: records.save_shadow(shadow, ask.conversation_id))

    async def _write(self, write: Callable[[Records], None]) -> None:
        """A reply matters more than its record, and waits for it only briefly."""

        def written() -> None:
            try:
                write(self.store.get().records)
            except IntoneError as error:
                self._observer.lost_record(error)

        try:
            await _by(time.monotonic() + WRITE_WAIT, self._writer.run(written))
        except FallbackError as error:
            if error.reason == Reason.OVERLOADED:
                self._observer.lost_record(error)

    def _open(self) -> None:
        with self._opening:
            self.store.try_to_open()
            self.model.try_to_open()
            if self._pipeline or not self.store.opened or not self.model.opened:
                return
            self._pipeline = pipeline = Pipeline(self.store.opened, self.model.opened)
            # A persona's first reply also encodes its examples, which no customer should wait for.
            for name in self.settings.personas:
                first = pipeline.restyle(
                    Reply("I can help you.", name), Options(engine=EngineName.TINYSTYLER, for_review=True)
                )
                if first.detail:
                    log.warning("%s", first.detail)

    def _flush(self) -> None:
        self._observer.flush(self.store.get().records)


def _reply(ask: RestyleRequest, persona: Persona, turns: Sequence[Turn], settings: ServiceSettings) -> Reply:
    return Reply(
        ask.text,
        persona.name,
        turns,
        template=ask.template,
        slots=ask.slots or {},
        response=ask.response,
        rephrase=ask.may_rephrase(settings),
        conversation=ask.conversation_id,
        channel=ask.channel,
    )


async def _by(due: float, work: Awaitable[Done], reason: Reason = Reason.DEADLINE) -> Done:
    try:
        async with asyncio.timeout(due - time.monotonic()):
            return await work
    except TimeoutError:
        raise FallbackError(reason, "The deadline passed.") from None
