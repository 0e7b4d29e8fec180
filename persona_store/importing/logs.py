"""Chat logs in which each message starts with its time, as WhatsApp and most live-chat tools write them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import regex

from intone.persona_store.importing.found import Found, LeftOut, Message
from intone.persona_store.importing.lines import BREAK, Lines
from intone.persona_store.importing.speakers import unheard

# Phones put marks of direction around names and numbers, and a narrow space before "AM".
_INVISIBLE = regex.compile(r"[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_DAY = r"\d{1,4}[-/.] ?(?:\d{1,2}|\pL{3})[-/.] ?\d{1,4}\.?"
_DATE = rf"(?:\pL{{3,9}},? )?(?:{_DAY}|\pL{{3,9}}\.? \d\d?,? \d{{4}}|\d\d? \pL{{3,9}},? \d{{4}})"
_CLOCK = r"(?:\p{Lo}{2}\s?)?\d\d?[:.]\d\d(?:[:.]\d\d)?(?i:\s?[ap]\.?\s?m\b\.?)?(?:Z| UTC| GMT)?"
_DATED = rf"(?:{_DATE}(?:,?\s(?:\pL{{1,3}} )?|T){_CLOCK}|{_CLOCK}, {_DATE})"
_SAYS = r"[\])]?(?: [-–|]|:)?\s(?:(?P<name>[^:]{1,80}+):(?:\*\*)?(?:\s|$))?(?P<text>.*)"
_NAME = r"(?P<name>[^\s:,.!?\[(][^:,!?\[]{0,60}?)"
_ANY_TIME = rf"(?:{_DATED}|(?:(?:Today|Yesterday) at )?{_CLOCK})"
# In order of trust. In the last two, the name and the time have a line of their own.
_HEADERS = (
    regex.compile(rf"\A[\[(]?{_DATED}{_SAYS}"),
    regex.compile(rf"\A[\[(]?{_CLOCK}{_SAYS}"),
    regex.compile(rf"\A\[{_ANY_TIME}\] {_NAME}(?: \(pinned\))?(?P<text>)"),
    regex.compile(rf"\A{_NAME}(?:,? [\[(]| [—–] |\s\s{{1,3}}\[?|\t){_ANY_TIME}(?: [\w/]{{3,30}})?[\])]?(?P<text>)"),
)
_DISCORD_SECTIONS = {"{Attachments}", "{Embed}", "{Reactions}", "{Stickers}"}
_EDITED = regex.compile(r"(?:\u200e<[^<>]{1,50}+>|<This message was edited>|\(edited\))\Z")
LEAST_SHARE = 0.2
START_WITHIN = 20


@dataclass
class _Entry:
    number: int
    name: str
    part: int
    lines: list[str] = field(default_factory=list)
    is_notice: bool = False


def header_of(lines: Lines) -> regex.Pattern[str] | None:
    """Return the pattern of the lines that start this log's messages, or None if it is no log."""
    visible = [_INVISIBLE.sub("", line) for _, line in lines]
    for header in _HEADERS:
        if not any(map(header.fullmatch, visible[:START_WITHIN])):
            continue
        stamped = list(filter(None, map(header.fullmatch, visible)))
        named = sum(bool(match["name"]) for match in stamped)
        # A date and a time are proof enough, however long the messages between them.
        least = 1 if header is _HEADERS[0] else max(2, LEAST_SHARE * len(lines))
        if named >= least and named >= LEAST_SHARE * len(stamped):
            return header
    return None


def is_stamped(line: str, header: regex.Pattern[str]) -> bool:
    return bool(header.fullmatch(_INVISIBLE.sub("", line)))


def read(source: str, lines: Lines, header: regex.Pattern[str]) -> Iterator[Found]:
    entries = list(_entries(lines, header))
    has_parts = len({entry.part for entry in entries}) > 1
    for entry in entries:
        reason = LeftOut.NOTICE if entry.is_notice else unheard(entry.name)
        text = "\n".join(entry.lines).strip()
        conversation = str(entry.part) if has_parts else ""
        where = f"{source}, line {entry.number}"
        yield reason or Message(where, text, (entry.name,), conversation=conversation)


def _entries(lines: Lines, header: regex.Pattern[str]) -> Iterator[_Entry]:
    """Yield each entry as it starts. Its further lines are added to it afterwards."""
    entry = None
    part = 0
    for number, line in lines:
        visible = _INVISIBLE.sub("", _EDITED.sub("", line)).strip()
        match = header.fullmatch(visible)
        if match:
            # WhatsApp for iOS gives its notices a speaker, and starts their text with this mark in every language.
            is_notice = not match["name"] or match["name"].startswith("*** ") or ": \u200e" in line
            entry = _Entry(number, (match["name"] or "").strip("*~ \u202f"), part, [match["text"]], is_notice)
            yield entry
        elif line in _DISCORD_SECTIONS:
            entry = None
        elif BREAK.fullmatch(line):
            entry = None
            part += 1
        elif entry:
            entry.lines.append(visible)
