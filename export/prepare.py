"""Finds a model by name or path, and prepares it when needed. Loads torch only if there is something to build."""

import hashlib
import logging
import os
import shutil
from contextlib import nullcontext, suppress
from pathlib import Path

from filelock import FileLock
from pydantic import ValidationError

from intone.export.trained import BUILT_IN_NAME, PUBLISHED_REPOSITORY, Trained
from intone.middleware.inference.devices import Device
from intone.middleware.inference.folder import MANIFEST, DamagedFolderError, Manifest, ModelFolder
from intone.persona_store.errors import IntoneError
from intone.persona_store.extras import needing_extra

log = logging.getLogger(__name__)


def prepared(model: str, models: Path, device: Device, *, repair: bool = False) -> ModelFolder:
    """Open the model's folder, building it if it is missing or out of date. With `repair`, rebuild a damaged one."""
    trained, named = _locate(model, models)
    device = device.hardware
    if trained is None:
        return ModelFolder.open(named)
    # Looking first without the lock lets a read-only folder of models be served.
    with suppress(DamagedFolderError):
        folder = _current(_own_folder(trained, named), trained, device)
        if folder:
            return folder
    try:
        models.mkdir(parents=True, exist_ok=True)
        with FileLock(models / f".{named.name}.lock"):
            path = _own_folder(trained, named)
            with suppress(DamagedFolderError) if repair else nullcontext():
                folder = _current(path, trained, device)
                if folder:
                    return folder
            _build_in_place(trained, device, path)
    except OSError as error:
        raise IntoneError(f"Could not prepare the model in {models}: {error}.") from error
    return ModelFolder.open(path)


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


def _current(path: Path, trained: Trained, device: Device) -> ModelFolder | None:
    if not path.exists():
        return None
    folder = ModelFolder.open(path)
    return folder if folder.manifest.trained_digest == trained.digest() and device in folder.manifest.devices else None


def _build_in_place(trained: Trained, device: Device, path: Path) -> None:
    with needing_extra("export"):
        from intone.export.build import build

    log.info("Preparing the model in %s. This happens once and takes a few minutes.", path)
    partial = path.with_name(f".{path.name}.partial")
    replaced = path.with_name(f".{path.name}.replaced")
    for leftover in (partial, replaced):
        shutil.rmtree(leftover, ignore_errors=True)
    partial.mkdir()
    try:
        build(trained, sorted({Device.CPU, device}), partial)
        if path.exists():
            path.rename(replaced)
        partial.rename(path)
    finally:
        for leftover in (partial, replaced):
            shutil.rmtree(leftover, ignore_errors=True)
