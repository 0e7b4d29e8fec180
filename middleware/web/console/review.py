"""The review page. Without scripts each action reloads it; with them, only its own row changes."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Form, Query, Request, Response, UploadFile

from intone.middleware.studio.review import DoubtfulWordingError, Row, State, counted
from intone.middleware.web import downloads
from intone.middleware.web.access import ConsoleEditor
from intone.middleware.web.console.pages import done, path_of
from intone.middleware.web.console.personas import tab
from intone.middleware.web.desk import ReviewDesk, Ruling
from intone.persona_store.errors import IntoneError

router = APIRouter(prefix="/console/personas/{name}/review")

ROWS_A_PAGE, MOST_ATTEMPTS = 20, 4


def _desk(name: str, request: Request, editor: ConsoleEditor) -> ReviewDesk:
    return ReviewDesk.of(name, request, editor)


Desk = Annotated[ReviewDesk, Depends(_desk)]


class RowForm(Ruling):
    action: Literal["approve", "overrule", "reject", "withdraw", "another"]  # type: ignore[assignment]
    attempt: int = 0


@router.get("")
def review(desk: Desk, state: State | None = None, find: str = "", start: Annotated[int, Query(ge=0)] = 0) -> Response:
    rows, sought = desk.rows(), find.strip().lower()
    found = [
        row for row in rows if state in {None, row.state} and sought in f"{row.response or ''} {row.plain}".lower()
    ]
    shown = desk.with_suggestions(found[start : start + ROWS_A_PAGE])
    return _page(
        desk, shown, counts=counted(rows), state=state, find=find, start=start, size=ROWS_A_PAGE, total=len(found)
    )


@router.post("/rows/{key}")
def rule(key: str, desk: Desk, form: Annotated[RowForm, Form()]) -> Response:
    if form.action == "another":
        for attempt in range(form.attempt + 1, form.attempt + 1 + MOST_ATTEMPTS):
            row = desk.suggestion(key, attempt)
            if row.pending or (row.wording and row.wording.strip() != form.wording.replace("\r\n", "\n").strip()):
                break
        return _page(desk, [row], attempt=attempt)
    try:
        desk.rule(key, form)
    except IntoneError as error:
        is_doubtful = isinstance(error, DoubtfulWordingError)
        return _page(
            desk, [replace(desk.row(key), reason=None)], refusal=error, typed=form.wording, may_overrule=is_doubtful
        )
    return _page(desk, [desk.suggestion(key, 0)] if form.action == "withdraw" else [desk.row(key)])


@router.get("/sheet")
def export_sheet(desk: Desk, kind: downloads.SheetFormat = "xlsx") -> Response:
    return downloads.review_sheet(desk, kind)


@router.post("/sheet")
def import_sheet(file: UploadFile, desk: Desk) -> Response:
    applied = desk.apply(file)
    return _page(desk, [], notes=[applied.summary], flagged=applied.flagged)


@router.get("/domain")
def export_domain(desk: Desk) -> Response:
    return downloads.domain_archive(desk)


@router.post("/domain")
def queue_domain(files: list[UploadFile], desk: Desk) -> Response:
    return done(path_of(desk.persona.name, "review"), f"Replies queued for review: {desk.enqueue(files)}.")


def _page(desk: ReviewDesk, rows: list[Row], **shown: Any) -> Response:
    shown["counts"] = shown.get("counts") or counted(desk.rows())
    return tab(desk.request, desk.editor, desk.persona.name, "review", rows=rows, **shown)
