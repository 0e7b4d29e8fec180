"""Finds Jinja's tags, slots in braces and ICU messages."""

from collections.abc import Iterable, Iterator

import regex

from intone.middleware.parsing.layout import Layout, Part
from intone.middleware.text.braces import braced
from intone.middleware.text.prose import Role

_ICU_HEAD = regex.compile(r"\{\s*+\w++\s*+,\s*+(?:plural|select|selectordinal)\s*+,")
_ICU_SYNTAX = regex.compile(rf"{_ICU_HEAD.pattern}|(?<=[,}}])\s*+(?:offset:\d++\s++)?=?\w++\s*+\{{|\{{\w++\}}|[{{}}#]")


def read_templates(layout: Layout) -> None:
    if "{%" in layout.reply or "{#" in layout.reply:
        _read_jinja(layout)
    text = layout.unclaimed(" ")
    for start, end in braced(text):
        layout.set_element(start, end)
        if _ICU_HEAD.match(text, start):
            layout.fix(start, end)
            for syntax in _ICU_SYNTAX.finditer(text, start, end):
                layout.set_part(*syntax.span(), Part.OPAQUE)
        else:
            layout.set_part(start, end, Part.OPAQUE)


def _read_jinja(layout: Layout) -> None:
    from jinja2 import Environment, TemplateSyntaxError  # slow to import, and few replies are templates

    text = layout.unclaimed(" ").replace("\r", " ")
    try:
        tags = list(_jinja_tags(text, Environment().lex(text)))
    except TemplateSyntaxError:
        return  # It is no Jinja template. ICU, for one, writes "{# items}".
    splits_a_sentence = False
    for start, end in tags:
        is_between = layout.is_between_sentences(start)
        layout.set_part(start, end, Part.STRUCTURE if is_between else Part.OPAQUE)
        splits_a_sentence |= not is_between
    if splits_a_sentence:
        # Which pieces make up a sentence is only known once the template is rendered.
        layout.roles = layout.roles.replace(bytes([Role.PARAGRAPH]), bytes([Role.ITEM]))


def _jinja_tags(text: str, tokens: Iterable[tuple[int, str, str]]) -> Iterator[tuple[int, int]]:
    """The start and end of each statement and comment."""
    start = 0
    position = 0
    for _, kind, value in tokens:
        position = text.find(value, position)
        if kind in {"block_begin", "comment_begin", "raw_begin", "raw_end"}:
            start = position
        position += len(value)
        if kind in {"block_end", "comment_end", "raw_begin", "raw_end"}:
            yield start, position - (len(value) - len(value.rstrip()))
