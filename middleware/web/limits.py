"""Reads a request's JSON within the limits, and without holding up other callers."""

import asyncio
import json
import subprocess
import sys
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from fastapi import HTTPException, Request, Response
from fastapi.routing import APIRoute

from intone.middleware.web import trimming
from intone.middleware.web.access import ADMIN_PATH

LARGEST_BODY = 16_000_000  # a long conversation's tracker reaches several MB
LARGEST_PARSED_HERE = 500_000
LONGEST_BATCH = 64

_trimmers = ThreadPoolExecutor(2)


class LimitedRoute(APIRoute):
    """Refuses JSON that is too deep or holds too much, and notes when the request came."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_limited(request: Request) -> Response:
            request.state.started = time.monotonic()
            return await handle(_LimitedRequest(request.scope, request.receive))

        return handle_limited


class _LimitedRequest(Request):
    async def json(self) -> Any:
        body = await self.body()
        from_bot = not self.scope["path"].startswith(ADMIN_PATH)
        try:
            if len(body) <= LARGEST_PARSED_HERE:
                return trimming.parsed(body, from_bot=from_bot)
            return await asyncio.wrap_future(_trimmers.submit(_parsed_elsewhere, body, from_bot))
        except trimming.RefusedError as error:
            raise HTTPException(*error.args) from None


def _parsed_elsewhere(body: bytes, from_bot: bool) -> Any:
    """A thread would not do: the parser holds the interpreter's lock until it is done, and every caller would wait."""
    command = [sys.executable, "-I", "-S", trimming.__file__, "bot" if from_bot else "editor"]
    answer = json.loads(subprocess.run(command, input=body, capture_output=True, check=True).stdout)
    if "refusal" in answer:
        raise trimming.RefusedError(*answer["refusal"])
    return answer["document"]
