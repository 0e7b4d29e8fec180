"""Reads example replies from the files that teams have. An import takes all of its files or none."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import regex

from intone.persona_store.errors import IntoneError
from intone.persona_store.importing import documents, sheets, transcripts
from intone.persona_store.importing.found import Format, Found, Hints
from intone.persona_store.masking import MASKS, masked
from intone.persona_store.persona import Dialogue, Pair, Turn
from intone.persona_store.tables import is_workbook
from intone.persona_store.upload import Upload

_READERS: dict[Format, Callable[[Upload, Hints], Iterable[Found]]] = {
    Format.TABLE: sheets.read,
    Format.JSON: documents.read_json,
    Format.YAML: documents.read_yaml_documents,
    Format.TRANSCRIPT: transcripts.read_transcript,
    Format.LINES: transcripts.read_lines,
}
_SUFFIXES = {
    **dict.fromkeys([".csv", ".tsv", ".tab", ".xlsx", ".xls"], Format.TABLE),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], Format.JSON),
    **dict.fromkeys([".yml", ".yaml"], Format.YAML),
}
_FENCED = regex.compile(rb"(?s)\s*+```\w*+(.*)```\s*+")  # as a chat assistant hands it over
_LOOKS_LIKE_JSON = regex.compile(r'\A\s*+(?:\{\s*+"|\[\s*+[{\["])')
_LOOKS_LIKE_YAML = regex.compile(
    r"(?m)^(?:(?:examples|pairs|responses|dialogues): *+\n +\S|- (?:plain|turns|messages):)"
)


@dataclass(frozen=True)
class Imported:
    dialogues: list[Dialogue]
    pairs: list[Pair]
    report: list[str]


def read_dialogues(path: str | Path, *, encoding: str | None = None) -> list[Dialogue]:
    """The dialogues in a file of any kind that `intone persona add` takes, with personal details masked."""
    return read_examples([Upload.read(path, encoding)], Hints()).dialogues


def read_examples(uploads: Iterable[Upload], hints: Hints) -> Imported:
    imported = Imported([], [], [])
    for upload in uploads:
        kind, found = read_unmasked(upload, hints)
        dialogues = [Dialogue.of_reply(each.styled) if isinstance(each, Pair) else each for each in found]
        answered = [dialogue for dialogue in dialogues if any(turn.speaker == "agent" for turn in dialogue.turns)]
        if not answered:
            raise IntoneError(f"{upload.name} holds no reply by an agent, and a persona needs examples.")
        hidden = list(map(_masked_dialogue, answered))
        pairs = [
            Pair(plain=_cleaned(each.plain), styled=_cleaned(each.styled)) for each in found if isinstance(each, Pair)
        ]
        counts = {
            "replies": sum(turn.speaker == "agent" for dialogue in answered for turn in dialogue.turns),
            "customer turns": sum(turn.speaker == "customer" for dialogue in answered for turn in dialogue.turns),
            "pairs": len(pairs),
            "personal details masked": _masks(hidden) - _masks(answered),
            "dialogues without a reply left out": len(dialogues) - len(answered),
        }
        taken = "; ".join(f"{name}: {count}" for name, count in counts.items() if count)
        imported.dialogues.extend(hidden)
        imported.pairs.extend(pairs)
        imported.report.append(f"Read {upload.name} as {kind}. {taken.capitalize()}.")
    return imported


def read_unmasked(upload: Upload, hints: Hints) -> tuple[Format, list[Found]]:
    if fenced := _FENCED.fullmatch(upload.data):
        upload = replace(upload, data=fenced[1])
    kind = hints.format or _format_of(upload, hints)
    return kind, list(_READERS[kind](upload, hints))


def _format_of(upload: Upload, hints: Hints) -> Format:
    if is_workbook(upload):
        return Format.TABLE
    if named := _SUFFIXES.get(Path(upload.name).suffix.lower()):
        return named
    text = upload.text()
    if _LOOKS_LIKE_JSON.match(text):
        return Format.JSON
    if _LOOKS_LIKE_YAML.search(text):
        return Format.YAML
    if sheets.has_header(text, hints):
        return Format.TABLE
    return Format.TRANSCRIPT if transcripts.has_speakers(text, hints) else Format.LINES


def _cleaned(text: str) -> str:
    """Text that is copied from a web page has no-break spaces."""
    return masked(text.replace("\xa0", " "))


def _masked_dialogue(dialogue: Dialogue) -> Dialogue:
    return Dialogue(turns=tuple(Turn(speaker=turn.speaker, text=_cleaned(turn.text)) for turn in dialogue.turns))


def _masks(dialogues: Iterable[Dialogue]) -> int:
    return sum(turn.text.count(mask) for dialogue in dialogues for turn in dialogue.turns for mask in MASKS)
