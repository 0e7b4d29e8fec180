"""Renders the console's pages. Templates escape everything, and the browser runs no script but our own."""

from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote, unquote

from fastapi import Form, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader

from intone.middleware.admin.editing import Editor, removals
from intone.middleware.admin.explanations import fault_in_words, reason_in_words, result_in_words
from intone.middleware.admin.review import word_diff
from intone.middleware.web.answers import status_of
from intone.middleware.web.console.words import label_of, value_in_words, with_labels, without_flags
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import Persona

# To add a page, list it here. A persona's tab has the template and the path of its name.
SECTIONS = {"/console/playground": "Playground", "/console/activity": "Activity"}
TABS = ["voice", "examples", "guide", "phrasebook", "controls", "review", "history", "manage"]

NOTES_COOKIE = "intone_notes"
LONGEST_NOTES = 3500  # browsers drop a cookie of over 4,096 bytes
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; form-action 'self'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}

Typed = Annotated[str, Form()]
Number = Annotated[int, Form()]


def path_of(persona: str, tab: str = "") -> str:
    path = f"/console/personas/{quote(persona, safe='')}"
    return f"{path}/{tab}" if tab else path


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals |= {"path_of": path_of, "word_diff": word_diff, "sections": SECTIONS, "tabs": TABS}
_templates.filters |= {
    each.__name__: each
    for each in (fault_in_words, reason_in_words, result_in_words, label_of, value_in_words, with_labels, without_flags)
}


def page(request: Request, template: str, status: int = 200, **shown: Any) -> Response:
    notes = unquote(request.cookies.get(NOTES_COOKIE, "")).splitlines()
    shared = {
        "editor": getattr(request.state, "editor", None),
        "notes": notes,
        "here": request.url.path,
        "is_shadowing": request.app.state.service.settings.shadow,
    }
    response = HTMLResponse(_templates.get_template(f"{template}.html").render(shared | shown), status, _HEADERS)
    if notes:
        response.delete_cookie(NOTES_COOKIE)
    return response


def tab(
    request: Request, editor: Editor, name: str, template: str, error: IntoneError | None = None, **shown: Any
) -> Response:
    """One of a persona's pages. Its template gets the draft as `persona`, and the version that is `live`."""
    versions = {"persona": editor.base(name, None), "live": editor.store.get(name)}
    return page(request, template, status_of(error) if error else 200, error=error, tab=template, **versions | shown)


def done(path: str, *notes: str) -> Response:
    """Send the browser on to a page, which shows the notes once."""
    text = "\n".join(notes)[:LONGEST_NOTES]
    while len(quote(text)) > LONGEST_NOTES:
        text = f"{text[: len(text) * 9 // 10]}…"
    response = RedirectResponse(path, 303)
    response.set_cookie(NOTES_COOKIE, quote(text), httponly=True, samesite="strict")
    return response


def saved_as_draft(path: str, base: Persona, saved: Persona, editor: Editor) -> Response:
    note = "Nothing changed." if saved.version == base.version else f"Saved as version {saved.version}, a draft."
    return done(path, note, *removals(base, saved), *editor.notes)
