"""Refuses a request that has no right to be here before its body is read. FastAPI would parse the body first."""

from dataclasses import dataclass

from fastapi import Request
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from intone.middleware.web import access, faults, proxy

OPEN_PATHS = {"/console/sign-in", "/console/sign-out"}
LARGEST_OPEN_BODY = 10_000


@dataclass(frozen=True)
class AccessFirst:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (await self._next(scope))(scope, receive, send)

    async def _next(self, scope: Scope) -> ASGIApp:
        if scope["type"] != "http" or scope["method"] in {"GET", "HEAD"}:
            return self.app
        path = scope["path"]
        if path in OPEN_PATHS:
            return RequestBodyLimitMiddleware(self.app, max_body_size=LARGEST_OPEN_BODY)
        request = Request(scope)
        try:
            if path.startswith(access.ADMIN_PATH):
                access.name_of_api_editor(request, await access.basic_credentials(request))
            elif path.startswith(access.CONSOLE_PATH):
                access.session_of(request)
            elif path in proxy.PATHS:
                await access.require_proxy_caller(request)
            else:
                await access.require_bot(request)
        except (HTTPException, access.NotSignedInError) as error:
            return await faults.answer(request, error)
        return self.app
