"""The review as a spreadsheet, out and back."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from intone.middleware.admin.approvals import DoubtfulWordingError, approval, require_sound
from intone.middleware.admin.review import Row, State
from intone.middleware.inference.reader import Reader
from intone.persona_store.decisions import UNDECIDED, Decision, stamp_of
from intone.persona_store.errors import IntoneError
from intone.persona_store.keys import key_of
from intone.persona_store.persona import Persona
from intone.persona_store.store import PersonaStore
from intone.persona_store.tables import heading, read_sheets, unguarded, written_csv, written_workbook
from intone.persona_store.upload import Upload

UPSET = "if upset"
WIDTHS = {"response": 28, "plain": 60, "wording": 60, "decision": 16, "note": 40, "id": 36, UPSET: 60}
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


@dataclass(frozen=True)
class _Line:
    """A row of a sheet that has come back."""

    key: str
    seen: str  # the stamp of the decision that stood when the sheet was made
    plain: str
    wording: str
    is_edited: bool
    upset_wording: str | None  # None if the sheet has no such column
    verdict: str

    @classmethod
    def of(cls, cells: Mapping[str, str]) -> "_Line":
        key, seen, suggestion, *_ = [*cells["id"].lower().removeprefix("r").split("-"), "", ""]
        wording = unguarded(cells["wording"])
        return cls(
            key=key,
            seen=seen,
            plain=unguarded(cells["plain"]),
            wording=wording,
            is_edited=suggestion != _gist(wording),
            upset_wording=unguarded(cells[UPSET]) if UPSET in cells else None,
            verdict=heading(cells["decision"]) or cells["decision"].rstrip("\ufe0f"),
        )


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
    current = {row.key: row for row in rows}
    applied = Applied()
    by_reply = defaultdict[str, list[tuple[int, Decision]]](list)
    for number, cells in (each for sheet in sheets for each in sheet.rows):
        line = _Line.of(cells)
        try:
            decision = _decided(line, current.get(line.key), persona, reader, author)
        except IntoneError as error:
            advice = f" To save it even so, write “{OVERRULE}”." if isinstance(error, DoubtfulWordingError) else ""
            applied.flagged.append(f"Row {number}: {error}{advice}")
            continue
        if decision:
            by_reply[line.key].append((number, decision))
    for key, copies in by_reply.items():
        decision = copies[0][1]
        if any(other != decision for _, other in copies):
            numbers = " and ".join(str(number) for number, _ in copies)
            applied.flagged.append(f"Rows {numbers} decide differently on the same reply. Keep one of them.")
        elif stamp_of(decision) != current[key].stamp:
            applied.decisions.append(decision)
    store.decide(persona.name, applied.decisions, {row.plain: row.stamp for row in rows}, author)
    return applied


def _cells(row: Row) -> list[str]:
    notes = [
        row.outdated and f"The text has changed. It was “{row.outdated.original}”.",
        row.explanation,
        row.pending and "No suggestion is written yet.",
        row.violations and f"It breaks the persona's rules: {'; '.join(row.violations)}.",
        row.decided_at and f"Decided by {row.decided_by} on {row.decided_at:%d %b %Y}.",
    ]
    return [
        row.response or "",
        row.plain,
        row.wording or "",
        row.state if row.decision else "",
        " ".join(str(note) for note in notes if note),
        f"r{row.key}-{row.stamp}-{_gist(row.wording or '')}",
        row.upset_wording or "",
    ]


def _gist(text: str) -> str:
    """A digest that is unmoved by what a spreadsheet does to spaces and line ends."""
    return key_of(" ".join(text.split()))[:6]


def _decided(line: _Line, row: Row | None, persona: Persona, reader: Reader, author: str) -> Decision | None:
    """The decision that a line asks for. None if it leaves the reply as it is."""
    if not line.verdict:
        if line.seen not in {"", UNDECIDED} and not (row and row.state == State.LEFT_ALONE):
            raise IntoneError("An empty decision withdraws nothing. Write reject, or withdraw it in the console.")
        if line.key and (line.is_edited or line.upset_wording):
            raise IntoneError("The wording was changed, but has no decision. Write approve to keep it.")
        return None
    if line.verdict not in _APPROVES:
        raise IntoneError(f"“{line.verdict}” is no decision. Write approve or reject.")
    if row is None or _gist(line.plain) != _gist(row.plain):
        raise IntoneError("The plain reply has changed since this sheet was made, or is gone. Review it afresh.")
    if row.state == State.LEFT_ALONE:
        raise IntoneError(f"This reply always goes out plain, so no decision can apply. {row.explanation}")

    decision = _asked_for(line, row)
    if stamp_of(decision) == row.stamp:
        return decision
    is_mine = row.decided_by == author
    if stamp_of(decision) == line.seen:
        if is_mine:
            raise IntoneError("You have changed this decision since the sheet was made. To undo that, use a new sheet.")
        return None
    if line.seen != row.stamp and not is_mine:
        change = f"decided on this reply ({row.decided_by})" if row.decided_by else "withdrawn this reply's decision"
        raise IntoneError(f"{'Someone else' if row.decided_by else 'Someone'} has {change} since this sheet was made.")
    if line.verdict != OVERRULE:
        if decision.wording and decision.wording != row.wording:
            require_sound(row.plain, decision.wording, persona, reader if line.is_edited else None)
        if decision.upset_wording and decision.upset_wording not in {row.upset_wording, decision.wording}:
            require_sound(row.plain, decision.upset_wording, persona, reader)
    return decision


def _asked_for(line: _Line, row: Row) -> Decision:
    if not _APPROVES[line.verdict]:
        if line.is_edited and line.wording:
            raise IntoneError("It has a new wording, but says reject. Write approve to use it, or empty the wording.")
        return Decision(original=row.plain, wording=None, response=row.response)
    standing = row.decision if line.upset_wording is None else None
    decision = approval(standing, row.plain, row.response, line.wording, upset=False)
    if line.upset_wording:
        return approval(decision, row.plain, row.response, line.upset_wording, upset=True)
    return decision
