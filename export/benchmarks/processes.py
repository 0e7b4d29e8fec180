"""Measures Intone in fresh processes, and beside it a checkout of release 0.1 in the same way."""

import json
import logging
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from intone.persona_store.errors import IntoneError

log = logging.getLogger(__name__)

STARTS = 2  # the first also creates the store and fills the disk cache
_RATIOS = {
    "p50_speedup_vs_released": "pipeline_p50_ms",
    "p95_speedup_vs_released": "pipeline_p95_ms",
    "memory_gain_vs_released": "peak_memory_mb",
    "first_reply_speedup_vs_released": "first_reply_s",
}


@dataclass(frozen=True)
class Program:
    """A model folder and the code that runs it: this installation, or else a checkout of release 0.1."""

    model: Path
    checkout: Path | None = None

    def figures(self, threads: int, replies: Sequence[str]) -> dict[str, float]:
        log.info("Timing a serving process of %s", self.checkout or "this installation")
        model = str(self.model.resolve())
        module = "export.benchmarks.pipeline" if self.checkout else "intone.export.benchmarks.pipeline"
        restyle = ["-c", "from intone.cli import main; main()", "restyle", "--persona", "concierge", replies[0]]
        with tempfile.TemporaryDirectory() as scratch:
            settings = {"MODEL": model, "DEVICE": "cpu", "THREADS": str(threads), "STORE": f"{scratch}/store.db"}
            environment = {name: value for name, value in os.environ.items() if not name.startswith("INTONE_")}
            environment |= {f"INTONE_{name}": value for name, value in settings.items()}
            if self.checkout:
                environment["PYTHONPATH"] = str(self.checkout.resolve())
            first_reply = min(self._run(restyle, scratch, environment)[1] for _ in range(STARTS))
            printed, _ = self._run(["-m", module, model, str(threads), *replies], scratch, environment)
        return {**json.loads(printed), "first_reply_s": round(first_reply, 2)}

    def _run(self, arguments: Sequence[str], folder: str, environment: dict[str, str]) -> tuple[str, float]:
        """Return the first line that Python prints, and the seconds until it came."""
        command = [sys.executable, "-u", *arguments]
        logged = Path(folder, "stderr")
        started = time.perf_counter()
        with (
            logged.open("wb") as stderr,
            subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=stderr) as process,
        ):
            assert process.stdout is not None
            line = process.stdout.readline().decode()
            seconds = time.perf_counter() - started
        if process.returncode:
            cause = logged.read_text("utf-8", "replace").strip().rpartition("\n")[2]
            raise IntoneError(f"Could not time {self.checkout or 'Intone'} with {self.model}: {cause}")
        return line, seconds


def released(checkout: Path | None, model: Path | None) -> Program | None:
    if checkout is None and model is None:
        return None
    if checkout is None or model is None:
        raise IntoneError("Give both --released and --released-model, a folder that the release has prepared.")
    if not (checkout / "middleware/runtime").is_dir():
        raise IntoneError(f"{checkout} is not a checkout of release 0.1.")
    return Program(model, checkout)


def ratios(ours: dict[str, float], theirs: dict[str, float]) -> dict[str, float]:
    """Return the release's figures, and how many times as large as ours they are."""
    gains = {ratio: round(theirs[figure] / ours[figure], 2) for ratio, figure in _RATIOS.items()}
    return gains | {f"released_{figure}": theirs[figure] for figure in _RATIOS.values()}
