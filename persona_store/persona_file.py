"""A persona as one YAML file, for teams that keep theirs in git."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError

from intone.persona_store.decisions import Decision
from intone.persona_store.errors import IntoneError, first_fault
from intone.persona_store.persona import Persona
from intone.persona_store.upload import Upload
from intone.persona_store.yaml_text import read_yaml, written_yaml

FORMAT = 2  # which added the phrasebook, the guide, languages, the habit of spelling, and wordings for upset customers
_DECISIONS = TypeAdapter(list[Decision])


@dataclass(frozen=True)
class PersonaFile:
    persona: Persona
    decisions: list[Decision]


def written_persona(persona: Persona, decisions: Iterable[Decision]) -> str:
    """The file has the oldest format that can hold it, so that older installations read it where they can."""
    decided = [decision.model_dump(exclude_defaults=True) for decision in decisions]
    content = {field: value for field, value in persona.content.items() if field != "languages" or value}
    is_new = "phrasebook" in content or "guide" in content or "languages" in content
    is_new = is_new or "spelling" in content.get("habits", {})
    is_new = is_new or any("upset_wording" in decision for decision in decided)
    return written_yaml({"format": FORMAT if is_new else 1, "name": persona.name, **content, "decisions": decided})


def read_persona(upload: Upload, name: str | None = None) -> PersonaFile:
    """Read a file of any format so far. `name` replaces the one in the file."""
    fields = read_yaml(upload.text(), upload.name)
    if not isinstance(fields, dict) or "name" not in fields:
        raise IntoneError(f"{upload.name} is no persona file: it has no `name`.")
    found = str(fields.pop("format", FORMAT))
    if found not in map(str, range(1, FORMAT + 1)):
        raise IntoneError(f"{upload.name} has format {found}, and this Intone reads up to {FORMAT}. Upgrade Intone.")
    try:
        decisions = _DECISIONS.validate_python(fields.pop("decisions", None) or [])
    except ValidationError as error:
        raise IntoneError(f"{upload.name}: decisions.{first_fault(error)}.") from error
    return PersonaFile(Persona.of(fields | {"name": name or fields["name"]}), decisions)
