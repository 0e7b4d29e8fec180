"""Has a domain's responses written ahead of time, into the store."""

import math
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from enum import StrEnum

from intone.middleware.engines.chain import VARIANTS
from intone.middleware.engines.pivot.llm import Usage
from intone.middleware.languages import language_of
from intone.middleware.parsing import passages_of
from intone.middleware.pipeline import Pipeline
from intone.middleware.rasa.domain import Responses, templates_of
from intone.middleware.service.request import RestyleRequest
from intone.middleware.service.settings import ServiceSettings
from intone.middleware.types import Mood, Options, Reason, Reply, Result, Status
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import EngineName, Persona
from intone.persona_store.records import Template


class Outcome(StrEnum):
    RESTYLED = "restyled"
    SAVED = "already saved"
    APPROVED = "approved"
    SKIPPED = "skipped"
    REFUSED = "fallback"  # no wording passed the checks
    FAILED = "failed"  # the LLM gave no answer, so the next run tries again


@dataclass(frozen=True)
class Job:
    """One template, in one persona's voice, for one mood."""

    reply: Reply
    persona: Persona

    @property
    def wordings(self) -> int:
        return VARIANTS if self.persona.rotates else 1


class Warming:
    """What is stored already is not written again, so a stopped run resumes."""

    def __init__(
        self,
        pipeline: Pipeline,
        responses: Responses,
        personas: Sequence[str],
        moods: Iterable[Mood],
        settings: ServiceSettings,
        channel: str | None = None,
    ) -> None:
        self._pipeline = pipeline
        wanted: dict[tuple[str, Template], None] = {}
        for template, metadata in templates_of(responses):
            for name in personas:
                ask = RestyleRequest(text=template.text, persona=name, response=template.response, metadata=metadata)
                if ask.may_rephrase(settings):
                    wanted[ask.chosen_persona(settings) or name, template] = None
        self.personas = {name: self._persona(name) for name in dict.fromkeys(name for name, _ in wanted)}
        replies = [Reply(each.text, name, template=each.text, response=each.response) for name, each in wanted]
        # Mood by mood, so that the commonest is ready first.
        self.jobs = [
            Job(replace(reply, mood=mood, channel=channel), self.personas[reply.persona])
            for mood in dict.fromkeys(moods)
            for reply in replies
        ]

    def estimate(self) -> Usage | None:
        """What the LLM has still to do, if no rewrite is refused. It is None if no persona asks the LLM first."""
        pivot = self._pipeline.model.pivot
        jobs = [job for job in self.jobs if self._engines(job.persona)[0] == EngineName.PIVOT]
        if not pivot or not jobs:
            return None
        total = Usage()
        reduced: set[str] = set()
        for job in jobs:
            missing = self._missing(job)
            if not missing:
                continue
            text = job.reply.source
            language = language_of(text, persona=job.persona)
            for passage in passages_of(text, language, job.persona.protected_terms):
                is_reduced = passage.text in reduced
                total += pivot.estimate(job.persona, passage.text, missing, is_reduced=is_reduced, language=language)
                reduced.add(passage.text)
        return total

    def run(self) -> Iterator[tuple[Outcome, Result]]:
        """Each job's outcome, in order. As many run at once as the personas' first engines allow."""
        engines = self._pipeline.model.engines
        workers = max((engines[self._engines(each)[0]].concurrency for each in self.personas.values()), default=1)
        pool = ThreadPoolExecutor(workers)
        try:
            yield from pool.map(self._warm, self.jobs)
        except KeyboardInterrupt:
            self._pipeline.model.close()  # so as not to wait for the calls in hand
            raise
        finally:
            pool.shutdown(cancel_futures=True)

    def _persona(self, name: str) -> Persona:
        # Where only approved wordings go out, those that are written here are the review's suggestions.
        persona = self._pipeline.store.get(name).changed(approved_only=False)
        if not self._engines(persona):
            raise IntoneError(f"Persona {name!r} has only the pivot engine, which needs an LLM: set INTONE_LLM_URL.")
        return persona

    def _engines(self, persona: Persona) -> list[EngineName]:
        return [name for name in persona.engines if name in self._pipeline.model.engines]

    def _missing(self, job: Job) -> int:
        """How many of the job's wordings the LLM has yet to write."""
        for variant in range(job.wordings):
            options = Options(engine=EngineName.PIVOT, variant=variant, due=-math.inf)
            if self._pipeline.restyle(job.reply, options, job.persona).reason == Reason.DEADLINE:
                return job.wordings - variant
        return 0

    def _warm(self, job: Job) -> tuple[Outcome, Result]:
        """A later engine writes only what those before it have no wording for."""
        for engine in self._engines(job.persona):
            options = Options(engine=engine, variant=0)
            first = self._restyle(job, options)
            if first.reason == Reason.NO_CANDIDATE or first.engine not in {engine, None}:
                continue
            results = [first]
            while results[-1].status == Status.RESTYLED and len(results) < job.wordings:
                results.append(self._restyle(job, replace(options, variant=len(results))))
            if results[-1].reason in {Reason.LLM, Reason.DEADLINE}:
                return Outcome.FAILED, results[-1]
            return Outcome.SAVED if first.cached else Outcome(first.status), first
        return Outcome.REFUSED, first

    def _restyle(self, job: Job, options: Options) -> Result:
        result = self._pipeline.restyle(job.reply, options, job.persona)
        if result.reason in {Reason.ERROR, Reason.STORE}:
            raise IntoneError(f"Warming stopped at {job.reply.response}: {result.detail} Run it again to resume.")
        return result
