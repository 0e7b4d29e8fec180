"""The page of a persona's examples."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response

from intone.middleware.admin.editing import Editor, with_pairs
from intone.middleware.web.access import ConsoleEditor
from intone.middleware.web.console.pages import Number, Typed, path_of, saved_as_draft, tab
from intone.middleware.web.operations import Examples, Place
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import Pair

router = APIRouter(prefix="/{name}")

EXAMPLES_A_PAGE = 25


class ExamplesForm(Examples):
    only_read: bool = False  # show what was understood, and save nothing


class MoreExamples(ExamplesForm):
    based_on: int
    replace: bool = False


@router.get("/examples")
def examples(name: str, request: Request, editor: ConsoleEditor, start: Place = 0) -> Response:
    return _page(request, editor, name, start)


@router.post("/examples")
def add_examples(name: str, request: Request, editor: ConsoleEditor, form: Annotated[MoreExamples, Form()]) -> Response:
    base = editor.base(name, form.based_on)
    try:
        imported = form.imported()
        if form.only_read:
            return _page(request, editor, name, 0, form=form, imported=imported)
        saved = editor.save(editor.with_examples(base, imported, replace=form.replace))
    except IntoneError as error:
        return _page(request, editor, name, 0, form=form, form_error=error)
    return saved_as_draft(path_of(name, "examples"), base, saved, editor)


@router.post("/examples/{number}/remove")
def remove_example(
    name: str, number: int, request: Request, editor: ConsoleEditor, based_on: Number, start: Place = 0
) -> Response:
    base = editor.base(name, based_on)
    try:
        saved = editor.remove_example(base, number)
    except IntoneError as error:
        return _page(request, editor, name, start, error)
    return saved_as_draft(path_of(name, f"examples?start={start}"), base, saved, editor)


@router.post("/pairs")
def save_pair(
    name: str, editor: ConsoleEditor, based_on: Number, styled: Typed = "", plain: Typed = "", start: Place = 0
) -> Response:
    base = editor.base(name, based_on)
    if styled:
        saved = editor.save(with_pairs(base, [Pair.of(plain, styled.replace("\r\n", "\n"))]))
    else:
        saved = editor.derive_pairs(base)
    return saved_as_draft(path_of(name, f"examples?start={start}"), base, saved, editor)


def _page(
    request: Request, editor: Editor, name: str, start: int, error: IntoneError | None = None, **shown: Any
) -> Response:
    draft = editor.base(name, None)
    last_page = (len(draft.examples) - 1) // EXAMPLES_A_PAGE * EXAMPLES_A_PAGE
    shown |= {
        "start": min(start, last_page),
        "size": EXAMPLES_A_PAGE,
        "pairs": {pair.styled: pair for pair in draft.pairs},
        "has_llm": bool(editor.model_with_llm),
    }
    return tab(request, editor, name, "examples", error, **shown)
