"""Sends each piece of an answer through the pipeline, so that together they read as one reply."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable
from dataclasses import replace

from intone.middleware.errors import plain_result
from intone.middleware.screening import LONGEST_REPLY
from intone.middleware.streaming.splitter import Piece, Splitter
from intone.middleware.types import Part, Reason, Result, Status
from intone.persona_store.persona import Persona

Restyle = Callable[[str, Part], Awaitable[Result]]

MOST_SAID = 24  # earlier pieces that the pipeline is told of
FEWEST_WORDS = 5  # in a piece whose language can be told from it alone
_LASTING = {Reason.SENSITIVE, Reason.CODE, Reason.ZERO_STRENGTH, Reason.NO_REPHRASE}


class Stream:
    """One answer. Joined, its results' `original`s are the text that came in, and their `text`s are what to send."""

    def __init__(self, restyle: Restyle, persona: Persona | None) -> None:
        """`persona` is None if it could not be read, and the first result then says why."""
        self._restyle = restyle
        self._splitter = _splitter_for(persona)
        self._plain = Result(text="", original="", status=Status.SKIPPED, persona=persona.name if persona else None)
        self._said: tuple[str, ...] = ()
        self._is_foreign = False
        self._stopped_by: Result | None = None  # after this result, the rest of the answer is left alone

    async def over(self, chunks: AsyncIterable[str]) -> AsyncIterator[Result]:
        """Restyle a whole answer. If `chunks` raises, the text that is held goes out before the error does."""
        try:
            async for chunk in chunks:
                async for result in self.feed(chunk):
                    yield result
        except Exception:
            async for result in self.flush(goes_on=True):
                yield result
            raise
        async for result in self.flush():
            yield result

    async def feed(self, chunk: str) -> AsyncIterator[Result]:
        """Take the next chunk, and give a result for each piece that it completes."""
        if self._stopped_by:
            if chunk:
                yield _with_text(self._stopped_by, chunk)
            return
        for piece in await asyncio.to_thread(self._splitter.feed, chunk):
            yield await self._result(piece, goes_on=True)
        if self._stopped_by:
            async for result in self.flush():
                yield result

    async def flush(self, *, goes_on: bool = False) -> AsyncIterator[Result]:
        """Give the result for what is still held. Unless the answer `goes_on`, this is its end."""
        for piece in self._splitter.flush():
            yield await self._result(piece, goes_on=goes_on)

    async def _result(self, piece: Piece, *, goes_on: bool) -> Result:
        if self._stopped_by:
            return _with_text(self._stopped_by, piece.text)
        plain = _with_text(self._plain, piece.text)
        # Indentation stays with the text, because it can make a line code.
        words = piece.text.lstrip("\r\n").rstrip()
        reason = piece.left_because or self._reason_to_leave(words)
        if reason:
            return replace(plain, reason=reason)
        try:
            result = await self._restyle(words, Part(self._said, goes_on))
        except Exception as error:
            result = plain_result(_with_text(plain, words), error)
        self._note(result)
        return replace(result, text=piece.text.replace(words, result.text, 1), original=piece.text)

    def _reason_to_leave(self, words: str) -> Reason | None:
        if not words:
            return Reason.EMPTY
        # In a German answer, "No problem!" is no cause to restyle.
        return Reason.NOT_ENGLISH if self._is_foreign and len(words.split()) < FEWEST_WORDS else None

    def _note(self, result: Result) -> None:
        self._is_foreign = result.reason == Reason.NOT_ENGLISH
        self._said = (*self._said, result.text)[-MOST_SAID:]
        while len(self._said) > 1 and sum(map(len, self._said)) > LONGEST_REPLY:
            self._said = self._said[1:]
        # After a fault nobody knows whether the piece was sensitive, and each further one might wait out the deadline.
        is_fault = result.status == Status.FALLBACK and result.reason != Reason.NO_CANDIDATE
        if is_fault or result.reason in _LASTING:
            self._stopped_by = replace(self._plain, status=result.status, reason=result.reason)


def _splitter_for(persona: Persona | None) -> Splitter:
    if persona is None:
        return Splitter()
    # These rules can only be kept by one who sees the whole reply.
    needs_whole = persona.approved_only or persona.max_length or persona.sms_safe
    return Splitter([*persona.protected_terms, *persona.excluded_responses], cuts=not needs_whole)


def _with_text(result: Result, text: str) -> Result:
    return replace(result, text=text, original=text)
