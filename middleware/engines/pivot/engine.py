"""Reduces a reply to a style-free form, then writes that in the persona's voice, few-shot and in context."""

import zlib
from threading import Condition

from cachetools import LRUCache, cached

from intone.middleware.engines.pivot.answer import rewrite_in, without_echo
from intone.middleware.engines.pivot.llm import Llm, LlmSettings
from intone.middleware.engines.pivot.prompt import Prompt, PromptTemplate, spelled, tokens_in
from intone.middleware.engines.pivot.reduction import Reducer
from intone.middleware.engines.pivot.shots import Shots, recent
from intone.middleware.engines.protocol import HABITS_FROM_STRENGTH, Proposal, Request
from intone.middleware.result import FallbackError, Reason
from intone.middleware.runtime.embedder import Embedder

# Near the paper's 0.1. At 0.7 a small model drifts into answering the customer.
TEMPERATURE = 0.2
SPARE_TOKENS, REMEMBERED_PERSONAS = 40, 32


class NoRewriteError(FallbackError):
    """The LLM answered, but not with a rewrite."""


class Pivot:
    name, writes_freely, reads_facts = "pivot", True, False

    def __init__(self, settings: LlmSettings, embedder: Embedder) -> None:
        self._llm, self._budget = Llm(settings), settings.llm_prompt_tokens
        self._template = PromptTemplate("restyle", settings.llm_prompts)
        self.reducer = Reducer(self._llm, PromptTemplate("reduce", settings.llm_prompts))
        remembered = cached(
            LRUCache(REMEMBERED_PERSONAS), key=lambda persona: persona.fingerprint, condition=Condition()
        )
        self.shots_of = remembered(lambda persona: Shots(persona, embedder))

    def propose(self, request: Request) -> list[Proposal]:
        completion = self._llm.complete(self._prompt(request), request.due)
        if text := without_echo(rewrite_in(completion, request.source), request.source, request.turns):
            return [Proposal(text, log_probability=0)]
        raise NoRewriteError(Reason.LLM, f"The LLM's answer was {'cut off' if completion.is_cut_off else 'empty'}.")

    def _prompt(self, request: Request) -> Prompt:
        """With as many shots as the budget allows. The least similar are dropped first."""
        persona, template = request.voice.persona, self._template
        shots, turns = self.shots_of(persona), recent(request.turns, persona.pivot.context)
        in_two_steps = persona.pivot.steps == 2 and shots.paired
        text = self.reducer.reduced(request.source, request.due) if in_two_steps else request.source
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
