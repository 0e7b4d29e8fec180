"""Writes conversations, shadow records, arms and outcomes in the background. A reply matters more than its record."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from intone.middleware.errors import FallbackError, explained
from intone.middleware.metrics import LOST_RECORDS
from intone.middleware.service.outcome_slots import outcomes_in
from intone.middleware.service.remembering import shadow_of, summary_of
from intone.middleware.service.request import RestyleRequest
from intone.middleware.service.runtime import Runtime
from intone.middleware.service.settings import ServiceSettings
from intone.middleware.service.threads import Threads, wait_until
from intone.middleware.types import Reply, Result, Status
from intone.persona_store.conversation import Conversation
from intone.persona_store.persona import Persona
from intone.persona_store.records import Records

log = logging.getLogger(__name__)

MOST_WAITING = 1000
WRITE_WAIT = 0.1  # seconds that a reply waits for its record, which the next request may look for on another replica


@dataclass(frozen=True)
class Exchange:
    """A request and its result. The persona and the earlier conversation are None if they were never looked up."""

    request: RestyleRequest
    reply: Reply
    result: Result
    persona: Persona | None
    earlier: Conversation | None


class Recorder:
    """`since` is when the request came, in seconds since 1970."""

    def __init__(self, runtime: Runtime, threads: Threads) -> None:
        self._runtime = runtime
        self._writer = Threads(1, MOST_WAITING)  # one, so that records are written in order
        self._threads = threads

    def save_shadow(self, exchange: Exchange, since: float) -> None:
        reply = exchange.reply
        self._write(
            lambda records: records.save_shadow(shadow_of(reply, exchange.result), reply.conversation, since=since)
        )

    def count_in_arm(self, exchange: Exchange, settings: ServiceSettings, since: float, *, shadowed: bool) -> None:
        """While a split is in force, note which arm served the reply. None serves a `shadowed` one."""
        conversation = exchange.request.conversation_id
        shares = settings.shares
        if not conversation or not shares or settings.shadow:
            return
        arm = None if shadowed else exchange.request.arm(settings)
        is_restyled = exchange.result.status in {Status.RESTYLED, Status.APPROVED}
        self._write(
            lambda records: records.outcomes.count_reply(
                conversation, shares, arm, is_restyled=is_restyled, since=since
            )
        )

    def save_slots(self, request: RestyleRequest, settings: ServiceSettings, since: float) -> None:
        """Store the outcomes among the request's slots."""
        conversation = request.conversation_id
        values = outcomes_in(request.slots or {}, settings.outcome_slots)
        as_of = request.slots_at or since
        if conversation and values:
            self._write(lambda records: records.outcomes.save(conversation, values, since=since, as_of=as_of))

    async def remember(self, exchange: Exchange, since: float, *, wait_by: float, is_last: bool) -> Conversation | None:
        """Store what the exchange adds, and wait for that until `wait_by` at most, on the monotonic clock.

        If another reply of its batch follows, return the conversation for it instead of waiting for the store.
        """
        request = exchange.request
        earlier = exchange.earlier or Conversation()
        most_turns = self._runtime.turns_read(exchange.persona, request.engine) if exchange.persona else 0
        summarise = partial(
            summary_of, exchange.reply, exchange.result, exchange.persona, earlier, with_turns=most_turns > 0
        )

        def save(records: Records) -> None:
            conversation = request.remembered_id or ""
            records.save_conversation(
                conversation, summarise(), since=since, most_turns=most_turns, append=request.continues
            )

        written = self._write(save)
        if is_last and written:
            await wait_until(min(wait_by, time.monotonic() + WRITE_WAIT), written)
        elif exchange.earlier:
            with suppress(FallbackError):
                return earlier.followed_by(await self._threads.run_by(wait_by, summarise), most_turns)
        return None

    def lose(self, error: Exception) -> None:
        LOST_RECORDS.inc()
        log.warning("A record was not stored: %s", explained(error))

    def close(self) -> None:
        self._writer.close()

    def _write(self, write: Callable[[Records], None]) -> Future[None] | None:
        def attempt() -> None:
            try:
                write(self._runtime.store.get().records)
            except Exception as error:
                self.lose(error)

        try:
            return self._writer.submit(attempt)
        except FallbackError as error:
            self.lose(error)
            return None
