"""The pages that list, add, explain, edit and publish personas. A form that fails comes back as it was filled in."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Query, Request, Response, UploadFile

from intone.middleware.admin.editing import Editor, with_pairs
from intone.middleware.admin.profile import profile_of
from intone.middleware.voice.habits import mine, sampled_replies
from intone.middleware.web import downloads
from intone.middleware.web.access import ConsoleEditor, service_of
from intone.middleware.web.answers import status_of
from intone.middleware.web.console.controls_form import as_typed, form_of, with_form
from intone.middleware.web.console.pages import done, page, path_of
from intone.middleware.web.operations import Examples, upload_of
from intone.persona_store.errors import ConflictError, IntoneError
from intone.persona_store.history import changes_between
from intone.persona_store.persona import Pair, Persona
from intone.persona_store.persona_file import read_persona

router = APIRouter(prefix="/console/personas")

Typed = Annotated[str, Form()]
Number = Annotated[int, Form()]
EXAMPLES_A_PAGE, EVENTS_SHOWN = 25, 200


class NewPersona(Examples):
    name: str = ""


class MoreExamples(Examples):
    based_on: int
    replace: bool = False


async def _fields(request: Request) -> dict[str, str]:
    return {name: value for name, value in (await request.form()).items() if isinstance(value, str)}


def home(
    request: Request, editor: Editor, error: IntoneError | None = None, form: NewPersona | None = None
) -> Response:
    listed = [(editor.store.get(name), editor.base(name, None)) for name in editor.store.names()]
    listed.sort(key=lambda versions: versions[1].version == 0)
    return page(request, "personas", status_of(error) if error else 200, personas=listed, error=error, form=form)


def tab(
    request: Request, editor: Editor, name: str, template: str, error: IntoneError | None = None, **shown: Any
) -> Response:
    versions = {"persona": editor.base(name, None), "live": editor.store.get(name)}
    return page(request, template, status_of(error) if error else 200, error=error, tab=template, **versions | shown)


@router.post("")
def add(request: Request, editor: ConsoleEditor, form: Annotated[NewPersona, Form()]) -> Response:
    try:
        persona = editor.add(form.name.strip(), form.imported())
    except IntoneError as error:
        return home(request, editor, error, form)
    return done(path_of(persona.name), f"Added {persona.name}. It is live.", *editor.notes)


@router.post("/copy")
def copy(request: Request, editor: ConsoleEditor, source: Typed, name: Typed = "") -> Response:
    try:
        persona = editor.copy(source, name.strip())
    except IntoneError as error:
        return home(request, editor, error)
    return done(path_of(persona.name), f"Added {persona.name}, a copy of {source}. It is live.", *editor.notes)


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


@router.get("/{name}/controls")
def controls(name: str, request: Request, editor: ConsoleEditor) -> Response:
    return _controls(request, editor, editor.base(name, None))


@router.post("/{name}/controls")
def save_controls(
    name: str,
    request: Request,
    editor: ConsoleEditor,
    based_on: Number,
    form: Annotated[dict[str, str], Depends(_fields)],
) -> Response:
    base = editor.base(name, based_on)
    try:
        return _saved(base, editor.save(with_form(base, form)), editor, "controls")
    except ConflictError as error:
        # The form comes back with the other editor's changes, and with this editor's on top of them.
        newest, seen = editor.base(name, None), form_of(base)
        mine_only = {
            key: form.get(key, "") for key in seen | form if form.get(key, "").replace("\r", "") != seen.get(key, "")
        }
        return _controls(request, editor, newest, error, form_of(newest) | mine_only, changes_between(base, newest))
    except IntoneError as error:
        return _controls(request, editor, base, error, form)


@router.get("/{name}/examples")
def examples(name: str, request: Request, editor: ConsoleEditor, start: Annotated[int, Query(ge=0)] = 0) -> Response:
    return _examples(request, editor, name, start)


@router.post("/{name}/examples")
def add_examples(name: str, request: Request, editor: ConsoleEditor, form: Annotated[MoreExamples, Form()]) -> Response:
    base = editor.base(name, form.based_on)
    try:
        return _saved(
            base, editor.save(editor.with_examples(base, form.imported(), replace=form.replace)), editor, "examples"
        )
    except IntoneError as error:
        return _examples(request, editor, name, 0, error, form)


@router.post("/{name}/examples/{number}/remove")
def remove_example(name: str, number: int, editor: ConsoleEditor, based_on: Number) -> Response:
    base = editor.base(name, based_on)
    return _saved(base, editor.remove_example(base, number), editor, "examples")


@router.post("/{name}/pairs")
def save_pair(name: str, editor: ConsoleEditor, based_on: Number, styled: Typed = "", plain: Typed = "") -> Response:
    base, styled = editor.base(name, based_on), styled.replace("\r\n", "\n")
    saved = editor.save(with_pairs(base, [Pair.of(plain, styled)])) if styled else editor.derive_pairs(base)
    return _saved(base, saved, editor, "examples")


@router.get("/{name}/history")
def history(name: str, request: Request, editor: ConsoleEditor, version: int | None = None) -> Response:
    old = editor.store.get(name, version=version and version - 1)
    new = editor.base(name, version)
    events = editor.store.history(name, EVENTS_SHOWN)
    return tab(request, editor, name, "history", events=events, old=old, new=new, changes=changes_between(old, new))


@router.post("/{name}/publish")
def publish(name: str, editor: ConsoleEditor, version: Number) -> Response:
    editor.store.publish(name, version=version, author=editor.name)
    return done(path_of(name, "history"), f"Version {version} is live.")


@router.post("/{name}/rollback")
def roll_back(name: str, editor: ConsoleEditor, version: Annotated[int | None, Form()] = None) -> Response:
    live = editor.store.roll_back(name, version=version, author=editor.name)
    return done(path_of(name, "history"), f"Rolled back. Version {live.version} is live.")


def _controls(
    request: Request,
    editor: Editor,
    base: Persona,
    error: IntoneError | None = None,
    form: dict[str, str] | None = None,
    theirs: object = None,
) -> Response:
    mined = {name: as_typed(value) for name, value in mine(sampled_replies(base))}
    shown = {"form": form or form_of(base), "mined": mined, "based_on": base.version, "changes": theirs}
    return tab(request, editor, base.name, "controls", error, **shown)


def _examples(
    request: Request,
    editor: Editor,
    name: str,
    start: int,
    error: IntoneError | None = None,
    form: Examples | None = None,
) -> Response:
    pairs = {pair.styled: pair for pair in editor.base(name, None).pairs}
    shown = {
        "start": start,
        "size": EXAMPLES_A_PAGE,
        "pairs": pairs,
        "form": form,
        "has_llm": bool(editor.model_with_llm),
    }
    return tab(request, editor, name, "examples", error, **shown)


def _saved(base: Persona, saved: Persona, editor: Editor, back_to: str) -> Response:
    note = "Nothing changed." if saved.version == base.version else f"Saved as version {saved.version}, a draft."
    return done(path_of(saved.name, back_to), note, *editor.notes)
