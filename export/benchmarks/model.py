"""The speed benchmark: Intone and its peers score the same candidates, interleaved in one run."""

import logging
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from statistics import median
from unittest.mock import patch

import torch

from intone.export import published
from intone.export.benchmarks import limits
from intone.export.benchmarks.peers import Peer, distinct, installed_peers
from intone.export.benchmarks.pipeline import REPLIES, warm_pipeline
from intone.export.benchmarks.processes import Program, ratios
from intone.export.build import TorchModel
from intone.export.checkpoints import base_of
from intone.export.trained import STYLER_ADAPTER, Trained
from intone.middleware.bootstrap import Model
from intone.middleware.inference.devices import Device
from intone.middleware.inference.folder import ModelFolder
from intone.middleware.inference.sessions import GraphName
from intone.middleware.inference.styler import Scoring, Styler
from intone.middleware.pipeline import Pipeline
from intone.middleware.types import Reply
from intone.persona_store.errors import IntoneError
from intone.persona_store.store import bundled_personas

log = logging.getLogger(__name__)

PAUSE = 0.2  # seconds, for the last contender's threads to stop spinning
WARM_UP = "Your order is on its way."


@dataclass
class _Race:
    """For each reply, the milliseconds of each contender and what was scored."""

    times: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    scorings: list[list[Scoring]] = field(default_factory=list)

    @contextmanager
    def timing(self, contender: str) -> Iterator[None]:
        time.sleep(PAUSE)
        started = time.perf_counter()
        yield
        self.times[contender].append((time.perf_counter() - started) * 1000)


def benchmark(folder: ModelFolder, threads: int, cache: Path, released: Program | None = None) -> dict[str, float]:
    """`cache` keeps the peers' converted models."""
    trained = Trained.behind(folder.manifest)
    if trained.digest() != folder.manifest.trained_digest:
        raise IntoneError(f"Torch needs the weights that {folder.path} was made from, and they have changed since.")
    threads = threads or torch.get_num_threads()
    torch.set_num_threads(threads)
    serving = Program(folder.path).figures(threads, REPLIES)
    if released:
        serving |= ratios(serving, released.figures(threads, REPLIES))

    graphs = folder.graphs(Device.CPU, threads)
    model = Model(folder, graphs)
    eager = TorchModel.load(trained)
    base = published.SAME_SHAPE if trained.checkpoint else base_of(trained.part(STYLER_ADAPTER))
    with redirect_stdout(sys.stderr):
        peers = installed_peers(base, threads, cache)
    log.info("Timing the contenders")
    with warm_pipeline(model) as pipeline:
        eager_styler = Styler(folder.path, eager.graphs())
        _race(pipeline, eager_styler, peers, WARM_UP)
        race = _race(pipeline, eager_styler, peers, *REPLIES)
    ms = {name: median(taken) for name, taken in race.times.items()}
    operations = _operations(race, model.styler, *limits.weights_of(eager.styler.t5))
    return {
        **{f"speedup_vs_{name}": round(ms[name] / ms["intone"], 2) for name in ("torch", *peers)},
        "pipeline_vs_torch": round(ms["torch"] / ms["pipeline"], 2),
        "candidates_ms": round(ms["intone"], 1),
        **{f"{name}_candidates_ms": round(ms[name], 1) for name in ("torch", *peers)},
        **serving,
        **limits.arithmetic(operations / sum(race.times["intone"]) * 1000, threads=1),
        **limits.bandwidth(model.styler, graphs[GraphName.DECODER_STEP], eager.styler.t5),
        "candidates": median(sum(len(distinct(each.sequences)) for each in reply) for reply in race.scorings),
        "threads": threads,
    }


def _race(pipeline: Pipeline, eager: Styler, peers: Mapping[str, Peer], *replies: str) -> _Race:
    """Restyle each reply, and give each contender what the live engine scored. Persona work is not timed."""
    ours = pipeline.model.styler
    race = _Race()
    for reply, persona in zip(replies, cycle(bundled_personas())):
        with patch.object(ours, "score", wraps=ours.score) as score, race.timing("pipeline"):
            pipeline.restyle(Reply(reply, persona))
        scorings: list[Scoring] = [call.args[0] for call in score.call_args_list]
        if not scorings:  # it has no licensed edit
            race.times["pipeline"].pop()
            continue
        race.scorings.append(scorings)
        for name, styler in (("intone", ours), ("torch", eager)):
            styler.cached_style_of(scorings[0].examples)
            with race.timing(name):
                for scoring in scorings:
                    styler.score(scoring)
        for name, peer in peers.items():
            with race.timing(name):
                for scoring in scorings:
                    peer(ours.vocabulary.encode(scoring.source), distinct(scoring.sequences))
    return race


def _operations(race: _Race, styler: Styler, source_weights: int, candidate_weights: int) -> int:
    """Count the multiplications and additions by 8-bit weights. Attention and the output layer come on top."""
    products = 0
    for reply in race.scorings:
        for scoring in reply:
            beginnings = {tuple(tokens[:length]) for tokens in scoring.sequences for length in range(len(tokens))}
            products += len(beginnings) * candidate_weights
            products += (styler.prefix_length + len(styler.vocabulary.encode(scoring.source))) * source_weights
    return 2 * products
