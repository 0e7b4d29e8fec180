"""Times the whole pipeline in a process of its own, so that its peak memory is that of serving, without torch."""

import json
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count, cycle, repeat
from pathlib import Path

import numpy as np
import psutil

from intone.middleware.bootstrap import Model
from intone.middleware.inference.devices import Device
from intone.middleware.inference.folder import ModelFolder
from intone.middleware.parsing import passages_of
from intone.middleware.pipeline import Pipeline
from intone.middleware.types import Options, Reply
from intone.persona_store.store import PersonaStore

REPLIES = (
    "What is your order number?",
    "Your parcel left our warehouse today and should arrive on Thursday.",
    "We could not take your payment. Please check your card details.",
    "Do you want to add a second traveller to this booking?",
    "Your table for 6 is confirmed for 19:30.",
    "That size is sold out. I can tell you when it is back.",
    "You can change your plan at any time in the app.",
    "I did not understand. Please say it another way.",
    "Your refund of $42.50 was sent to your card. It can take 5 days to appear.",
    "The gym closes at 10 pm on weekdays.",
    "Which day suits you for the engineer's visit?",
    "I have updated your delivery address.",
    "Late returns cost £2 a day, up to the price of the item.",
    "Your ticket is open. Someone from our team will reply by email.",
    "Restart the router and tell me if the light turns green.",
    "Thank you for your feedback. Is there anything else I can help with?",
)
CALLERS = 16
TIMES_AS_LONG = 10
ROUNDS = 5


@contextmanager
def warm_pipeline(model: Model) -> Iterator[Pipeline]:
    """With each bundled persona's own work done."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(PersonaStore(Path(scratch, "store.db"))) as store,
        closing(Pipeline(store, model)) as pipeline,
    ):
        for persona in store.names():
            pipeline.restyle(Reply("Hello, how can I help?", persona))
        yield pipeline


def serving_figures(path: Path, threads: int, replies: Sequence[str]) -> dict[str, float]:
    model = Model.load(ModelFolder.open(path), Device.CPU, threads)
    startup = time.time() - psutil.Process().create_time()
    with warm_pipeline(model) as pipeline:
        asked = [Reply(reply, persona) for reply, persona in zip(replies, cycle(pipeline.store.names()))]
        uncached = [pipeline.restyle(reply).ms for reply in asked]
        cached = [pipeline.restyle(reply).ms for reply in asked]
        peak = _peak_bytes()
        seeds = count(1)

        def seconds_for(replies: Sequence[Reply], callers: int = 1) -> float:
            """With a new seed, and with all readings forgotten, so that each reply costs what a new one does."""
            model.classifier.forget()
            passages_of.cache_clear()
            options = Options(seed=next(seeds), due=time.monotonic() + 3600)
            started = time.perf_counter()
            with ThreadPoolExecutor(callers) as pool:
                list(pool.map(pipeline.restyle, replies, repeat(options)))
            return time.perf_counter() - started

        parts = [Reply(reply.text, asked[0].persona) for reply in asked[:TIMES_AS_LONG]]
        whole = Reply(" ".join(part.text for part in parts), asked[0].persona)
        rounds = [
            (seconds_for(asked), seconds_for(asked, CALLERS), seconds_for(parts) / len(parts), seconds_for([whole]))
            for _ in range(ROUNDS)
        ]
    alone, together, short, long = np.median(rounds, 0).tolist()
    return {
        "throughput_gain": round(alone / together, 2),
        "replies_per_s": round(len(asked) / together, 1),
        "pipeline_p50_ms": round(float(np.percentile(uncached, 50)), 1),
        "pipeline_p95_ms": round(float(np.percentile(uncached, 95)), 1),
        "cached_ms": round(float(np.median(cached)), 1),
        "tenfold_reply_cost": round(long / short, 1),
        "startup_s": round(startup, 1),
        "peak_memory_mb": round(peak / 1e6),
    }


def _peak_bytes() -> int:
    # On Linux, getrusage would report the parent's peak, torch included, if that were higher.
    if sys.platform == "linux":
        return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024
    if sys.platform == "win32":
        return int(psutil.Process().memory_info().peak_wset)
    import resource  # Windows has none

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


if __name__ == "__main__":
    print(json.dumps(serving_figures(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])))
