"""Measures what the example memory gives, on unseen voices: `python -m intone.training.ablation FOLDER`."""

import json
import sys
from pathlib import Path
from statistics import mean

import torch

from intone.export.adapter import merged_styler
from intone.export.checkpoints import base_of
from intone.export.hub import fetch
from intone.export.trained import STYLER_ADAPTER, Trained
from intone.middleware.inference.layout import MEMORY_EXAMPLES
from intone.middleware.inference.vocabulary import Vocabulary
from intone.training.batches import Batch, entries_of
from intone.training.corpus import Corpus, read_corpus
from intone.training.loss import batch_loss
from intone.training.styler import writable_tokens


@torch.no_grad()
def losses(adapter: Path, corpus: Corpus) -> dict[str, float]:
    """Measure the adapter's losses. Each voice's first pairs are its examples, and the rest are written."""
    styler = merged_styler(adapter)
    vocabulary = Vocabulary(fetch(base_of(adapter)) / "tokenizer.json")
    voices = [entries_of(voice, vocabulary) for voice in corpus.voices]
    examples = [[entry.example for entry in voice[:MEMORY_EXAMPLES] if entry.example] for voice in voices]
    lessons = [[entry.lesson for entry in voice[MEMORY_EXAMPLES:] if entry.lesson] for voice in voices]
    writable = writable_tokens(voices)

    def loss(shown: list[list[list[int]]], sees_memory: bool) -> float:
        batches = map(Batch, lessons, shown)
        each = (batch_loss(styler, batch, writable, [sees_memory] * len(batch.lessons), None) for batch in batches)
        return round(mean(map(float, each)), 3)

    return {
        "memory": loss(examples, sees_memory=True),
        "vector alone": loss(examples, sees_memory=False),
        "another voice's examples": loss(examples[1:] + examples[:1], sees_memory=True),
    }


if __name__ == "__main__":
    print(json.dumps(losses(Trained().part(STYLER_ADAPTER), read_corpus(Path(sys.argv[1])))))
