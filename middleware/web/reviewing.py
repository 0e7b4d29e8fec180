"""One editor's review of one persona in a running service, for the admin API and the console alike."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from fastapi import Request, UploadFile
from pydantic import BaseModel, Field

from intone.middleware.admin.approvals import approval, require_sound, same_wording
from intone.middleware.admin.editing import Editor
from intone.middleware.admin.explanations import reason_in_words
from intone.middleware.admin.release import REPLIES_COMPARED, Preview, compared, preview_of
from intone.middleware.admin.review import Outgoing, Row, State, rows_of, why_left_alone
from intone.middleware.admin.review_sheet import Applied, apply_sheet, written_sheet
from intone.middleware.admin.suggestions import another, outgoing, suggested, suggested_at_once
from intone.middleware.errors import FallbackError
from intone.middleware.rasa.domain import Responses, responses_in, templates_of
from intone.middleware.service.service import Service
from intone.middleware.types import Reason
from intone.middleware.web.access import service_of
from intone.middleware.web.operations import upload_of
from intone.persona_store.decisions import Decision, stamp_of
from intone.persona_store.errors import ConflictError, IntoneError
from intone.persona_store.persona import Persona

# In seconds. What is not written by then is shown as pending.
ANOTHER_WAIT = 30
PREVIEW_WAIT = 5
_GONE = "That reply's text has changed, or it is gone. Reload the review."


class Ruling(BaseModel):
    action: Literal["approve", "overrule", "reject", "withdraw"]
    wording: str = ""
    stamp: str | None = Field(None, description="The row's stamp. If another decision has come since, this one fails.")
    attempt: int = Field(0, ge=0, description="Which suggestion the row showed.")
    as_suggested: bool = Field(False, description="The wording is that suggestion, so its meaning was checked before.")
    upset: bool = Field(False, description="Approve or withdraw the wording for upset customers.")
    learn: bool = Field(False, description="Also add the wording to the draft's examples.")


class Shown(BaseModel):
    """A row's suggestion, as the reviewer saw it."""

    key: str
    wording: str
    stamp: str


