"""The console's front page, and signing in and out."""

from contextlib import suppress
from typing import Annotated
from urllib.parse import unquote

from fastapi import APIRouter, Form, Request, Response

from intone.middleware.web import access
from intone.middleware.web.access import (
    CONSOLE_PATH,
    RETURN_COOKIE,
    SESSION_COOKIE,
    SESSION_SECONDS,
    Live,
    NotSignedInError,
)
from intone.middleware.web.console.pages import done, page
from intone.middleware.web.console.personas import home

router = APIRouter()


@router.get("/")
def front(request: Request, service: Live) -> Response:
    try:
        return home(request, access.console_editor(request))
    except NotSignedInError:
        return page(request, "sign_in", needs_key=not access.is_open(service.settings))


@router.post("/console/sign-in")
def sign_in(
    request: Request, service: Live, name: Annotated[str, Form()] = "", key: Annotated[str, Form()] = ""
) -> Response:
    name = name.strip()
    if refusal := access.refusal_of(name, key, request):
        return page(request, "sign_in", 401, error=refusal, name=name, needs_key=not access.is_open(service.settings))
    link = unquote(request.cookies.get(RETURN_COOKIE, ""))
    response = done(link if link.startswith(f"{CONSOLE_PATH}/") else "/")
    response.delete_cookie(RETURN_COOKIE)
    cookie = access.session_for(name, service.settings)
    is_secure = request.url.scheme == "https"
    response.set_cookie(SESSION_COOKIE, cookie, SESSION_SECONDS, httponly=True, samesite="lax", secure=is_secure)
    return response


@router.post("/console/sign-out")
def sign_out(request: Request, service: Live) -> Response:
    """End the session in the store, so that no copy of its cookie works on any replica."""
    with suppress(NotSignedInError):
        session = access.session_of(request)
        service.store.get().records.sign_out(session.id)
    response = done("/")
    response.delete_cookie(SESSION_COOKIE)
    return response
