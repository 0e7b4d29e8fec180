"""Who may do what. The bot's token only restyles; editors sign in by name; no other site's page may write."""

import hmac
import logging
import secrets
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBasic, HTTPBasicCredentials
from itsdangerous import URLSafeTimedSerializer
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from intone.middleware.admin.editing import Editor
from intone.middleware.service.service import Service
from intone.middleware.service.settings import ServiceSettings, is_loopback

log = logging.getLogger(__name__)

ADMIN_PATH = "/v1/admin"
CONSOLE_PATH = "/console"
TOKEN_HEADER = "x-intone-token"
SESSION_COOKIE = "intone_editor"
RETURN_COOKIE = "intone_return"  # the page to go on to after signing in
SESSION_SECONDS = 12 * 60 * 60
LONGEST_NAME = 64

basic_credentials = HTTPBasic(auto_error=False)


@dataclass(frozen=True)
class Session:
    name: str
    id: str


class NotSignedInError(Exception):
    pass


@dataclass(frozen=True)
class SameOriginOnly:
    app: ASGIApp
    settings: ServiceSettings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = scope["type"] == "http" and self._refusal(scope["method"], Headers(scope=scope))
        await (JSONResponse({"detail": refusal}, 403) if refusal else self.app)(scope, receive, send)

    def _refusal(self, method: str, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        # A page can point its own domain at loopback, but its requests still carry that domain's name.
        if self.settings.is_local and not is_loopback(name) and name not in self.settings.allowed_hosts:
            return "This host name is not allowed. Behind a proxy, add it to the setting allowed_hosts."
        if method in {"GET", "HEAD"} or _is_from_our_site(headers, host):
            return None
        return "A page on another site may not write here."


def _is_from_our_site(headers: Headers, host: str) -> bool:
    if site := headers.get("sec-fetch-site"):
        return site in {"same-origin", "none"}
    origin = headers.get("origin")
    return origin is None or origin.partition("://")[2] == host


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def require_bot(request: Request) -> None:
    """Rasa sends its token in the query."""
    bearer = request.headers.get("authorization", "").partition(" ")[2]
    given = request.headers.get(TOKEN_HEADER) or bearer or request.query_params.get("token", "")
    if not _is_token(given, request):
        raise HTTPException(401, "The token is missing or wrong.", {"WWW-Authenticate": "Bearer"})


async def require_proxy_caller(request: Request) -> None:
    """The proxy passes Authorization on to the LLM, so our token must not come in it."""
    if not _is_token(request.headers.get(TOKEN_HEADER, ""), request):
        raise HTTPException(401, "The header X-Intone-Token is missing or wrong. Authorization is for the LLM's key.")


def _is_token(given: str, request: Request) -> bool:
    token = service_of(request).settings.token
    return not token or _same(given, token.get_secret_value())


def key_of_editor(name: str, settings: ServiceSettings) -> str | None:
    """The key is empty where a name is enough, as on a machine of one's own, and None if this name may not edit."""
    if name in settings.editors:
        return settings.editors[name].get_secret_value()
    return "" if is_open(settings) and name.isprintable() and 0 < len(name.strip()) <= LONGEST_NAME else None


def is_open(settings: ServiceSettings) -> bool:
    """Where the bot needs a token, or others can reach the service, a name alone would let them edit."""
    return settings.is_local and not (settings.editors or settings.token or settings.allowed_hosts)


def refusal_of(name: str, key: str, request: Request) -> str | None:
    """Say why this name and key may not edit, if they may not. A wrong key is logged."""
    settings = service_of(request).settings
    if not settings.editors and not is_open(settings):
        return "Editing is off until the setting `editors` gives each editor a name and a key."
    known = key_of_editor(name, settings)
    if is_open(settings):
        return "Give your name." if known is None else None
    if known and _same(key, known):
        return None
    # An unknown name may be a key that was typed into the wrong field.
    fields = {"editor": name if known else "unknown", "address": request.client and request.client.host}
    log.warning("Refused an editor: the name and key do not match", extra={"fields": fields})
    return "That name and key do not match."


def session_for(name: str, settings: ServiceSettings) -> str:
    """Start a session. It is signed with the editor's own key, so it holds on every replica until that changes."""
    return _signer(key_of_editor(name, settings) or "").dumps([name, secrets.token_urlsafe()])


def session_of(request: Request) -> Session:
    """Check the cookie's signature and age. Only the store knows whether its editor has signed out since."""
    cookie = request.cookies.get(SESSION_COOKIE, "")
    match _signer("").loads_unsafe(cookie)[1]:
        case [str(name), str(session_id)]:
            key = key_of_editor(name, service_of(request).settings)
            if key is not None and _signer(key).loads_unsafe(cookie, max_age=SESSION_SECONDS)[0]:
                return Session(name, session_id)
    raise NotSignedInError


def name_of_api_editor(request: Request, credentials: HTTPBasicCredentials | None) -> str:
    # No challenge is sent, so that a browser never holds these credentials.
    if credentials is None:
        raise HTTPException(401, "Sign in with HTTP Basic: an editor's name and key. The bot's token cannot edit.")
    if refusal := refusal_of(credentials.username, credentials.password, request):
        raise HTTPException(401, refusal)
    return credentials.username


def api_editor(
    request: Request, credentials: Annotated[HTTPBasicCredentials | None, Depends(basic_credentials)]
) -> Editor:
    return _editor(name_of_api_editor(request, credentials), service_of(request))


def console_editor(request: Request) -> Editor:
    session = session_of(request)
    service = service_of(request)
    if service.store.get().records.is_signed_out(session.id):
        raise NotSignedInError
    request.state.editor = session.name
    return _editor(session.name, service)


def _editor(name: str, service: Service) -> Editor:
    has_llm = service.model.opened and service.model.opened.pivot
    return Editor(name, service.store.get(), service.model.get if has_llm else None)


def _signer(key: str) -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(key, salt="console session")


def _same(given: str, known: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), known.encode())


Live = Annotated[Service, Depends(service_of)]
ApiEditor = Annotated[Editor, Depends(api_editor)]
ConsoleEditor = Annotated[Editor, Depends(console_editor)]
