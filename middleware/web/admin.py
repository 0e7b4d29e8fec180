"""The admin API: all that the console does, as JSON."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Form, Query, Response, UploadFile
from pydantic import BaseModel

from intone.middleware.admin.activity import Activity, Period, activity_in
from intone.middleware.admin.editing import removals
from intone.middleware.admin.lists import READERS
from intone.middleware.admin.playground import Played
from intone.middleware.admin.profile import Profile, profile_of
from intone.middleware.admin.release import dependants_of
from intone.middleware.types import Result
from intone.middleware.voice.habits import habits_of
from intone.middleware.web import admin_releases, admin_review, admin_voice, downloads
from intone.middleware.web.access import ApiEditor, Live, api_editor
from intone.middleware.web.limits import LimitedRoute
from intone.middleware.web.operations import Conversation, Examples, Place, Saved, Trial, upload_of
from intone.persona_store.importing.examples import Imported
from intone.persona_store.persona import Persona
from intone.persona_store.persona_file import read_persona
from intone.persona_store.records import Shadow

router = APIRouter(prefix="/v1/admin", route_class=LimitedRoute, dependencies=[Depends(api_editor)], tags=["admin"])


class Listed(BaseModel):
    name: str
    live: int
    newest: int  # the draft, or the live version if there is none


class Notes(BaseModel):
    notes: list[str]


@router.get("/personas")
def list_personas(editor: ApiEditor) -> list[Listed]:
    """Each persona's live version and draft. Bundled personas are version 0."""
    store = editor.store
    return [
        Listed(name=name, live=store.get(name).version, newest=editor.base(name, None).version)
        for name in store.names()
    ]


@router.post("/personas", status_code=201)
def import_persona(
    file: UploadFile, editor: ApiEditor, name: str | None = None, based_on: int | None = None, overwrite: bool = False
) -> Saved:
    """Read a persona's YAML file. A new persona is live at once; for one that exists, this saves a draft."""
    return Saved.of(editor.load(read_persona(upload_of(file), name), based_on=based_on, overwrite=overwrite), editor)


@router.put("/personas/{name}", status_code=201)
def add_persona(name: str, examples: Annotated[Examples, Form()], editor: ApiEditor) -> Saved:
    """Add a persona from examples. It is live at once."""
    return Saved.of(editor.add(name, examples.imported()), editor)


@router.post("/personas/{name}/copy", status_code=201)
def copy_persona(name: str, to: str, editor: ApiEditor) -> Saved:
    """Start a new persona from this one."""
    return Saved.of(editor.copy(name, to), editor)


@router.get("/personas/{name}")
def show_persona(name: str, editor: ApiEditor, draft: bool = False, version: int | None = None) -> Persona:
    """The persona, with its mined habits filled in."""
    persona = editor.store.get(name, draft=draft, version=version)
    return persona.model_copy(update={"habits": habits_of(persona)})


@router.patch("/personas/{name}")
def edit_persona(name: str, based_on: int, changes: Annotated[dict[str, Any], Body()], editor: ApiEditor) -> Saved:
    """Save a draft with these fields replaced. 409 if someone has edited since version `based_on`.

    A list that is given as one string is read as the console reads it.
    """
    typed = {field: read([changes[field]]) for field, read in READERS.items() if isinstance(changes.get(field), str)}
    base = editor.base(name, based_on)
    saved = editor.save(base.changed(**changes | typed))
    editor.notes.extend(removals(base, saved))
    return Saved.of(saved, editor)


@router.post("/personas/{name}/examples")
def add_examples(
    name: str, based_on: int, examples: Annotated[Examples, Form()], editor: ApiEditor, replace: bool = False
) -> Saved:
    """Save a draft with more examples, or with these in place of the old ones."""
    edited = editor.with_examples(editor.base(name, based_on), examples.imported(), replace=replace)
    return Saved.of(editor.save(edited), editor)


@router.delete("/personas/{name}/examples/{number}")
def remove_example(name: str, number: int, based_on: int, editor: ApiEditor) -> Saved:
    """Save a draft without this example. They count from 1."""
    return Saved.of(editor.remove_example(editor.base(name, based_on), number), editor)


