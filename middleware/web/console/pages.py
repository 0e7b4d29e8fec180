"""Renders the console's pages. Templates escape everything, and the browser runs no script but our own."""

from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader

from intone.middleware.admin.review import word_diff

NOTES_COOKIE, LONGEST_NOTES = "intone_notes", 1000
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; form-action 'self'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def path_of(persona: str, tab: str = "") -> str:
    return f"/console/personas/{quote(persona, safe='')}{'/' * bool(tab)}{tab}"


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals |= {"path_of": path_of, "word_diff": word_diff}


def page(request: Request, template: str, status: int = 200, **shown: Any) -> Response:
    notes = unquote(request.cookies.get(NOTES_COOKIE, "")).splitlines()
    shared = {"editor": getattr(request.state, "editor", None), "notes": notes, "here": request.url.path}
    response = HTMLResponse(_templates.get_template(f"{template}.html").render(shared | shown), status, _HEADERS)
    if notes:
        response.delete_cookie(NOTES_COOKIE)
    return response


def done(path: str, *notes: str) -> Response:
    """Sends the browser on to a page, which shows the notes once."""
    response = RedirectResponse(path, 303)
    response.set_cookie(NOTES_COOKIE, quote("\n".join(notes)[:LONGEST_NOTES]), httponly=True, samesite="strict")
    return response
