"""One reply's way through Intone. The live path, the playground, the review and warming all come here."""

import time
from dataclasses import replace

from intone.middleware import screening
from intone.middleware.bootstrap import Model
from intone.middleware.context import history_of, situation_of
from intone.middleware.decisions import approved_wording, queue_for_review
from intone.middleware.engines.chain import EngineChain
from intone.middleware.engines.protocol import Request
from intone.middleware.errors import FallbackError, plain_result
from intone.middleware.languages import ENGLISH, language_of
from intone.middleware.locked.serving import LockedWordings
from intone.middleware.parsing import passages_of
from intone.middleware.rendering import by_rules_alone, render, with_violations
from intone.middleware.types import Options, Reason, Reply, Result, Status
from intone.middleware.voice.lessons import RecentLessons
from intone.middleware.voice.rules import mended
from intone.persona_store.persona import EngineName, Persona
from intone.persona_store.store import PersonaStore


class Pipeline:
    """Safe to share between threads. Without a model, it still sends approved and locked wordings."""

    def __init__(self, store: PersonaStore, model: Model | None, locked: LockedWordings | None = None) -> None:
        self.store = store
        self._locked = locked
        self._model = model
        self.has_llm = model is not None and EngineName.PIVOT in model.engines
        self._lessons = RecentLessons(store)
        self._engines = EngineChain(store.records, model.engines if model else {}, model.free_engines if model else {})

    @property
    def model(self) -> Model:
        if self._model is None:
            raise FallbackError(Reason.MODEL)
        return self._model

    def restyle(self, reply: Reply, options: Options | None = None, persona: Persona | None = None) -> Result:
        """Never raises: on any fault the plain reply comes back. `persona` is the live version, unless given."""
        started = time.perf_counter()
        result = Result(text=reply.text, original=reply.text, status=Status.SKIPPED, persona=reply.persona)
        try:
            persona = persona or self.store.get(reply.persona)
            history = history_of(reply, self._model.classifier if self._model else None)
            result = replace(result, version=persona.version, mood=history.mood)
            result = self._restyle(replace(reply, history=history), options or Options(), persona, result)
        except Exception as error:
            result = plain_result(result, error)
        return replace(result, ms=round((time.perf_counter() - started) * 1000, 2))

    def _restyle(self, reply: Reply, options: Options, persona: Persona, plain: Result) -> Result:
        """The whole path. A step that ends it early raises `SkipError` or `FallbackError`."""
        strength = persona.strength if options.strength is None else options.strength
        screening.screen_settings(reply, persona, strength)
        language = language_of(reply.source, reply.language, reply.turns, persona)

        # An approval comes before the other screens, because it is how a sensitive reply gets a voice.
        fixed = None if options.for_review else self._look_up(reply, persona, plain)
        if fixed:
            return with_violations(fixed, persona, language, strength)

        screening.screen_form(reply)
        screening.screen_unapproved(reply, options, persona, self.store.records)
        obstacle = screening.obstacle_in(language, persona, options, has_llm=self.has_llm)
        if obstacle:
            if obstacle.reason == Reason.NOT_APPROVED:
                queue_for_review(reply, persona, self.store.records)
            return by_rules_alone(reply, persona, language, strength, plain_result(plain, obstacle))

        passages = passages_of(reply.source, language, persona.protected_terms)
        screening.screen_content(reply, passages, language, self.model.classifier)

        situation = situation_of(reply, passages, language, self.model.classifier)
        voice = self.model.voice_of(persona, self._lessons.of(persona.name))
        request = Request(reply.source, passages, language, situation, persona, voice, strength)
        wording = self._engines.rewrite(request, reply, options)

        text = mended(wording.text or reply.source, persona, language, strength)
        return render(text, wording, request, reply, plain)

    def _look_up(self, reply: Reply, persona: Persona, plain: Result) -> Result | None:
        """Find the approved wording, or else the locked one. Neither needs a model."""
        approved = approved_wording(reply, persona, self.store)
        if approved:
            return replace(plain, text=approved, status=Status.APPROVED)
        return self._locked.result(reply, persona, plain) if self._locked else None

    def prepare_languages(self, name: str) -> None:
        """Load the multilingual reader now if this persona will need it, so that no customer waits for it."""
        persona = self.store.get(name)
        pivot = self.model.pivot
        has_others = any(code != ENGLISH.code for code in persona.replies_by_language)
        if has_others and EngineName.PIVOT in persona.engines and pivot and pivot.multilingual:
            pivot.multilingual.load()

    def close(self) -> None:
        self._engines.close()
