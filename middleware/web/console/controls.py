"""The page of a persona's controls."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from intone.middleware.admin.editing import Editor
from intone.middleware.voice.habits import habits_of
from intone.middleware.web.access import ConsoleEditor
from intone.middleware.web.console.controls_form import as_typed, form_of, with_form
from intone.middleware.web.console.pages import Number, done, path_of, saved_as_draft, tab
from intone.persona_store.errors import ConflictError, IntoneError
from intone.persona_store.history import Change, changes_between
from intone.persona_store.persona import Persona

router = APIRouter(prefix="/{name}/controls")


async def _fields(request: Request) -> dict[str, str]:
    return {name: value for name, value in (await request.form()).items() if isinstance(value, str)}


@router.get("")
def controls(name: str, request: Request, editor: ConsoleEditor) -> Response:
    return _page(request, editor, editor.base(name, None))


@router.post("")
def save_controls(
    name: str,
    request: Request,
    editor: ConsoleEditor,
    based_on: Number,
    form: Annotated[dict[str, str], Depends(_fields)],
) -> Response:
    """Publish sends this form too, so that what was typed is saved before the release is shown."""
    base = editor.base(name, based_on)
    try:
        saved = editor.save(with_form(base, form))
    except ConflictError as error:
        # The form comes back with the other editor's changes, and with this editor's on top of them.
        draft = editor.base(name, None)
        seen = form_of(base)
        typed = {field: form.get(field, "").replace("\r", "") for field in seen | form}
        mine = {field: value for field, value in typed.items() if value != seen.get(field, "")}
        return _page(request, editor, draft, error, form_of(draft) | mine, changes_between(base, draft))
    except IntoneError as error:
        return _page(request, editor, base, error, form)
    if "publish" in form and saved.version == base.version:
        return done(path_of(name, "publish"))
    return saved_as_draft(path_of(name, "publish" if "publish" in form else "controls"), base, saved, editor)


def _page(
    request: Request,
    editor: Editor,
    base: Persona,
    error: IntoneError | None = None,
    form: dict[str, str] | None = None,
    theirs: Sequence[Change] = (),
) -> Response:
    unchosen = Persona.of(base.content | {"name": base.name, "habits": {}})
    mined = {name: as_typed(value) for name, value in habits_of(unchosen)}
    shown = {"form": form or form_of(base), "mined": mined, "based_on": base.version, "changes": theirs}
    return tab(request, editor, base.name, "controls", error, **shown)
