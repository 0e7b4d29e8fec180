"""The conversation paper's comparisons: how examples are selected, how much context is given, and how many shots."""

import logging
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from intone.middleware.bootstrap import Model
from intone.middleware.engines.pivot.engine import NO_REWRITE, Pivot
from intone.middleware.engines.pivot.pairs import derived_pairs
from intone.middleware.languages import ENGLISH
from intone.middleware.parsing import passages_of
from intone.middleware.pipeline import Pipeline
from intone.middleware.types import Options, Reason, Reply, Status
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import Context, Dialogue, Persona, Turn

log = logging.getLogger(__name__)

SHOT_COUNTS = {Context.UTTERANCE: (5, 10, 20), Context.TWO_TURNS: (5, 10, 20), Context.LONG: (4, 8)}
# The paper's whole grid.
CONDITIONS: dict[str, dict[str, Any]] = {
    f"{context}/{shots}/{selection}": {"context": context, "shots": shots, "selection": selection}
    for context, counts in SHOT_COUNTS.items()
    for shots in counts
    for selection in ("random", "dynamic")
}
EXAMPLE_DIALOGUES = 40
EARLIER_TURNS = 4
WORDS = range(6, 25)
OUTPUTS = "outputs.jsonl"


class Output(BaseModel):
    case: int
    condition: str
    brand: str
    turns: list[Turn]
    original: str
    proposed: str  # what the LLM wrote, before any check, as the paper scores it
    sent: str | None


@dataclass(frozen=True)
class Brand:
    name: str
    examples: list[Dialogue]
    others: list[Dialogue]

    @classmethod
    def of(cls, name: str, dialogues: Sequence[Dialogue]) -> "Brand":
        """The persona's examples are set apart from those that the style classifier learns from."""
        shuffled = random.Random(0).sample(dialogues, len(dialogues))
        shuffled.sort(key=lambda dialogue: dialogue.turns[0].speaker != "customer")
        return cls(name, shuffled[:EXAMPLE_DIALOGUES], shuffled[EXAMPLE_DIALOGUES:])


def read_outputs(folder: Path) -> list[Output]:
    path = folder / OUTPUTS
    return list(map(Output.model_validate_json, path.read_bytes().splitlines())) if path.exists() else []


def generate(
    pipeline: Pipeline,
    brands: Sequence[Brand],
    sources: Sequence[Dialogue],
    cases: int,
    conditions: Sequence[str],
    folder: Path,
) -> None:
    """Each reply goes through every condition before the next starts. A stopped run resumes."""
    model = pipeline.model
    if model.pivot is None:
        raise IntoneError("This needs an LLM: set INTONE_LLM_URL.")
    if unknown := set(conditions) - CONDITIONS.keys():
        raise IntoneError(f"There is no condition {min(unknown)!r}. There are: {', '.join(CONDITIONS)}.")
    folder.mkdir(parents=True, exist_ok=True)
    done = {(output.case, output.condition) for output in read_outputs(folder)}
    personas = [_persona(brand, model, model.pivot, folder) for brand in brands]
    if not (segments := list(islice(_segments(sources), cases))):
        raise IntoneError(f"No source dialogue has a short agent's reply after {EARLIER_TURNS} earlier turns.")
    for case, (*turns, reply) in enumerate(segments):
        brand = personas[case % len(personas)]
        for condition in conditions:
            if (case, condition) in done:
                continue
            persona = brand.changed(pivot=CONDITIONS[condition])
            result = pipeline.restyle(Reply(reply.text, persona.name, turns), Options(engine=Pivot.name), persona)
            if (
                result.reason in {Reason.LLM, Reason.DEADLINE, Reason.ERROR}
                and result.detail not in NO_REWRITE.values()
            ):
                raise IntoneError(f"{result.detail} Run this again to resume.")
            sent = result.text if result.status == Status.RESTYLED else None
            proposed = result.rejected[0].text if result.rejected else sent or ("" if result.detail else reply.text)
            output = Output(
                case=case,
                condition=condition,
                brand=brand.name,
                turns=turns,
                original=reply.text,
                proposed=proposed,
                sent=sent,
            )
            with (folder / OUTPUTS).open("a", encoding="utf-8") as file:
                print(output.model_dump_json(), file=file)
        log.info("Reply %d of %d", case + 1, cases)


def _persona(brand: Brand, model: Model, pivot: Pivot, folder: Path) -> Persona:
    path = folder / f"{brand.name}.json"
    if not path.exists():
        persona = Persona(name=brand.name, examples=tuple(brand.examples))
        pairs = list(derived_pairs(persona, pivot.reducer, model.reader))
        log.info("%s: derived %d pairs", brand.name, len(pairs))
        path.write_text(persona.changed(pairs=pairs).model_dump_json(exclude_unset=True), "utf-8")
    return Persona.model_validate_json(path.read_bytes())


def _segments(sources: Sequence[Dialogue]) -> Iterator[tuple[Turn, ...]]:
    """From each dialogue, one reply of a single passage, with the turns before it."""
    chance = random.Random(0)
    for dialogue in chance.sample(sources, len(sources)):
        ends = [
            at
            for at, turn in enumerate(dialogue.turns)
            if at >= EARLIER_TURNS
            and (dialogue.turns[at - 1].speaker, turn.speaker) == ("customer", "agent")
            and len(turn.text.split()) in WORDS
            and [each.original for each in passages_of(turn.text, ENGLISH)] == [turn.text]
        ]
        if ends:
            end = chance.choice(ends)
            yield dialogue.turns[end - EARLIER_TURNS : end + 1]
