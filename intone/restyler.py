"""The Python front door."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterable, AsyncIterator, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Self

from pydantic import ValidationError

from intone.middleware.checks.checker import Verdict, check
from intone.middleware.errors import FallbackError, plain_result
from intone.middleware.pipeline import Pipeline
from intone.middleware.streaming.stream import Stream
from intone.middleware.types import Options, Part, Reason, Reply, Result, Status
from intone.persona_store.errors import IntoneError, first_fault
from intone.persona_store.persona import Turn
from intone.settings import Settings

log = logging.getLogger(__name__)

Turns = Iterable[Turn | Mapping[str, str]]


class Restyler:
    """Make one at start-up and share it, between threads too.

    Making it loads the model, and prepares it first if need be, so that no reply waits for that. It raises
    `IntoneError` if the store or the model cannot be opened. An argument that is left out comes from the
    `INTONE_*` variable of its name, or from `intone.yml`.
    """

    def __init__(
        self,
        *,
        store: str | Path | None = None,
        models: str | Path | None = None,
        model: str | Path | None = None,
        device: str | None = None,
        threads: int | None = None,
    ) -> None:
        settings = Settings.load(store=store, models=models, model=model, device=device, threads=threads)
        self.personas = settings.open_store()
        self._multilingual = settings.multilingual_reader()
        self._pipeline = Pipeline(self.personas, settings.load_model())

    def restyle(
        self,
        text: str,
        persona: str,
        *,
        turns: Turns = (),
        strength: float | None = None,
        seed: int = 0,
        engine: str | None = None,
        language: str | None = None,
    ) -> Result:
        """The reply in the persona's voice. Never raises: on any fault the result holds the plain reply, and why.

        `turns` are the conversation's recent turns, oldest first. `strength`, from 0 to 1, and `engine` override
        the persona's own. Another `seed` may give another wording. The `language` is detected, unless given.
        """
        return self._restyle(Reply(text, persona, language=language), turns, Options(strength, seed, engine))

    async def arestyle(
        self,
        text: str,
        persona: str,
        *,
        turns: Turns = (),
        strength: float | None = None,
        seed: int = 0,
        engine: str | None = None,
        language: str | None = None,
    ) -> Result:
        """`restyle`, on a worker thread."""
        return await asyncio.to_thread(
            self.restyle, text, persona, turns=turns, strength=strength, seed=seed, engine=engine, language=language
        )

    async def astream(
        self,
        chunks: AsyncIterable[str],
        persona: str,
        *,
        turns: Turns = (),
        strength: float | None = None,
        seed: int = 0,
        engine: str | None = None,
        language: str | None = None,
        deadline: float = math.inf,
    ) -> AsyncIterator[Result]:
        """Restyle an answer while it is being written, and give a result for each sentence, item or table.

        Join the results' `text`s with nothing between them. If an engine takes more than `deadline` seconds over one
        piece, that piece and the rest go out plain. It raises only what `chunks` raises.
        """
        earlier = list(turns or ())

        async def restyle(text: str, part: Part) -> Result:
            options = Options(strength, seed, engine, due=time.monotonic() + deadline)
            reply = Reply(text, persona, part=part, language=language)
            return await asyncio.to_thread(self._restyle, reply, earlier, options)

        found = None
        with suppress(IntoneError):  # the first result reports it
            found = await asyncio.to_thread(self.personas.get, persona)
        async for result in Stream(restyle, found).over(chunks):
            yield result

    def check(self, original: str, rewrite: str, *, language: str | None = None) -> Verdict:
        """Whether the rewrite says what the original says, in good language."""
        return check(original, rewrite, self._pipeline.model.reader, language, self._multilingual)

    async def acheck(self, original: str, rewrite: str, *, language: str | None = None) -> Verdict:
        """`check`, on a worker thread."""
        return await asyncio.to_thread(self.check, original, rewrite, language=language)

    def close(self) -> None:
        self._pipeline.close()
        self._pipeline.model.close()
        self.personas.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _restyle(self, reply: Reply, turns: Turns, options: Options) -> Result:
        try:
            said = [Turn.model_validate(turn) for turn in turns or ()]
        except ValidationError as error:
            plain = Result(text=reply.text, original=reply.text, status=Status.FALLBACK, persona=reply.persona)
            result = plain_result(plain, FallbackError(Reason.BAD_REQUEST, f"Bad turn, {first_fault(error)}."))
        else:
            result = self._pipeline.restyle(replace(reply, turns=said), options)
        if result.status == Status.FALLBACK and result.detail:
            log.warning("Sent the plain reply: %s", result.detail)
        return result
