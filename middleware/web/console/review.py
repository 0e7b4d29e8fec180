"""The review page. Without scripts each action reloads it; with them, only its own row changes."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Form, Query, Request, Response, UploadFile

from intone.middleware.admin.review import DoubtfulWordingError, Row, State, counted
from intone.middleware.web import downloads
from intone.middleware.web.access import ConsoleEditor
from intone.middleware.web.console.pages import done, path_of
from intone.middleware.web.console.personas import tab
from intone.middleware.web.operations import Review, Ruling
from intone.persona_store.errors import IntoneError

router = APIRouter(prefix="/console/personas/{name}/review")

ROWS_A_PAGE, MOST_ATTEMPTS = 20, 4


def _open_review(name: str, request: Request, editor: ConsoleEditor) -> Review:
    return Review.of(name, request, editor)


OpenReview = Annotated[Review, Depends(_open_review)]


class RowForm(Ruling):
    action: Literal["approve", "overrule", "reject", "withdraw", "another"]  # type: ignore[assignment]
    attempt: int = 0


@router.get("")
def review(
    opened: OpenReview, state: State | None = None, find: str = "", start: Annotated[int, Query(ge=0)] = 0
) -> Response:
    rows, sought = opened.rows(), find.strip().lower()
    found = [
        row for row in rows if state in {None, row.state} and sought in f"{row.response or ''} {row.plain}".lower()
    ]
    shown = opened.with_suggestions(found[start : start + ROWS_A_PAGE])
    return _page(
        opened, shown, counts=counted(rows), state=state, find=find, start=start, size=ROWS_A_PAGE, total=len(found)
    )


@router.post("/rows/{key}")
def rule(key: str, opened: OpenReview, form: Annotated[RowForm, Form()]) -> Response:
    if form.action == "another":
        for attempt in range(form.attempt + 1, form.attempt + 1 + MOST_ATTEMPTS):
            row = opened.suggestion(key, attempt)
            if row.pending or (row.wording and row.wording.strip() != form.wording.replace("\r\n", "\n").strip()):
                break
        return _page(opened, [row], attempt=attempt)
    try:
        opened.rule(key, form)
    except IntoneError as error:
        is_doubtful = isinstance(error, DoubtfulWordingError)
        return _page(
            opened, [replace(opened.row(key), reason=None)], refusal=error, typed=form.wording, may_overrule=is_doubtful
        )
    return _page(opened, [opened.suggestion(key, 0)] if form.action == "withdraw" else [opened.row(key)])


@router.get("/sheet")
def export_sheet(opened: OpenReview, kind: downloads.SheetFormat = "xlsx") -> Response:
    return downloads.review_sheet(opened, kind)


@router.post("/sheet")
def import_sheet(file: UploadFile, opened: OpenReview) -> Response:
    applied = opened.apply(file)
    return _page(opened, [], notes=[applied.summary], flagged=applied.flagged)


@router.get("/domain")
def export_domain(opened: OpenReview) -> Response:
    return downloads.domain_archive(opened)


@router.post("/domain")
def queue_domain(files: list[UploadFile], opened: OpenReview) -> Response:
    return done(path_of(opened.persona.name, "review"), f"Replies queued for review: {opened.enqueue(files)}.")


def _page(opened: Review, rows: list[Row], **shown: Any) -> Response:
    shown["counts"] = shown.get("counts") or counted(opened.rows())
    return tab(opened.request, opened.editor, opened.persona.name, "review", rows=rows, **shown)