@dataclass(frozen=True)
class Review:
    service: Service
    responses: Responses
    editor: Editor
    persona: Persona  # the draft

    @classmethod
    def of(cls, name: str, request: Request, editor: Editor) -> "Review":
        return cls(service_of(request), request.app.state.domain.responses, editor, editor.base(name, None))

    def rows(self) -> list[Row]:
        return rows_of(self.persona, self.responses, self.editor.store, self.service.settings)

    def find(self, key: str) -> Row | None:
        return next((row for row in self.rows() if row.key == key), None)

    def filled_in(self, rows: Sequence[Row], attempt: int = 0) -> list[Row]:
        """Add the suggestions that are ready, and what goes out now."""
        pipeline = self.service.pipeline()
        # The newest request is worked on first, so the rows are asked for from the bottom.
        made = [suggested(row, self.persona, pipeline, attempt=attempt, wait=0) for row in reversed(rows)]
        return self._with_outgoing(made)[::-1]

    def suggestion(self, key: str, attempt: int) -> Row:
        """Attempt 0, or else the first suggestion from `attempt` on that differs from the one before."""
        row = self._row(key)
        pipeline = self.service.pipeline()
        if attempt:
            row = another(row, self.persona, pipeline, after=attempt - 1, wait=ANOTHER_WAIT)
        else:
            row = suggested(row, self.persona, pipeline, wait=ANOTHER_WAIT)
        return self._with_outgoing([row])[0]

    def rule(self, key: str, ruling: Ruling) -> None:
        """Make a decision. Making the one that already stands succeeds, so that a request can be sent twice."""
        if ruling.action == "withdraw" and self.find(key) is None:
            return
        row = self._row(key)
        decision = self._decision(row, ruling)
        if stamp_of(decision) == row.stamp:
            return
        if decision is None:
            self.editor.store.withdraw(self.persona.name, row.plain, seen=row.stamp, author=self.editor.name)
            return
        self.editor.store.decide(self.persona.name, [decision], {row.plain: row.stamp}, self.editor.name)
        if ruling.learn and decision.wording and not ruling.upset:
            self.editor.learn(self.persona.name, [decision])

    def approve_all(self, shown: Sequence[Shown]) -> Applied:
        """Approve each suggestion that keeps the persona's rules, and flag the others."""
        rows = {row.key: row for row in self.rows()}
        applied = Applied()
        for each in {each.key: each for each in shown}.values():
            row = rows.get(each.key)
            if row is None:
                applied.flagged.append(_GONE)
                continue
            try:
                decision = self._decision(
                    row, Ruling(action="approve", as_suggested=True, **each.model_dump(exclude={"key"}))
                )
            except IntoneError as error:
                applied.flagged.append(f"{row.response or row.plain}: {error}")
                continue
            if decision:
                applied.decisions.append(decision)
        seen = {row.plain: row.stamp for row in rows.values()}
        self.editor.store.decide(self.persona.name, applied.decisions, seen, self.editor.name)
        return applied

    def preview(self, old: Persona, new: Persona) -> Preview:
        """What would change for customers. Without the model, it still has the settings and the warnings."""
        rows = self.rows()
        replies = []
        with suppress(FallbackError):
            replies = compared(old, new, rows, self.service.pipeline(), REPLIES_COMPARED, PREVIEW_WAIT)
        return preview_of(old, new, rows, self.editor.store, replies, has_llm=bool(self.editor.model_with_llm))

    def sheet(self, *, as_workbook: bool) -> bytes:
        rows = suggested_at_once(self.rows(), self.persona, self.service.pipeline())
        return written_sheet(rows, as_workbook=as_workbook)

    def apply(self, file: UploadFile) -> Applied:
        reader = self.service.model.get().reader
        return apply_sheet(upload_of(file), self.rows(), self.persona, reader, self.editor.store, self.editor.name)

    def enqueue(self, files: Sequence[UploadFile]) -> int:
        """Queue the responses of a domain that the service was not started with, and count their distinct texts."""
        found = (each for file in files for each in templates_of(responses_in(upload_of(file))))
        settings = self.service.settings
        templates = [
            template for template, metadata in found if not why_left_alone(template, metadata, self.persona, settings)
        ]
        if not templates:
            raise IntoneError("That has no Rasa responses to review.")
        self.editor.store.records.requeue(self.persona.name, templates)
        return len({template.text for template in templates})

    def _row(self, key: str) -> Row:
        row = self.find(key)
        if row is None:
            raise ConflictError(_GONE)
        return row

    def _with_outgoing(self, rows: Sequence[Row]) -> list[Row]:
        if self.service.settings.shadow:
            return [replace(row, now=Outgoing(row.plain, reason_in_words(Reason.SHADOW))) for row in rows]
        live = self.editor.store.get(self.persona.name)
        return [replace(row, now=outgoing(row, live, self.service.pipeline(), wait=0)) for row in rows]

    def _decision(self, row: Row, ruling: Ruling) -> Decision | None:
        """The decision that is to stand, once the ruling has been checked. None leaves the reply open."""
        standing = row.decision
        if ruling.action == "withdraw":
            decision = standing.model_copy(update={"upset_wording": None}) if standing and ruling.upset else None
        elif row.state == State.LEFT_ALONE:
            raise IntoneError(f"This reply always goes out plain, so no decision can apply. {row.explanation}")
        elif ruling.action == "reject":
            decision = Decision(original=row.plain, wording=None, response=row.response)
        else:
            decision = approval(standing, row.plain, row.response, ruling.wording, upset=ruling.upset)
        if stamp_of(decision) == row.stamp:
            return decision
        if ruling.stamp not in {None, row.stamp}:
            raise ConflictError("The decision on this reply has changed since you saw it. Look at it again.")
        if ruling.action == "approve":
            reader = None if self._was_checked(row, ruling) else self.service.model.get().reader
            require_sound(row.plain, ruling.wording, self.persona, reader)
        return decision

    def _was_checked(self, row: Row, ruling: Ruling) -> bool:
        """Whether the wording is a suggestion, or is approved already. Suggestions move as the phrasebook grows."""
        if ruling.as_suggested:
            return True
        known = suggested(row, self.persona, self.service.pipeline(), attempt=ruling.attempt, wait=0).wording
        return same_wording(known or "", ruling.wording)
