"""The requests and answers that the admin API and the console share."""

from typing import Annotated

from fastapi import Query, UploadFile
from pydantic import BaseModel, Field

from intone.middleware.admin.editing import Editor
from intone.middleware.admin.lists import phrases_in
from intone.middleware.admin.playground import Played, drafts_of, played, tried
from intone.middleware.pipeline import Pipeline
from intone.middleware.types import Result
from intone.persona_store.errors import IntoneError
from intone.persona_store.importing.examples import Imported, read_examples
from intone.persona_store.importing.found import Format, Hints
from intone.persona_store.persona import Persona, Strength, Turn
from intone.persona_store.upload import LARGEST_FILE, Upload

Place = Annotated[int, Query(ge=0, le=10**9)]  # in a list that is shown a page at a time


class Saved(BaseModel):
    name: str
    version: int
    notes: list[str] = []

    @classmethod
    def of(cls, persona: Persona, editor: Editor) -> "Saved":
        return cls(name=persona.name, version=persona.version, notes=editor.notes)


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
        if self.pasted.strip():
            uploads.append(Upload("the pasted text", self.pasted.encode(), "utf-8"))
        if not uploads:
            raise IntoneError("Choose a file, or paste some examples.")
        hints = Hints(self.format, tuple(phrases_in([self.agents])), self.text_column.strip() or None)
        return read_examples(uploads, hints)


class Trial(BaseModel):
    text: str = ""
    personas: list[str] = []
    customer: str = ""
    strength: Strength | None = Field(None, description="In place of each persona's own.")

    def results(self, pipeline: Pipeline) -> list[Result]:
        turns = [Turn(speaker="customer", text=self.customer)] if self.customer.strip() else []
        text = self.text.replace("\r\n", "\n")
        return [tried(text, turns, each, self.strength, pipeline) for each in drafts_of(self.personas, pipeline)]


class Conversation(BaseModel):
    turns: list[Turn]
    personas: list[str]
    strength: Strength | None = Field(None, description="In place of each persona's own.")

    def results(self, pipeline: Pipeline) -> dict[str, list[Played]]:
        drafts = drafts_of(self.personas, pipeline)
        return {each.name: played(self.turns, each, self.strength, pipeline) for each in drafts}


def upload_of(file: UploadFile, encoding: str = "") -> Upload:
    return Upload(file.filename or "the file", file.file.read(LARGEST_FILE + 1), encoding.strip() or None)
