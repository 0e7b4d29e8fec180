"""What the admin API and the console both do with a running service."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import Request, UploadFile
from pydantic import BaseModel, Field

from intone.middleware.admin.editing import Editor
from intone.middleware.admin.review import Row, approval, rows_of, suggested, suggested_at_once, why_left_alone
from intone.middleware.admin.review_sheet import Applied, apply_sheet, written_sheet
from intone.middleware.rasa.domain import responses_in, templates_of
from intone.middleware.types import Options, Reply, Result
from intone.middleware.web.access import service_of
from intone.persona_store.decisions import Decision
from intone.persona_store.errors import ConflictError, IntoneError
from intone.persona_store.importing.examples import Imported, read_examples
from intone.persona_store.importing.found import Format, Hints
from intone.persona_store.persona import Persona, Strength, Turn
from intone.persona_store.upload import LARGEST_FILE, Upload

MOST_SIDE_BY_SIDE, ANOTHER_WAIT = 8, 30


class Examples(BaseModel):
    """A form of files and pasted text, with the flags of `intone persona add`."""

    files: list[UploadFile] = []
    pasted: str = ""
    format: Format | None = None
    agents: str = Field("", description="Speakers who are your agents, with commas between.")
    text_column: str = ""
    encoding: str = ""

    def imported(self) -> Imported:
        uploads = [upload_of(file, self.encoding) for file in self.files if file.filename]
        uploads += [Upload("the pasted text", self.pasted.encode(), "utf-8")] if self.pasted.strip() else []
        if not uploads:
            raise IntoneError("Choose a file, or paste some examples.")
        agents = tuple(filter(None, map(str.strip, self.agents.split(","))))
        return read_examples(uploads, Hints(self.format, agents, self.text_column.strip() or None))


class Trial(BaseModel):
    text: str = ""
    personas: Annotated[list[str], Field(max_length=MOST_SIDE_BY_SIDE)] = []
    customer: str = ""
    strength: Strength | None = None


class Ruling(BaseModel):
    action: Literal["approve", "overrule", "reject", "withdraw"]
    wording: str = ""
    stamp: str | None = Field(None, description="The row's stamp. If another decision has come since, this one fails.")
    learn: bool = Field(False, description="Also add the wording to the draft's examples.")


def upload_of(file: UploadFile, encoding: str = "") -> Upload:
    return Upload(file.filename or "the file", file.file.read(LARGEST_FILE + 1), encoding.strip() or None)


def tried(trial: Trial, request: Request) -> list[Result]:
    """With each persona's draft, under no deadline, and whatever reviewers have yet to approve."""
    pipeline = service_of(request).pipeline()
    turns = [Turn(speaker="customer", text=trial.customer)] if trial.customer.strip() else []
    drafts = [
        pipeline.store.get(name, draft=True).model_copy(update={"approved_only": False}) for name in trial.personas
    ]
    return [
        pipeline.restyle(Reply(trial.text.replace("\r\n", "\n"), each.name, turns), Options(trial.strength), each)
        for each in drafts
    ]


@dataclass(frozen=True)
class Review:
    request: Request
    editor: Editor
    persona: Persona

    @classmethod
    def of(cls, name: str, request: Request, editor: Editor) -> "Review":
        return cls(request, editor, editor.base(name, None))

    def rows(self) -> list[Row]:
        responses = self.request.app.state.domain.responses
        settings = service_of(self.request).settings
        return rows_of(self.persona, responses, self.editor.store, settings)

    def row(self, key: str) -> Row:
        if row := next((row for row in self.rows() if row.key == key), None):
            return row
        raise ConflictError("That reply's text has changed, or it is gone. Reload the review.")

    def with_suggestions(self, rows: Sequence[Row]) -> list[Row]:
        return suggested_at_once(rows, self.persona, service_of(self.request).pipeline())

    def suggestion(self, key: str, attempt: int) -> Row:
        return suggested(
            self.row(key), self.persona, service_of(self.request).pipeline(), attempt=attempt, wait=ANOTHER_WAIT
        )

    def rule(self, key: str, ruling: Ruling) -> None:
        row, name, store = self.row(key), self.persona.name, self.editor.store
        if ruling.stamp not in {None, row.stamp}:
            raise ConflictError("Someone else has just decided on this reply. Look at it again.")
        if ruling.action == "withdraw":
            store.withdraw(name, row.plain, author=self.editor.name)
            return
        decision = Decision(original=row.plain, wording=None, response=row.response)
        if ruling.action != "reject":
            reader = service_of(self.request).model.get().reader if ruling.action == "approve" else None
            decision = approval(row.plain, ruling.wording, row.response, self.persona, reader)
        store.decide(name, [decision], {row.plain: row.stamp}, self.editor.name)
        if ruling.learn and decision.wording:
            self.editor.learn(name, [decision])

    def sheet(self, *, as_workbook: bool) -> bytes:
        return written_sheet(self.with_suggestions(self.rows()), as_workbook=as_workbook)

    def apply(self, file: UploadFile) -> Applied:
        reader = service_of(self.request).model.get().reader
        return apply_sheet(upload_of(file), self.rows(), self.persona, reader, self.editor.store, self.editor.name)

    def enqueue(self, files: Sequence[UploadFile]) -> int:
        """For a domain that the service was not started with."""
        found = (each for file in files for each in templates_of(responses_in(upload_of(file))))
        settings = service_of(self.request).settings
        templates = [
            template for template, metadata in found if not why_left_alone(template, metadata, self.persona, settings)
        ]
        if not templates:
            raise IntoneError("That has no Rasa responses to review.")
        self.editor.store.records.requeue(self.persona.name, templates)
        return len(templates)
