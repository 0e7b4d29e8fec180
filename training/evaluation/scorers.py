"""Scores one direction's outputs. None of the paper's scorers is at hand by default, so each has a named stand-in."""

from collections.abc import Sequence
from functools import cache
from statistics import mean, median

import numpy as np
import torch
from sklearn.feature_extraction.text import HashingVectorizer
from transformers import AutoModelForCausalLM, AutoTokenizer

from intone.export.graphs import TorchGraph
from intone.export.hub import fetch
from intone.export.pretrained import load_deberta
from intone.export.reader import ReaderNetwork
from intone.export.style_encoder import StyleEncoder
from intone.middleware.inference.reader import Reader
from intone.middleware.inference.sessions import Array, GraphName
from intone.middleware.languages.en.examples import body_of
from intone.middleware.languages.en.facts import protect
from intone.middleware.languages.en.words import FUNCTION_WORDS
from intone.middleware.text.protection import RESERVED, holds
from intone.middleware.text.words import WORD, words_of
from intone.training import measures
from intone.training.evaluation.statistics import StyleClassifier
from intone.training.evaluation.tasks import Direction

ENTAILMENT_MODEL = "cross-encoder/nli-deberta-v3-small"
LANGUAGE_MODEL = "openai-community/gpt2"
MOST_TOKENS = 128


class Scorers:
    def __init__(self, style_encoder: str | None) -> None:
        self._encoder = StyleEncoder(style_encoder) if style_encoder else None
        self._grams = HashingVectorizer(
            analyzer="char", ngram_range=(1, 4), lowercase=False, alternate_sign=False, n_features=2**14
        )
        stock = fetch(ENTAILMENT_MODEL)
        graph = TorchGraph(GraphName.READER, ReaderNetwork(load_deberta(stock)), [])
        self._reader = Reader(stock / "tokenizer.json", graph)
        language = fetch(LANGUAGE_MODEL)
        self._tokenizer = AutoTokenizer.from_pretrained(language)
        self._language = AutoModelForCausalLM.from_pretrained(language)
        self._classifier = cache(StyleClassifier)
        self._perplexity = cache(self._perplexity_of)
        self.names = {
            "away, towards": f"{style_encoder or 'character n-grams, with content words blanked'}, in place of LUAR",
            "sim": f"entailment both ways by {ENTAILMENT_MODEL}, the base of Intone's reader, in place of MIS",
            "accuracy": "a character n-gram classifier, in place of RoBERTa",
            "perplexity": f"the median under {LANGUAGE_MODEL}, for fluency; there is no CoLA score",
            "facts": "the share of texts whose facts, as Intone finds them, are all there verbatim",
        }

    def score(self, direction: Direction, outputs: Sequence[str]) -> dict[str, float]:
        pairs = list(zip(direction.texts, outputs, strict=True))
        styles = [self._style(texts) for texts in (direction.texts, direction.examples, outputs)]
        away = measures.away(*styles)
        towards = measures.towards(*styles)
        unrelated = list(zip(direction.texts, direction.examples, strict=False))
        sim = measures.sim(self._meaning(pairs), self._meaning(unrelated))
        classifier = self._classifier(direction.source_pool, direction.target_pool)
        return {
            "away": away,
            "towards": towards,
            "sim": sim,
            "joint": measures.joint(away, towards, sim),
            "accuracy": mean(classifier.chance(output) > 0.5 for output in outputs),
            "perplexity": median(map(self._perplexity, outputs)),
            "facts": mean(all(holds(output, fact) for fact in _facts(text)) for text, output in pairs),
            "changed": mean(words_of(text) != words_of(output) for text, output in pairs),
        }

    def _style(self, texts: Sequence[str]) -> Array:
        if self._encoder:
            return torch.stack(list(map(self._encoder.embed, texts))).mean(0).numpy()
        profile: Array = np.asarray(self._grams.transform(map(_without_content, texts)).mean(0))[0]
        return np.sqrt(profile)

    def _meaning(self, pairs: Sequence[tuple[str, str]]) -> float:
        return mean(measures.mutual_implication(one, other, self._reader) for one, other in pairs)

    @torch.inference_mode()
    def _perplexity_of(self, text: str) -> float:
        tokens = [self._tokenizer.bos_token_id, *self._tokenizer.encode(body_of(text) or ".")[:MOST_TOKENS]]
        return float(self._language(torch.tensor([tokens]), labels=torch.tensor([tokens])).loss.exp())


def _without_content(text: str) -> str:
    """Keep only small words, capitals and punctuation, so that a change of topic is no change of style."""
    return WORD.sub(
        lambda word: word[0] if word[0].lower().partition("'")[0] in FUNCTION_WORDS else "xX"[word[0][0].isupper()],
        text,
    )


def _facts(text: str) -> list[str]:
    return list(protect(RESERVED.sub("", text)).facts.values())
