"""Scores the pivot's outputs: style by a classifier, similarity by embedding, appropriateness by a blind reading."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from intone.middleware.inference.embedder import Embedder
from intone.persona_store.errors import IntoneError
from intone.persona_store.keys import key_of
from intone.persona_store.persona import Dialogue
from intone.training.evaluation.pivot import CONDITIONS, Brand, Output
from intone.training.evaluation.statistics import Interval, StyleClassifier, interval
from intone.training.evaluation.tasks import replies_in

BLIND_SHEET = "blind.jsonl"
LABELS = "labels.jsonl"
READINGS = ("appropriate", "faithful")
UNCHANGED = "unchanged"


def write_blind_sheet(outputs: Sequence[Output], folder: Path) -> None:
    """Each distinct text once, in random order, with no sign of what made it."""
    rows = {
        _id_of(output): {"turns": [turn.model_dump() for turn in output.turns], "original": output.original}
        | {"text": output.proposed}
        for output in _with_unchanged(outputs)
        if output.proposed
    }
    lines = (json.dumps({"id": key} | rows[key], ensure_ascii=False) + "\n" for key in sorted(rows))
    (folder / BLIND_SHEET).write_text("".join(lines), "utf-8")


def scored(
    outputs: Sequence[Output], brands: Sequence[Brand], sources: Sequence[Dialogue], embedder: Embedder, folder: Path
) -> dict[str, dict[str, Interval]]:
    """Each condition's means, with 95% bootstrap intervals. An empty answer scores 0 on everything."""
    tested = {output.original for output in outputs}
    plain = [reply for reply in replies_in(sources) if reply not in tested]
    classifiers = {brand.name: StyleClassifier(plain, replies_in(brand.others)) for brand in brands}
    labels = _labels(folder)
    values = dict[str, dict[str, list[float]]]()
    for output in _with_unchanged(outputs):
        scores: dict[str, float] = {
            "style": classifiers[output.brand].chance(output.proposed),
            "similarity": float(embedder.embed(output.original) @ embedder.embed(output.proposed)),
            "passed": output.sent is not None,
        }
        if labels and output.proposed and _id_of(output) not in labels:
            raise IntoneError(f"{folder / LABELS} has no label for {_id_of(output)}.")
        if labels:
            scores |= labels.get(_id_of(output), dict.fromkeys(READINGS, False))
            scores["passed_unfaithful"] = scores["passed"] and not scores["faithful"]
        for name, score in scores.items():
            values.setdefault(output.condition, {}).setdefault(name, []).append(float(score) if output.proposed else 0)
    return {
        condition: {name: interval(each) for name, each in values[condition].items()}
        for condition in (UNCHANGED, *CONDITIONS)
        if condition in values
    }


def _with_unchanged(outputs: Sequence[Output]) -> list[Output]:
    firsts = {output.case: output for output in outputs}.values()
    controls = (
        each.model_copy(update={"condition": UNCHANGED, "proposed": each.original, "sent": None}) for each in firsts
    )
    return [*controls, *outputs]


def _id_of(output: Output) -> str:
    return key_of(f"{output.case} {output.proposed}")[:8]


def _labels(folder: Path) -> Mapping[str, Mapping[str, bool]]:
    lines = (folder / LABELS).read_bytes().splitlines() if (folder / LABELS).exists() else []
    try:
        return {row["id"]: {name: bool(row[name]) for name in READINGS} for row in map(json.loads, filter(None, lines))}
    except (ValueError, KeyError) as error:
        raise IntoneError(f"Each line of {folder / LABELS} needs id, {' and '.join(READINGS)}: {error}.") from error
