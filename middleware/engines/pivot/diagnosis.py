"""Tries the LLM with one real call, for `intone doctor`."""

import time
from contextlib import closing

from intone.middleware.engines.pivot.answer import rewrite_in
from intone.middleware.engines.pivot.llm import Llm
from intone.middleware.engines.pivot.prompt import Prompt, PromptTemplate
from intone.middleware.engines.pivot.settings import LlmSettings
from intone.middleware.errors import FallbackError
from intone.middleware.inference.diagnosis import Finding
from intone.middleware.types import Reason

REPLY = "Your order will arrive on ⟦date1⟧."
MOST_TOKENS = 60


def llm_diagnosis(settings: LlmSettings) -> list[Finding]:
    """There is nothing to find if no LLM is set."""
    if not settings.llm_url:
        return []
    template = PromptTemplate("restyle", settings.llm_prompts)
    prompt = Prompt(template.instruction(), (), template.question(REPLY), MOST_TOKENS, temperature=0, seed=0)
    name = f"The model {settings.llm_model!r}"
    with closing(Llm(settings)) as llm:
        started = time.monotonic()
        try:
            completion = llm.complete(prompt)
        except FallbackError as error:
            cure = "Raise INTONE_LLM_TIMEOUT, or check the server." if error.reason == Reason.DEADLINE else error.detail
            return [Finding(f"{name} gave no answer.", cure)]
        seconds = time.monotonic() - started
    if completion.is_cut_off:
        return [Finding(f"{name} was cut off.", "Raise or remove any limit on tokens, in llm_options or the server.")]
    if not rewrite_in(completion, REPLY):
        return [Finding(f"{name} answered with no text.", "Check INTONE_LLM_MODEL and INTONE_LLM_API.")]
    return [Finding(f"{name} answered in {seconds:.1f} seconds.")]
