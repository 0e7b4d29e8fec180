"""Turns each kind of fault into a status and a message, in one place. No message echoes the request."""

import logging
from urllib.parse import quote

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from starlette.exceptions import HTTPException

from intone.middleware.web.access import ADMIN_PATH, CONSOLE_PATH, RETURN_COOKIE, NotSignedInError
from intone.middleware.web.answers import Json, status_of
from intone.middleware.web.console.pages import page
from intone.persona_store.errors import IntoneError

log = logging.getLogger(__name__)

RETURN_SECONDS = 10 * 60


def handle_in(app: FastAPI) -> None:
    for kind in (IntoneError, HTTPException, RequestValidationError, NotSignedInError):
        app.add_exception_handler(kind, answer)


async def answer(request: Request, error: Exception) -> Response:
    if isinstance(error, NotSignedInError):
        return _to_sign_in(request)
    status, message = _described(request, error)
    if _wants_page(request):
        return page(request, "fault", status, error=message)
    if not request.url.path.startswith((CONSOLE_PATH, ADMIN_PATH)):  # their messages may quote a reply
        log.warning(
            "Refused %s %s: %s",
            request.method,
            "/".join(request.url.path[:100].split("/")[:3]),
            message,
            extra={"fields": {"code": status}},
        )
    return Json({"detail": message}, status, getattr(error, "headers", None))


def _wants_page(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "") and request.url.path.startswith(CONSOLE_PATH)


def _to_sign_in(request: Request) -> Response:
    response = RedirectResponse("/", 303)
    if request.method == "GET" and _wants_page(request):
        link = quote(request.scope["path"]) + (f"?{request.url.query}" if request.url.query else "")
        response.set_cookie(RETURN_COOKIE, quote(link, safe=""), RETURN_SECONDS, httponly=True, samesite="lax")
    return response


def _described(request: Request, error: Exception) -> tuple[int, str]:
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        if isinstance(error.body, bytes):
            return 415, "Send the body as JSON, with Content-Type: application/json."
        return 422, f"{'.'.join(map(str, fault['loc']))[:200]}: {fault['msg']}."
    if isinstance(error, HTTPException):
        allowed = (error.headers or {}).get("Allow")
        return error.status_code, f"This path takes {allowed}, not {request.method}." if allowed else error.detail
    assert isinstance(error, IntoneError)
    return status_of(error), str(error)
