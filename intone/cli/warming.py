"""`intone warm`."""

from collections import Counter
from contextlib import closing
from typing import Annotated

from typer import Option

from intone.cli.options import DeviceOption, Domains, ModelOption, StoreOption, note
from intone.cli.progress import tracked
from intone.middleware.admin.warming import Outcome, Warming
from intone.middleware.engines.pivot.refusals import PAUSED
from intone.middleware.pipeline import Pipeline
from intone.middleware.rasa.domain import read_responses
from intone.middleware.types import Mood
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import EngineName
from intone.settings import Settings


def warm(
    domains: Domains = None,
    personas: Annotated[list[str] | None, Option("--persona", help="Repeat for more. Else, all that are set.")] = None,
    moods: Annotated[list[Mood] | None, Option("--mood", help="Repeat for more. Else, all five.")] = None,
    channel: Annotated[str | None, Option(help="A voice bot's channel, whose wordings differ.")] = None,
    estimate: Annotated[bool, Option("--estimate", help="Only estimate the LLM's calls and tokens.")] = False,
    store: StoreOption = None,
    model: ModelOption = None,
    device: DeviceOption = None,
) -> None:
    """Rewrite a whole domain ahead of time. If it is stopped, the same command resumes."""
    settings = Settings.load(domain=domains, store=store, model=model, device=device)
    names = personas or settings.personas
    if not settings.domain or not names:
        raise IntoneError("Name a Rasa domain with --domain, and a persona with --persona.")
    responses = read_responses(settings.domain)
    with (
        closing(settings.open_store()) as opened,
        closing(settings.load_model()) as loaded,
        closing(Pipeline(opened, loaded)) as pipeline,
    ):
        warming = Warming(pipeline, responses, names, moods or Mood, settings, channel)
        if not loaded.pivot and any(EngineName.PIVOT in each.engines for each in warming.personas.values()):
            note("INTONE_LLM_URL is not set, so only the local engine writes.")
        expected = warming.estimate()
        if expected or estimate:
            print(f"Estimated for the LLM: {expected or 'nothing'}.")
        if estimate:
            return
        try:
            _run(warming)
        finally:
            if loaded.pivot and (expected or loaded.pivot.llm.usage.calls):
                print(f"Counted for the LLM: {loaded.pivot.llm.usage}.")


def _run(warming: Warming) -> None:
    outcomes: Counter[Outcome] = Counter()
    causes: Counter[str] = Counter()
    refused: dict[str | None, str] = {}
    for job, (outcome, result) in zip(tracked(warming.jobs, "Warming"), warming.run(), strict=True):
        outcomes[outcome] += 1
        if outcome == Outcome.FAILED and result.detail and result.detail != PAUSED:
            causes[result.detail] += 1
        if outcome == Outcome.REFUSED and result.rejected:
            refused.setdefault(job.reply.response, result.rejected[-1].reasons[0])
    for response, reason in refused.items():
        note(f"{response} stays plain in at least one mood ({reason}).")
    print(f"Warmed {outcomes.total()} replies. " + "; ".join(f"{name}: {count}" for name, count in outcomes.items()))
    if outcomes[Outcome.FAILED]:
        cause = " ".join(cause for cause, _ in causes.most_common(2))
        raise IntoneError(f"{outcomes[Outcome.FAILED]} replies are not finished. {cause} Run it again to resume.")
