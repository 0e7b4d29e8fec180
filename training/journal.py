"""Slow work on a list of items, shared among Accelerate's processes and written down as it goes, so that it resumes."""

import json
import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import torch
from accelerate import PartialState

from intone.persona_store.errors import IntoneError
from intone.persona_store.keys import key_of

log = logging.getLogger(__name__)

Item = TypeVar("Item")


def journalled(
    path: Path, items: Sequence[Item], size: int, settings: object, work: Callable[[Sequence[Item]], list[Any]]
) -> list[Any]:
    """Return the result for each item.

    `work` takes `size` at a time, seeded by them and the settings, and gives JSON.
    """
    state = PartialState()
    batches = [items[start : start + size] for start in range(0, len(items), size)]
    keys = [key_of(repr((settings, batch))) for batch in batches]
    done = _read(path)
    if not done.keys() <= set(keys):
        raise IntoneError(f"{path.parent} holds work from other settings or other text. Choose a new folder.")
    path.parent.mkdir(parents=True, exist_ok=True)
    for at in range(state.process_index, len(batches), state.num_processes):
        if keys[at] not in done:
            torch.manual_seed(int(keys[at][:15], 16))
            line = json.dumps({"key": keys[at], "results": work(batches[at])}, ensure_ascii=False)
            with path.with_suffix(f".{state.process_index}.jsonl").open("a", encoding="utf-8") as file:
                file.write(f"\n{line}")
            log.info("%s: %d of %d", path.name, min(len(items), (at + 1) * size), len(items))
    state.wait_for_everyone()
    done = _read(path)
    return [result for key in keys for result in done[key]]


def _read(path: Path) -> dict[str, list[Any]]:
    """Read the finished batches. A line that a stop cut short is passed over, and its work is done again."""
    done = {}
    for line in (line for file in path.parent.glob(f"{path.name}.*.jsonl") for line in file.read_bytes().splitlines()):
        try:
            entry = json.loads(line)
        except ValueError:
            continue
        done[entry["key"]] = entry["results"]
    return done
