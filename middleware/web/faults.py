"""Turns each kind of fault into a status and a message, in one place. No message echoes the request."""

import logging

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from starlette.exceptions import HTTPException

from intone.middleware.web.access import NotSignedInError
from intone.middleware.web.answers import Json, status_of
from intone.middleware.web.console.pages import page
from intone.persona_store.errors import IntoneError

log = logging.getLogger(__name__)


def handle_in(app: FastAPI) -> None:
    for kind in (IntoneError, HTTPException, RequestValidationError, NotSignedInError):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> Response:
    if isinstance(error, NotSignedInError):
        return RedirectResponse("/", 303)
    status, message = _described(request, error)
    if "text/html" in request.headers.get("accept", "") and request.url.path.startswith("/console"):
        return page(request, "fault", status, error=message)
    if not request.url.path.startswith(("/console", "/v1/admin")):  # their messages may quote a reply
        log.warning(
            "Refused %s %s: %s",
            request.method,
            "/".join(request.url.path[:100].split("/")[:3]),
            message,
            extra={"fields": {"code": status}},
        )
    return Json({"detail": message}, status, getattr(error, "headers", None))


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
