"""Finds the lines that hold words: Markdown's blocks, and the lists that people type in chats."""

from functools import cache
from itertools import pairwise

import regex
from markdown_it import MarkdownIt
from markdown_it.token import Token

from intone.middleware.parsing.layout import Layout, Part
from intone.middleware.text.prose import Role

_LINE_END = regex.compile(r"\r\n?|\n")
_CONTENT = regex.compile(r"\S(?:[^\n\v\f\x85\u2028\u2029]*\S)?")
_CELL_CONTENT = regex.compile(r"[^\s|](?:[^|]*[^\s|])?")
_BULLET = regex.compile(r"(?:[-*+•◦▪–>]|\(?(?:\d{1,3}|\pL)[.):])[ \t]++|[-•](?=\pL)|\d\ufe0f?\u20e3|\[[ xX]\] ")
_SYMBOL_MENU = regex.compile(r"(?m)^\p{So}.*+(?:\n\p{So}.*+)++")
_LIST_IN_A_LINE = regex.compile(r"(?m)(?<=: |^)1[.)] .{1,300}? 2[.)] .*+")


def read_blocks(layout: Layout) -> None:
    reply = layout.reply
    line_starts = [0, *(match.end() for match in _LINE_END.finditer(reply)), len(reply)]
    is_html = reply.lstrip().startswith("<") and reply.rstrip().endswith(">")
    tokens = _parser(is_html).parse(reply)
    position = 0
    for parent, token in pairwise([Token("root", "", 0), *tokens]):
        if token.type not in {"inline", "html_block"} or token.map is None:
            continue
        position = max(position, line_starts[token.map[0]])
        # The parser gives a block's lines and its content, but not where in those lines the content stands.
        for content in (_CELL_CONTENT if parent.tag in {"td", "th"} else _CONTENT).findall(token.content):
            start = reply.find(content, position, line_starts[token.map[1]])
            if start >= 0:
                position = start + len(content)
                _add_line(layout, start, position, _role_of(token, parent, reply[max(start - 4, 0) : start]))
    for pattern in (_SYMBOL_MENU, _LIST_IN_A_LINE):
        for match in pattern.finditer(reply):
            layout.set_role(*match.span(), Role.ITEM)


@cache
def _parser(is_html: bool) -> MarkdownIt:
    """In HTML and SSML, indentation does not mean code."""
    return MarkdownIt().enable("table").disable(["inline", "code"] if is_html else ["inline"])


def _role_of(token: Token, parent: Token, before: str) -> Role:
    if token.type == "html_block":
        return Role.ITEM if token.level else Role.PARAGRAPH
    if parent.type in {"heading_open", "th_open"}:
        return Role.TITLE
    if parent.type != "paragraph_open":
        return Role.ITEM
    # Markdown lets a list item run on into the next unindented line, but in a chat that line stands alone.
    is_nested = parent.level > 0 and not before.endswith("\n")
    return Role.ITEM if is_nested or before == "    " else Role.PARAGRAPH


def _add_line(layout: Layout, start: int, end: int, role: Role) -> None:
    line = layout.reply[start:end]
    bullet = _BULLET.match(layout.reply, start, end)
    if line.startswith("$ ") or " && " in line:
        role = Role.VERBATIM
    elif role == Role.PARAGRAPH and (bullet or " | " in line):
        role = Role.ITEM
    layout.set_part(bullet.end() if bullet else start, end, Part.TEXT)
    layout.set_role(start, end, role)
