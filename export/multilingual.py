"""Finds the reader of other languages than English, and prepares it when needed.

It has a folder of its own beside the models, because it is large and most installations never use it.
"""

import logging
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from intone.export.revisions import REVISIONS
from intone.persona_store.errors import IntoneError
from intone.persona_store.extras import needing_extra

log = logging.getLogger(__name__)

REPOSITORY = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"


def prepared_multilingual(models: Path) -> Path:
    """Return the reader's folder. Only building it loads torch."""
    folder = models / f"multilingual-{REVISIONS[REPOSITORY][:8]}"
    # Looking first without the lock lets a read-only folder of models be served.
    if folder.is_dir():
        return folder
    try:
        models.mkdir(parents=True, exist_ok=True)
        with FileLock(models / f".{folder.name}.lock"):
            if not folder.is_dir():
                _build_in_place(folder)
    except OSError as error:
        raise IntoneError(f"Could not prepare the multilingual reader in {models}: {error}.") from error
    return folder


def _build_in_place(folder: Path) -> None:
    with needing_extra("export"):
        from intone.export.multilingual_graph import write_reader

    log.info("Preparing the multilingual reader in %s. This happens once and takes a few minutes.", folder)
    with TemporaryDirectory(prefix=f".{folder.name}.", dir=folder.parent) as scratch:
        partial = Path(scratch, folder.name)
        write_reader(REPOSITORY, partial)
        partial.rename(folder)
