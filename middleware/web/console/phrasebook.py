"""The page of a persona's phrasebook."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request, Response

from intone.middleware.admin.editing import Editor
from intone.middleware.admin.phrasebook import WHEN, entries_of, phrase_of, with_phrase, with_restored, without_phrase
from intone.middleware.web.access import ConsoleEditor, service_of
from intone.middleware.web.console.pages import Number, Typed, path_of, saved_as_draft, tab
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import Persona

router = APIRouter(prefix="/{name}/phrasebook")


@router.get("")
def phrasebook(name: str, request: Request, editor: ConsoleEditor) -> Response:
    return _page(request, editor, name)


@router.post("")
def add(
    name: str,
    request: Request,
    editor: ConsoleEditor,
    based_on: Number,
    use: Typed,
    text: Typed = "",
    instead_of: Typed = "",
) -> Response:
    typed = {"use": use, "text": text, "instead_of": instead_of}
    return _saved(request, editor, name, based_on, lambda base: with_phrase(base, phrase_of(**typed)), typed=typed)


@router.post("/remove")
def remove(name: str, request: Request, editor: ConsoleEditor, based_on: Number, text: Typed) -> Response:
    lexicon = service_of(request).model.get().lexicon
    return _saved(request, editor, name, based_on, lambda base: without_phrase(base, text, editor.store, lexicon))


@router.post("/restore")
def restore(name: str, request: Request, editor: ConsoleEditor, based_on: Number, text: Typed) -> Response:
    return _saved(request, editor, name, based_on, lambda base: with_restored(base, text))


def _saved(
    request: Request, editor: Editor, name: str, based_on: int, edit: Callable[[Persona], Persona], **shown: Any
) -> Response:
    base = editor.base(name, based_on)
    try:
        saved = editor.save(edit(base))
    except IntoneError as error:
        return _page(request, editor, name, error, **shown)
    return saved_as_draft(path_of(name, "phrasebook"), base, saved, editor)


def _page(request: Request, editor: Editor, name: str, error: IntoneError | None = None, **shown: Any) -> Response:
    model = service_of(request).model.opened
    entries = entries_of(editor.base(name, None), editor.store, model.lexicon) if model else None
    return tab(request, editor, name, "phrasebook", error, entries=entries, uses=WHEN, **{"typed": {}} | shown)
