"""An OpenAI-compatible front for the bot's own LLM. It forwards each call, and restyles the answers of chats."""

import logging
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress

import anyio
import httpx
from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request, Response
from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from intone.middleware.service.completions import CompletionEvents, request_for, restyled_completion
from intone.middleware.service.request import RestyleRequest
from intone.middleware.text.words import word_set
from intone.middleware.web.access import require_proxy_caller, service_of
from intone.middleware.web.answers import Json
from intone.middleware.web.limits import LimitedRoute

log = logging.getLogger(__name__)

PATHS = {"/v1/chat/completions", "/v1/embeddings", "/v1/models"}
PERSONA_HEADER = "x-intone-persona"
CONNECT_SECONDS = 10  # There is no other limit: the caller has its own, and its hanging up ends the call.

# These describe one connection or one encoding of the body, or belong to this service's own site.
_OWN_HEADERS = word_set(
    "connection keep-alive te trailer transfer-encoding upgrade expect proxy-authorization proxy-authenticate "
    "host content-length accept-encoding content-encoding cookie set-cookie date server alt-svc"
)


@asynccontextmanager
async def upstream_client(app: FastAPI) -> AsyncIterator[None]:
    """Keep connections to the upstream open for as long as the application runs."""
    timeout = httpx.Timeout(None, connect=CONNECT_SECONDS)
    async with httpx.AsyncClient(timeout=timeout, limits=httpx.Limits(max_connections=None)) as client:
        app.state.upstream_client = client
        yield


router = APIRouter(route_class=LimitedRoute, tags=["proxy"], dependencies=[Depends(require_proxy_caller)])


@router.post("/v1/chat/completions")
async def chat_completions(request: Request) -> Response:
    """Forward a chat to the upstream, and restyle its answer. The header X-Intone-Persona may name the persona."""
    call = await _upstream_call(request)
    about = None
    with suppress(HTTPException):  # What is wrong with a request is for the upstream to say.
        about = request_for(await request.json(), _persona_of(request))
    return _Forwarded(request, call, about)


@router.get("/v1/models")
@router.post("/v1/embeddings")
async def unchanged(request: Request) -> Response:
    """Forward a call that a bot makes with the same client, and that has nothing to restyle."""
    return _Forwarded(request, await _upstream_call(request), None)


class _Forwarded(Response):
    """Makes the upstream call while it answers, so that a caller who hangs up cancels it at any stage."""

    def __init__(self, request: Request, call: httpx.Request, about: RestyleRequest | None) -> None:
        super().__init__()
        self._client: httpx.AsyncClient = request.app.state.upstream_client
        self._service = service_of(request)
        self._call = call
        self._about = about

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def cancel_on_hang_up() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            tasks.cancel_scope.cancel()

        async with anyio.create_task_group() as tasks:
            tasks.start_soon(cancel_on_hang_up)
            await self._forward(scope, receive, send)
            tasks.cancel_scope.cancel()

    async def _forward(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            async with aclosing(await self._client.send(self._call, stream=True)) as answer:
                if answer.headers.get("content-type", "").startswith("text/event-stream"):
                    await self._relay_events(answer, send)
                    return
                body = await answer.aread()
        except httpx.HTTPError as error:
            await Json(_failure(error), 502)(scope, receive, send)
            return
        if self._about and answer.is_success:
            body = await restyled_completion(self._service, self._about, body)
        await _with_headers(Response(body, answer.status_code), answer)(scope, receive, send)

    async def _relay_events(self, answer: httpx.Response, send: Send) -> None:
        async def events() -> AsyncIterator[bytes]:
            data = answer.aiter_bytes()
            if self._about and answer.is_success:
                data = CompletionEvents(self._service, self._about).over(data)
            try:
                async for event in data:
                    yield event
            except httpx.HTTPError as error:  # Without this, half an answer would pass for a whole one.
                yield b"\n\ndata: " + bytes(Json(_failure(error)).body) + b"\n\n"

        response = StreamingResponse(events(), answer.status_code, {"X-Accel-Buffering": "no"})
        _with_headers(response, answer)
        await response.stream_response(send)


async def _upstream_call(request: Request) -> httpx.Request:
    upstream = service_of(request).settings.upstream
    if not upstream:
        raise HTTPException(404, "There is no LLM to forward this to. Start `intone serve` with --upstream URL.")
    root = httpx.URL(str(upstream))
    query = [(name, value) for name, value in request.query_params.multi_items() if name != "token"]
    url = root.copy_with(path=root.path.rstrip("/") + request.scope["path"].rpartition("/v1")[2])
    headers = [(name, value) for name, value in request.headers.raw if _is_passed_on(name)]
    return httpx.Request(
        request.method, url, params=root.params.merge(tuple(query)), headers=headers, content=await request.body()
    )


def _persona_of(request: Request) -> str | None:
    """Starlette reads a header as Latin-1, but clients write a name such as "café" in UTF-8."""
    return request.headers.get(PERSONA_HEADER, "").encode("latin-1").decode(errors="replace") or None


def _with_headers(response: Response, answer: httpx.Response) -> Response:
    response.raw_headers += [(name.lower(), value) for name, value in answer.headers.raw if _is_passed_on(name)]
    return response


def _is_passed_on(header: bytes) -> bool:
    name = header.decode("latin-1").lower()
    return name not in _OWN_HEADERS and not name.startswith("x-intone-")


def _failure(error: httpx.HTTPError) -> dict[str, object]:
    """In the form that OpenAI's clients read. The error's own message is left out, since it may quote a header."""
    message = f"Intone's call to the upstream LLM failed: {type(error).__name__}."
    log.warning("%s", message)
    return {"error": {"message": message, "type": "upstream_error", "param": None, "code": None}}
