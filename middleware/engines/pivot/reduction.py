"""The first step: a reply without its style. It also makes the plain side of a persona's pairs."""

import math
from threading import Lock

from cachetools import LRUCache, cached

from intone.middleware.engines.pivot.answer import rewrite_in
from intone.middleware.engines.pivot.llm import Llm
from intone.middleware.engines.pivot.prompt import Prompt, PromptTemplate, Shot, tokens_in
from intone.middleware.types import PLACEHOLDER

REMEMBERED_REDUCTIONS = 4096
# The bot's own style is unknown, so these model-written pairs span several. Being fixed, they stay in a prefix cache.
# Each one rewords, because a small model copies whenever it can.
_PAIRS = {
    "Hey there! Could you ping us your booking number? We'll dig in!": "Send your booking number. We will check it.",
    "I regret to inform you that the item is no longer available.": "Sorry. The item is not available now.",
    "Woohoo, your ⟦name1⟧ pass is good to go from ⟦date1⟧!": "Your ⟦name1⟧ pass is valid from ⟦date1⟧.",
    "May I have your postcode, please?": "What is your postcode?",
    "Ugh, that's no fun at all. So sorry! Which branch was it?": "Sorry. Which branch was it?",
    "Should you wish to cancel, a charge of ⟦money1⟧ may apply.": "If you cancel, you may pay ⟦money1⟧.",
    "We're grateful for the kind words, and we'll tell the crew.": "Thank you for the praise. We will tell the staff.",
    "Hmm, we can't swap that one just yet, I'm afraid. Hang tight!": "We cannot exchange that yet. Wait.",
}


class Reducer:
    def __init__(self, llm: Llm, template: PromptTemplate) -> None:
        self._llm = llm
        self._template = template
        self._exchanges = [template.exchange(Shot((), styled, plain)) for styled, plain in _PAIRS.items()]
        # This step sees no turns, so its results may be shared.
        remembered = cached(LRUCache(REMEMBERED_REDUCTIONS), key=lambda text, *_: text, lock=Lock())
        self.reduced = remembered(self._reduced)

    def prompt(self, protected: str) -> Prompt:
        question = self._template.question(protected)
        room = 2 * tokens_in(protected) + 20
        return Prompt(self._template.instruction(), self._exchanges, question, room, temperature=0, seed=0)

    def _reduced(self, protected: str, due: float = math.inf, patient: bool = False) -> str:
        """If the answer is unusable, the text comes back as it was."""
        plain = rewrite_in(self._llm.complete(self.prompt(protected), due, patient=patient), protected)
        keeps_facts = plain and sorted(PLACEHOLDER.findall(plain)) == sorted(PLACEHOLDER.findall(protected))
        return plain if keeps_facts else protected
