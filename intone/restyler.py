"""The Python front door."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Self

from pydantic import ValidationError

from intone.middleware.checks.checker import Verdict, check
from intone.middleware.errors import FallbackError, plain_result
from intone.middleware.pipeline import Pipeline
from intone.middleware.types import Options, Reason, Reply, Result, Status
from intone.persona_store.errors import first_fault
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
    ) -> Result:
        """The reply in the persona's voice. Never raises: on any fault the result holds the plain reply, and why.

        `turns` are the conversation's recent turns, oldest first. `strength`, from 0 to 1, and `engine` override
        the persona's own. Another `seed` may give another wording.
        """
        try:
            said = [Turn.model_validate(turn) for turn in turns or ()]
        except ValidationError as error:
            plain = Result(text=text, original=text, status=Status.FALLBACK, persona=persona)
            result = plain_result(plain, FallbackError(Reason.BAD_REQUEST, f"Bad turn, {first_fault(error)}."))
        else:
            result = self._pipeline.restyle(Reply(text, persona, said), Options(strength, seed, engine))
        if result.status == Status.FALLBACK and result.detail:
            log.warning("Sent the plain reply: %s", result.detail)
        return result

    async def arestyle(
        self,
        text: str,
        persona: str,
        *,
        turns: Turns = (),
        strength: float | None = None,
        seed: int = 0,
        engine: str | None = None,
    ) -> Result:
        """`restyle`, on a worker thread."""
        return await asyncio.to_thread(
            self.restyle, text, persona, turns=turns, strength=strength, seed=seed, engine=engine
        )

    def check(self, original: str, rewrite: str) -> Verdict:
        """Whether the rewrite says what the original says, in good English."""
        return check(original, rewrite, self._pipeline.model.reader)

    async def acheck(self, original: str, rewrite: str) -> Verdict:
        """`check`, on a worker thread."""
        return await asyncio.to_thread(self.check, original, rewrite)

    def close(self) -> None:
        self._pipeline.close()
        self._pipeline.model.close()
        self.personas.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
