"""The review's pages. Without scripts each action reloads the page; with them, only its own row changes."""

from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile
from pydantic import BaseModel

from intone.middleware.admin.approvals import DoubtfulWordingError, apply_replacements, breaches_in, replacements
from intone.middleware.admin.review import Row, State, counted, page_of
from intone.middleware.web import downloads
from intone.middleware.web.access import ConsoleEditor
from intone.middleware.web.console.pages import Number, Typed, done, path_of, tab
from intone.middleware.web.operations import Place
from intone.middleware.web.reviewing import Review, Ruling, Shown
from intone.persona_store.errors import IntoneError

router = APIRouter(prefix="/console/personas/{name}/review")

ROWS_A_PAGE = 20


def _open_review(name: str, request: Request, editor: ConsoleEditor) -> Review:
    return Review.of(name, request, editor)


OpenReview = Annotated[Review, Depends(_open_review)]


class PageForm(BaseModel):
    """Each undecided row that shows a suggestion adds one value to each list."""

    key: list[str] = []
    wording: list[str] = []
    stamp: list[str] = []

    def shown(self) -> list[Shown]:
        rows = zip(self.key, self.wording, self.stamp, strict=False)
        return [Shown(key=key, wording=wording, stamp=stamp) for key, wording, stamp in rows]


@router.get("")
def review(
    request: Request, opened: OpenReview, state: State | None = None, find: str = "", start: Place = 0
) -> Response:
    rows = opened.rows()
    found = page_of(rows, state, find, start, ROWS_A_PAGE)
    shown = {"page": found, "state": state, "find": find, "start": start}
    return _page(request, opened, rows, opened.filled_in(found.rows), **shown)


@router.post("/rows/{key}")
def rule(key: str, request: Request, opened: OpenReview, ruling: Annotated[Ruling, Form()]) -> Response:
    refusal = None
    try:
        opened.rule(key, ruling)
    except IntoneError as error:
        refusal = error
    rows = opened.rows()
    own = opened.filled_in([row for row in rows if row.key == key], ruling.attempt)
    shown = {"refusal": refusal, "ruling": ruling, "may_overrule": isinstance(refusal, DoubtfulWordingError)}
    return _page(request, opened, rows, own, gone=None if own else key, **shown)


@router.post("/rows/{key}/another")
def another(key: str, request: Request, opened: OpenReview, attempt: Number) -> Response:
    return _page(request, opened, opened.rows(), [opened.suggestion(key, attempt + 1)])


@router.post("/rows")
def approve_page(request: Request, opened: OpenReview, form: Annotated[PageForm, Form()]) -> Response:
    """The query is that of the page, to which the browser returns."""
    applied = opened.approve_all(form.shown())
    path = f"{path_of(opened.persona.name, 'review')}?{urlencode(request.query_params)}"
    return done(path, f"Approved: {len(applied.decisions)}.", *applied.flagged)


@router.get("/replace")
def search(request: Request, opened: OpenReview, find: str = "", use: str = "") -> Response:
    decisions = opened.editor.store.decisions(opened.persona.name).values()
    found = replacements(decisions, opened.persona, find, use) if find.strip() else None
    breaches = breaches_in(decisions, opened.persona)
    return tab(
        request, opened.editor, opened.persona.name, "replace", breaches=breaches, found=found, find=find, use=use
    )


@router.post("/replace")
def replace(opened: OpenReview, find: Typed, seen: Annotated[list[str], Form()], use: Typed = "") -> Response:
    """Only the wordings that were `seen` change, so a form that is sent twice replaces nothing twice."""
    name = opened.persona.name
    store = opened.editor.store
    found = replacements(store.decisions(name).values(), opened.persona, find, use)
    apply_replacements([each for each in found if each.stamp in seen], name, store, opened.editor.name)
    return done(path_of(name, "review/replace"), "The wordings are changed, and go out from now on.")


@router.get("/sheet")
def export_sheet(opened: OpenReview, kind: downloads.SheetFormat = "xlsx") -> Response:
    return downloads.review_sheet(opened, kind)


@router.post("/sheet")
def import_sheet(request: Request, file: UploadFile, opened: OpenReview) -> Response:
    applied = opened.apply(file)
    return _page(request, opened, opened.rows(), [], notes=[applied.summary], flagged=applied.flagged)


@router.get("/domain")
def export_domain(opened: OpenReview) -> Response:
    return downloads.domain_archive(opened)


@router.post("/domain")
def queue_domain(files: list[UploadFile], opened: OpenReview) -> Response:
    return done(path_of(opened.persona.name, "review"), f"Replies queued for review: {opened.enqueue(files)}.")


def _page(request: Request, opened: Review, every_row: list[Row], rows: list[Row], **shown: Any) -> Response:
    shown |= {"rows": rows, "counts": counted(every_row), "has_domain": bool(opened.service.settings.domain)}
    return tab(request, opened.editor, opened.persona.name, "review", **shown)
