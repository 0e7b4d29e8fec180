"""Finds a model by name or path, and prepares it when needed. The built-in model on the CPU needs no torch."""

import hashlib
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path

from filelock import BaseFileLock, FileLock
from pydantic import ValidationError

from intone.export.trained import BUILT_IN_NAME, PUBLISHED_REPOSITORY, Trained
from intone.middleware.inference.devices import Device
from intone.middleware.inference.folder import MANIFEST, DamagedFolderError, Manifest, ModelFolder
from intone.middleware.inference.integrity import stamp
from intone.middleware.inference.sessions import GraphName
from intone.persona_store.errors import IntoneError
from intone.persona_store.extras import needing_extra

log = logging.getLogger(__name__)


def prepared(model: str, models: Path, device: Device, *, repair: bool = False) -> ModelFolder:
    """Open the model's folder, building it if it is missing or out of date.

    With `repair`, every file is hashed, a damaged folder is rebuilt, and a reader that is still missing is added.
    """
    trained, named = _locate(model, models)
    if trained is None:
        folder = ModelFolder.open(named, thorough=repair)
    else:
        folder = _built(trained, named, device.hardware, repair)
    # A folder that was only named is not ours to write in, unless `intone prepare` was asked to.
    if trained or repair:
        stamp(folder.path, folder.manifest.hashes)
    if not folder.has(GraphName.READER):  # only the built-in model is prepared without one
        folder = replace(folder, add_reader=_add_reader)
    return folder.with_reader() if repair else folder


def _built(trained: Trained, named: Path, device: Device, repair: bool) -> ModelFolder:
    # Looking first without the lock lets a read-only folder of models be served.
    with suppress(DamagedFolderError):
        folder = _current(_own_folder(trained, named), trained, device, repair)
        if folder:
            return folder
    try:
        named.parent.mkdir(parents=True, exist_ok=True)
        with _lock_of(named):
            path = _own_folder(trained, named)
            with suppress(DamagedFolderError) if repair else nullcontext():
                folder = _current(path, trained, device, repair)
                if folder:
                    return folder
            _build_in_place(trained, device, path)
    except OSError as error:
        raise IntoneError(f"Could not prepare the model in {named.parent}: {error}.") from error
    return ModelFolder.open(path)


def _add_reader(path: Path) -> ModelFolder:
    from intone.export.filling import add_reader

    path = path.resolve()
    try:
        with _lock_of(path), _scratch(path, "partial") as partial:
            folder = ModelFolder.open(path)
            if not folder.has(GraphName.READER):
                log.info("Adding the reader to %s. This happens once, and downloads 570 MB.", path)
                add_reader(folder, partial)
                folder = ModelFolder.open(path)
                stamp(path, folder.manifest.hashes)
    except OSError as error:
        raise IntoneError(
            f"Could not add the reader to {path}: {error}. `intone export` writes a folder that has it."
        ) from error
    return folder


def _locate(model: str, models: Path) -> tuple[Trained | None, Path]:
    """Return what the model is built from, if that is at hand, and the folder that has its name."""
    if model == BUILT_IN_NAME:
        return Trained(), models / model
    if (Path(model) / MANIFEST).is_file():
        return None, Path(model)
    trained = Trained.named(model)
    if trained:
        return trained, models / Path(model).resolve().name.removesuffix(".pt")
    if (models / model / MANIFEST).is_file():
        return None, models / model
    raise IntoneError(
        f"There is no model {model!r}. Name {BUILT_IN_NAME!r}, a model in {models}, {PUBLISHED_REPOSITORY!r}, "
        "a copy of that checkpoint, or a folder that `intone train` or `intone prepare` wrote."
    )


def _own_folder(trained: Trained, named: Path) -> Path:
    """Choose the folder to build in. Of sources with one name, the first keeps it, and the others add a suffix."""
    if trained == Trained():
        return named
    suffix = hashlib.sha256(os.fsencode(trained.origin)).hexdigest()[:8]
    suffixed = named.with_name(f"{named.name}-{suffix}")
    if suffixed.exists() or named.name == BUILT_IN_NAME:
        return suffixed
    try:
        manifest = Manifest.model_validate_json((named / MANIFEST).read_bytes())
    except (OSError, ValidationError):  # free, or damaged, which opening it reports
        return named
    is_own = Trained.behind(manifest).origin == trained.origin or manifest.trained_digest == trained.digest()
    return named if is_own else suffixed


def _current(path: Path, trained: Trained, device: Device, thorough: bool) -> ModelFolder | None:
    if not path.exists():
        return None
    folder = ModelFolder.open(path, thorough=thorough)
    return folder if folder.manifest.trained_digest == trained.digest() and device in folder.manifest.devices else None


def _build_in_place(trained: Trained, device: Device, path: Path) -> None:
    with _scratch(path, "partial") as partial, _scratch(path, "replaced") as replaced:
        if trained == Trained() and device == Device.CPU:
            from intone.export.filling import build_without_reader

            log.info("Preparing the model in %s. This happens once, and downloads 400 MB.", path)
            build_without_reader(partial)
        else:
            with needing_extra("export"):
                from intone.export.build import build

            log.info("Preparing the model in %s. This happens once and takes a few minutes.", path)
            build(trained, sorted({Device.CPU, device}), partial)
        if path.exists():
            path.rename(replaced / path.name)
        partial.rename(path)


def _lock_of(path: Path) -> BaseFileLock:
    return FileLock(path.with_name(f".{path.name}.lock"))


@contextmanager
def _scratch(path: Path, purpose: str) -> Iterator[Path]:
    """Give an empty folder beside `path`. Its name is fixed, so that what a killed process left there is removed."""
    scratch = path.with_name(f".{path.name}.{purpose}")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
