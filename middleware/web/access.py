"""Who may do what. The bot's token only restyles; editors sign in by name; no other site's page may write."""

import hmac
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBasic, HTTPBasicCredentials
from itsdangerous import BadData, URLSafeTimedSerializer
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from intone.middleware.admin.editing import Editor
from intone.middleware.service.service import Service
from intone.middleware.service.settings import ServiceSettings, is_loopback

SESSION_COOKIE, SESSION_SECONDS = "intone_editor", 12 * 60 * 60
LONGEST_NAME = 64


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
        site, origin = headers.get("sec-fetch-site"), headers.get("origin")
        is_ours = site in {"same-origin", "none"} if site else origin is None or origin.partition("://")[2] == host
        return None if is_ours or method in {"GET", "HEAD"} else "A page on another site may not write here."


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def require_bot(request: Request) -> None:
    """Rasa sends its token in the query."""
    token = service_of(request).settings.token
    given = request.headers.get("authorization", "").partition(" ")[2] or request.query_params.get("token", "")
    if token and not _same(given, token.get_secret_value()):
        raise HTTPException(401, "The token is missing or wrong.", {"WWW-Authenticate": "Bearer"})


def key_of_editor(name: str, settings: ServiceSettings) -> str | None:
    """Empty if a name is enough, as it is on a machine of one's own. None if this name may not edit."""
    if name in settings.editors:
        return settings.editors[name].get_secret_value()
    return "" if is_open(settings) and name.isprintable() and 0 < len(name.strip()) <= LONGEST_NAME else None


def is_open(settings: ServiceSettings) -> bool:
    """Where the bot needs a token, or others can reach the service, a name alone would let them edit."""
    return settings.is_local and not (settings.editors or settings.token or settings.allowed_hosts)


def refusal_of(name: str, key: str, settings: ServiceSettings) -> str | None:
    if not settings.editors and not is_open(settings):
        return "Editing is off until the setting `editors` gives each editor a name and a key."
    known = key_of_editor(name, settings)
    if known is None or (known and not _same(key, known)):
        return "Give your name." if is_open(settings) else "That name and key do not match."
    return None


def session_for(name: str, settings: ServiceSettings) -> str:
    """Signed with the editor's own key, so that it holds on every replica, and ends when the key changes."""
    return _signer(key_of_editor(name, settings) or "").dumps(name)


def api_editor(
    request: Request, credentials: Annotated[HTTPBasicCredentials | None, Depends(HTTPBasic(auto_error=False))]
) -> Editor:
    # No challenge is sent, so that a browser never holds these credentials.
    if credentials is None:
        raise HTTPException(401, "Sign in with HTTP Basic: an editor's name and key. The bot's token cannot edit.")
    if refusal := refusal_of(credentials.username, credentials.password, service_of(request).settings):
        raise HTTPException(401, refusal)
    return _editor(credentials.username, service_of(request))


def console_editor(request: Request) -> Editor:
    session, service = request.cookies.get(SESSION_COOKIE, ""), service_of(request)
    name = _signer("").loads_unsafe(session)[1]
    if not isinstance(name, str) or (key := key_of_editor(name, service.settings)) is None:
        raise NotSignedInError
    try:
        _signer(key).loads(session, max_age=SESSION_SECONDS)
    except BadData:
        raise NotSignedInError from None
    request.state.editor = name
    return _editor(name, service)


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
