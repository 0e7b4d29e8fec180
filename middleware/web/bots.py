"""The routes that dialogue managers and monitors call."""

import logging
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import AliasChoices, BaseModel, Field

from intone.middleware.rasa.intone_rasa import ask_about, is_spoken, reword
from intone.middleware.rasa.rendering import rendered, selected
from intone.middleware.service.request import RestyleRequest
from intone.middleware.types import Result
from intone.middleware.web.access import require_bot, service_of
from intone.middleware.web.answers import Json
from intone.middleware.web.limits import LONGEST_BATCH, LimitedRoute

log = logging.getLogger(__name__)

router = APIRouter(route_class=LimitedRoute, tags=["bots"])
_WITH_TOKEN = [Depends(require_bot)]


class Batch(BaseModel):
    replies: list[RestyleRequest] = Field(max_length=LONGEST_BATCH)


class Results(BaseModel):
    results: list[Result]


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


@router.post("/v1/restyle", dependencies=_WITH_TOKEN, response_model=Result)
async def restyle(ask: RestyleRequest, request: Request) -> Response:
    """The reply in the persona's voice. On any fault, and past the deadline, the plain reply and the reason."""
    return Json(asdict(await service_of(request).restyle(ask, request.state.started)))


@router.post("/v1/restyle/batch", dependencies=_WITH_TOKEN, response_model=Results)
async def restyle_batch(batch: Batch, request: Request) -> Response:
    """Several replies under one deadline, answered in order."""
    return Json({"results": list(map(asdict, await service_of(request).restyle_all(batch.replies)))})


@router.post("/nlg", dependencies=_WITH_TOKEN)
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


@router.delete("/v1/conversations/{conversation_id:path}", dependencies=_WITH_TOKEN, status_code=204)
def erase_conversation(conversation_id: str, request: Request) -> None:
    """Erase a conversation's turns, shadow records and queued replies."""
    service_of(request).store.get().records.erase(conversation_id)


@router.get("/health")
async def health() -> dict[str, str]:
    """The process is up, and answers, if only with plain replies."""
    return {"status": "ok"}


@router.get("/ready", responses={503: {"description": "The model or the store is unavailable."}})
async def ready(request: Request) -> Response:
    """The model is loaded and the store answers."""
    fault = await service_of(request).fault()
    return Json({"status": fault or "ready"}, 503 if fault else 200)


@router.get("/metrics", dependencies=_WITH_TOKEN)
async def metrics() -> Response:
    """For Prometheus."""
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
