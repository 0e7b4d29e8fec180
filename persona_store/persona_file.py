"""A persona as one YAML file, for teams that keep theirs in git."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError

from intone.persona_store.decisions import Decision
from intone.persona_store.errors import IntoneError, first_fault
from intone.persona_store.persona import Persona
from intone.persona_store.upload import Upload
from intone.persona_store.yaml_text import read_yaml, written_yaml

FORMAT = 1
_DECISIONS = TypeAdapter(list[Decision])


@dataclass(frozen=True)
class PersonaFile:
    persona: Persona
    decisions: list[Decision]


def written_persona(persona: Persona, decisions: Iterable[Decision]) -> str:
    decided = [decision.model_dump(exclude_defaults=True) for decision in decisions]
    return written_yaml({"format": FORMAT, "name": persona.name, **persona.content, "decisions": decided})


def read_persona(upload: Upload, name: str | None = None) -> PersonaFile:
    """`name` replaces the one in the file."""
    fields = read_yaml(upload.text(), upload.name)
    if not isinstance(fields, dict) or "name" not in fields:
        raise IntoneError(f"{upload.name} is no persona file: it has no `name`.")
    if (found := str(fields.pop("format", FORMAT))) != str(FORMAT):
        raise IntoneError(f"{upload.name} has format {found}, and this Intone reads format {FORMAT}. Upgrade Intone.")
    try:
        decisions = _DECISIONS.validate_python(fields.pop("decisions", None) or [])
    except ValidationError as error:
        raise IntoneError(f"{upload.name}: decisions.{first_fault(error)}.") from error
    return PersonaFile(Persona.of(fields | {"name": name or fields["name"]}), decisions)
