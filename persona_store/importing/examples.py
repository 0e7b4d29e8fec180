"""Reads example replies from the files that teams have. An import takes all of its files or none."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import regex

from intone.persona_store.errors import IntoneError
from intone.persona_store.importing import cleaning, documents, lines, sheets, transcripts
from intone.persona_store.importing.found import (
    NAME_AGENTS,
    READ_LINES,
    Format,
    Found,
    Hints,
    LeftOut,
    Message,
)
from intone.persona_store.importing.speakers import dialogues_of, exchanges, refuse_absent, speakers_in
from intone.persona_store.languages import ENGLISH, sorted_by_language
from intone.persona_store.masking import MASKS, masked
from intone.persona_store.persona import Dialogue, Pair, Turn
from intone.persona_store.tables import is_workbook
from intone.persona_store.upload import Upload

# A chat app's export is one endless conversation, whose examples could only be removed all at once.
LONGEST_DIALOGUE = 50
_READERS: dict[Format, Callable[[Upload, Hints], Iterable[Found]]] = {
    Format.TABLE: sheets.read,
    Format.JSON: documents.read_json,
    Format.YAML: documents.read_yaml_documents,
    Format.TRANSCRIPT: transcripts.read,
    Format.LINES: lines.read,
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
_LOOKS_LIKE_A_PAGE = regex.compile(rb"(?i)\A(?:\xef\xbb\xbf)?\s*+(?:<!doctype|<html|<\?xml|%PDF|\{\\rtf)")


@dataclass(frozen=True)
class Imported:
    dialogues: list[Dialogue]
    pairs: list[Pair]
    report: list[str]


def read_dialogues(path: str | Path, *, encoding: str | None = None) -> list[Dialogue]:
    """Return the dialogues in a file of any kind that `intone persona add` takes, with personal details masked."""
    return read_examples([Upload.read(path, encoding)], Hints()).dialogues


def read_examples(uploads: Iterable[Upload], hints: Hints) -> Imported:
    """Read what agents said to customers, without markup and with personal details masked."""
    files = [(upload, *read_found(upload, hints)) for upload in uploads]
    refuse_absent(hints.agents, speakers_in(each for _, _, found in files for each in found))
    imported = Imported([], [], [])
    unanswered = []
    for upload, kind, found in files:
        taken = _taken(upload, kind, [_cleaned(each) for each in found], hints)
        imported.dialogues.extend(taken.dialogues)
        imported.pairs.extend(taken.pairs)
        imported.report.extend(taken.report)
        # An export with a file a day has days on which no agent spoke.
        if not taken.dialogues and not (hints.agents and found):
            unanswered.append(upload.name)
    if files and (unanswered or not imported.dialogues):
        name = unanswered[0] if unanswered else files[0][0].name
        raise IntoneError(
            f"{name} holds no reply by an agent, and a persona needs examples. If agents do speak in it, {NAME_AGENTS}."
        )
    imported.report.extend(_languages_in(imported.dialogues))
    return imported


def _languages_in(dialogues: Iterable[Dialogue]) -> list[str]:
    """Return a line for the report, unless every reply is in English."""
    found = sorted_by_language([[turn.text for turn in each.turns if turn.speaker == "agent"] for each in dialogues])
    counts = ", ".join(f"{code} {len(replies)}" for code, replies in found.items())
    return [f"Replies by language: {counts}."] if found.keys() - {ENGLISH} else []


def read_unmasked(upload: Upload, hints: Hints) -> tuple[Format, list[Dialogue | Pair]]:
    """Read a file's conversations as they were sent, with their markup and personal details."""
    kind, found = read_found(upload, hints)
    return kind, gathered_from(kind, found, hints)


