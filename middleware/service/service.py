"""The pipeline under a deadline. Whatever happens, a reply comes back on time."""

import asyncio
import math
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from threading import Thread

from intone.middleware.bootstrap import Model
from intone.middleware.errors import FallbackError, SkipError, plain_result
from intone.middleware.locked.serving import LockedWordings
from intone.middleware.pipeline import Pipeline
from intone.middleware.service.observer import Observer
from intone.middleware.service.periodic import PeriodicTasks
from intone.middleware.service.recorder import Exchange, Recorder
from intone.middleware.service.request import RestyleRequest
from intone.middleware.service.runtime import Runtime
from intone.middleware.service.settings import CONTROL, ServiceSettings
from intone.middleware.service.threads import Threads
from intone.middleware.service.use_counter import UseCounter
from intone.middleware.types import Options, Reason, Result, Status
from intone.persona_store.conversation import Conversation
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import Persona
from intone.persona_store.store import PersonaStore

MOST_REPLIES_AT_ONCE = 128
MOST_SHADOWS_AT_ONCE = 1000
# Shares of the deadline. A late mood leaves time for an approved wording, and a late engine for the pipeline's account.
MOOD_SHARE = 0.8
PIPELINE_SHARE = 0.97
# Seconds
RETRY_EVERY = 2
FLUSH_EVERY = 10
EXPIRE_EVERY = 60


