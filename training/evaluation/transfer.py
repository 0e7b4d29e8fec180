"""Runs and scores each system on a task of style transfer, and writes the report."""

import json
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path

from matplotlib.figure import Figure

from intone.middleware.bootstrap import Model
from intone.middleware.pipeline import Pipeline
from intone.persona_store.store import PersonaStore
from intone.training.evaluation.scorers import Scorers
from intone.training.evaluation.statistics import Interval, interval
from intone.training.evaluation.systems import SWEEP, System, at_strength, own_systems
from intone.training.evaluation.tasks import Direction
from intone.training.journal import journalled

REPORT = "report.md"
FIGURES = "figures.json"
PLOT = "strength.png"
SHOWN_TEXTS = 5


@dataclass(frozen=True)
class Report:
    directions: int
    texts: int
    scorers: dict[str, str]
    systems: dict[str, dict[str, Interval]]


def evaluate(
    model: Model,
    directions: Sequence[Direction],
    others: Mapping[str, System],
    scorers: Scorers,
    sweep: bool,
    folder: Path,
) -> Report:
    """Score every system and write the report. A stopped run resumes with the outputs that it had."""
    outputs = {name: list(map(system, directions)) for name, system in others.items()}
    with tempfile.TemporaryDirectory() as scratch, closing(PersonaStore(Path(scratch, "store.db"))) as store:
        systems = own_systems(Pipeline(store, model), sweep)

        def written(some: Sequence[Direction]) -> list[dict[str, list[str]]]:
            return [{name: system(each) for name, system in systems.items()} for each in some]

        own = journalled(folder / "outputs", directions, 1, (model.sampler.version, list(systems)), written)
    outputs = {name: [each[name] for each in own] for name in systems} | outputs
    figures = {}
    for name, texts in outputs.items():
        scores = list(map(scorers.score, directions, texts))
        figures[name] = {measure: interval([each[measure] for each in scores]) for measure in scores[0]}
    report = Report(len(directions), sum(len(each.texts) for each in directions), scorers.names, figures)
    (folder / FIGURES).write_text(json.dumps(asdict(report), indent=2), "utf-8")
    (folder / REPORT).write_text(_readable(report, directions, outputs, sweep), "utf-8")
    if sweep:
        _plot(report).savefig(folder / PLOT)
    return report


def _readable(
    report: Report, directions: Sequence[Direction], outputs: Mapping[str, list[list[str]]], sweep: bool
) -> str:
    measures = list(next(iter(report.systems.values())))
    rows = [["system", *measures], ["---"] * (len(measures) + 1)]
    rows += [
        [name, *("{:.2f} ({:.2f} to {:.2f})".format(*cell) for cell in row.values())]
        for name, row in report.systems.items()
    ]
    lines = [f"# {report.texts} texts in {report.directions} directions", ""]
    lines += [
        "Means over the directions, with 95% bootstrap intervals.",
        "",
        *(f"| {' | '.join(row)} |" for row in rows),
    ]
    lines += ["", "These scorers are not the papers', so the figures cannot be set beside theirs.", ""]
    lines += [f"- {measure}: {scorer}." for measure, scorer in report.scorers.items()]
    lines += ["", f"![Scores by strength]({PLOT})"] if sweep else []
    for at, direction in enumerate(directions[:SHOWN_TEXTS]):
        # Indented, so that no text is read as Markdown.
        shown = (f"    {name}: {' '.join(texts[at][0].split())}" for name, texts in outputs.items())
        lines += ["", f"## Direction {at + 1}", "", f"    from {direction.source} to {direction.target}", *shown]
    return "\n".join(lines) + "\n"


def _plot(report: Report) -> Figure:
    figure = Figure(figsize=(6, 3.5), layout="constrained")
    strengths = (0, *SWEEP, 1)
    axes = figure.add_subplot(xlabel="strength", ylabel="score", ylim=(0, 1.02))
    for measure in ("sim", "changed", "away", "accuracy", "towards"):
        means, lows, highs = zip(*(report.systems[at_strength(each)][measure] for each in strengths), strict=True)
        axes.plot(strengths, means, marker="o", label=measure)
        axes.fill_between(strengths, lows, highs, alpha=0.15)
    figure.legend(loc="outside right upper")
    return figure
