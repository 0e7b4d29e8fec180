"""The pages for trying personas, and for watching live traffic."""

from datetime import UTC, datetime
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response

from intone.middleware.admin.activity import Period, activity_in
from intone.middleware.admin.editing import Editor
from intone.middleware.admin.playground import turns_in
from intone.middleware.web.access import ConsoleEditor, Live
from intone.middleware.web.answers import status_of
from intone.middleware.web.console.pages import page
from intone.middleware.web.operations import Conversation, Place, Trial
from intone.persona_store.errors import IntoneError

router = APIRouter(prefix="/console")

SAMPLE = "We could not take your payment. Please check your card details."
SAMPLE_CONVERSATION = """\
Customer: Hi, where is my order?
Bot: I can check that for you. What is your order number?
Customer: It's 10442. I have waited two weeks, this is ridiculous.
Bot: Your order is delayed. It will arrive on Monday.
Customer: Oh, that's great, thank you!
Bot: You are welcome. Is there anything else I can help with?"""
SHADOWS_A_PAGE = 50


class TrialForm(Trial):
    conversation: str = SAMPLE_CONVERSATION
    whole: bool = False  # play the conversation, in place of the one reply


@router.get("/playground")
def playground(request: Request, editor: ConsoleEditor, persona: str = "") -> Response:
    names = editor.store.names()
    return _page(request, editor, TrialForm(text=SAMPLE, personas=[persona] if persona in names else names[:4]))


@router.post("/playground")
def try_out(request: Request, editor: ConsoleEditor, service: Live, trial: Annotated[TrialForm, Form()]) -> Response:
    try:
        if not trial.personas:
            raise IntoneError("Choose a persona.")
        if not trial.whole:
            return _page(request, editor, trial, results=trial.results(service.pipeline()))
        conversation = Conversation(
            turns=turns_in(trial.conversation), personas=trial.personas, strength=trial.strength
        )
        return _page(request, editor, trial, conversations=conversation.results(service.pipeline()))
    except IntoneError as error:
        return _page(request, editor, trial, error)


@router.get("/activity")
def activity(
    request: Request, editor: ConsoleEditor, span: Period = Period.HOUR, response: str = "", start: Place = 0
) -> Response:
    records = editor.store.records
    counts = records.shadow_counts()
    shadows = records.shadows(SHADOWS_A_PAGE, start, response or None)
    return page(
        request,
        "activity",
        span=span,
        spans=list(Period),
        activity=activity_in(records, span),
        shadows=[(datetime.fromtimestamp(shadow.at, UTC), shadow) for shadow in shadows],
        counts=counts,
        response=response,
        start=start,
        size=SHADOWS_A_PAGE,
        found=counts.get(response, 0) if response else sum(counts.values()),
    )


def _page(
    request: Request, editor: Editor, trial: TrialForm, error: IntoneError | None = None, **shown: Any
) -> Response:
    live = {name: editor.store.get(name).version for name in editor.store.names()}
    return page(request, "playground", status_of(error) if error else 200, live=live, trial=trial, error=error, **shown)
