"""Settings, from arguments, then `INTONE_*` variables, then `intone.yml` in the working folder."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import platformdirs
from pydantic import Field, ValidationError
from pydantic_settings import (
    BaseSettings,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    SettingsError,
    YamlConfigSettingsSource,
)
from yaml import YAMLError

from intone.export.multilingual import prepared_multilingual
from intone.export.prepare import prepared
from intone.export.trained import BUILT_IN_NAME
from intone.middleware.bootstrap import Model
from intone.middleware.engines.pivot.settings import LlmSettings
from intone.middleware.inference.devices import Device
from intone.middleware.inference.folder import READER_TOKENIZER, ModelFolder
from intone.middleware.inference.multilingual import MultilingualReader
from intone.middleware.inference.reader import Reader
from intone.middleware.inference.sessions import GraphName
from intone.middleware.service.settings import ServiceSettings
from intone.persona_store.errors import IntoneError, first_fault
from intone.persona_store.store import PersonaStore

if TYPE_CHECKING:
    from intone.middleware.service.service import Service

SETTINGS_FILE = "intone.yml"


class Settings(BaseSettings, ServiceSettings, LlmSettings):
    model_config = SettingsConfigDict(
        env_prefix="INTONE_",
        env_ignore_empty=True,
        yaml_file=SETTINGS_FILE,
        yaml_file_encoding="utf-8-sig",
        frozen=True,
    )

    store: str | Path = Field(default_factory=lambda: platformdirs.user_data_path("intone") / "store.db")
    models: Path = Field(default_factory=lambda: platformdirs.user_cache_path("intone") / "models")
    model: str | Path = BUILT_IN_NAME
    device: Device = Device.AUTO
    threads: int = Field(default=0, ge=0)  # 0 is one for each core
    url: str | None = None  # of `intone serve`, for an action server that is its client

    @classmethod
    def load(cls, **arguments: Any) -> "Settings":
        """An argument of None is no argument."""
        try:
            return cls(**{name: value for name, value in arguments.items() if value is not None})
        except ValidationError as error:
            raise IntoneError(f"Bad setting, {first_fault(error)}.") from error
        except SettingsError as error:
            raise IntoneError(f"Bad setting: {error}. A list or a mapping in a variable must be JSON.") from error
        except (YAMLError, ValueError, TypeError, OSError) as error:
            raise IntoneError(f"Cannot read {SETTINGS_FILE}: {' '.join(str(error).split())}") from error

    def model_folder(self, *, repair: bool = False, for_here: bool = True) -> ModelFolder:
        """A folder that is for another machine may be for a device that this one lacks."""
        device = self.device.resolved() if for_here or self.device == Device.AUTO else self.device
        return prepared(str(self.model), self.models.expanduser(), device, repair=repair)

    def load_model(self, *, waits: bool = True, warm: bool = True) -> Model:
        """`Model.load` explains the arguments."""
        folder, multilingual = self.model_folder(), self.multilingual_reader()
        return Model.load(folder, self.device, self.threads, self, multilingual, waits=waits, warm=warm)

    def multilingual_reader(self) -> MultilingualReader:
        """It is prepared and loaded when it is first used."""
        return MultilingualReader(lambda: prepared_multilingual(self.models.expanduser()), self.threads)

    def load_reader(self) -> Reader:
        folder = self.model_folder()
        return Reader(
            folder.path / READER_TOKENIZER, folder.graph(GraphName.READER, self.device.resolved(), self.threads)
        )

    def service(self) -> "Service":
        from intone.middleware.service.service import Service  # most commands run none

        return Service(self, self.open_store, partial(self.load_model, waits=False))

    def open_store(self) -> PersonaStore:
        return PersonaStore(self.store)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, YamlConfigSettingsSource(settings_cls)
