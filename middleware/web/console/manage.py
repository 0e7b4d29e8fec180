"""The page that renames, archives and deletes a persona."""

from fastapi import APIRouter, Request, Response

from intone.middleware.admin.editing import Editor
from intone.middleware.admin.release import dependants_of
from intone.middleware.web.access import ConsoleEditor, service_of
from intone.middleware.web.console.pages import Typed, done, path_of, tab
from intone.persona_store.errors import IntoneError, NotFoundError
from intone.persona_store.store import bundled_personas

router = APIRouter(prefix="/{name}")


@router.get("/manage")
def manage(name: str, request: Request, editor: ConsoleEditor) -> Response:
    return _page(request, editor, name)


@router.post("/rename")
def rename(name: str, request: Request, editor: ConsoleEditor, to: Typed = "") -> Response:
    to = to.strip()
    dependants = dependants_of(name, editor.store, service_of(request).settings)
    try:
        editor.store.rename(name, to, author=editor.name)
    except IntoneError as error:
        latest = editor.store.history(to, 1) if to in editor.store.names() else []
        is_repeat = isinstance(error, NotFoundError) and any(each.detail == f"{name} → {to}" for each in latest)
        if not is_repeat:
            return _page(request, editor, name, error)
    return done(path_of(to, "manage"), f"Renamed {name} to {to}.", *dependants)


@router.post("/archive")
def archive(name: str, editor: ConsoleEditor) -> Response:
    editor.store.archive(name, author=editor.name)
    return done("/", f"Archived {name}.")


@router.post("/restore")
def restore(name: str, editor: ConsoleEditor) -> Response:
    editor.store.restore(name, author=editor.name)
    return done(path_of(name), f"Restored {name}. It is live.")


@router.post("/delete")
def delete(name: str, request: Request, editor: ConsoleEditor, confirmed: Typed = "") -> Response:
    if confirmed.strip() != name.strip():
        return _page(request, editor, name, IntoneError(f"Nothing was deleted. To delete it, type its name: {name}"))
    if editor.store.parents(name):  # it has no versions left if this form was sent twice
        editor.store.delete(name)
    return done("/", f"{name} is as it came with Intone again." if name in bundled_personas() else f"Deleted {name}.")


def _page(request: Request, editor: Editor, name: str, error: IntoneError | None = None) -> Response:
    shown = {
        "dependants": dependants_of(name, editor.store, service_of(request).settings),
        "is_bundled": name in bundled_personas(),
        "is_stored": bool(editor.store.parents(name)),
    }
    return tab(request, editor, name, "manage", error, **shown)
