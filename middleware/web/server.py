"""Assembles the web application, and runs it."""

import asyncio
import gc
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

import uvicorn
from fastapi import FastAPI
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.staticfiles import StaticFiles

from intone.middleware.rasa.domain import Domain
from intone.middleware.service.allocator import share_one_heap
from intone.middleware.service.service import Service
from intone.middleware.web import admin, bots, faults, nlg, proxy, stream
from intone.middleware.web.access import SameOriginOnly
from intone.middleware.web.console import personas, playground, review, session
from intone.middleware.web.gate import AccessFirst
from intone.middleware.web.limits import LARGEST_BODY
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import LONGEST_DEADLINE

log = logging.getLogger(__name__)

RELOAD_EVERY = 1
# A model that must be prepared first takes longer. Until it is ready, replies go out plain.
LOADING_WAIT = 30


def create_app(service: Service, domain: Domain) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        service.periodic.every(RELOAD_EVERY, domain.refresh)
        async with proxy.upstream_client(app):
            yield
        await asyncio.to_thread(service.close)

    # The stock documentation pages load scripts from a CDN.
    app = FastAPI(title="Intone", version=version("intone"), lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.service = service
    app.state.domain = domain
    for routes in (bots, stream, proxy, nlg, admin):
        app.include_router(routes.router)
    for pages in (session, personas, review, playground):
        app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(packages=[("intone.middleware.web.console", "static")]))
    faults.handle_in(app)
    app.add_middleware(AccessFirst)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=LARGEST_BODY)
    app.add_middleware(SameOriginOnly, settings=service.settings)
    return app


def run(service: Service, port: int) -> None:
    """Serve until SIGINT or SIGTERM, and then until the requests in hand are answered."""
    settings = service.settings
    if not settings.is_local and not settings.token and not settings.no_auth:
        raise IntoneError(f"To listen on {settings.host}, set INTONE_TOKEN. To serve anyone even so, add --no-auth.")
    app = create_app(service, Domain(settings.domain))
    with _bound(settings.host, port) as listener:
        share_one_heap()
        service.start(LOADING_WAIT)
        gc.freeze()  # or each full collection would walk the libraries and the model, in mid-request
        log.info("Serving on http://%s:%d", settings.host, port)
        # The access log is off because Rasa sends its token in the query.
        config = uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=LONGEST_DEADLINE)
        uvicorn.Server(config).run([listener])


def _bound(host: str, port: int) -> socket.socket:
    """It does not listen yet, so that callers are refused at once while the model loads."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.socket(family, kind, protocol)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except OSError as error:
        raise IntoneError(f"Cannot listen on {host}:{port}: {error.strerror}.") from error
    return listener
