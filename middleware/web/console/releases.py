"""The pages of a persona's versions: what a release would change, publishing, rolling back, and the history."""

from fastapi import APIRouter, Request, Response

from intone.middleware.admin.approvals import breaches_in
from intone.middleware.admin.editing import Editor
from intone.middleware.web.access import ConsoleEditor
from intone.middleware.web.console.pages import Number, done, path_of, tab
from intone.middleware.web.operations import Place
from intone.middleware.web.reviewing import Review
from intone.persona_store.errors import ConflictError
from intone.persona_store.history import RELEASES, Action, changes_between

router = APIRouter(prefix="/{name}")

EVENTS_A_PAGE = 50


@router.get("/publish")
def preview(name: str, request: Request, editor: ConsoleEditor, version: int | None = None) -> Response:
    return _preview(request, editor, name, version)


@router.post("/publish")
def publish(name: str, request: Request, editor: ConsoleEditor, version: Number, live: Number) -> Response:
    """`live` is the version that the preview was made against."""
    try:
        editor.store.publish(name, version=version, live=live, author=editor.name)
    except ConflictError as error:
        return _preview(request, editor, name, version, error)
    return _released(editor, name, live, f"Version {version} is live.")


@router.post("/rollback")
def roll_back(name: str, request: Request, editor: ConsoleEditor, version: Number, live: Number) -> Response:
    try:
        editor.store.roll_back(name, version=version, live=live, author=editor.name)
    except ConflictError as error:
        return _preview(request, editor, name, version, error)
    return _released(editor, name, live, f"Rolled back. Version {version} is live, and the next edit starts from it.")


@router.post("/discard")
def discard(name: str, editor: ConsoleEditor, based_on: Number) -> Response:
    editor.store.discard(name, based_on=based_on, author=editor.name)
    return done(path_of(name, f"history?version={based_on}"), f"Version {based_on} is set aside. You can reopen it.")


@router.post("/reopen")
def reopen(name: str, editor: ConsoleEditor, version: Number, based_on: Number) -> Response:
    editor.store.reopen(name, version, based_on=based_on, author=editor.name)
    return done(path_of(name, "controls"), f"Version {version} is the draft.")


@router.get("/history")
def history(
    name: str, request: Request, editor: ConsoleEditor, version: int | None = None, start: Place = 0
) -> Response:
    """Beside the events, it shows the edit that made `version`, or else how the draft differs from the live one."""
    store = editor.store
    parents = store.parents(name)
    new = editor.base(name, version)
    old = store.get(name, version=None if version is None else parents.get(version))
    releases = store.history(name, actions=RELEASES)
    last_release = {event.version: event for event in reversed(releases)}
    is_bundled = all(event.action != Action.ADDED for event in releases)
    return tab(
        request,
        editor,
        name,
        "history",
        events=store.history(name, EVENTS_A_PAGE, start),
        start=start,
        size=EVENTS_A_PAGE,
        total=store.history_length(name),
        released=({0: None} if is_bundled else {}) | last_release,
        old=old,
        new=new,
        changes=changes_between(old, new),
    )


def _preview(
    request: Request, editor: Editor, name: str, version: int | None, error: ConflictError | None = None
) -> Response:
    old = editor.store.get(name)
    new = editor.base(name, version)
    found = None if old.version == new.version else Review.of(name, request, editor).preview(old, new)
    return tab(request, editor, name, "publish", error, preview=found)


def _released(editor: Editor, name: str, was_live: int, note: str) -> Response:
    """If approved wordings break a new rule, go on to the page that mends them."""
    store = editor.store
    if breaches_in(store.decisions(name).values(), store.get(name), since=store.get(name, version=was_live)):
        return done(path_of(name, "review/replace"), note)
    return done(path_of(name, "history"), note)
