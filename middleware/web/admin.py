"""The admin API: all that the console does, as JSON."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Form, Query, Request, Response, UploadFile
from pydantic import BaseModel

from intone.middleware.admin.activity import Activity, Period, activity_in
from intone.middleware.admin.profile import Profile, profile_of
from intone.middleware.admin.review import Row, State, counted
from intone.middleware.admin.review_sheet import Applied
from intone.middleware.types import Result
from intone.middleware.voice.habits import habits_of
from intone.middleware.web import downloads
from intone.middleware.web.access import ApiEditor, Live, api_editor
from intone.middleware.web.limits import LimitedRoute
from intone.middleware.web.operations import Examples, Review, Ruling, Trial, tried, upload_of
from intone.persona_store.history import Change, Event, changes_between
from intone.persona_store.persona import Persona
from intone.persona_store.persona_file import read_persona
from intone.persona_store.records import Shadow

router = APIRouter(prefix="/v1/admin", route_class=LimitedRoute, dependencies=[Depends(api_editor)], tags=["admin"])


def _open_review(name: str, request: Request, editor: ApiEditor) -> Review:
    return Review.of(name, request, editor)


OpenReview = Annotated[Review, Depends(_open_review)]


class Saved(BaseModel):
    name: str
    version: int
    notes: list[str] = []

    @classmethod
    def of(cls, persona: Persona, editor: ApiEditor) -> "Saved":
        return cls(name=persona.name, version=persona.version, notes=editor.notes)


class Listed(BaseModel):
    name: str
    live: int
    newest: int


class ReviewPage(BaseModel):
    counts: dict[State, int]
    rows: list[Row]


@router.get("/personas")
def list_personas(editor: ApiEditor) -> list[Listed]:
    """Each persona's live and newest version. Bundled personas are version 0."""
    store = editor.store
    return [
        Listed(name=name, live=store.get(name).version, newest=editor.base(name, None).version)
        for name in store.names()
    ]


@router.post("/personas", status_code=201)
def import_persona(
    file: UploadFile, editor: ApiEditor, name: str | None = None, based_on: int | None = None, overwrite: bool = False
) -> Saved:
    """Read a persona's YAML file. A new persona is live at once; for one that exists, this saves a draft."""
    return Saved.of(editor.load(read_persona(upload_of(file), name), based_on=based_on, overwrite=overwrite), editor)


@router.put("/personas/{name}", status_code=201)
def add_persona(name: str, examples: Annotated[Examples, Form()], editor: ApiEditor) -> Saved:
    """Add a persona from examples. It is live at once."""
    return Saved.of(editor.add(name, examples.imported()), editor)


@router.post("/personas/{name}/copy", status_code=201)
def copy_persona(name: str, to: str, editor: ApiEditor) -> Saved:
    """Start a new persona from this one."""
    return Saved.of(editor.copy(name, to), editor)


@router.get("/personas/{name}")
def show_persona(name: str, editor: ApiEditor, draft: bool = False, version: int | None = None) -> Persona:
    """The persona, with its mined habits filled in."""
    persona = editor.store.get(name, draft=draft, version=version)
    return persona.model_copy(update={"habits": habits_of(persona)})


@router.patch("/personas/{name}")
def edit_persona(name: str, based_on: int, changes: Annotated[dict[str, Any], Body()], editor: ApiEditor) -> Saved:
    """Save a draft with these fields replaced. 409 if someone has edited since version `based_on`."""
    return Saved.of(editor.save(editor.base(name, based_on).changed(**changes)), editor)


@router.post("/personas/{name}/examples")
def add_examples(
    name: str, based_on: int, examples: Annotated[Examples, Form()], editor: ApiEditor, replace: bool = False
) -> Saved:
    """Save a draft with more examples, or with these in place of the old ones."""
    edited = editor.with_examples(editor.base(name, based_on), examples.imported(), replace=replace)
    return Saved.of(editor.save(edited), editor)


@router.delete("/personas/{name}/examples/{number}")
def remove_example(name: str, number: int, based_on: int, editor: ApiEditor) -> Saved:
    """Save a draft without this example. They count from 1."""
    return Saved.of(editor.remove_example(editor.base(name, based_on), number), editor)