class Service:
    def __init__(
        self, settings: ServiceSettings, open_store: Callable[[], PersonaStore], load_model: Callable[[], Model]
    ) -> None:
        self.settings = settings
        self.periodic = PeriodicTasks()
        self._locked = LockedWordings(settings.lock) if settings.lock else None
        self._runtime = Runtime(open_store, load_model, settings.personas, self._locked)
        self.store = self._runtime.store
        self.model = self._runtime.model
        self._threads = Threads(MOST_REPLIES_AT_ONCE, MOST_REPLIES_AT_ONCE)
        self._observer = Observer()
        self._uses = UseCounter()
        self._recorder = Recorder(self._runtime, self._threads)
        self._deadlines: dict[str, float] = {}  # by persona
        self._shadowing: set[asyncio.Task[list[Result]]] = set()

    def start(self, wait: float | None = None) -> None:
        """Return once the store and the model have each been tried, or after `wait` seconds."""

        def open_both() -> None:
            self.store.try_to_open()
            self._runtime.load()

        opening = Thread(target=open_both, daemon=True)
        opening.start()
        self.periodic.every(RETRY_EVERY, self.store.try_to_open)
        self.periodic.every(RETRY_EVERY, self._runtime.load)
        self.periodic.every(FLUSH_EVERY, self._flush)
        self.periodic.every(EXPIRE_EVERY, lambda: self.store.get().records.expire())
        if self._locked:
            self.periodic.every(RETRY_EVERY, self._locked.refresh)
        opening.join(wait)

    def close(self) -> None:
        self.periodic.stop()
        self._runtime.stop_work()
        self._threads.close()
        self._recorder.close()
        with suppress(IntoneError):
            self._flush()
        if self.store.opened:
            self.store.opened.close()

    def pipeline(self) -> Pipeline:
        """The pipeline with its model, for operators' work. Raises `FallbackError` while that is unavailable."""
        return self._runtime.pipeline()

    async def fault(self) -> str | None:
        """Why replies cannot be restyled just now, if they cannot."""
        try:
            await self._threads.run_by(time.monotonic() + self.settings.deadline, self.pipeline().store.names)
        except IntoneError as error:
            return getattr(error, "reason", Reason.STORE)
        return None

    async def persona_for(self, request: RestyleRequest) -> Persona | None:
        """The persona that the request chooses, or None if it cannot be read within the deadline."""
        name = request.chosen_persona(self.settings) or ""
        due = time.monotonic() + self._deadline(request, name)
        try:
            persona, _ = await self._threads.run_by(due, partial(self._look_up, request, name, Conversation()))
        except Exception:  # Restyling the request meets the same fault, and reports it.
            return None
        return persona

    async def restyle(self, request: RestyleRequest, started: float | None = None) -> Result:
        """Never raises. `started` is when the request came, by the monotonic clock."""
        return (await self._sent([request], started or time.monotonic()))[0]

    async def restyle_all(self, requests: Sequence[RestyleRequest], started: float | None = None) -> list[Result]:
        """Restyle under one deadline. Replies of one stored conversation go in order, and the rest side by side."""
        started = started or time.monotonic()
        groups: dict[str | int, list[int]] = defaultdict(list)
        for place, request in enumerate(requests):
            groups[request.remembered_id or place].append(place)
        work = (self._sent([requests[place] for place in places], started) for places in groups.values())
        by_place: dict[int, Result] = {}
        for places, results in zip(groups.values(), await asyncio.gather(*work), strict=True):
            by_place.update(zip(places, results, strict=True))
        return [by_place[place] for place in range(len(requests))]

    async def _sent(self, requests: Sequence[RestyleRequest], started: float) -> list[Result]:
        """The results that go out for some replies of one conversation."""
        if not self.settings.shadow and not any(request.shadow for request in requests):
            return await self._in_order(requests, started, shadowed=False)
        if len(self._shadowing) < MOST_SHADOWS_AT_ONCE:
            task = asyncio.create_task(self._in_order(requests, started, shadowed=True))
            self._shadowing.add(task)
            task.add_done_callback(self._shadowing.discard)
        else:
            self._recorder.lose(FallbackError(Reason.OVERLOADED))
        return [
            Result(text=each.text, original=each.text, status=Status.SKIPPED, reason=Reason.SHADOW) for each in requests
        ]

    async def _in_order(self, requests: Sequence[RestyleRequest], started: float, *, shadowed: bool) -> list[Result]:
        since = time.time() - (time.monotonic() - started)
        results: list[Result] = []
        earlier: Conversation | None = None
        for request in requests:
            self._recorder.save_slots(request, self.settings, since)
            if request.only_slots:
                results.append(
                    Result(text=request.text, original=request.text, status=Status.SKIPPED, reason=Reason.EMPTY)
                )
                continue
            exchange = await self._answered(request, earlier, started)
            if shadowed:
                self._recorder.save_shadow(exchange, since)
            if request.remembered_id:
                due = started + self._deadline(request, exchange.reply.persona)
                is_last = len(results) + 1 == len(requests)
                earlier = await self._recorder.remember(exchange, since, wait_by=due, is_last=is_last)
            self._recorder.count_in_arm(exchange, self.settings, since, shadowed=shadowed)
            results.append(replace(exchange.result, ms=round((time.monotonic() - started) * 1000, 2)))
            self._observer.saw(request, results[-1], shadowed=shadowed)
            self._uses.saw(request, results[-1])
        return results

    async def _answered(self, request: RestyleRequest, earlier: Conversation | None, started: float) -> Exchange:
        reply = request.to_reply(self.settings)
        plain = Result(text=reply.text, original=reply.text, status=Status.SKIPPED, persona=reply.persona or None)
        persona = None
        try:
            if request.fault:
                raise FallbackError(Reason.BAD_REQUEST, request.fault)
            if request.arm(self.settings) == CONTROL:
                raise SkipError(Reason.CONTROL)
            # Until the store has answered, the persona's deadline is the one that it last had.
            due = started + self._deadline(request, reply.persona)
            blamed = Reason.STORE if time.monotonic() < (started + due) / 2 else Reason.DEADLINE
            look_up = partial(self._look_up, request, reply.persona, earlier)
            persona, earlier = await self._threads.run_by(due, look_up, blamed)
            plain = replace(plain, version=persona.version)

            self._deadlines[reply.persona] = persona.deadline or self.settings.deadline
            deadline = self._deadline(request, reply.persona)
            options = Options(request.strength, request.seed, request.engine, due=started + PIPELINE_SHARE * deadline)
            mood_due = started + MOOD_SHARE * deadline
            restyle = partial(self._runtime.restyle, reply, earlier, options, persona, mood_due)
            result = await self._threads.run_by(started + deadline, restyle)
        except Exception as error:
            result = plain_result(plain, error)
        return Exchange(request, reply, result, persona, earlier)

    def _deadline(self, request: RestyleRequest, persona: str) -> float:
        return min(self._deadlines.get(persona, self.settings.deadline), request.within or math.inf)

    def _look_up(
        self, request: RestyleRequest, name: str, earlier: Conversation | None
    ) -> tuple[Persona, Conversation]:
        if not name:
            raise FallbackError(Reason.UNKNOWN_PERSONA, "No persona was chosen. Name one, or set a default: --persona.")
        if not name.isprintable():
            raise FallbackError(Reason.UNKNOWN_PERSONA, "The persona's name holds a character that no name may have.")
        store = self.store.get()
        persona = store.get(name)
        if not request.remembered_id or not request.continues:
            return persona, Conversation()
        return persona, earlier or store.records.conversation(request.remembered_id)

    def _flush(self) -> None:
        self._observer.flush(self.store.get().records)
        self._uses.flush(self.store.get().uses)
