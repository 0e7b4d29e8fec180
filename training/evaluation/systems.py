"""What is compared: Intone, its baselines, and outputs that others published."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pydantic import BaseModel

from intone.middleware.engines.protocol import Request
from intone.middleware.languages import ENGLISH
from intone.middleware.languages.en.examples import body_of
from intone.middleware.languages.en.facts import protect
from intone.middleware.pipeline import Pipeline
from intone.middleware.text.protection import RESERVED
from intone.middleware.types import Options, Reply, Situation
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import Dialogue, Persona
from intone.training.evaluation.tasks import Direction
from intone.training.json_files import read_rows

System = Callable[[Direction], list[str]]

INTONE = "intone"
STOCK_PHRASE_WORDS = 4
SWEEP = (0.25, 0.5, 0.75)


class _Published(BaseModel):
    target_author: str
    source_text: str
    output: str


def own_systems(pipeline: Pipeline, sweep: bool) -> dict[str, System]:
    return {
        "copy": lambda direction: list(direction.texts),
        "stock phrase": with_stock_phrase,
        "no reranking": partial(_one_sample, pipeline),
        INTONE: partial(_restyled, pipeline, 1),
        **{at_strength(strength): partial(_restyled, pipeline, strength) for strength in SWEEP if sweep},
    }


def at_strength(strength: float) -> str:
    return {0.0: "copy", 1.0: INTONE}.get(strength, f"{INTONE} at {strength}")


def published(path: Path) -> System:
    outputs = {(row.target_author, row.source_text): row.output for row in read_rows(_Published, path)}

    def look_up(direction: Direction) -> list[str]:
        if any((direction.target, text) not in outputs for text in direction.texts):
            raise IntoneError(
                f"{path} lacks outputs from {direction.source} to {direction.target}. Is it another split's?"
            )
        return [outputs[direction.target, text] for text in direction.texts]

    return look_up


def with_stock_phrase(direction: Direction) -> list[str]:
    """Put the target's commonest short sentence in front of each source."""
    sentences = Counter(part for text in direction.examples for part in re.split(r"(?<=[.!?]) ", body_of(text)) if part)
    phrase = min(sentences, key=lambda part: (max(len(part.split()), STOCK_PHRASE_WORDS), -sentences[part]), default="")
    return [f"{phrase} {text}" for text in direction.texts]


def _restyled(pipeline: Pipeline, strength: float, direction: Direction) -> list[str]:
    """Take the best free wording that passes the checks, as the paper reranks, or else the plain text."""
    persona = _persona(direction)
    options = Options(strength, free_wording=True)
    return [pipeline.restyle(Reply(text, persona.name), options, persona).text for text in direction.texts]


def _one_sample(pipeline: Pipeline, direction: Direction) -> list[str]:
    """Take the middle one of the styler's samples, unchecked."""
    persona = _persona(direction)
    voice = pipeline.model.voice_of(persona)
    outputs = []
    for text in direction.texts:
        passage = protect(RESERVED.sub("", text))
        samples = pipeline.model.sampler.samples(
            Request(text, [passage], ENGLISH, Situation(), persona, voice), passage
        )
        outputs.append(passage.restore(samples[len(samples) // 2][0]) if samples else text)
    return outputs


def _persona(direction: Direction) -> Persona:
    return Persona(name="target", examples=tuple(map(Dialogue.of_reply, direction.examples)))
