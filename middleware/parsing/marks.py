"""Finds inline code, links and emphasis, as Markdown, Slack, WhatsApp and Telegram write them.

No one parser reads all four, and Markdown's does not say where its inline marks stand.
"""

import regex

from intone.middleware.parsing.layout import Layout, Part
from intone.middleware.text.patterns import LINK, SLOT
from intone.middleware.text.prose import OPAQUE

_CODE = regex.compile(r"(?s)(?<![`\\])(`{1,3}+)(?!`).{1,500}?(?<!`)\1(?!`)")
_TARGET = r"(?:\((?:[^\s()]|\([^\s()]{0,200}+\)){0,2000}+(?: \"[^\"\n]{0,200}+\")?\)|\[[\w -]{0,60}+\])"
_LINK = regex.compile(rf"(?<!!)\[(?P<words>[^\[\]]{{1,300}}+)\]{_TARGET}|<\w++:[^\s<>|]++\|(?P<words>[^<>\n]++)>")
_NO_WORDS = regex.compile(rf"!\[[^\[\]]{{0,300}}+\]{_TARGET}|<(?:[@#!]|\w++:)[^<>\n]{{1,2000}}+>")
_EMPHASIS = regex.compile(
    r"(?s)(?<![\w*~|\\/=])(\*{1,3}+|_{1,3}+|~{1,2}+|\|\|)(?P<words>\S.{0,300}?)(?<![\s\\])\1(?!\w)"
)


def read_code(layout: Layout) -> None:
    """Code is read before tags and templates, because it may quote them."""
    _add_opaque(layout, _CODE)


def read_marks(layout: Layout) -> None:
    _add_marked(layout, _LINK)
    _add_opaque(layout, _NO_WORDS)
    _add_marked(layout, _EMPHASIS)
    _add_marked(layout, _EMPHASIS)  # Bold may hold italics.
    for pattern in (LINK, SLOT):
        for match in pattern.finditer(layout.unclaimed(" ")):
            layout.set_part(*match.span(), Part.OPAQUE)


def _add_opaque(layout: Layout, pattern: regex.Pattern[str]) -> None:
    for match in pattern.finditer(layout.unclaimed(OPAQUE)):
        layout.set_part(*match.span(), Part.OPAQUE)
        layout.set_element(*match.span())


def _add_marked(layout: Layout, pattern: regex.Pattern[str]) -> None:
    for match in pattern.finditer(layout.unclaimed(OPAQUE)):
        layout.set_part(match.start(), match.start("words"), Part.MARK)
        layout.set_part(match.end("words"), match.end(), Part.MARK)
        layout.set_element(*match.span())
