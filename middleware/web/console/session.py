"""The console's front page, and signing in and out."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from intone.middleware.web import access
from intone.middleware.web.access import SESSION_COOKIE, SESSION_SECONDS, Live, NotSignedInError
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
    name, settings = name.strip(), service.settings
    if refusal := access.refusal_of(name, key, settings):
        return page(request, "sign_in", 401, error=refusal, name=name, needs_key=not access.is_open(settings))
    response, is_secure = done("/"), request.url.scheme == "https"
    session = access.session_for(name, settings)
    response.set_cookie(SESSION_COOKIE, session, SESSION_SECONDS, httponly=True, samesite="lax", secure=is_secure)
    return response


@router.post("/console/sign-out")
def sign_out() -> Response:
    response = done("/")
    response.delete_cookie(SESSION_COOKIE)
    return response
