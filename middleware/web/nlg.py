"""The route that Rasa calls when its `nlg` endpoint is this service."""

import logging
from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from pydantic import AliasChoices, BaseModel, Field

from intone.middleware.rasa.intone_rasa import ask_about, is_spoken, reword
from intone.middleware.rasa.rendering import rendered, selected
from intone.middleware.service.request import RestyleRequest
from intone.middleware.web.access import require_bot, service_of
from intone.middleware.web.answers import Json
from intone.middleware.web.limits import LimitedRoute

log = logging.getLogger(__name__)

router = APIRouter(route_class=LimitedRoute, tags=["bots"])


class Channel(BaseModel):
    name: str | None = None


class Tracker(BaseModel):
    sender_id: Any = None
    slots: dict[str, Any] | None = None
    events: list[Any] | None = None
    latest_message: dict[str, Any] | None = None
    latest_input_channel: str | None = None


class NlgRequest(BaseModel):
    response: str = Field(validation_alias=AliasChoices("response", "template"))  # as Rasa 1.x and 2.x call it
    arguments: dict[str, Any] | None = None
    tracker: Tracker = Tracker()
    channel: Channel = Channel()


@router.post("/nlg", dependencies=[Depends(require_bot)])
async def nlg(asked: NlgRequest, request: Request, persona: str | None = None) -> Response:
    """Rasa's NLG endpoint: selects a variation of the response, fills it, and restyles its text."""
    slots, arguments = asked.tracker.slots or {}, asked.arguments or {}
    variation = selected(request.app.state.domain.responses.get(asked.response, []), asked.channel.name, slots)
    if not service_of(request).settings.domain:
        log.error("The bot stays silent: the NLG endpoint needs its responses. Start the service with --domain.")
    if variation is None:
        log.info("The domain has no variation that fits", extra={"fields": {"response": asked.response[:200]}})
        return Json({})
    message = rendered(variation, slots | arguments)
    if is_spoken(message, arguments):
        ask = ask_about(asked.response, variation, message["text"], arguments, dict(asked.tracker))
        ask |= {
            "persona": persona or request.headers.get("x-intone-persona"),
            "channel": ask["channel"] or asked.channel.name,
        }
        result = await service_of(request).restyle(RestyleRequest.model_validate(ask), request.state.started)
        reword(message, result.text)
    return Json(message)
