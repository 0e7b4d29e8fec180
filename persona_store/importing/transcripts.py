"""Examples in a transcript, which has a label before each turn."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import regex

from intone.persona_store.importing import logs
from intone.persona_store.importing.found import Found, Hints, Message
from intone.persona_store.importing.lines import BREAK, LIST_MARK
from intone.persona_store.importing.speakers import is_named, is_only_a_role, role_of, unheard
from intone.persona_store.persona import SPEAKERS
from intone.persona_store.upload import Upload, numbered_lines

_TIME = r"[\[(]?(?:\p{Lu}\p{Ll}{2}\.? )?\d[\d:./, -]{3,22}(?i: ?[ap]m)?[\])]?"
_LABEL = r"@?\pL[\w.'’@-]*(?: [\w.'’-]+){0,2}?|\+\d[\d ()-]{5,18}\d"
_LABELLED = regex.compile(
    rf"\A(?:{LIST_MARK.pattern})?(?:{_TIME}[ -]*)?(?:\*\*)?(?P<label>{_LABEL})"
    rf"(?: ?\((?P<aside>[^()]{{1,30}})\)| {_TIME})?(?:\*\*)?"
    r"(?: ?(?P<colon>[:：])(?:\*\*)?(?!//)|\t| [-–—] |$)\s*(?P<text>.*)"
)
_INLINE_BREAK = regex.compile(rf"(?i) / (?=(?:{'|'.join(SPEAKERS)}):)")
LEAST_LABELLED_SHARE = 0.25


@dataclass(frozen=True)
class _Line:
    number: int
    whole: str
    label: str = ""
    text: str = ""


@dataclass(frozen=True)
class _Turn:
    start: _Line
    texts: list[str]


def has_speakers(text: str, hints: Hints) -> bool:
    lines = _lines(text)
    if _log_header(lines) or _is_labelled_with_names(lines):
        return True
    labels = Counter(line.label for line in lines if line.label)
    spoken = sum(count for label, count in labels.items() if count > 1 or is_only_a_role(label) or hints.agents)
    return (
        spoken > LEAST_LABELLED_SHARE * len(lines)
        or {"agent", "customer"} <= set(map(role_of, labels))
        or any(is_named(label, hints.agents) for label in labels)
    )


def read(upload: Upload, hints: Hints) -> Iterator[Found]:
    lines = _lines(upload.text())
    header = _log_header(lines)
    if header:
        yield from logs.read(upload.name, [(line.number, line.whole) for line in lines], header)
        return
    parts = _parts(lines, hints)
    for number, part in enumerate(parts):
        conversation = str(number) if len(parts) > 1 else ""
        for turn in part:
            label = turn.start.label
            where = f"{upload.name}, line {turn.start.number}"
            yield unheard(label) or Message(where, "\n".join(turn.texts).strip(), (label,), conversation=conversation)


def _parts(lines: list[_Line], hints: Hints) -> list[list[_Turn]]:
    """Split at the breaks. Lines above the first label are a title; any other without one continues a turn."""
    counts = Counter(line.label for line in lines if line.label)
    has_names = bool(hints.agents) or _is_labelled_with_names(lines)
    speakers = {label for label, count in counts.items() if count > 1 or _is_a_speaker(label, hints, has_names)}
    parts: list[list[_Turn]] = [[]]
    for line in lines:
        turns = parts[-1]
        # Within an agent's turn, a lone "Note:" or "Please contact support:" is part of what they say.
        answers = bool(turns) and _is_a_customer(turns[-1].start.label, hints)
        if BREAK.fullmatch(line.whole):
            parts.append([])
        elif line.label in speakers or (line.label and answers):
            turns.append(_Turn(line, [line.text]))
        elif turns:
            turns[-1].texts.append(line.whole)
    return parts


def _log_header(lines: list[_Line]) -> regex.Pattern[str] | None:
    """A transcript in which only some of the turns have a time is no log."""
    header = logs.header_of([(line.number, line.whole) for line in lines])
    if header is None:
        return None
    stamped = [logs.is_stamped(line.whole, header) for line in lines]
    unstamped = [line for line, is_stamped in zip(lines, stamped, strict=True) if not is_stamped]
    turns = sum(is_only_a_role(line.label) for line in unstamped if line.label)
    return header if sum(stamped) > 4 * turns else None


def _lines(text: str) -> list[_Line]:
    return [_line(number, line) for number, line in numbered_lines(_INLINE_BREAK.sub("\n", text.replace("\xa0", " ")))]


def _line(number: int, line: str) -> _Line:
    """Only a role, such as "Agent", can be a label without a colon, or with a digit straight after it."""
    match = _LABELLED.fullmatch(line)
    if not match:
        return _Line(number, line)
    label = match["label"]
    remarked = f"{label} ({match['aside']})"
    if match["aside"] and (role_of(match["aside"]) or unheard(remarked)):
        label = remarked
    is_plain_label = match["colon"] and not line[match.end("colon") :][:1].isdigit()
    if is_plain_label or (len(label) > 1 and is_only_a_role(label)):
        return _Line(number, line, label, match["text"])
    return _Line(number, line)


def _is_labelled_with_names(lines: list[_Line]) -> bool:
    """Tell whether most lines start like "Sam:", in a transcript where no label marks an agent."""
    named = [line.label for line in lines if line.text and _looks_like_a_name(line.label)]
    return len(named) > max(1, len(lines) / 2) and "agent" not in map(role_of, set(named))


def _looks_like_a_name(label: str) -> bool:
    return label.istitle() or len(label.split()) == 1 or label.startswith("+")


def _is_a_speaker(label: str, hints: Hints, has_names: bool) -> bool:
    is_titled = role_of(label) is not None and all(word.lstrip("(")[:1].isupper() for word in label.split())
    if is_only_a_role(label) or is_titled or unheard(label) or is_named(label, hints.agents):
        return True
    return has_names and _looks_like_a_name(label)


def _is_a_customer(label: str, hints: Hints) -> bool:
    role = role_of(label) or ("customer" if hints.agents else None)
    return role == "customer" and not is_named(label, hints.agents)
