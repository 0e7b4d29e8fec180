"""The pages that list, add and explain personas. A form that fails comes back as it was filled in."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response, UploadFile

from intone.middleware.admin.editing import Editor
from intone.middleware.admin.profile import profile_of
from intone.middleware.web import downloads
from intone.middleware.web.access import ConsoleEditor, service_of
from intone.middleware.web.answers import status_of
from intone.middleware.web.console import controls, examples, guides, manage, phrasebook, releases
from intone.middleware.web.console.examples import ExamplesForm
from intone.middleware.web.console.pages import Typed, done, page, path_of, tab
from intone.middleware.web.operations import upload_of
from intone.persona_store.errors import ConflictError, IntoneError
from intone.persona_store.history import Action
from intone.persona_store.persona import Dialogue, Persona
from intone.persona_store.persona_file import read_persona

router = APIRouter(prefix="/console/personas")
router.include_router(guides.start_router)  # before the route that takes any name

REPEAT_WITHIN = timedelta(seconds=10)


class NewPersona(ExamplesForm):
    name: str = ""


def home(request: Request, editor: Editor, error: IntoneError | None = None, **shown: Any) -> Response:
    listed = [(editor.store.get(name), editor.base(name, None)) for name in editor.store.names()]
    listed.sort(key=lambda versions: versions[1].version == 0)
    shown |= {"personas": listed, "archived": editor.store.names(archived=True)}
    fault = error or shown.get("form_error")
    return page(request, "personas", status_of(fault) if fault else 200, error=error, **shown)


@router.post("")
def add(request: Request, editor: ConsoleEditor, form: Annotated[NewPersona, Form()]) -> Response:
    name = form.name.strip()
    try:
        imported = form.imported()
        if form.only_read:
            editor.store.require_free(Persona.of({"name": name, "examples": imported.dialogues}).name)
            return home(request, editor, form=form, imported=imported)
        with _unless_repeated(editor, name, imported.dialogues):
            editor.add(name, imported)
    except IntoneError as error:
        return home(request, editor, form=form, form_error=error)
    return done(path_of(name), f"Added {name}. It is live.", *editor.notes)


@router.post("/copy")
def copy(request: Request, editor: ConsoleEditor, source: Typed, name: Typed = "") -> Response:
    name = name.strip()
    try:
        with _unless_repeated(editor, name, editor.store.get(source).examples):
            editor.copy(source, name)
    except IntoneError as error:
        return home(request, editor, error)
    return done(path_of(name), f"Added {name}, a copy of {source}. It is live.", *editor.notes)


@router.post("/import")
def import_file(request: Request, editor: ConsoleEditor, file: UploadFile) -> Response:
    try:
        persona = editor.load(read_persona(upload_of(file)))
    except IntoneError as error:
        return home(request, editor, error)
    return done(path_of(persona.name), f"Imported {persona.name} as version {persona.version}.", *editor.notes)


@router.get("/{name}")
def voice(name: str, request: Request, editor: ConsoleEditor) -> Response:
    model = service_of(request).model.opened
    return tab(request, editor, name, "voice", profile=model and profile_of(editor.base(name, None), model.lexicon))


@router.get("/{name}/file")
def export(name: str, editor: ConsoleEditor) -> Response:
    return downloads.persona_file(name, editor, draft=True)


for pages in (controls, examples, guides, phrasebook, releases, manage):
    router.include_router(pages.router)


@contextmanager
def _unless_repeated(editor: Editor, name: str, dialogues: Sequence[Dialogue]) -> Iterator[None]:
    """A name is not reported as taken to the editor who has just taken it, with the same examples."""
    try:
        yield
    except ConflictError:
        added = editor.store.history(name, 1, actions=[Action.ADDED]) if name in editor.store.names() else []
        is_mine = any(each.author == editor.name and datetime.now(UTC) - each.at < REPEAT_WITHIN for each in added)
        if not is_mine or editor.store.get(name).examples != tuple(dialogues):
            raise
