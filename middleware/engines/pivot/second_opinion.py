"""Asks the LLM whether a rewrite that passed the checks still says the same. It can only refuse."""

import regex

from intone.middleware.engines.pivot.answer import without_thoughts
from intone.middleware.engines.pivot.llm import Llm
from intone.middleware.engines.pivot.prompt import Prompt, PromptTemplate, spelled

MOST_TOKENS = 60
LONGEST_REASON = 200
_REFUSAL = regex.compile(r"(?im)^\W{0,4}verdict\W{1,6}refuse\b\W{0,6}(?P<reason>.*)")


class SecondOpinion:
    def __init__(self, llm: Llm, template: PromptTemplate) -> None:
        self._llm = llm
        self._template = template

    def prompt(self, source: str, candidate: str, mood: str) -> Prompt:
        question = self._template.question(source, rewrite=spelled(candidate), mood=mood)
        return Prompt(self._template.instruction(), (), question, MOST_TOKENS, temperature=0, seed=0)

    def faults(self, source: str, candidate: str, mood: str, due: float) -> list[str]:
        """An answer that is not a clear refusal is ignored."""
        completion = self._llm.complete(self.prompt(source, candidate, mood), due, patient=True)
        refusal = _REFUSAL.search(without_thoughts(completion.text))
        if not refusal:
            return []
        return [f"second opinion: {refusal['reason'].strip()[:LONGEST_REASON] or 'the LLM refused it'}"]
