"""The route that restyles an answer while its sender is still writing it."""

import json
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import StreamingResponse
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from intone.middleware.service.request import RestyleRequest
from intone.middleware.service.streams import open_stream
from intone.middleware.types import Result
from intone.middleware.web import trimming
from intone.middleware.web.access import require_bot, service_of
from intone.middleware.web.limits import LARGEST_PARSED_HERE

JSON_LINES = "application/x-ndjson"

router = APIRouter(tags=["bots"])


class _AnswerWhileReading(StreamingResponse):
    """The stock response listens for a hang-up, and would swallow the rest of the request in doing so."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with suppress(ClientDisconnect):
            await self.stream_response(send)


@router.post("/v1/restyle/stream", dependencies=[Depends(require_bot)], response_class=StreamingResponse)
async def restyle_stream(request: Request) -> Response:
    """Lines of JSON, in and out. Each line in has a chunk as `text`, and the first may have any field of /v1/restyle.

    Each line out is the result for one sentence, item or table. Join their `text`s with nothing between them.
    """
    messages = _messages(request)
    first = await anext(messages, {"text": ""})
    stream = await open_stream(service_of(request), RestyleRequest.model_validate(first))

    async def chunks() -> AsyncIterator[str]:
        yield first["text"]
        async for message in messages:
            yield message["text"]

    lines = _written(stream.over(chunks()))
    return _AnswerWhileReading(lines, media_type=JSON_LINES, headers={"X-Accel-Buffering": "no"})


async def _written(results: AsyncIterator[Result]) -> AsyncIterator[str]:
    try:
        async for result in results:
            yield json.dumps(asdict(result)) + "\n"
    except HTTPException as error:  # The status has gone out already.
        yield json.dumps({"error": error.detail}) + "\n"


async def _messages(request: Request) -> AsyncIterator[dict[str, Any]]:
    number = 0
    async for line in _lines(request):
        number += 1
        if not line.strip():
            continue
        try:
            message = trimming.parsed(line, from_bot=True)
        except trimming.RefusedError as error:
            status, detail = error.args
            raise HTTPException(status, f"Line {number}: {detail} Send one JSON object a line.") from None
        if not isinstance(message, dict) or not isinstance(message.setdefault("text", ""), str):
            raise HTTPException(422, f'Line {number} must be an object such as {{"text": "Hello"}}.')
        yield message


async def _lines(request: Request) -> AsyncIterator[bytes]:
    line = bytearray()
    async for data in request.stream():
        for part in data.splitlines(keepends=True):
            line += part
            if len(line) > LARGEST_PARSED_HERE:
                raise HTTPException(413, f"A line may have {LARGEST_PARSED_HERE:,} bytes. Send smaller chunks.")
            if part.endswith(b"\n"):
                yield bytes(line)
                line.clear()
    yield bytes(line)
