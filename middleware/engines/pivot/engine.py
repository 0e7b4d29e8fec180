"""Reduces a reply to a style-free form, then writes that in the persona's voice, few-shot and in context."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from threading import Condition

from cachetools import LRUCache, cached

from intone.middleware.checks.checker import length_faults, verdict_of
from intone.middleware.engines.pivot.answer import rewrite_in, without_echo
from intone.middleware.engines.pivot.llm import Llm, LlmSettings
from intone.middleware.engines.pivot.prompt import Prompt, PromptTemplate, spelled, tokens_in
from intone.middleware.engines.pivot.reduction import Reducer
from intone.middleware.engines.pivot.shots import Shots, recent
from intone.middleware.engines.protocol import HABITS_FROM_STRENGTH, Request
from intone.middleware.errors import FallbackError
from intone.middleware.inference.embedder import Embedder
from intone.middleware.inference.reader import Reader
from intone.middleware.languages.en.checks import free_wording, suitability
from intone.middleware.types import Candidate, Passage, Reason
from intone.persona_store.persona import Persona, Turn

# Near the paper's 0.1. At 0.7 a small model drifts into answering the customer.
TEMPERATURE = 0.2
LEAST_FITNESS = 0.78
SPARE_TOKENS, REMEMBERED_PERSONAS = 40, 32
# By whether the answer was cut off.
NO_REWRITE = {True: "The LLM's answer was cut off.", False: "The LLM's answer was empty."}


class Pivot:
    name = "pivot"
    concurrency = 4

    def __init__(self, settings: LlmSettings, embedder: Embedder, reader: Reader) -> None:
        self.version = f"1, {settings.llm_url} {settings.llm_model}"
        self._reader = reader
        self._llm, self._budget = Llm(settings), settings.llm_prompt_tokens
        self._template = PromptTemplate("restyle", settings.llm_prompts)
        self.reducer = Reducer(self._llm, PromptTemplate("reduce", settings.llm_prompts))
        remembered = cached(
            LRUCache(REMEMBERED_PERSONAS), key=lambda persona: persona.fingerprint, condition=Condition()
        )
        self.shots_of = remembered(lambda persona: Shots(persona, embedder))

    def turns_read(self, persona: Persona, turns: Sequence[Turn]) -> Sequence[Turn]:
        return recent(turns, persona.pivot.context)

    def propose(self, request: Request, passage: Passage) -> list[Candidate]:
        turns = request.turns if passage is request.passages[0] else ()
        completion = self._llm.complete(self._prompt(replace(request, turns=turns), passage), request.due)
        if text := without_echo(rewrite_in(completion, passage.text), passage.text, turns):
            # It may have read a fact in the turns, and written that for its placeholder.
            return [Candidate(passage.conceal(text))]
        raise FallbackError(Reason.LLM, NO_REWRITE[completion.is_cut_off])

    def faults(self, request: Request, passage: Passage, candidate: str) -> Sequence[str]:
        is_first = passage is request.passages[0]
        if is_first:
            candidate = free_wording.without_acknowledgement(passage.text, candidate, request.turns, request.situation)
        text = passage.restore(candidate)
        faults = [
            *(f"leak: {fault}" for fault in free_wording.leak(passage.text, candidate, request.turns, request.voice)),
            *(f"entailment: {fault}" for fault in free_wording.omission(passage.text, candidate)),
            *suitability.faults(passage, candidate, request.situation, is_first),
            *length_faults(passage.original, text, self._reader),
        ]
        if faults or text == passage.original:
            return faults
        verdict = verdict_of(self._reader.compare(passage.original, text))
        return verdict.reasons or ([] if verdict.fitness >= LEAST_FITNESS else ["fitness: too doubtful"])

    def close(self) -> None:
        pass

    def _prompt(self, request: Request, passage: Passage) -> Prompt:
        """With as many shots as the budget allows. The least similar are dropped first."""
        persona, template = request.persona, self._template
        shots, turns = self.shots_of(persona), recent(request.turns, persona.pivot.context)
        in_two_steps = persona.pivot.steps == 2 and shots.paired
        text = self.reducer.reduced(passage.text, request.due) if in_two_steps else passage.text
        chosen = shots.chosen(text, turns)
        instruction = template.instruction(persona.pivot.guidance)
        notes = {"sober": request.situation.sober, "light": request.strength < HABITS_FROM_STRENGTH}
        seed = zlib.crc32(f"{request.seed} {text} {len(request.turns)}".encode()) >> 1
        while True:
            exchanges = [template.exchange(shot) for shot in chosen] if shots.paired else []
            examples = [] if shots.paired else [spelled(shot.answer) for shot in chosen]
            question = template.question(text, turns, examples=examples, **notes)
            prompt = Prompt(instruction, exchanges, question, 2 * tokens_in(text) + SPARE_TOKENS, TEMPERATURE, seed)
            if not chosen or tokens_in(prompt.text) <= self._budget:
                return prompt
            del chosen[0]
