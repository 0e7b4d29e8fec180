"""`intone lock`."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from intone.cli.options import DeviceOption, Domains, ModelOption, StoreOption, note
from intone.cli.progress import tracked
from intone.middleware.locked.file import DEFAULT_LOCK, read_lock, write_lock
from intone.middleware.pipeline import Pipeline
from intone.middleware.rasa.domain import read_responses
from intone.middleware.rasa.locking import Difference, Locker
from intone.persona_store.errors import IntoneError
from intone.settings import Settings


def lock(
    domains: Domains = None,
    personas: Annotated[
        list[str] | None, Option("--persona", help="Repeat for more. The first speaks where nothing names another.")
    ] = None,
    check: Annotated[bool, Option("--check", help="Change nothing, and exit with 1 if the file is stale.")] = False,
    update: Annotated[bool, Option("--update", help="Write every wording again, as after an upgrade.")] = False,
    path: Annotated[Path | None, Option("--lock", help=f"The file, if it is not {DEFAULT_LOCK}.")] = None,
    store: StoreOption = None,
    model: ModelOption = None,
    device: DeviceOption = None,
) -> None:
    """Write every wording of a domain's responses into a lock file. Those that are locked already are kept."""
    if check and update:
        raise IntoneError("--check changes nothing, so it cannot go with --update.")
    settings = Settings.load(domain=domains, lock=path, store=store, model=model, device=device)
    names = personas or sorted(settings.personas, key=lambda name: name != settings.persona)
    if not settings.domain or not names:
        raise IntoneError("Name a Rasa domain with --domain, and a persona with --persona.")
    path = settings.lock or DEFAULT_LOCK
    old = read_lock(path) if path.exists() else None
    with closing(settings.open_store()) as opened:
        locker = Locker(read_responses(settings.domain), names, settings, opened, old)
        if check:
            found = [*locker.differences(), *locker.broken_rules(old.entries() if old else {})]
            _print(found)
            if found or not old:
                note(f"{path} is out of date. Run this without --check, and mend what is still against the rules.")
                raise typer.Exit(1)
            note(f"{path} is up to date.")
            return

        entries = {} if update else dict(locker.kept)
        due = [key for key in locker.keys if key not in entries]
        if due:
            with closing(settings.load_model()) as loaded, closing(Pipeline(opened, loaded)) as pipeline:
                entries |= {key: locker.write(key, pipeline) for key in tracked(due, "Locking")}
        broken = list(locker.broken_rules(entries))
        write_lock(locker.lock_of(entries, broken), path)
        _print([*(locker.differences() if old else ()), *broken])
    note(f"{path} holds {len(entries)} texts: {len(due)} written, {len(entries) - len(due)} kept.")


def _print(differences: Iterable[Difference]) -> None:
    for each in differences:
        subject = f"{each.response} ({each.persona})" if each.response else f"persona {each.persona}"
        print(f"{each.kind}: {subject}: {each.detail}")
