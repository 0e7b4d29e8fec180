"""The admin API's routes for the review."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response, UploadFile
from pydantic import BaseModel, Field

from intone.middleware.admin.approvals import Breach, Replacement, apply_replacements, breaches_in, replacements
from intone.middleware.admin.review import Row, State, counted, page_of
from intone.middleware.admin.review_sheet import Applied
from intone.middleware.web import downloads
from intone.middleware.web.access import ApiEditor
from intone.middleware.web.limits import LimitedRoute
from intone.middleware.web.operations import Place
from intone.middleware.web.reviewing import Review, Ruling, Shown

router = APIRouter(prefix="/personas/{name}/review", route_class=LimitedRoute)


def _open_review(name: str, request: Request, editor: ApiEditor) -> Review:
    return Review.of(name, request, editor)


OpenReview = Annotated[Review, Depends(_open_review)]


class ReviewPage(BaseModel):
    counts: dict[State, int]
    rows: list[Row]
    next: int | None = Field(description="The next page's `start`. Unlike an `offset`, decisions do not move it.")


class Search(BaseModel):
    find: str
    use: str = Field("", description="What takes its place. Nothing, if this is empty.")
    dry_run: bool = False


@router.get("")
def review(
    opened: OpenReview,
    state: State | None = None,
    find: str = "",
    start: Place = 0,
    offset: Place = 0,
    limit: Annotated[int, Query(ge=1, le=200)] = 25,
) -> ReviewPage:
    """Replies beside their rewrites, the most used first. A `pending` row is still being written: ask again."""
    rows = opened.rows()
    page = page_of(rows, state, find, start, limit, offset)
    return ReviewPage(counts=counted(rows), rows=opened.filled_in(page.rows), next=page.next)


@router.get("/rows/{key}")
def another(key: str, opened: OpenReview, attempt: Place = 0) -> Row:
    """One row. For another suggestion, ask for the `attempt` after the row's; its explanation says if there is none."""
    return opened.suggestion(key, attempt)


@router.post("/rows/{key}", status_code=204)
def rule(key: str, ruling: Ruling, opened: OpenReview) -> None:
    """Approve a wording if it passes the checks, overrule them, reject every rewrite, or withdraw a decision."""
    opened.rule(key, ruling)


@router.post("/rows")
def approve_all(rows: list[Shown], opened: OpenReview) -> Applied:
    """Approve the suggestions that these rows showed. Those that cannot be approved are flagged."""
    return opened.approve_all(rows)


@router.get("/breaches")
def breaches(opened: OpenReview) -> list[Breach]:
    """The approved wordings that break the draft's rules."""
    return breaches_in(opened.editor.store.decisions(opened.persona.name).values(), opened.persona)


@router.post("/replace")
def replace(search: Search, opened: OpenReview) -> list[Replacement]:
    """Replace some words in all approved wordings, at once."""
    store = opened.editor.store
    found = replacements(store.decisions(opened.persona.name).values(), opened.persona, search.find, search.use)
    if not search.dry_run:
        apply_replacements(found, opened.persona.name, store, opened.editor.name)
    return found


@router.get("/sheet")
def export_sheet(opened: OpenReview, kind: downloads.SheetFormat = "xlsx") -> Response:
    """The review as a spreadsheet, with the suggestions that are ready."""
    return downloads.review_sheet(opened, kind)


@router.post("/sheet")
def import_sheet(file: UploadFile, opened: OpenReview) -> Applied:
    """Take a sheet's decisions. Rows that cannot be applied are flagged."""
    return opened.apply(file)


@router.get("/domain")
def export_domain(opened: OpenReview) -> Response:
    """A zip of the service's domain files, with approved wordings written in."""
    return downloads.domain_archive(opened)


@router.post("/domain")
def queue_domain(files: list[UploadFile], opened: OpenReview) -> dict[str, int]:
    """Queue the responses of these domain files for review."""
    return {"queued": opened.enqueue(files)}
