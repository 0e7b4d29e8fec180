"""The routes that dialogue managers and monitors call."""

import time
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel, Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from intone.middleware.service.request import RestyleRequest
from intone.middleware.types import Result
from intone.middleware.web.access import require_bot, service_of
from intone.middleware.web.answers import Json
from intone.middleware.web.limits import LONGEST_BATCH, LimitedRoute
from intone.persona_store.errors import first_fault

router = APIRouter(route_class=LimitedRoute, tags=["bots"])
_WITH_TOKEN = [Depends(require_bot)]
_Id = Annotated[str, Path(min_length=1)]


def _failing_alone(item: Any, validated: ValidatorFunctionWrapHandler) -> Any:
    """An item without a text gets an empty one, and does not fail the others."""
    try:
        return validated(item)
    except ValidationError as error:
        return RestyleRequest.refused("", first_fault(error))


class Batch(BaseModel):
    replies: list[Annotated[RestyleRequest, WrapValidator(_failing_alone)]] = Field(max_length=LONGEST_BATCH)


class Results(BaseModel):
    results: list[Result]


@router.post("/v1/restyle", dependencies=_WITH_TOKEN, response_model=Result)
async def restyle(reply: RestyleRequest, request: Request) -> Response:
    """The reply in the persona's voice. On any fault, and past the deadline, the plain reply and the reason."""
    return Json(asdict(await service_of(request).restyle(reply, request.state.started)))


@router.post("/v1/restyle/batch", dependencies=_WITH_TOKEN, response_model=Results)
async def restyle_batch(batch: Batch, request: Request) -> Response:
    """Several replies under one deadline, answered in order."""
    results = await service_of(request).restyle_all(batch.replies, request.state.started)
    return Json({"results": [asdict(result) for result in results]})


@router.post("/v1/conversations/{conversation_id:path}/outcome", dependencies=_WITH_TOKEN, status_code=204)
def save_outcomes(conversation_id: _Id, outcomes: dict[str, Any], request: Request) -> None:
    """Record how a conversation went, as in {"rating": 4, "resolved": true}. Each name replaces its earlier value."""
    since = time.time() - (time.monotonic() - request.state.started)
    service_of(request).store.get().records.outcomes.save(conversation_id, outcomes, since=since)


@router.delete("/v1/conversations/{conversation_id:path}", dependencies=_WITH_TOKEN, status_code=204)
def erase_conversation(conversation_id: str, request: Request) -> None:
    """Erase all that is kept of a conversation, with its shadow records, queued replies and outcomes."""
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
