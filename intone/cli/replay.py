"""`intone replay`."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from intone.cli.options import (
    Agents,
    AsJson,
    DeviceOption,
    Domains,
    Encoding,
    FormatOption,
    ModelOption,
    StoreOption,
    StrengthOption,
    TextColumn,
    note,
    print_json,
)
from intone.cli.progress import tracked
from intone.middleware.admin.replay import Replay, Replayed, is_fault, ranked, results_of, voices_named
from intone.middleware.admin.replay_page import page_of, summary_of
from intone.middleware.pipeline import Pipeline
from intone.middleware.rasa.domain import read_responses
from intone.persona_store.errors import IntoneError
from intone.persona_store.importing.conversations import read_transcripts
from intone.persona_store.importing.found import Hints
from intone.persona_store.persona import Persona
from intone.persona_store.upload import Upload
from intone.settings import Settings

DEFAULT_PAGE = Path("replay.html")
INTERRUPTED = 130


def replay(
    files: Annotated[list[Path], Argument(help="Conversations, in any form that `persona add` takes.")],
    personas: Annotated[
        list[str] | None, Option("--persona", help="NAME, NAME@draft or NAME@3. Repeat to set them side by side.")
    ] = None,
    output: Annotated[Path | None, Option(help="The page to write. Without --json, replay.html by default.")] = None,
    most: Annotated[int | None, Option(min=1, help="Replay only the first so many conversations.")] = None,
    domains: Domains = None,
    strength: StrengthOption = None,
    encoding: Encoding = None,
    file_format: FormatOption = None,
    agents: Agents = None,
    text_column: TextColumn = None,
    as_json: AsJson = False,
    store: StoreOption = None,
    model: ModelOption = None,
    device: DeviceOption = None,
) -> None:
    """Show past conversations plain beside restyled, on one HTML page. No text of theirs is stored."""
    settings = Settings.load(domain=domains, store=store, model=model, device=device)
    names = personas or settings.personas
    if not names:
        raise IntoneError("Name a persona with --persona.")
    hints = Hints(file_format, tuple(agents or ()), text_column)
    transcripts = read_transcripts((Upload.read(file, encoding) for file in files), hints)[:most]
    responses = read_responses(settings.domain)
    page = output if as_json else output or DEFAULT_PAGE
    if page:
        _require_writable(page, files)

    finished: list[Replayed] = []
    with closing(settings.open_store()) as opened:
        voices = voices_named(names, opened)
        with closing(settings.load_model()) as loaded, closing(Pipeline(opened, loaded)) as pipeline:
            played = Replay(pipeline, responses, settings.rephrase)
            try:
                for conversation in played.run(transcripts, voices, strength, partial(tracked, doing="Turns")):
                    finished.append(conversation)
            except KeyboardInterrupt:
                note(f"Stopped after {len(finished)} of {len(transcripts)} conversations.")
    if finished:
        _report(ranked(finished), voices, page, as_json)
    if len(finished) < len(transcripts):
        raise Exit(INTERRUPTED)


def _require_writable(page: Path, files: Sequence[Path]) -> None:
    """Find out before the work, which may take an hour."""
    if page.exists() and any(map(page.samefile, files)):
        raise IntoneError(f"The page would overwrite {page}, which is being replayed. Name another with --output.")
    if page.is_dir():
        raise IntoneError(f"{page} is a folder. Give --output a file's name, such as {page / DEFAULT_PAGE}.")
    if not page.parent.is_dir() or not os.access(page if page.exists() else page.parent, os.W_OK):
        raise IntoneError(f"Cannot write {page}: its folder does not exist, or you may not write there.")


def _report(conversations: list[Replayed], voices: Mapping[str, Persona], page: Path | None, as_json: bool) -> None:
    if page:
        try:
            page.write_text(page_of(conversations, voices), "utf-8", errors="replace")
        except OSError as error:
            raise IntoneError(f"Cannot write {page}: {error.strerror}.") from error
    if as_json:
        for conversation in conversations:
            print_json(conversation)
    tell = note if as_json else print
    for name, persona in voices.items():
        summary = summary_of(conversations, name, persona)
        tell(f"{name} changed {summary.changed} of {summary.replies} replies.")
        failed = filter(is_fault, results_of(conversations, name))
        for cause, count in Counter(result.detail or result.reason for result in failed).most_common(3):
            note(f"{count} of them failed: {cause}")
    flagged = sum(bool(each.flags) for each in conversations)
    tell(f"Conversations worth a look: {flagged} of {len(conversations)}.")
    if page:
        tell(f"Wrote {page}.")
