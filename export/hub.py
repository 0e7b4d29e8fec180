"""Downloads base models at their pinned commits."""

from collections.abc import Sequence
from pathlib import Path

from huggingface_hub import snapshot_download

from intone.export.revisions import REVISIONS
from intone.persona_store.errors import IntoneError

CONFIG = "config.json"
TOKENIZER = "tokenizer.json"
WEIGHTS = "model.safetensors"


def fetch(source: str, files: Sequence[str] = (CONFIG, TOKENIZER, WEIGHTS)) -> Path:
    """Return the local folder of a hub model, downloading it if need be. A folder's own path passes through."""
    folder = Path(source)
    try:
        if not folder.is_dir():
            folder = Path(snapshot_download(source, revision=REVISIONS.get(source), allow_patterns=list(files)))
    except Exception as error:  # those of its HTTP client share no base class with its own
        cause = str(error).strip().partition("\n")[0]
        raise IntoneError(f"Could not download {source} from the Hugging Face hub: {cause}") from error
    missing = [name for name in files if not (folder / name).is_file()]
    if missing:
        raise IntoneError(f"Could not get all of {source}: {folder} lacks {', '.join(missing)}.")
    return folder
