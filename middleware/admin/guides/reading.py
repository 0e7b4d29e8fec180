"""Reads a guide into proposals, and saves those that a person accepts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from intone.middleware.admin.editing import Editor
from intone.middleware.admin.guides.asking import proposed_by_llm
from intone.middleware.admin.guides.verifying import Refusal, verified
from intone.middleware.engines.pivot.settings import LlmSettings
from intone.middleware.languages.en.guides.reading import advice_in, stated_in
from intone.middleware.languages.en.guides.statements import statements_of
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import LONGEST_GUIDE, Persona
from intone.persona_store.proposals import Proposal, is_in_force, with_proposals
from intone.persona_store.upload import Upload

_DOCUMENTS = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"<!doctype", b"<!DOCTYPE", b"<html")


@dataclass(frozen=True)
class Reading:
    proposals: list[Proposal]  # these can be enforced, once they are accepted
    in_force: list[Proposal]  # the persona has these already
    advice: list[str]  # only an LLM can follow these
    refused: list[Refusal]
    llm_fault: str | None  # why the LLM added nothing, if it was asked


class NoExamplesError(IntoneError):
    pass


def guide_in(upload: Upload) -> str:
    if upload.data.startswith(_DOCUMENTS):
        raise IntoneError(f"{upload.name} is a Word, PDF, RTF or HTML file. Save the guide as plain text or Markdown.")
    return checked_guide(upload.text())


def checked_guide(text: str) -> str:
    guide = text.replace("\r\n", "\n").strip()
    if not any(map(str.isalpha, guide)):
        raise IntoneError("The guide is empty.")
    if len(guide) > LONGEST_GUIDE:
        raise IntoneError(
            f"The guide has {len(guide):,} characters, and the limit is {LONGEST_GUIDE:,}. Keep the part about replies."
        )
    return guide


def read_guide(guide: str, persona: Persona | None = None, llm: LlmSettings | None = None) -> Reading:
    """Find what the guide states plainly, and with an LLM what that proposes too. Nothing is saved."""
    statements = statements_of(guide)
    found = list(stated_in(statements))
    fault = None
    if llm and llm.llm_url:
        try:
            found += proposed_by_llm(guide, llm)
        except IntoneError as error:
            fault = f"The LLM proposed nothing. {error}"
    kept, refused = verified(found, statements, persona.content if persona else {})
    in_force = [proposal for proposal in kept if persona and is_in_force(proposal, persona)]
    proposals = [proposal for proposal in kept if proposal not in in_force]
    return Reading(proposals, in_force, advice_in(statements, kept), list(dict.fromkeys(refused)), fault)


def with_guide(base: Persona, guide: str, accepted: Sequence[Proposal], editor: Editor) -> Persona:
    content = _accepted(base.content, guide, accepted, editor)
    return Persona.of(content | {"name": base.name, "version": base.version})


def new_persona(fields: Mapping[str, Any], guide: str, accepted: Sequence[Proposal], editor: Editor) -> Persona:
    """A persona that has no other examples gets those that the guide itself quotes, since they are the team's own."""
    content = _accepted(fields, guide, accepted, editor)
    if not content.get("examples"):
        statements = statements_of(guide)
        quoted, _ = verified([each for each in stated_in(statements) if each.is_reply], statements, content)
        if not quoted:
            raise NoExamplesError("A persona needs example replies. The guide quotes none, and none was accepted.")
        content = with_proposals(content, quoted)
        editor.notes.append(f"Examples taken from the guide's own quotations: {len(quoted)}.")
    return Persona.of(content)


def _accepted(fields: Mapping[str, Any], guide: str, accepted: Sequence[Proposal], editor: Editor) -> dict[str, Any]:
    """Verify the proposals again, since they may have been edited, and the persona's rules may have changed."""
    kept, refused = verified(accepted, statements_of(guide), fields)
    editor.notes.extend(f"Not taken. {refusal}." for refusal in refused)
    if accepted:
        editor.notes.append(f"Proposals accepted from the guide: {len(kept)}.")
    return with_proposals({**fields, "guide": guide}, kept)
