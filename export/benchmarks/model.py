"""The speed benchmark: Intone and its peers, interleaved in one run, on the same replies and threads."""

import json
import logging
import subprocess
import sys
import time
import timeit
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from itertools import cycle
from pathlib import Path
from statistics import mean, median

import torch

from intone.export import published
from intone.export.adapter import base_of
from intone.export.benchmarks.peers import Peer, installed_peers
from intone.export.benchmarks.pipeline import REPLIES, warm_pipeline
from intone.export.build import TorchModel
from intone.export.trained import STYLER_ADAPTER, Trained
from intone.middleware.bootstrap import Model
from intone.middleware.engines.local.sampling import edit_levels_for
from intone.middleware.inference.decoding import DRAFTED_TOKENS
from intone.middleware.inference.devices import Device
from intone.middleware.inference.folder import ModelFolder
from intone.middleware.inference.sessions import Graph, GraphName, on_host
from intone.middleware.inference.styler import Style, Styler
from intone.middleware.inference.tree import Tree
from intone.middleware.inference.vocabulary import START
from intone.middleware.languages.en.facts import protect
from intone.middleware.pipeline import Pipeline
from intone.middleware.types import Reply, Situation
from intone.middleware.voice.voice import Voice
from intone.persona_store.errors import IntoneError
from intone.persona_store.store import bundled_personas

log = logging.getLogger(__name__)

# Seconds for the last contender's threads to stop spinning.
PAUSE = 0.25
REPEATS, STREAMED_NUMBERS = 20, 2**26


def benchmark(folder: ModelFolder, threads: int, cache: Path) -> dict[str, float]:
    """`cache` keeps the peers' converted models."""
    trained = Trained.behind(folder.manifest)
    if trained.digest() != folder.manifest.trained_digest:
        raise IntoneError(f"Torch needs the weights that {folder.path} was made from, and they have changed since.")
    threads = threads or torch.get_num_threads()
    torch.set_num_threads(threads)
    log.info("Timing a serving process")
    command = [sys.executable, "-m", "intone.export.benchmarks.pipeline", str(folder.path), str(threads), *REPLIES]
    serving: dict[str, float] = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)

    graphs, eager = folder.graphs(Device.CPU, threads), TorchModel.load(trained)
    model = Model(folder, graphs)
    base = published.SAME_SHAPE if trained.checkpoint else base_of(trained.part(STYLER_ADAPTER))
    with redirect_stdout(sys.stderr):
        peers = installed_peers(base, model.lexicon.writable_tokens, threads, cache)
    log.info("Timing the contenders")
    with warm_pipeline(model) as pipeline:
        ms = _race(pipeline, Styler(folder.path, eager.graphs()), peers)
    return {
        **{f"speedup_vs_{name}": round(ms[name] / ms["intone"], 2) for name in ("torch", *peers)},
        "pipeline_vs_torch": round(ms["torch"] / ms["pipeline"], 2),
        "candidates_ms": round(ms["intone"], 1),
        **{f"{name}_candidates_ms": round(ms[name], 1) for name in ("torch", *peers)},
        **serving,
        **_bandwidth(model.styler, graphs[GraphName.DECODER_STEP], eager),
        "candidates": len(edit_levels_for(model.styler, 1)),
        "threads": threads,
    }


def _race(pipeline: Pipeline, eager: Styler, peers: Mapping[str, Peer]) -> dict[str, float]:
    """Each contender's median for one reply. Persona work is done beforehand, and the first round is not counted."""
    ours, times = pipeline.model.styler, defaultdict[str, list[float]](list)
    voices = {name: Voice(persona, pipeline.model.lexicon).manners for name, persona in bundled_personas().items()}
    styles = {name: [styler.style_of(manners) for styler in (ours, eager)] for name, manners in voices.items()}

    @contextmanager
    def timing(contender: str) -> Iterator[None]:
        time.sleep(PAUSE)
        started = time.perf_counter()
        yield
        times[contender].append((time.perf_counter() - started) * 1000)

    for reply, persona in zip(["Your order is on its way.", *REPLIES], cycle(voices)):
        source = reply if ours.is_published else protect(reply).text
        with timing("intone"):
            lengths = _candidate_lengths(ours, source, styles[persona][0], DRAFTED_TOKENS)
        with timing("torch"):
            _candidate_lengths(eager, source, styles[persona][1], drafted=0)
        with timing("pipeline"):
            pipeline.restyle(Reply(reply, persona))
        for name, peer in peers.items():
            with timing(name):
                peer(reply, len(lengths), round(mean(lengths)))
    return {name: median(taken[1:]) for name, taken in times.items()}


def _candidate_lengths(styler: Styler, source: str, style: Style, drafted: int) -> Sequence[int]:
    encoded, edit_levels = styler.encode(source, style, Situation(), 1), edit_levels_for(styler, 1)
    ended = [len(sample.tokens) + 1 for sample in styler.sample(encoded, edit_levels, seed=0, drafted=drafted)]
    return ended + [encoded.longest] * (len(edit_levels) - len(ended))


def _bandwidth(styler: Styler, step: Graph, eager: TorchModel) -> dict[str, float]:
    """How fast a step of one token reads what it must read, beside a plain sweep of memory."""
    encoded = styler.encode(REPLIES[0], styler.style_of(REPLIES), Situation(), 1)
    weights = sum(
        weight.numel()  # one byte each
        for name, weight in eager.styler.t5.decoder.named_parameters()
        if not name.endswith(("cross.k.weight", "cross.v.weight"))
    )
    size = weights + sum(on_host(tensor).nbytes for tensor in (encoded.head, *encoded.context, *encoded.cache))
    step_time = _fastest(lambda: Tree(step, encoded).grow([(0, START)]))
    numbers = torch.ones(STREAMED_NUMBERS)
    bandwidth = numbers.nbytes / _fastest(numbers.sum)
    return {
        "step_ms": round(step_time * 1000, 1),
        "memory_gb_per_s": round(bandwidth / 1e9, 1),
        "step_share_of_bandwidth": round(size / step_time / bandwidth, 2),
    }


def _fastest(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=REPEATS))
