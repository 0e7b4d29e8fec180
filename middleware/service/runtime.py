"""The store, the model and the pipelines over them, each from the moment that it is available."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import replace
from threading import Lock

from intone.middleware.bootstrap import Model
from intone.middleware.errors import FallbackError
from intone.middleware.locked.serving import LockedWordings
from intone.middleware.pipeline import Pipeline
from intone.middleware.service.moods import Moods
from intone.middleware.service.remembering import continued
from intone.middleware.service.resource import Resource
from intone.middleware.types import Options, Reason, Reply, Result
from intone.persona_store.conversation import MOST_TURNS, Conversation
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import EngineName, Persona, Turn
from intone.persona_store.store import PersonaStore

log = logging.getLogger(__name__)

_LONG_CONVERSATION = (Turn(speaker="customer", text="Hello."), Turn(speaker="agent", text="Hello.")) * MOST_TURNS


class Runtime:
    def __init__(
        self,
        open_store: Callable[[], PersonaStore],
        load_model: Callable[[], Model],
        personas: Iterable[str],
        locked: LockedWordings | None = None,
    ) -> None:
        """`personas` are made ready for their first reply."""
        self.store = Resource(open_store, Reason.STORE)
        self.model = Resource(load_model, Reason.MODEL)
        self._personas = personas
        self._locked = locked
        self._ready: tuple[Pipeline, Moods] | None = None
        self._loading = Lock()

    def load(self) -> None:
        """Try to load the model, and build the pipeline once the store is open too."""
        with self._loading:
            self.model.try_to_open()
            if self._ready or not self.store.opened or not self.model.opened:
                return
            pipeline = Pipeline(self.store.opened, self.model.opened, self._locked)
            self._ready = (pipeline, Moods(self.model.opened.classifier))
            # A persona's first reply also encodes its examples, which no customer should wait for.
            options = Options(engine=EngineName.TINYSTYLER, for_review=True)
            for name in self._personas:
                first = pipeline.restyle(Reply("I can help you.", name), options)
                if first.detail:
                    log.warning("%s", first.detail)
                try:
                    pipeline.prepare_languages(name)
                except IntoneError as error:
                    log.warning("%s", error)

    def pipeline(self) -> Pipeline:
        return self._when_ready()[0]

    def restyle(
        self, reply: Reply, earlier: Conversation, options: Options, persona: Persona, mood_due: float
    ) -> Result:
        """Without the model, or without the mood, an approved or locked wording still goes out, but no engine's."""
        whole = continued(reply, earlier)
        mood = reply.mood or whole.history.mood
        try:
            pipeline, moods = self._when_ready()
            if reply.turns and not reply.mood:
                mood = moods.after(reply.turns, mood, mood_due)
        except FallbackError as fault:
            result = Pipeline(self.store.get(), None, self._locked).restyle(whole, options, persona)
            if result.reason == Reason.MODEL:
                return replace(result, reason=fault.reason, detail=fault.detail)
            return result
        return pipeline.restyle(replace(whole, mood=mood), options, persona)

    def turns_read(self, persona: Persona, engine: str | None) -> int:
        """How many turns the persona's engines read, or the one `engine` that a request names."""
        engines = self.model.opened.engines if self.model.opened else {}
        names = [engine] if engine else persona.engines
        counts = [len(engines[name].turns_read(persona, _LONG_CONVERSATION)) for name in names if name in engines]
        return min(max(counts, default=0), MOST_TURNS)

    def stop_work(self) -> None:
        """Drop the jobs that are waiting, and wait for those in hand."""
        for part in self._ready or ():
            part.close()
        if self.model.opened:
            self.model.opened.close()

    def _when_ready(self) -> tuple[Pipeline, Moods]:
        if self._ready is None:
            self.store.get()
            self.model.get()
            raise FallbackError(Reason.MODEL, "It is still starting.")
        return self._ready
