"""Reads a Rasa bot's responses from domain files, folders or trained models, and keeps up with changes to them."""

import json
import logging
import os
import tarfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import regex

from intone.middleware.rasa.intone_rasa import steering
from intone.persona_store.errors import IntoneError
from intone.persona_store.records import Template
from intone.persona_store.upload import Upload
from intone.persona_store.yaml_text import read_yaml, unescaped

log = logging.getLogger(__name__)

Variation = dict[str, Any]
Responses = dict[str, list[Variation]]

ARCHIVE = ".tar.gz"
YAML_SUFFIXES = (".yml", ".yaml")
LARGEST_MANIFEST = 200_000_000
_HOLDS_RESPONSES = regex.compile(r"""(?m)^["']?(?:responses|templates)["']? *:""")


class Domain:
    """The responses of these paths, as of the last `refresh`."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._stamp = _stamp_of(paths)
        self.responses = read_responses(paths)

    def refresh(self) -> None:
        """If the new files cannot be read, this raises, and the last good responses stay."""
        stamp = _stamp_of(self._paths)
        if stamp != self._stamp:
            self._stamp = stamp
            self.responses = read_responses(self._paths)
            log.info("Reloaded the domain: %d responses", len(self.responses))


def read_responses(paths: Sequence[Path]) -> Responses:
    """Read every response. Where two files define one, the later file wins."""
    responses: Responses = {}
    for path in paths:
        found = [
            _archived(file) if file.name.endswith(ARCHIVE) else responses_in(Upload.read(file), with_variables=True)
            for file in files_of(path)
        ]
        if not any(found):
            raise IntoneError(f"{path} holds no Rasa responses. Name a domain file or folder, or a trained model.")
        for each in found:
            responses |= each
    return responses


def responses_in(upload: Upload, *, with_variables: bool = False) -> Responses:
    """Read one file. Never pass `with_variables` for an upload, whose sender must not see our environment."""
    text = upload.text()
    if not _HOLDS_RESPONSES.search(text) and not text.startswith("{"):
        return {}
    return _validated(read_yaml(unescaped(text), upload.name, with_variables=with_variables), upload.name)


def responses_key(domain: Any) -> str:
    return "responses" if domain.get("responses") else "templates"  # as Rasa 1.x called them


def templates_of(responses: Responses) -> Iterator[tuple[Template, Any]]:
    """Yield each text that can be rewritten ahead of time, with what Intone reads in its metadata."""
    for name, variations in responses.items():
        for variation in variations:
            if is_template(variation.get("text"), variation):
                yield Template(variation["text"], name), steering(variation.get("metadata"))


def is_template(text: str | None, variation: Variation) -> bool:
    """Whether a variation's text is known but for its {slots}. One with Jinja's tags is known only once rendered."""
    return bool(text and text.strip()) and not (template_engine(variation) == "jinja" and "{" in str(text))


def template_engine(variation: Variation) -> Any:
    """Rasa Pro's name for how a variation is filled."""
    metadata = variation.get("metadata")
    return metadata.get("template", "format") if isinstance(metadata, dict) else "format"


def files_of(path: Path) -> list[Path]:
    """A folder stands for its YAML files; or, if it has none, for its newest model."""
    if not path.is_dir():
        return [path]
    files: list[Path] = []
    for folder, inner, names in os.walk(path):
        inner[:] = (name for name in inner if not name.startswith("."))  # such as .venv and .rasa
        files += (Path(folder, name) for name in names if name.endswith(YAML_SUFFIXES) and not name.startswith("."))
    return sorted(files) or sorted(path.glob(f"*{ARCHIVE}"), key=lambda file: file.stat().st_mtime)[-1:]


def _stamp_of(paths: Sequence[Path]) -> list[tuple[Path, int, int]]:
    files = (file for path in paths for file in files_of(path) if file.exists())
    return [(file, file.stat().st_mtime_ns, file.stat().st_size) for file in files]


def _archived(path: Path) -> Responses:
    try:
        with tarfile.open(path, "r:gz") as archive:
            for member in archive:
                name = member.name.removeprefix("./")
                if name == "metadata.json" and (file := archive.extractfile(member)):
                    return _validated(json.loads(file.read(LARGEST_MANIFEST)).get("domain"), path)
                if name == "core/domain.yml" and (file := archive.extractfile(member)):  # before Rasa 3
                    return responses_in(Upload(str(path), file.read(LARGEST_MANIFEST)))
    except (OSError, EOFError, ValueError, tarfile.TarError, zlib.error) as error:
        raise IntoneError(f"Cannot read the model {path}: {error}.") from error
    return {}


def _validated(domain: Any, source: object) -> Responses:
    listed = (domain.get(responses_key(domain)) if isinstance(domain, dict) else None) or {}
    if not isinstance(listed, dict):
        raise IntoneError(f"{source}: `responses` must map each name to its variations.")
    responses = {}
    for name, variations in listed.items():
        if not isinstance(variations or [], list):
            raise IntoneError(f"{source}: {name} must be a list of variations.")
        responses[str(name)] = [{"text": each} if isinstance(each, str) else each for each in variations or []]
        if not all(isinstance(each, dict) and isinstance(each.get("text") or "", str) for each in responses[str(name)]):
            raise IntoneError(f"{source}: each variation of {name} must be a mapping, with its text in quotes.")
        if not all(_is_translation(each.get("translation") or {}) for each in responses[str(name)]):
            raise IntoneError(f"{source}: a translation of {name} must map each language to a text in quotes.")
    return responses


def _is_translation(translation: Any) -> bool:
    return isinstance(translation, dict) and all(isinstance(text, str) for text in translation.values())
