"""The pages for trying personas, and for watching live traffic."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from intone.middleware.admin.activity import Period, activity_in
from intone.middleware.web.access import ConsoleEditor
from intone.middleware.web.console.pages import page
from intone.middleware.web.operations import Trial, tried

router = APIRouter(prefix="/console")

SAMPLE = "We could not take your payment. Please check your card details."
SHADOWS_SHOWN = 50


@router.get("/playground")
def playground(request: Request, editor: ConsoleEditor, persona: str = "") -> Response:
    names = editor.store.names()
    chosen = [persona] if persona in names else names[:4]
    strength = editor.base(persona, None).strength if persona in names else 1
    return page(request, "playground", names=names, trial=Trial(text=SAMPLE, personas=chosen, strength=strength))


@router.post("/playground")
def try_out(request: Request, editor: ConsoleEditor, trial: Annotated[Trial, Form()]) -> Response:
    error = None if trial.personas else "Choose a persona."
    return page(
        request, "playground", names=editor.store.names(), trial=trial, results=tried(trial, request), error=error
    )


@router.get("/activity")
def activity(request: Request, editor: ConsoleEditor, span: Period = Period.HOUR) -> Response:
    records = editor.store.records
    shown = {"activity": activity_in(records, span), "shadows": records.shadows(SHADOWS_SHOWN)}
    return page(request, "activity", 200, span=span, spans=list(Period), **shown)
