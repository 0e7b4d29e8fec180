"""Examples in plain text: a transcript with a label before each turn, or one reply a line."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import regex

from intone.persona_store.errors import IntoneError
from intone.persona_store.importing.found import Hints, exchanges, is_only_a_role, role_of
from intone.persona_store.persona import SPEAKERS, Dialogue, Turn
from intone.persona_store.upload import Upload, numbered_lines

_LIST_MARK = regex.compile(r"(?:[-*•>]|\d{1,5}[.)])\s+")
_TIME = r"[\[(]?(?:\p{Lu}\p{Ll}{2}\.? )?\d[\d:./, -]{3,22}(?i: ?[ap]m)?[\])]?"
_LABELLED = regex.compile(
    rf"\A(?:{_LIST_MARK.pattern})?(?:{_TIME}[ -]*)?(?:\*\*)?(?P<label>\pL[\w.'’-]*(?: [\w.'’-]+){{0,2}}?)"
    rf"(?: ?\((?P<aside>[^()]{{1,30}})\)| {_TIME})?(?:\*\*)?"
    r"(?: ?(?P<colon>[:：])(?:\*\*)?(?!//)|\t| [-–—] |$)\s*(?P<text>.*)"
)
_INLINE_BREAK = regex.compile(rf"(?i) / (?=(?:{'|'.join(SPEAKERS)}):)")
_BREAK = regex.compile(
    r"(?i)\A(?:[-=*_#]{3,}+(?:.*[-=*_#]{3})?|#++ .*"
    r"|\W*+(?:conversation|chat|dialogue|example) #?\d++\W*)"
)
LEAST_LABELLED_SHARE = 0.25


@dataclass(frozen=True)
class _Line:
    number: int
    whole: str
    label: str | None = None
    text: str = ""


def has_speakers(text: str, hints: Hints) -> bool:
    lines = _lines(text)
    labels = Counter(line.label for line in lines if line.label)
    spoken = sum(count for label, count in labels.items() if count > 1 or is_only_a_role(label) or hints.agents)
    return spoken > LEAST_LABELLED_SHARE * len(lines) or {"agent", "customer"} <= set(map(role_of, labels))


def read_transcript(upload: Upload, hints: Hints) -> Iterator[Dialogue]:
    """Lines above the first label are a title. Any other line without one continues the turn before it."""
    lines = _lines(upload.text())
    labels = Counter(line.label for line in lines)
    parts: list[list[tuple[str, list[str]]]] = [[]]
    for line in lines:
        answers = bool(parts[-1]) and parts[-1][-1][0] == "customer"
        # Within an agent's turn, a lone "Note:" or "Please contact support:" is part of what they say.
        is_turn = labels[line.label] > 1 or answers or _is_a_speaker(line.label or "", hints)
        if _BREAK.fullmatch(line.whole):
            parts.append([])
        elif line.label and is_turn:
            if (speaker := hints.speaker(line.label)) is None:
                raise IntoneError(
                    f"{upload.name}, line {line.number}: is the speaker “{line.label}” your agent or a customer? "
                    "Name agents with --agent, or take each line as a reply with --format lines."
                )
            parts[-1].append((speaker, [line.text]))
        elif parts[-1]:
            parts[-1][-1][1].append(line.whole)
    for part in filter(None, parts):
        said = ({"speaker": speaker, "text": "\n".join(texts).strip()} for speaker, texts in part if any(texts))
        turns = tuple(map(Turn.model_validate, said))
        yield from [Dialogue(turns=turns)] if len(parts) > 1 else exchanges(turns)


def read_lines(upload: Upload, hints: Hints) -> Iterator[Dialogue]:
    lines = [line for _, line in numbered_lines(upload.text()) if not _BREAK.fullmatch(line)]
    if hints.format is None and sum("\t" in line for line in lines) > len(lines) / 2:
        raise IntoneError(f"{upload.name} has columns, but no header row. Add one, or use --format lines.")
    if lines and lines[0].rstrip(":").lower() in hints.columns:
        del lines[0]
    is_list = all(map(_LIST_MARK.match, lines))
    return (Dialogue.of_reply(_LIST_MARK.sub("", line, count=1) if is_list else line) for line in lines)


def _lines(text: str) -> list[_Line]:
    return [_line(number, line) for number, line in numbered_lines(_INLINE_BREAK.sub("\n", text))]


def _line(number: int, line: str) -> _Line:
    """Only a role, such as "Agent", can be a label without a colon, or with a digit straight after it."""
    if not (match := _LABELLED.fullmatch(line)):
        return _Line(number, line)
    label = f"{match['label']} ({match['aside']})" if role_of(match["aside"] or "") else match["label"]
    is_plain_label = match["colon"] and not line[match.end("colon") :][:1].isdigit()
    is_role = is_only_a_role(label) and len(label) > 1
    return _Line(number, line, label, match["text"]) if is_plain_label or is_role else _Line(number, line)


def _is_a_speaker(label: str, hints: Hints) -> bool:
    is_titled = role_of(label) is not None and all(word.lstrip("(")[0].isupper() for word in label.split())
    return is_only_a_role(label) or is_titled or (bool(hints.agents) and label.istitle())
