"""Tells whether a text stops inside some markup. The parsers cannot, because they read an unclosed mark as text."""

import regex

from intone.middleware.text.words import word_set

_VOID_TAGS = word_set("area base br col embed hr img input link meta source track wbr")
_CODE_SPAN = regex.compile(r"(?<!`)(`{1,3}+)[^`]{1,4000}+\1(?!`)")
_TAG = regex.compile(r"<(?P<closes>/?)(?P<name>[a-zA-Z][\w-]{0,30}+(?::[a-z-]{1,30}+)?)(?=[\s/>])[^<>]{0,2000}+>")
_TAG_START = regex.compile(r"<[a-zA-Z/!@#]")
_JINJA_BLOCK = regex.compile(r"\{%[-+]?\s{0,9}+(end)?(?:if|for|block|macro|call|filter|with|raw)\b")
_EMPHASIS = regex.compile(r"(?<!\\)(?:\*++|_++|~~|\|\|)")
_APOSTROPHE_OPENS = regex.compile(r"(?<![^\s(:])['‘]\S")
_APOSTROPHE_CLOSES = regex.compile(r"\S['’](?!\w)")
_BRACKETS = (("(", ")"), ("[", "]"), ("“", "”"), ("«", "»"))


def is_in_block(text: str) -> bool:
    """Whether it stops inside something that can hold a blank line: an element, a template, JSON, code or maths."""
    text = _CODE_SPAN.sub(" ", text)
    jinja_ends = _JINJA_BLOCK.findall(text)
    return (
        "```" in text
        or text.count("~~~") % 2 == 1
        or text.count("$$") % 2 == 1
        or text.count("{") > text.count("}")
        or text.rfind("<!--") > text.rfind("-->")
        or jinja_ends.count("") > jinja_ends.count("end")
        or _is_in_element(text)
    )


def is_in_span(paragraph: str) -> bool:
    """Whether it stops inside inline code, brackets, a quotation or emphasis."""
    text = _CODE_SPAN.sub("code", paragraph)
    return (
        "`" in text
        or text.count('"') % 2 == 1
        or any(text.rfind(opening) > text.rfind(closing) for opening, closing in _BRACKETS)
        or any(text.count(opening) > text.count(closing) for opening, closing in _BRACKETS)
        or len(_APOSTROPHE_OPENS.findall(text)) > len(_APOSTROPHE_CLOSES.findall(text))
        or _is_in_emphasis(text)
    )


def _is_in_element(text: str) -> bool:
    opened: list[str] = []
    for tag in _TAG.finditer(text):
        name = tag["name"].lower()
        if tag["closes"] and name in opened:
            while opened.pop() != name:  # An item's closing tag is optional.
                pass
        elif not tag["closes"] and name not in _VOID_TAGS and not tag[0].endswith("/>"):
            opened.append(name)
    return bool(opened) or _TAG_START.search(text, text.rfind(">") + 1) is not None


def _is_in_emphasis(text: str) -> bool:
    depth = 0
    for mark in _EMPHASIS.finditer(text):
        before = text[mark.start() - 1 : mark.start()] or " "
        after = text[mark.end() : mark.end() + 1] or " "
        if depth and not before.isspace() and not after.isalnum():
            depth = max(depth - len(mark[0]), 0)
        elif not before.isalnum() and not after.isspace():
            depth += len(mark[0])
    return depth > 0
