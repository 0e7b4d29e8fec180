"""The pages that read a tone-of-voice guide, for a persona or for a new one. Only ticked proposals are saved."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response, UploadFile
from pydantic import BaseModel, Json

from intone.middleware.admin.editing import Editor
from intone.middleware.admin.guides.reading import checked_guide, guide_in, new_persona, read_guide, with_guide
from intone.middleware.web.access import ConsoleEditor, service_of
from intone.middleware.web.admin_voice import llm_of
from intone.middleware.web.answers import status_of
from intone.middleware.web.console.pages import Number, done, page, path_of, saved_as_draft, tab
from intone.middleware.web.operations import upload_of
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import Persona
from intone.persona_store.proposals import Proposal

router = APIRouter()
start_router = APIRouter(prefix="/-guide")  # no persona's name starts with a hyphen


class GuideForm(BaseModel):
    file: UploadFile | None = None
    guide: str = ""

    def text(self) -> str:
        return guide_in(upload_of(self.file)) if self.file and self.file.filename else checked_guide(self.guide)


class Choices(BaseModel):
    """The proposals travel with the form, since the LLM would not make the same ones twice."""

    guide: str
    offered: list[Json[Proposal]] = []
    ticked: list[int] = []
    accepts_all: bool = False
    name: str = ""
    based_on: int | None = None

    @property
    def accepted(self) -> list[Proposal]:
        ticked = set(self.ticked)
        return [proposal for index, proposal in enumerate(self.offered) if self.accepts_all or index in ticked]

    def shown_again(self, persona: Persona | None) -> dict[str, Any]:
        guide = checked_guide(self.guide)
        return {"guide": guide, "reading": read_guide(guide, persona), "choices": self}


@router.get("/{name}/guide")
def guide(name: str, request: Request, editor: ConsoleEditor) -> Response:
    draft = editor.base(name, None)
    return _tab(request, editor, name, guide=draft.guide, reading=draft.guide and read_guide(draft.guide, draft))


@router.post("/{name}/guide/read")
def read(name: str, request: Request, editor: ConsoleEditor, form: Annotated[GuideForm, Form()]) -> Response:
    try:
        text = form.text()
    except IntoneError as error:
        return _tab(request, editor, name, error, guide=form.guide)
    reading = read_guide(text, editor.base(name, None), llm_of(service_of(request)))
    return _tab(request, editor, name, guide=text, reading=reading)


@router.post("/{name}/guide")
def save(name: str, request: Request, editor: ConsoleEditor, choices: Annotated[Choices, Form()]) -> Response:
    base = editor.base(name, choices.based_on)
    try:
        saved = editor.save(with_guide(base, checked_guide(choices.guide), choices.accepted, editor))
    except IntoneError as error:
        return _tab(request, editor, name, error, **choices.shown_again(base))
    return saved_as_draft(path_of(name, "guide"), base, saved, editor)


@router.post("/{name}/guide/remove")
def remove(name: str, editor: ConsoleEditor, based_on: Number) -> Response:
    base = editor.base(name, based_on)
    return saved_as_draft(path_of(name, "guide"), base, editor.save(base.changed(guide="")), editor)


@start_router.get("")
def start(request: Request, _: ConsoleEditor) -> Response:
    return _start_page(request)


@start_router.post("/read")
def read_for_new(request: Request, _: ConsoleEditor, form: Annotated[GuideForm, Form()]) -> Response:
    try:
        text = form.text()
    except IntoneError as error:
        return _start_page(request, error, guide=form.guide)
    return _start_page(request, guide=text, reading=read_guide(text, None, llm_of(service_of(request))))


@start_router.post("")
def add(request: Request, editor: ConsoleEditor, choices: Annotated[Choices, Form()]) -> Response:
    name = choices.name.strip()
    try:
        editor.create(new_persona({"name": name}, checked_guide(choices.guide), choices.accepted, editor))
    except IntoneError as error:
        return _start_page(request, error, **choices.shown_again(None))
    return done(path_of(name), f"Added {name}. It is live.", *editor.notes)


def _tab(request: Request, editor: Editor, name: str, error: IntoneError | None = None, **shown: Any) -> Response:
    return tab(request, editor, name, "guide", error, has_llm=_has_llm(request), **shown)


def _start_page(request: Request, error: IntoneError | None = None, **shown: Any) -> Response:
    status = status_of(error) if error else 200
    return page(request, "guide_start", status, error=error, has_llm=_has_llm(request), **shown)


def _has_llm(request: Request) -> bool:
    return bool(llm_of(service_of(request)).llm_url)
