"""Keeps only the words that a message's author typed: no tags, mentions, quoted mail or stand-ins for attachments."""

import html
from html.parser import HTMLParser

import regex

from intone.persona_store.importing.found import LeftOut

# Only tags that format a text show that it is HTML. "Hello <name>" and "a < b" stay as they are.
_HTML = regex.compile(r"(?i)<br ?/?>|<(?:p|div)[ >]|</(?:span|a|b|i|u|em|strong|li|td|h\d|at|font|speak|blockquote)>")
_DECLARATION = regex.compile(r"<[!?][^<>]*+>")
_NOT_A_TAG = regex.compile(r"<(?!/?[A-Za-z][^<>]*+>)")
_ENTITY = regex.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]{2,8});")
_LINE_BREAKS = {"br", "p", "div", "li", "tr", "h1", "h2", "h3", "h4", "hr"}
_NOT_TYPED = {"blockquote", "style", "script", "head", "xml", "at", "attachment"}
_NOT_TYPED_CLASS = regex.compile(r"quote|signature")
_MENTION = regex.compile(r" ?<(?:@[!&]?|!|a?:)[\w^:]{1,60}+(?:\|[^<>]{0,80}+)?>")  # Slack's and Discord's
_LINK = regex.compile(r"<(?=https?://|mailto:|tel:|#\w)(?:[^\s<>|]{1,2000}+\|)?(?:mailto:)?([^<>]{1,2000}+)>")
_QUOTED_MAIL = regex.compile(
    r"(?m)^(?:On (?=.{0,40}\d).{5,200}\n?.{0,100}wrote:$|-{2,10} ?(?:Original|Forwarded) [Mm]essage"
    r"|From: .{1,200}\n(?:Sent|Date): |-- ?$)"
)
_NOTE = regex.compile(r"(?i)\A(?:[\[(](?:(?:private|internal)(?: note)?|note)[\])]|(?:private|internal) note:)")
_NOTICE = regex.compile(
    r"(?i)\A(?:<\pL++(?: \pL++){1,4}>|null|(?:image|video|audio|sticker|gif|document|contact card) omitted"
    r"|(?:this message was|you) deleted(?: this message)?\.?|missed (?:voice|video) call|waiting for this message"
    r"|(?s:\S{1,80}+ \(file attached\)|poll:\n.*)|location: https://\S++|live location shared"
    r"|messages and calls are end-to-end encrypted.*|\[(?:image|attachment|file|sticker|gif)\b[^\]]*+\]"
    r"|[^,]{0,60} (?:has )?(?:joined|left) the (?:chat|channel|conversation)\.?|joined the server\.|pinned a message\."
    r"|.{1,60} sent an attachment\.|liked a message|reacted \S{1,12} to your message)"
)


def typed_text(text: str) -> str:
    """Return what the author typed, which may be nothing."""
    text = _LINK.sub(r"\1", text)
    is_marked_up = bool(_HTML.search(text) or _MENTION.search(text))
    text = _MENTION.sub("", text)
    text = _from_html(text) if _HTML.search(text) else _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = _QUOTED_MAIL.split(text.replace("\xa0", " ").replace("\r\n", "\n").replace("\0", ""), maxsplit=1)[0]
    text = "\n".join(line for line in text.split("\n") if not line.startswith("> ")).strip()
    return text.lstrip(",: ") if is_marked_up else text  # what followed an opening mention


def left_out(text: str) -> LeftOut | None:
    """Tell whether a text is a note to colleagues, or something that the app wrote under a person's name."""
    if _NOTE.match(text):
        return LeftOut.NOTE
    return LeftOut.NOTICE if not text or _NOTICE.fullmatch(text) else None


def _from_html(text: str) -> str:
    reader = _TextReader()
    reader.feed(_NOT_A_TAG.sub("&lt;", _DECLARATION.sub("", text)))
    reader.close()
    lines = (" ".join(line.split()) for line in "".join(reader.pieces).split("\n"))
    return "\n".join(filter(None, lines))


class _TextReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._skipped_tag = ""
        self._skipped_depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._skipped_depth:
            self._skipped_depth += tag == self._skipped_tag
        elif tag in _NOT_TYPED or (tag == "div" and _NOT_TYPED_CLASS.search(dict(attrs).get("class") or "")):
            self._skipped_tag = tag
            self._skipped_depth = 1
            if tag == "at" and self.pieces:
                self.pieces[-1] = self.pieces[-1].rstrip()
        elif tag in _LINE_BREAKS:
            self.pieces.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if self._skipped_depth:
            self._skipped_depth -= tag == self._skipped_tag
        elif tag in _LINE_BREAKS:
            self.pieces.append("\n")
        elif tag == "td":
            self.pieces.append(" ")

    def handle_data(self, data: str) -> None:
        if not self._skipped_depth:
            self.pieces.append(data)
