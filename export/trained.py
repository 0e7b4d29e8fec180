"""What a model folder is built from: a folder that `intone train` wrote, or the paper's checkpoint.

The built-in model is such a folder, and lends any part that another lacks.
"""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from intone.middleware.inference.folder import LEXICON, Manifest
from intone.middleware.inference.integrity import digest_of

BUILT_IN_NAME = "builtin"
BUILT_IN = Path(__file__).with_name(BUILT_IN_NAME)
STYLER_ADAPTER = "styler.safetensors"
READER_ADAPTER = "reader.safetensors"
PARTS = (STYLER_ADAPTER, READER_ADAPTER, LEXICON)

PUBLISHED_REPOSITORY = "tinystyler/tinystyler"
HUB_CHECKPOINTS = {
    PUBLISHED_REPOSITORY: "tinystyler_model_weights.pt",
    f"{PUBLISHED_REPOSITORY}-sim": "tinystyler_sim_model_weights.pt",
}


@dataclass(frozen=True)
class Trained:
    folder: Path = BUILT_IN
    checkpoint: str | None = None  # a key of `HUB_CHECKPOINTS`, or a file

    @classmethod
    def named(cls, model: str) -> "Trained | None":
        if model == BUILT_IN_NAME:
            return cls()
        path = Path(model)
        if any((path / name).is_file() for name in PARTS):
            return cls(path)
        for file in (path, *(path / name for name in HUB_CHECKPOINTS.values())):
            if file.suffix == ".pt" and file.is_file():
                return cls(checkpoint=str(file.resolve()))
        return cls(checkpoint=model) if model in HUB_CHECKPOINTS else None

    @classmethod
    def behind(cls, manifest: Manifest) -> "Trained":
        return cls(manifest.trained or BUILT_IN, manifest.checkpoint)

    @property
    def origin(self) -> str:
        """Where this is kept, which stays the same when it is trained further."""
        return self.checkpoint or str(self.folder.resolve())

    def part(self, name: str) -> Path:
        return self.folder / name if (self.folder / name).is_file() else BUILT_IN / name

    def digest(self) -> str:
        parts = [digest_of(self.part(name)) for name in PARTS]
        if self.checkpoint:  # by its time, since hashing gigabytes would slow every start
            file = Path(self.checkpoint)
            parts += [self.checkpoint, str(file.is_file() and file.stat().st_mtime_ns)]
        return hashlib.sha256("".join(parts).encode()).hexdigest()
