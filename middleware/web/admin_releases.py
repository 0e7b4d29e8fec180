"""The admin API's routes for versions: comparing, publishing, rolling back, and the history."""

from fastapi import APIRouter, Request

from intone.middleware.admin.release import Preview, release_warnings
from intone.middleware.web.access import ApiEditor
from intone.middleware.web.limits import LimitedRoute
from intone.middleware.web.operations import Place, Saved
from intone.middleware.web.reviewing import Review
from intone.persona_store.history import Change, Event, changes_between
from intone.persona_store.persona import Persona

router = APIRouter(prefix="/personas/{name}", route_class=LimitedRoute)


@router.get("/diff")
def diff(name: str, editor: ApiEditor, old: int | None = None, new: int | None = None) -> list[Change]:
    """The settings that differ between two versions; by default, from the live one to the draft."""
    return changes_between(editor.store.get(name, version=old), editor.base(name, new))


@router.get("/preview")
def preview(name: str, request: Request, editor: ApiEditor, old: int | None = None, new: int | None = None) -> Preview:
    """What a release would change: the settings, the bot's replies before and after, and any warnings."""
    return Review.of(name, request, editor).preview(editor.store.get(name, version=old), editor.base(name, new))


@router.post("/publish")
def publish(name: str, editor: ApiEditor, version: int | None = None, live: int | None = None) -> Saved:
    """Make the draft, or this version, live. 409 if `live` is given and is no longer the live version."""
    old = editor.store.get(name)
    return _released(old, editor.store.publish(name, version=version, live=live, author=editor.name), editor)


@router.post("/rollback")
def roll_back(name: str, editor: ApiEditor, version: int | None = None, live: int | None = None) -> Saved:
    """Make the version that was live before, or this one, live again. Any draft is set aside."""
    old = editor.store.get(name)
    return _released(old, editor.store.roll_back(name, version=version, live=live, author=editor.name), editor)


@router.post("/discard")
def discard(name: str, editor: ApiEditor, based_on: int | None = None) -> Saved:
    """Set the draft aside. 409 if `based_on` is given and is no longer the draft."""
    return Saved.of(editor.store.discard(name, based_on=based_on, author=editor.name), editor)


@router.post("/reopen")
def reopen(name: str, version: int, editor: ApiEditor, based_on: int | None = None) -> Saved:
    """Make this version the draft."""
    return Saved.of(editor.store.reopen(name, version, based_on=based_on, author=editor.name), editor)


@router.get("/history")
def history(name: str, editor: ApiEditor, offset: Place = 0, most: Place = 0) -> list[Event]:
    """Who changed what, the newest first. With `most` at 0, all of it."""
    return editor.store.history(name, most or None, offset)


def _released(old: Persona, new: Persona, editor: ApiEditor) -> Saved:
    editor.notes.extend(release_warnings(old, new, editor.store, has_llm=bool(editor.model_with_llm)))
    return Saved.of(new, editor)
