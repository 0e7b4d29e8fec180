"""The route that Rasa calls when its `nlg` endpoint is this service."""

import logging
from typing import Any

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from pydantic import AliasChoices, BaseModel, Field

from intone.middleware.rasa.domain import Responses
from intone.middleware.rasa.intone_rasa import ResponseRestyler
from intone.middleware.rasa.renderable import CURE, PRO_ERROR_RESPONSE, faults_of
from intone.middleware.rasa.rendering import context_of, rendered, selected
from intone.middleware.service.request import RestyleRequest
from intone.middleware.web.access import require_bot, service_of
from intone.middleware.web.answers import Json
from intone.middleware.web.limits import LimitedRoute

log = logging.getLogger(__name__)

router = APIRouter(route_class=LimitedRoute, tags=["bots"])
_restyler = ResponseRestyler()


class Channel(BaseModel):
    name: str | None = None


class Tracker(BaseModel):
    sender_id: Any = None
    slots: dict[str, Any] | None = None
    events: list[Any] | None = None
    latest_event_time: Any = None
    latest_message: dict[str, Any] | None = None
    latest_input_channel: str | None = None
    stack: list[dict[str, Any]] | None = None  # only Rasa Pro has one


class NlgRequest(BaseModel):
    response: str = Field(validation_alias=AliasChoices("response", "template"))  # as Rasa 1.x and 2.x call it
    arguments: dict[str, Any] | None = None
    tracker: Tracker = Tracker()
    channel: Channel = Channel()


@router.post("/nlg", dependencies=[Depends(require_bot)])
async def nlg(asked: NlgRequest, request: Request, persona: str | None = None) -> Response:
    """Rasa's NLG endpoint: selects a variation of the response, fills it, and restyles its text."""
    service = service_of(request)
    if not service.settings.nlg:
        raise HTTPException(404, "The NLG endpoint is off: this service was started with --no-nlg.")
    if not service.settings.domain:
        log.error("The bot stays silent: the NLG endpoint needs its responses. Start the service with --domain.")

    async def restyle(ask: dict[str, Any], _: float) -> str:
        ask["persona"] = persona or request.headers.get("x-intone-persona")
        return (await service.restyle(RestyleRequest.model_validate(ask), request.state.started)).text

    responses = request.app.state.domain.responses
    message = _message(asked, responses)
    tracker = {key: value for key, value in asked.tracker if value is not None} | {"output_channel": asked.channel.name}
    variations = responses.get(asked.response, [])
    await _restyler.restyle(restyle, message, asked.response, variations, asked.arguments or {}, tracker)
    return Json(message)


def _message(asked: NlgRequest, responses: Responses) -> dict[str, Any]:
    """What Rasa itself would send. An empty message is silence; an error would also cost the action's events."""
    fields = {"fields": {"response": asked.response[:200]}}
    slots = asked.tracker.slots or {}
    stack = asked.tracker.stack
    language = slots["language"] if isinstance(slots.get("language"), str) else None
    variations = responses.get(asked.response, [])
    if stack is not None and not variations and PRO_ERROR_RESPONSE not in responses:
        log.error("The domain lacks Rasa Pro's own responses. Give --domain the trained model.", extra=fields)
    # The domain may have changed since it was checked at start-up.
    for variation in variations:
        for fault in faults_of(variation):
            log.error("A response %s. %s", fault, CURE, extra=fields)

    chosen = selected(variations, asked.channel.name, slots, language)
    if chosen is None and variations and stack is not None:
        chosen = selected(responses.get(PRO_ERROR_RESPONSE, []), asked.channel.name, slots, language)
    if chosen is None:
        log.info("The domain has no variation that fits", extra=fields)
        return {}
    context = {} if stack is None else {"context": context_of(stack)}
    try:
        return rendered(chosen, context | slots | (asked.arguments or {}), language)
    except Exception as error:  # a Jinja template can raise anything
        log.error("A response could not be rendered: %s", type(error).__name__, extra=fields)
        return {}
