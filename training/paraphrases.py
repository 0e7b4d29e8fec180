"""Takes the style out of a text by paraphrasing it, with any sequence-to-sequence model from the hub."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from accelerate import PartialState
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from intone.export.revisions import REVISIONS
from intone.persona_store.errors import IntoneError
from intone.training.config import Reconstruction

TOP_P = 0.8
MOST_TOKENS = 60


class Paraphraser:
    """Loads on first use, which a resumed run may never reach."""

    def __init__(self, stage: Reconstruction) -> None:
        self._stage = stage

    def __call__(self, texts: Sequence[str]) -> list[str]:
        tokenizer, model = self._loaded
        prompts = [self._stage.prompt.replace("{text}", text) for text in texts]
        inputs = tokenizer(prompts, padding=True, truncation=True, return_tensors="pt").to(model.device)
        tokens = model.generate(
            **inputs, do_sample=True, top_p=TOP_P, temperature=self._stage.temperature, max_length=MOST_TOKENS
        )
        return [text.strip() for text in tokenizer.batch_decode(tokens, skip_special_tokens=True)]

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        name = self._stage.paraphraser
        try:
            tokenizer = AutoTokenizer.from_pretrained(name, revision=REVISIONS.get(name))
            model = AutoModelForSeq2SeqLM.from_pretrained(name, revision=REVISIONS.get(name))
        except (OSError, ValueError) as error:
            raise IntoneError(f"Could not load the paraphraser {name}: {str(error).splitlines()[0]}") from error
        return tokenizer, model.to(PartialState().device)
