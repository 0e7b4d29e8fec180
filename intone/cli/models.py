"""`intone prepare`, `export`, `train`, `bench` and `doctor`. Each loads torch only once it runs."""

import json
import shutil
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from intone.cli.options import AsJson, DeviceOption, ModelOption, print_figures
from intone.middleware.engines.pivot.diagnosis import llm_diagnosis
from intone.middleware.inference.devices import Device
from intone.middleware.inference.diagnosis import Machine, diagnosis
from intone.persona_store.errors import IntoneError
from intone.persona_store.extras import needing_extra
from intone.settings import Settings


class TrainedPart(StrEnum):
    STYLER = "styler"
    READER = "reader"


_OTHER_STAGES = {
    TrainedPart.STYLER: ("reader",),
    TrainedPart.READER: ("pairs", "reconstruct", "transfer", "distil", "corrections"),
}


class Suite(StrEnum):
    MODEL = "model"
    SERVICE = "service"
    OPERATIONS = "operations"
    STREAM = "stream"
    GPU = "gpu"


def prepare(model: ModelOption = None, device: DeviceOption = None) -> None:
    """Download and verify a whole model, its reader included, and print its folder. Mends a damaged one."""
    print(Settings.load(model=model, device=device).model_folder(repair=True).path)


def export(
    folder: Annotated[Path, Argument(help="A new folder.")], model: ModelOption = None, device: DeviceOption = None
) -> None:
    """Write a prepared model to a folder that can be copied to a machine without torch or a network."""
    if folder.exists():
        raise IntoneError(f"{folder} exists already. Name a new folder.")
    complete = Settings.load(model=model, device=device).model_folder(for_here=False).with_reader()
    try:
        shutil.copytree(complete.path, folder)
    except OSError as error:
        raise IntoneError(f"Could not write {folder}: {error}.") from error
    Settings.load(model=folder.resolve(), device=device).model_folder(repair=True, for_here=False)  # verifies the copy
    print(folder)


def train(
    output: Annotated[Path, Argument(help="Where the adapters go. A stopped run resumes from here.")] = Path(
        "runs/trained"
    ),
    config: Annotated[str, Option(help="builtin, small, paper, or a YAML file of your own.")] = "builtin",
    logs: Annotated[list[Path] | None, Option(help="One voice's chats or pairs, or a folder. Repeat for more.")] = None,
    corpus: Annotated[Path | None, Option(help="A folder laid out as training/voices is.")] = None,
    start: Annotated[str | None, Option(help="Go on from builtin, or from a trained folder.")] = None,
    only: Annotated[TrainedPart | None, Option(help="Train one part; the other stays the built-in one.")] = None,
    base: Annotated[str | None, Option(help="The styler's T5, from the hub or a folder.")] = None,
    style_encoder: Annotated[str | None, Option(help="A sentence-transformers model, in place of ours.")] = None,
    epochs: Annotated[int | None, Option(min=1, help="Passes over the data, in every stage.")] = None,
    seed: int | None = None,
) -> None:
    """Train the styler, which writes, and the reader, which checks."""
    with needing_extra("train"):
        from intone.training.config import Config
        from intone.training.stages import Training

    given = {"logs": logs, "corpus": corpus, "start": start, "base": base, "style_encoder": style_encoder, "seed": seed}
    chosen = Config.read(config, given)
    without = _OTHER_STAGES[only] if only else ()
    Training(chosen.changed(without=without, epochs=epochs), output, Settings.load().load_model).run()
    print(output)


def bench(
    suite: Annotated[
        Suite, Option(help="The model beside its peers, the service under load, operators' work, a stream, or a GPU.")
    ] = Suite.MODEL,
    domain: Annotated[
        Path | None, Option(help="For operations: a domain to review, in place of a made-up one.")
    ] = None,
    requests: Annotated[int, Option(min=100, help="For the service: how many to watch its memory over.")] = 100_000,
    device: Annotated[
        list[Device] | None, Option(help="For a GPU: cuda and cuda-graphs, unless you name others.")
    ] = None,
    released: Annotated[Path | None, Option(help="For the model: a checkout of release 0.1, to compare with.")] = None,
    released_model: Annotated[Path | None, Option(help="A model folder that the release has prepared.")] = None,
    as_json: AsJson = False,
    model: ModelOption = None,
) -> None:
    """Measure speed and memory."""
    from intone.export.benchmarks import lock, operations, processes, service, stream

    settings = Settings.load(model=model, device="cpu")
    match suite:
        case Suite.MODEL:
            with needing_extra("export"):
                from intone.export.benchmarks.model import benchmark
            release = processes.released(released, released_model)
            peers = settings.models.expanduser() / ".peers"
            figures = benchmark(settings.model_folder(), settings.threads, peers, release)
        case Suite.SERVICE:
            figures = service.benchmark(settings.model_folder(), requests)
        case Suite.OPERATIONS:
            figures = operations.benchmark(settings.model_folder(), domain)
            if domain:
                figures |= lock.benchmark(domain)
        case Suite.STREAM:
            figures = stream.benchmark(settings.model_folder())
        case Suite.GPU:
            devices = [each.resolved() for each in device or (Device.CUDA, Device.CUDA_GRAPHS)]
            with needing_extra("export"):
                from intone.export.benchmarks import gpu
            figures = gpu.benchmark(devices)
    print_figures(figures, as_json)


def doctor(as_json: AsJson = False) -> None:
    """Check the runtime, the GPU and any LLM, and name the cure for each fault."""
    findings = [*diagnosis(Machine.probed()), *llm_diagnosis(Settings.load())]
    for finding in findings:
        print(json.dumps(asdict(finding)) if as_json else finding)
    if any(finding.cure for finding in findings):
        raise Exit(1)
