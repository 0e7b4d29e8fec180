"""What `intone train` does, as one file says it. A stage that the file leaves out does not run."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, ValidationError

from intone.persona_store.errors import IntoneError, first_fault
from intone.persona_store.upload import Upload
from intone.persona_store.yaml_text import read_yaml
from intone.training.corpus import BUNDLED_CORPUS
from intone.training.corrections import CORRECTIONS

BUNDLED_CONFIGS = {path.stem: path for path in Path(__file__).with_name("configs").glob("*.yml")}


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Learning(_Section):
    epochs: PositiveInt
    learning_rate: PositiveFloat


class Pairs(Learning):
    voices: str = "voices-*.tsv"  # which of the corpus's files, when there are no logs


class Correction(Learning):
    folder: Path = CORRECTIONS
    rehearsed_voices: int = Field(default=0, ge=0)  # of the stage before, so that the styler does not forget them


class Reconstruction(Learning):
    paraphraser: str
    prompt: str = "{text}"
    temperature: PositiveFloat = 1.5
    texts: PositiveInt


class Transfer(_Section):
    count: PositiveInt
    candidates: PositiveInt = 5
    meaning: float = Field(default=0.7, ge=0, le=1)
    similarity: float = Field(default=0.7, ge=0, le=1)
    away: float = Field(default=0.9, ge=0, le=1)
    towards: float = Field(default=0.3, ge=0, le=1)


class ReaderLearning(Learning):
    base: str = "cross-encoder/nli-deberta-v3-small"
    rank: PositiveInt = 16


class Config(_Section):
    seed: int = 0
    # A trained folder to go on from, or "builtin". It brings its own base, rank and style encoder.
    start: str | None = None
    base: str = "google/flan-t5-base"
    rank: PositiveInt = 24
    style_encoder: str | None = None
    corpus: Path = BUNDLED_CORPUS
    logs: list[Path] = []

    pairs: Pairs | None = None
    reconstruct: Reconstruction | None = None
    transfer: Transfer | None = None
    distil: Learning | None = None
    corrections: Correction | None = None
    reader: ReaderLearning | None = None

    @classmethod
    def read(cls, name: str, overrides: Mapping[str, Any]) -> "Config":
        """Read a bundled config by its name, or a file by its path. An override of None is ignored."""
        path = BUNDLED_CONFIGS.get(name, Path(name))
        written = read_yaml(Upload.read(path).text(), path)
        if not isinstance(written, dict):
            raise IntoneError(f"{path} is not a training config: it holds no settings.")
        try:
            config = cls.model_validate(written | {key: value for key, value in overrides.items() if value is not None})
        except ValidationError as error:
            raise IntoneError(f"{path}: {first_fault(error)}.") from error
        ignored = config.model_fields_set & {"base", "rank", "style_encoder"}
        if config.start and ignored:
            raise IntoneError(f"{config.start} has its own {min(ignored)}. To change that, start from nothing.")
        if config.transfer and not config.reconstruct:
            raise IntoneError(f"{path}: transfer needs the paraphraser and the model of reconstruct.")
        if config.distil and not config.transfer:
            raise IntoneError(f"{path}: distil learns from what transfer keeps, so it needs that stage.")
        return config

    def changed(self, *, without: tuple[str, ...] = (), epochs: int | None = None) -> "Config":
        stages = {name: stage for name, stage in self if isinstance(stage, Learning) and epochs}
        longer = {name: stage.model_copy(update={"epochs": epochs}) for name, stage in stages.items()}
        changed = self.model_copy(update=longer | dict.fromkeys(without))
        if not any(isinstance(stage, Learning) for _, stage in changed):
            raise IntoneError("There is nothing to train: the config has no stage for that.")
        return changed
