"""What `persona guide`, `add --guide` and `edit --guide` share: showing proposals, and having them accepted."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import ValidationError
from typer import Option

from intone.cli.options import note
from intone.middleware.admin.editing import Editor
from intone.middleware.admin.guides.reading import NoExamplesError, Reading, guide_in, new_persona, read_guide
from intone.persona_store.errors import IntoneError, first_fault
from intone.persona_store.persona import Dialogue, Persona
from intone.persona_store.proposals import Proposal
from intone.persona_store.upload import Upload, numbered_lines
from intone.settings import Settings

NOT_ACCEPTED = (
    "No rule is in force until you accept it. Add --accept for all, or --ask for one by one: to this command, or to "
    "`intone persona guide NAME`."
)

GuideFile = Annotated[Path | None, Option("--guide", help="A tone-of-voice guide, in plain text or Markdown.")]
Accept = Annotated[bool, Option("--accept", help="Accept all that is proposed from the guide.")]
Ask = Annotated[bool, Option("--ask", help="Accept or refuse the guide's proposals one by one.")]
NoLlm = Annotated[bool, Option("--no-llm", help="Take only the rules that the guide states plainly.")]


@dataclass(frozen=True)
class Acceptance:
    """How the person wants a guide's proposals to be made and accepted."""

    accepts_all: bool
    asks: bool
    no_llm: bool

    def __post_init__(self) -> None:
        if self.accepts_all and self.asks:
            raise IntoneError("Give either --accept or --ask.")

    @property
    def may_accept(self) -> bool:
        return self.accepts_all or self.asks

    def guide_in(self, file: Path | None, encoding: str | None) -> str | None:
        if file is None and (self.may_accept or self.no_llm):
            raise IntoneError("--accept, --ask and --no-llm go with --guide FILE.")
        return guide_in(Upload.read(file, encoding)) if file else None

    def new_persona(self, fields: Mapping[str, Any], guide: str, editor: Editor) -> Persona:
        # A bad name or setting fails before anyone is asked anything.
        trial = Persona.of({**fields, "examples": fields["examples"] or [Dialogue.of_reply("Hello.")]})
        editor.store.require_free(trial.name)
        accepted = self.accepted(guide, trial, fields)
        try:
            return new_persona(
                trial.content | {"name": trial.name, "examples": fields["examples"]}, guide, accepted, editor
            )
        except NoExamplesError as error:
            uses_llm = editor.model_with_llm and not self.no_llm
            cure = "Accept those that the LLM writes" if uses_llm else "Set INTONE_LLM_URL, and accept the LLM's"
            raise IntoneError(
                f"{error} Nothing was saved. {cure}, with --accept or --ask. Or give a file of replies after the name. "
                "Or start with `intone persona copy concierge NAME`, and give that the guide with `persona edit`."
            ) from error

    def reading(self, guide: str, persona: Persona | None) -> Reading:
        settings = Settings.load()
        if settings.llm_url and not self.no_llm:
            note("Asking the LLM to read the guide.")
        reading = read_guide(guide, persona, None if self.no_llm else settings)
        if reading.llm_fault and self.may_accept:
            raise IntoneError(f"{reading.llm_fault} Nothing was saved. Try again, or go on without it: add --no-llm.")
        if reading.llm_fault:
            note(reading.llm_fault)
        return reading

    def accepted(self, guide: str, persona: Persona | None, changes: Mapping[str, Any]) -> list[Proposal]:
        """Print what the guide comes to, and return the proposals that the person accepts.

        `changes` are those of the command's other options, which overrule the guide.
        """
        reading = self.reading(guide, persona)
        chosen = {*changes.get("habits", {}), *changes.keys() & {"max_length"}}
        reading = replace(reading, proposals=[each for each in reading.proposals if each.kind not in chosen])
        for line in _report(reading, lists_proposals=not self.asks):
            print(line)
        if self.asks:
            return [proposal for proposal in reading.proposals if typer.confirm(_with_quote(proposal), default=None)]
        if reading.proposals and not self.accepts_all:
            note(NOT_ACCEPTED)
        return reading.proposals if self.accepts_all else []


def proposals_in(file: Path) -> list[Proposal]:
    """Read the lines that `persona guide --json` printed."""
    proposals = []
    for number, line in numbered_lines(Upload.read(file).text()):
        try:
            proposals.append(Proposal.model_validate_json(line))
        except ValidationError as error:
            raise IntoneError(f"{file}, line {number}, is no proposal: {first_fault(error)}.") from error
    return proposals


def _report(reading: Reading, *, lists_proposals: bool) -> Iterator[str]:
    listed = reading.proposals if lists_proposals else []
    sections = {
        "In force already": [str(each) for each in reading.in_force],
        "Can be enforced": [_marked(each) for each in listed if not each.is_reply],
        "Examples": [_marked(each).removeprefix("Example: ") for each in listed if each.is_reply],
        "Only an LLM can follow": reading.advice,
        "Set aside": [str(each) for each in reading.refused],
    }
    if not reading.proposals and not reading.in_force:
        yield "No rule that can be enforced was found."
    for title, lines in sections.items():
        if lines:
            yield f"{title}:"
            yield from (f"  {line}" for line in lines)


def _marked(proposal: Proposal) -> str:
    return f"{proposal} (by the LLM)" if proposal.by == "llm" else str(proposal)


def _with_quote(proposal: Proposal) -> str:
    source = f"The guide: {proposal.quote}\n" if proposal.quote and not proposal.is_reply else ""
    return f"\n{source}{_marked(proposal)}"
