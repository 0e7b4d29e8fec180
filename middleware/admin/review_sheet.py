"""The review as a spreadsheet, out and back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from intone.middleware.admin.review import DoubtfulWordingError, Row, State, approval
from intone.middleware.inference.reader import Reader
from intone.persona_store.decisions import UNDECIDED, Decision, stamp_of
from intone.persona_store.errors import IntoneError
from intone.persona_store.keys import key_of
from intone.persona_store.persona import Persona
from intone.persona_store.store import PersonaStore
from intone.persona_store.tables import heading, read_sheets, unguarded, written_csv, written_workbook
from intone.persona_store.upload import Upload

WIDTHS = {"response": 28, "plain": 60, "wording": 60, "decision": 16, "note": 40, "id": 36}
NEEDED = ("id", "plain", "wording", "decision")
OVERRULE = "approve anyway"
_APPROVES = {
    **dict.fromkeys(["approve", "approved", "yes", "y", "ok", "edit", "edited", "✓", "✔", "✅", OVERRULE], True),
    **dict.fromkeys(["reject", "rejected", "no", "n"], False),
}


@dataclass(frozen=True)
class Applied:
    decisions: list[Decision] = field(default_factory=list)
    flagged: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        approved = sum(decision.wording is not None for decision in self.decisions)
        return f"Approved: {approved}; rejected: {len(self.decisions) - approved}; flagged: {len(self.flagged)}."


def written_sheet(rows: Iterable[Row], *, as_workbook: bool) -> bytes:
    table = [list(WIDTHS), *map(_cells, rows)]
    return written_workbook(table, list(WIDTHS.values())) if as_workbook else written_csv(table)


def apply_sheet(
    upload: Upload, rows: Sequence[Row], persona: Persona, reader: Reader, store: PersonaStore, author: str
) -> Applied:
    """Rows are matched by their id, which holds a digest of the plain text and of the decision that stood."""
    sheets = [sheet for sheet in read_sheets(upload, WIDTHS) if set(NEEDED) <= set(sheet.headings)]
    if not sheets:
        raise IntoneError(f"{upload.name} is no review sheet: it needs the columns {', '.join(NEEDED)}.")
    current, applied = {row.key: row for row in rows}, Applied()
    for sheet in sheets:
        for number, cells in sheet.rows:
            try:
                applied.decisions.extend(_decided(cells, current, persona, reader))
            except IntoneError as error:
                advice = f" To overrule them, write “{OVERRULE}”." if isinstance(error, DoubtfulWordingError) else ""
                applied.flagged.append(f"Row {number}: {error}{advice}")
    store.decide(persona.name, applied.decisions, {row.plain: row.stamp for row in rows}, author)
    return applied


def _cells(row: Row) -> list[str]:
    decision = row.state if row.state in {State.APPROVED, State.REJECTED} else ""
    was = f"The text has changed. It was “{row.outdated.original}”." if row.outdated else ""
    pending = "No suggestion is written yet." if row.pending else None
    note = " ".join(filter(None, [was, row.reason, pending]))
    return [
        row.response or "",
        row.plain,
        row.wording or "",
        decision,
        note,
        f"r{row.key}-{row.stamp}-{_gist(row.wording or '')}",
    ]


def _gist(text: str) -> str:
    """Unmoved by what a spreadsheet does to spaces and line ends."""
    return key_of(" ".join(text.split()))[:6]


def _decided(cells: dict[str, str], current: dict[str, Row], persona: Persona, reader: Reader) -> list[Decision]:
    key, seen, suggestion, *_ = [*cells["id"].lower().removeprefix("r").split("-"), "", ""]
    verdict = heading(cells["decision"]) or cells["decision"].rstrip("\ufe0f")
    if not verdict:
        if seen and seen != UNDECIDED:
            raise IntoneError("An empty decision withdraws nothing. Write reject, or withdraw it in the console.")
        if suggestion and suggestion != _gist(unguarded(cells["wording"])):
            raise IntoneError("The wording was changed, but has no decision. Write approve to keep it.")
        return []
    if verdict not in _APPROVES:
        raise IntoneError(f"“{cells['decision']}” is no decision. Write approve or reject.")
    if key not in current or _gist(unguarded(cells["plain"])) != _gist(current[key].plain):
        raise IntoneError("The plain reply has changed since this sheet was made, or is gone. Review it afresh.")
    row = current[key]
    decision = Decision(original=current[key].plain, wording=None, response=current[key].response)
    if _APPROVES[verdict]:
        decision = approval(row.plain, unguarded(cells["wording"]), row.response, persona, None)
    if stamp_of(decision) in {seen, row.stamp}:
        return []
    if seen != row.stamp:
        raise IntoneError("Someone else has decided on this reply since this sheet was made.")
    if decision.wording and verdict != OVERRULE:
        approval(row.plain, decision.wording, row.response, persona, reader)
    return [decision]
