"""`intone evaluate` and `intone augment`."""

from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from rich.console import Console
from rich.table import Table
from rich.text import Text
from typer import Argument, Option

from intone.cli.options import AsJson, ModelOption, StoreOption, note, print_figures, print_json
from intone.cli.progress import tracked
from intone.middleware.pipeline import Pipeline
from intone.persona_store.errors import IntoneError
from intone.persona_store.extras import needing_extra
from intone.persona_store.importing.examples import read_dialogues
from intone.persona_store.persona import Dialogue
from intone.settings import Settings


class Task(StrEnum):
    PIVOT = "pivot"
    BRANDS = "brands"
    AUTHORSHIP = "authorship"
    FORMALITY = "formality"


def evaluate(
    task: Annotated[
        Task, Argument(help="pivot compares that engine's options. The others score the local one.")
    ] = Task.PIVOT,
    brand: Annotated[list[Path] | None, Option(help="One team's real conversations. Repeat for more.")] = None,
    sources: Annotated[Path | None, Option(help="Conversations whose agent turns are restyled as the brands.")] = None,
    data: Annotated[Path | None, Option(help="An authorship split, or sentences rated for formality.")] = None,
    compare: Annotated[list[Path] | None, Option(help="Published authorship outputs. Repeat for more.")] = None,
    output: Annotated[Path | None, Option(help="In place of runs/TASK. A stopped run resumes from here.")] = None,
    replies: Annotated[int | None, Option(min=1, help="16 in each direction, or 100 for each pivot condition.")] = None,
    directions: Annotated[int, Option(min=1, help="How many pairs of a source and a target style.")] = 15,
    sweep: Annotated[bool, Option("--sweep", help="Also run three lower strengths, and plot them.")] = False,
    style_encoder: Annotated[str | None, Option(help="A sentence-transformers model, for Away and Towards.")] = None,
    condition: Annotated[list[str] | None, Option(help="Run only this pivot condition. Repeat for more.")] = None,
    as_json: AsJson = False,
    model: ModelOption = None,
) -> None:
    """Score an engine as its paper does."""
    folder = output or Path("runs", task)
    settings = Settings.load(model=model)
    with needing_extra("train"):
        from intone.training.evaluation import scorers, systems, tasks, transfer

    if task in (Task.PIVOT, Task.BRANDS):
        if not brand or not sources:
            raise IntoneError(f"The {task} task needs --brand and --sources.")
        teams = {path.stem: read_dialogues(path) for path in brand}
        dialogues = read_dialogues(sources)
        if task == Task.PIVOT:
            figures = _pivot(settings, teams, dialogues, replies or 100, condition, folder)
            return print_json(figures) if as_json else _print_table(figures)
        chosen = tasks.brands(teams, dialogues, directions, replies or tasks.EXAMPLES)
    elif data:
        read_task = tasks.authorship if task == Task.AUTHORSHIP else tasks.formality
        chosen = read_task(data, directions, replies or tasks.EXAMPLES)
    else:
        raise IntoneError(f"The {task} task needs --data.")
    others = {path.stem: systems.published(path) for path in compare or ()}
    report = transfer.evaluate(settings.load_model(), chosen, others, scorers.Scorers(style_encoder), sweep, folder)
    note(f"The report, which names the scorers, is {folder / transfer.REPORT}.")
    return print_json(report) if as_json else _print_table(report.systems)


def _pivot(
    settings: Settings,
    teams: dict[str, list[Dialogue]],
    sources: list[Dialogue],
    replies: int,
    conditions: list[str] | None,
    folder: Path,
) -> dict[str, dict[str, tuple[float, float, float]]]:
    from intone.training.evaluation import pivot, pivot_scores

    brands = [pivot.Brand.of(*team) for team in teams.items()]
    model = settings.load_model()
    with closing(settings.open_store()) as store:
        pivot.generate(Pipeline(store, model), brands, sources, replies, conditions or list(pivot.CONDITIONS), folder)
    outputs = [each for each in pivot.read_outputs(folder) if each.case < replies]
    pivot_scores.write_blind_sheet(outputs, folder)
    if not (folder / pivot_scores.LABELS).exists():
        sheet = folder / pivot_scores.BLIND_SHEET
        note(f"For appropriateness, label {sheet} into {pivot_scores.LABELS} beside it, and run again.")
    return pivot_scores.scored(outputs, brands, sources, model.embedder, folder)


def _print_table(figures: dict[str, dict[str, tuple[float, float, float]]]) -> None:
    table = Table("", *next(iter(figures.values())), box=None)
    for name, row in figures.items():
        table.add_row(Text(name), *(f"{mean:.2f} ({low:.2f}-{high:.2f})" for mean, low, high in row.values()))
    Console(width=200).print(table)


def augment(
    nlu: Annotated[Path, Argument(help='A Rasa NLU file, or JSON Lines of {"intent", "text"}.')],
    persona: Annotated[list[str], Option(help="A voice, best made from your users' own messages. Repeat for more.")],
    output: Annotated[Path, Option(help="A new NLU file: the examples, and after them their rewrites.")],
    test: Annotated[Path | None, Option(help="Examples to measure F1 on, with and without the rewrites.")] = None,
    shots: Annotated[int | None, Option(min=1, help="Keep this many of each intent, and measure on the rest.")] = None,
    as_json: AsJson = False,
    store: StoreOption = None,
    model: ModelOption = None,
) -> None:
    """Add restyled examples to intent data, with their entities intact."""
    with needing_extra("train"):
        from intone.training import augmentation
        from intone.training.nlu import NluFile

    if output.exists() or not output.parent.is_dir():
        raise IntoneError(f"{output} must be a new file, in a folder that exists.")
    if test and shots:
        raise IntoneError("Give either --test or --shots.")
    file = NluFile.read(nlu)
    tested = NluFile.read(test).examples() if test else []
    if shots:
        kept, tested = augmentation.split(file.examples(), shots)
        file = NluFile.of(kept)
    own = file.examples()
    settings = Settings.load(store=store, model=model)
    with closing(settings.open_store()) as personas:
        voices = list(map(personas.get, persona))
        pipeline = Pipeline(personas, settings.load_model())
        work = [(example, voice) for voice in voices for example in own]
        found = (augmentation.restyled(example, voice, pipeline) for example, voice in tracked(work, "Restyling"))
        added = [example for example in dict.fromkeys(found) if example and example not in own]
    file.add(added)
    output.write_text(file.text(), "utf-8")
    figures: dict[str, float] = {"examples": len(own), "added": len(added)}
    figures |= augmentation.f1_scores(own, added, tested) if test or shots else {}
    print_figures(figures, as_json)
