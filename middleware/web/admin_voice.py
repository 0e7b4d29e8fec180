"""The admin API's routes for a persona's tone-of-voice guide and its phrasebook."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from intone.middleware.admin.guides.reading import Reading, checked_guide, new_persona, read_guide, with_guide
from intone.middleware.admin.phrasebook import Entry, entries_of, phrase_of, with_phrase, with_restored, without_phrase
from intone.middleware.engines.pivot.settings import LlmSettings
from intone.middleware.service.service import Service
from intone.middleware.web.access import ApiEditor, Live
from intone.middleware.web.limits import LimitedRoute
from intone.middleware.web.operations import Saved
from intone.persona_store.errors import NotFoundError
from intone.persona_store.proposals import Proposal

MOST_ACCEPTED = 2000

router = APIRouter(route_class=LimitedRoute)


class GuideToRead(BaseModel):
    guide: str
    persona: str | None = Field(None, description="To tell what its draft has in force already.")
    llm: bool = Field(True, description="Whether to ask the LLM, if one is set.")


class AcceptedGuide(BaseModel):
    guide: str
    accepted: list[Proposal] = Field([], max_length=MOST_ACCEPTED)


class NewPhrase(BaseModel):
    text: str
    use: str
    instead_of: str | None = None


def llm_of(service: Service) -> LlmSettings:
    return LlmSettings.model_validate(service.settings, from_attributes=True)


@router.post("/guide")
def read(body: GuideToRead, editor: ApiEditor, service: Live) -> Reading:
    """What can be enforced from a guide, and what only an LLM can follow. Nothing is saved."""
    persona = editor.base(body.persona, None) if body.persona else None
    return read_guide(checked_guide(body.guide), persona, llm_of(service) if body.llm else None)


@router.get("/personas/{name}/guide")
def show_guide(name: str, editor: ApiEditor, draft: bool = False) -> Reading:
    """What the persona's guide states plainly, and which of it is in force. No LLM is asked."""
    persona = editor.store.get(name, draft=draft)
    if not persona.guide:
        raise NotFoundError(f"Persona {name!r} has no guide.")
    return read_guide(persona.guide, persona)


@router.post("/personas/{name}/guide", status_code=201)
def add_from_guide(name: str, body: AcceptedGuide, editor: ApiEditor) -> Saved:
    """Add a persona from a guide and the accepted proposals. It is live at once."""
    persona = new_persona({"name": name}, checked_guide(body.guide), body.accepted, editor)
    return Saved.of(editor.create(persona), editor)


@router.put("/personas/{name}/guide")
def save_guide(name: str, based_on: int, body: AcceptedGuide, editor: ApiEditor) -> Saved:
    """Save a draft with this guide and the accepted proposals."""
    edited = with_guide(editor.base(name, based_on), checked_guide(body.guide), body.accepted, editor)
    return Saved.of(editor.save(edited), editor)


@router.get("/personas/{name}/phrasebook")
def show_phrasebook(name: str, editor: ApiEditor, service: Live, draft: bool = False) -> list[Entry]:
    """The persona's own phrases and swaps, each with when it is used and where it came from."""
    return entries_of(editor.store.get(name, draft=draft), editor.store, service.model.get().lexicon)


@router.post("/personas/{name}/phrasebook")
def add_phrase(name: str, based_on: int, phrase: NewPhrase, editor: ApiEditor) -> Saved:
    """Save a draft with this phrase or swap. The use `never` keeps a phrase from being added."""
    edited = with_phrase(editor.base(name, based_on), phrase_of(phrase.text, phrase.use, phrase.instead_of))
    return Saved.of(editor.save(edited), editor)


@router.delete("/personas/{name}/phrasebook")
def remove_phrase(name: str, based_on: int, text: str, editor: ApiEditor, service: Live) -> Saved:
    """Save a draft without this entry."""
    edited = without_phrase(editor.base(name, based_on), text, editor.store, service.model.get().lexicon)
    return Saved.of(editor.save(edited), editor)


@router.post("/personas/{name}/phrasebook/restore")
def restore_phrase(name: str, based_on: int, text: str, editor: ApiEditor) -> Saved:
    """Save a draft in which a phrase that was taken out may be used again."""
    return Saved.of(editor.save(with_restored(editor.base(name, based_on), text)), editor)