def read_found(upload: Upload, hints: Hints) -> tuple[Format, list[Found]]:
    fenced = _FENCED.fullmatch(upload.data)
    if fenced:
        upload = replace(upload, data=fenced[1])
    if _LOOKS_LIKE_A_PAGE.match(upload.data):
        raise IntoneError(
            f"{upload.name} is HTML, XML, PDF or RTF. Export the chats as JSON, CSV or plain text, or copy their text."
        )
    kind = hints.format or _format_of(upload, hints)
    if is_workbook(upload) and kind != Format.LINES:
        kind = Format.TABLE
    return kind, list(_READERS[kind](upload, hints))


def _format_of(upload: Upload, hints: Hints) -> Format:
    if is_workbook(upload):
        return Format.TABLE
    suffix = Path(upload.name).suffix.lower()
    if suffix in _SUFFIXES:
        return _SUFFIXES[suffix]
    text = upload.text()
    if _LOOKS_LIKE_JSON.match(text):
        return Format.JSON
    if _LOOKS_LIKE_YAML.search(text):
        return Format.YAML
    if sheets.has_header(text, hints):
        return Format.TABLE
    return Format.TRANSCRIPT if transcripts.has_speakers(text, hints) else Format.LINES


def gathered_from(kind: Format, found: list[Found], hints: Hints) -> list[Dialogue | Pair]:
    if kind == Format.TRANSCRIPT:
        return dialogues_of(found, hints.agents, f"If these are no speakers, {READ_LINES}.")
    return dialogues_of(found, hints.agents, "If these are no speakers, remove their column or key.")


def _cleaned(found: Found) -> Found:
    if isinstance(found, Pair):
        plain = cleaning.typed_text(found.plain)
        styled = cleaning.typed_text(found.styled)
        return Pair(plain=plain, styled=styled) if plain and styled else LeftOut.NOTICE
    if isinstance(found, Message) and found.text:
        text = cleaning.typed_text(found.text)
        return cleaning.left_out(text) or replace(found, text=text)
    return found


def _taken(upload: Upload, kind: Format, found: list[Found], hints: Hints) -> Imported:
    gathered = gathered_from(kind, found, hints)
    dialogues = list(_as_dialogues(gathered))
    answered = [dialogue for dialogue in dialogues if any(turn.speaker == "agent" for turn in dialogue.turns)]
    hidden = list(map(_masked_dialogue, answered))
    pairs = [Pair(plain=masked(each.plain), styled=masked(each.styled)) for each in gathered if isinstance(each, Pair)]
    turns = Counter(turn.speaker for dialogue in answered for turn in dialogue.turns)
    left_out = Counter(each for each in found if isinstance(each, LeftOut))
    counts = {
        "customer turns": turns["customer"],
        "pairs": len(pairs),
        "personal details masked": _masks(hidden) - _masks(answered),
        "dialogues without a reply left out": len(dialogues) - len(answered),
        **{f"{reason} left out": left_out[reason] for reason in LeftOut},
    }
    more = "".join(f"; {name}: {count}" for name, count in counts.items() if count)
    guessed = None if is_workbook(upload) else upload.guessed_encoding
    encoding = f", in {guessed}" if guessed else ""
    return Imported(hidden, pairs, [f"Read {upload.name} as {kind}{encoding}. Replies: {turns['agent']}{more}."])


def _as_dialogues(gathered: Iterable[Dialogue | Pair]) -> Iterator[Dialogue]:
    for each in gathered:
        if isinstance(each, Pair):
            yield Dialogue.of_reply(each.styled)
        elif len(each.turns) > LONGEST_DIALOGUE:
            yield from exchanges(each.turns)
        else:
            yield each


def _masked_dialogue(dialogue: Dialogue) -> Dialogue:
    return Dialogue(turns=tuple(Turn(speaker=turn.speaker, text=masked(turn.text)) for turn in dialogue.turns))


def _masks(dialogues: Iterable[Dialogue]) -> int:
    return sum(turn.text.count(mask) for dialogue in dialogues for turn in dialogue.turns for mask in MASKS)