@router.post("/personas/{name}/pairs")
def derive_pairs(name: str, based_on: int, editor: ApiEditor) -> Saved:
    """Have the LLM write the pairs that are missing."""
    return Saved.of(editor.derive_pairs(editor.base(name, based_on)), editor)


@router.get("/personas/{name}/file")
def export_persona(name: str, editor: ApiEditor, draft: bool = False) -> Response:
    """The persona as YAML, with its approvals and rejections."""
    return downloads.persona_file(name, editor, draft=draft)


@router.get("/personas/{name}/profile")
def profile(name: str, editor: ApiEditor, service: Live, draft: bool = False) -> Profile:
    """Characteristic words, words a turn, vocabulary size, and warnings about the examples."""
    return profile_of(editor.store.get(name, draft=draft), service.model.get().lexicon)


@router.post("/personas/{name}/publish")
def publish(name: str, editor: ApiEditor, version: int | None = None) -> Saved:
    """Make the newest version, or this one, live."""
    return Saved.of(editor.store.publish(name, version=version, author=editor.name), editor)


@router.post("/personas/{name}/rollback")
def roll_back(name: str, editor: ApiEditor, version: int | None = None) -> Saved:
    """Make the version that was live before, or this one, live again."""
    return Saved.of(editor.store.roll_back(name, version=version, author=editor.name), editor)


@router.get("/personas/{name}/history")
def history(name: str, editor: ApiEditor) -> list[Event]:
    """Who changed what, the newest first."""
    return editor.store.history(name)


@router.get("/personas/{name}/diff")
def diff(name: str, editor: ApiEditor, old: int | None = None, new: int | None = None) -> list[Change]:
    """Between two versions; by default, from the live one to the newest."""
    return changes_between(editor.store.get(name, version=old), editor.base(name, new))


@router.get("/personas/{name}/review")
def review(
    opened: OpenReview,
    state: State | None = None,
    offset: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=1, le=200)] = 25,
) -> ReviewPage:
    """Replies beside their rewrites. A `pending` row is still being written: ask again."""
    rows = opened.rows()
    shown = [row for row in rows if state in {None, row.state}][offset : offset + limit]
    return ReviewPage(counts=counted(rows), rows=opened.with_suggestions(shown))


@router.get("/personas/{name}/review/rows/{key}")
def another(key: str, opened: OpenReview, attempt: int = 0) -> Row:
    """One row. Another `attempt` gives another suggestion."""
    return opened.suggestion(key, attempt)


@router.post("/personas/{name}/review/rows/{key}", status_code=204)
def rule(key: str, ruling: Ruling, opened: OpenReview) -> None:
    """Approve a wording if it passes the checks, overrule them, reject every rewrite, or withdraw a decision."""
    opened.rule(key, ruling)


@router.get("/personas/{name}/review/sheet")
def export_sheet(opened: OpenReview, kind: downloads.SheetFormat = "xlsx") -> Response:
    """The review as a spreadsheet, with the suggestions that are ready."""
    return downloads.review_sheet(opened, kind)


@router.post("/personas/{name}/review/sheet")
def import_sheet(file: UploadFile, opened: OpenReview) -> Applied:
    """Take a sheet's decisions. Rows that cannot be applied are flagged."""
    return opened.apply(file)


@router.get("/personas/{name}/review/domain")
def export_domain(opened: OpenReview) -> Response:
    """A zip of the service's domain files, with approved wordings written in."""
    return downloads.domain_archive(opened)


@router.post("/personas/{name}/review/domain")
def queue_domain(files: list[UploadFile], opened: OpenReview) -> dict[str, int]:
    """Queue the responses of these domain files for review."""
    return {"queued": opened.enqueue(files)}


@router.post("/playground")
def playground(trial: Trial, request: Request) -> list[Result]:
    """One reply in several personas' drafts, under no deadline."""
    return tried(trial, request)


@router.get("/activity")
def activity(editor: ApiEditor, span: Period = Period.DAY) -> Activity:
    """Restyled and fallback rates and latency, over all replicas."""
    return activity_in(editor.store.records, span)


@router.get("/shadows")
def shadows(editor: ApiEditor, most: Annotated[int, Query(ge=1, le=10_000)] = 100) -> list[Shadow]:
    """What shadow mode would have sent, the newest first."""
    return editor.store.records.shadows(most)
