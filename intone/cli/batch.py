"""Reads a batch of JSON Lines, in which one bad line does not lose the others."""

import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from intone.persona_store.errors import IntoneError, first_fault
from intone.persona_store.persona import Record
from intone.persona_store.upload import numbered_lines

Asked = TypeVar("Asked", bound=Record)

FAULTS_NAMED = 5


@dataclass(frozen=True)
class BadLine:
    line: str
    fault: str


def read_batch(path: Path, form: type[Asked]) -> list[Asked | BadLine]:
    try:
        data = sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()
        # A stray byte must spoil its own line only, so the encoding is JSON's own and is never guessed from content.
        text = data.decode(json.detect_encoding(data), "surrogateescape")
    except (OSError, UnicodeError) as error:
        raise IntoneError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from error
    batch: list[Asked | BadLine] = []
    for number, line in numbered_lines(text):
        try:
            batch.append(form.model_validate_json(line))
        except ValidationError as error:
            batch.append(BadLine(line, f"{path}, line {number}: {first_fault(error)}"))
    return batch


def answer_each(batch: Sequence[Asked | BadLine], answer: Callable[[Asked | BadLine], None]) -> None:
    """Answer every line in order, and only then fail the command for the bad ones."""
    for asked in batch:
        answer(asked)
    faults = [asked.fault for asked in batch if isinstance(asked, BadLine)]
    if faults:
        more = f"; and {len(faults) - FAULTS_NAMED} more" if len(faults) > FAULTS_NAMED else ""
        raise IntoneError(f"{'; '.join(faults[:FAULTS_NAMED])}{more}. Every other line was answered.")
