"""Runs the parsers over a reply, and finds its stretches of words."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex

from intone.middleware.languages.protocol import Language
from intone.middleware.parsing.blocks import read_blocks
from intone.middleware.parsing.layout import Layout, Part
from intone.middleware.parsing.marks import read_code, read_marks
from intone.middleware.parsing.tags import read_tags
from intone.middleware.parsing.templates import read_templates
from intone.middleware.text.prose import Role

REMEMBERED_LAYOUTS = 64  # enough for the steps of the replies that are under way
SHORTEST_WRAPPED_LINE = 20

_NOT_STRUCTURE = regex.compile(rb"[^\0]++")
_TRIMMED = regex.compile(r"(?s)\S(?:.*\S)?")
_ONE_LINE_BREAK = regex.compile(r"[ \t]*+\r?\n[ \t>]*+")
ENDS_AS_SENTENCE = regex.compile(r"[.!?…:][\"'’”)*_]{0,3}$")


class Range(NamedTuple):
    start: int
    end: int


class Structure(NamedTuple):
    layout: Layout
    stretches: list[Range]  # each paragraph, line, item, cell or heading


@lru_cache(REMEMBERED_LAYOUTS)
def structure_of(reply: str, language: Language) -> Structure:
    layout = Layout(reply)
    for read in (read_blocks, read_code, read_templates, read_tags, read_marks):
        read(layout)
    _join_wrapped_lines(layout, language)
    stretches = _stretches(layout)
    _find_read_back(layout, stretches, language)
    return Structure(layout, stretches)


def _stretches(layout: Layout) -> list[Range]:
    matches = (_TRIMMED.search(layout.reply, *run.span()) for run in _NOT_STRUCTURE.finditer(bytes(layout.parts)))
    return [Range(*match.span()) for match in matches if match]


def _join_wrapped_lines(layout: Layout, language: Language) -> None:
    reply = layout.reply
    for line, following in pairwise(_stretches(layout)):
        role = layout.roles[line.end - 1]
        if role != layout.roles[following.start] or role == Role.TITLE:
            continue
        if not _ONE_LINE_BREAK.fullmatch(reply, line.end, following.start):
            continue
        text = reply[line.start : line.end]
        if _runs_on(text, reply[following.start : following.end], language):
            layout.set_part(line.end, following.start, Part.WRAP)
            if len(text) < SHORTEST_WRAPPED_LINE:  # It is as likely a list without bullets.
                layout.set_role(line.start, following.end, Role(max(role, Role.ITEM)))


def _runs_on(line: str, following: str, language: Language) -> bool:
    """Whether a line's last sentence goes on in the following line."""
    if ENDS_AS_SENTENCE.search(line[-4:]):
        return False
    if following[0].islower() or line.split()[-1] in language.linking_words:
        return True
    if len(line) < SHORTEST_WRAPPED_LINE or not (line[-1].islower() or line[-1] == ","):
        return False
    # A name or a figure looks the same at the start of a sentence and inside one, so the line's end decides.
    starts_with_fact = any(fact.start == 0 for fact in language.find_facts(following))
    return starts_with_fact and (following[0].isalnum() or following[0] in "{$£€") and ":" not in following


def _find_read_back(layout: Layout, stretches: list[Range], language: Language) -> None:
    """After a line such as "The card will say:", the next line, list or quotation is not the bot's own wording."""
    is_read_back = False
    for lead, stretch in pairwise(stretches):
        goes_on = is_read_back and layout.roles[stretch.start] == Role.ITEM
        is_read_back = goes_on or language.reads_back(layout.reply[lead.start : lead.end])
        if is_read_back:
            layout.set_role(*stretch, Role.VERBATIM)