@router.post("/personas/{name}/pairs")
def derive_pairs(name: str, based_on: int, editor: ApiEditor) -> Saved:
    """Have the LLM write the pairs that are missing."""
    return Saved.of(editor.derive_pairs(editor.base(name, based_on)), editor)


@router.get("/personas/{name}/file")
def export_persona(name: str, editor: ApiEditor, draft: bool = False) -> Response:
    """The persona as YAML, with its approvals and rejections."""
    return downloads.persona_file(name, editor, draft=draft)


@router.get("/personas/{name}/profile")
def profile(name: str, editor: ApiEditor, service: Live, draft: bool = False) -> Profile:
    """Characteristic words, words a turn, vocabulary size, and warnings about the examples."""
    return profile_of(editor.store.get(name, draft=draft), service.model.get().lexicon)


@router.post("/personas/{name}/rename")
def rename(name: str, to: str, editor: ApiEditor, service: Live) -> Saved:
    """Give the persona another name. The notes say which settings and traffic still use the old one."""
    editor.notes.extend(dependants_of(name, editor.store, service.settings))
    return Saved.of(editor.store.rename(name, to, author=editor.name), editor)


@router.get("/personas/{name}/dependants")
def dependants(name: str, editor: ApiEditor, service: Live) -> list[str]:
    """Which settings and what traffic use this name."""
    return dependants_of(name, editor.store, service.settings)


@router.post("/personas/{name}/archive")
def archive(name: str, editor: ApiEditor, service: Live) -> Notes:
    """Take the persona out of use, and keep all that it has."""
    editor.store.archive(name, author=editor.name)
    return Notes(notes=dependants_of(name, editor.store, service.settings))


@router.post("/personas/{name}/restore")
def restore(name: str, editor: ApiEditor) -> Saved:
    """Put an archived persona back in use."""
    editor.store.restore(name, author=editor.name)
    return Saved.of(editor.store.get(name), editor)


@router.delete("/personas/{name}")
def delete(name: str, editor: ApiEditor, service: Live) -> Notes:
    """Erase the persona with its versions, decisions and history. A bundled one returns to how it came."""
    notes = dependants_of(name, editor.store, service.settings)
    editor.store.delete(name)
    return Notes(notes=notes)


@router.get("/archived")
def list_archived(editor: ApiEditor) -> list[str]:
    """The names of the archived personas."""
    return editor.store.names(archived=True)


@router.post("/examples")
def read_examples(examples: Annotated[Examples, Form()]) -> Imported:
    """What would be taken from these files. Nothing is saved."""
    return examples.imported()


@router.post("/playground")
def playground(trial: Trial, service: Live) -> list[Result]:
    """One reply in several personas' drafts, under no deadline."""
    return trial.results(service.pipeline())


@router.post("/playground/conversation")
def play_conversation(conversation: Conversation, service: Live) -> dict[str, list[Played]]:
    """A whole conversation in several personas' drafts."""
    return conversation.results(service.pipeline())


@router.get("/activity")
def activity(editor: ApiEditor, span: Period = Period.DAY) -> Activity:
    """Restyled and fallback rates and latency, over all replicas."""
    return activity_in(editor.store.records, span)


@router.get("/shadows")
def shadows(
    editor: ApiEditor,
    most: Annotated[int, Query(ge=1, le=10_000)] = 100,
    offset: Place = 0,
    response: str | None = None,
) -> list[Shadow]:
    """What shadow mode would have sent, the newest first: for every reply, or for one response."""
    return editor.store.records.shadows(most, offset, response)


@router.get("/shadows/counts")
def shadow_counts(editor: ApiEditor) -> dict[str, int]:
    """How many shadow records each response has. Replies without a name are under the empty one."""
    return {response or "": count for response, count in editor.store.records.shadow_counts().items()}


router.include_router(admin_releases.router)
router.include_router(admin_review.router)
router.include_router(admin_voice.router)
