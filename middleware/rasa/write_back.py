"""Writes approved wordings into a copy of a domain, keeping its comments and order."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ruamel.yaml.scalarstring import DoubleQuotedScalarString, FoldedScalarString, LiteralScalarString

from intone.middleware.rasa.domain import ARCHIVE, files_of, responses_in, responses_key
from intone.middleware.rasa.intone_rasa import steering
from intone.persona_store.errors import IntoneError
from intone.persona_store.records import Template
from intone.persona_store.upload import Upload
from intone.persona_store.yaml_text import read_yaml, unescaped, written_yaml

WordingOf = Callable[[Template, Any], str | None]  # from a variation and its metadata


def approved_domain(paths: Sequence[Path], wording_of: WordingOf) -> dict[Path, str]:
    """Each file's new text, under its path within its folder. A file with nothing approved stays as it is."""
    files: dict[Path, str] = {}
    for path in paths:
        for file in files_of(path):
            name = file.relative_to(path) if path.is_dir() else Path(file.name)
            if file.name.endswith(ARCHIVE) or name in files:
                raise IntoneError(f"Cannot write {file} back: give the domain's YAML files, with distinct names.")
            files[name] = _approved_file(Upload.read(file), wording_of)
    return files


def _approved_file(upload: Upload, wording_of: WordingOf) -> str:
    approved = [
        (name, at, wording)
        for name, variations in responses_in(upload).items()
        for at, variation in enumerate(variations)
        if (wording := wording_of(Template(variation.get("text") or "", name), steering(variation.get("metadata"))))
    ]
    if not approved:
        return upload.text()
    document = read_yaml(unescaped(upload.text()), upload.name, keep_layout=True)
    for name, at, wording in approved:
        variations = document[responses_key(document)][name]
        holder, key = (variations, at) if isinstance(variations[at], str) else (variations[at], "text")
        is_block = isinstance(holder[key], LiteralScalarString | FoldedScalarString)
        holder[key] = LiteralScalarString(wording) if is_block else DoubleQuotedScalarString(wording)
    return written_yaml(document)
