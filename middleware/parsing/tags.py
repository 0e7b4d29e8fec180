"""Finds the tags of HTML and SSML, and those that Teams and Telegram add."""

from collections import defaultdict
from html.parser import HTMLParser

import regex

from intone.middleware.parsing.layout import Layout, Part
from intone.middleware.text.prose import Role
from intone.middleware.text.words import word_set

_ROLES = {
    **dict.fromkeys(word_set("li td dd dt blockquote figcaption label summary"), Role.ITEM),
    **dict.fromkeys(word_set("h1 h2 h3 h4 h5 h6 th caption title"), Role.TITLE),
}
_CODE_BLOCKS = word_set("pre script style textarea svg math")
_BLOCKS = (
    word_set("html head body p div section article header footer aside details figure form hr speak")
    | word_set("ul ol dl table thead tbody tfoot tr select option button")
    | _ROLES.keys()
    | _CODE_BLOCKS
)
# These may hold whole sentences, or a few words of one.
_WRAPPERS = word_set("s span font voice prosody amazon:domain amazon:emotion amazon:effect mstts:express-as")
_PAUSES = word_set("br break mark bookmark")
_OPAQUE = word_set("code tt var at say-as phoneme sub sup lang tg-emoji")
_FIXED = word_set("kbd samp q cite")
_CONTROLS = word_set("button option")
# Slack's <https://example.com|label> and "a < b" start no tag.
_NOT_A_TAG = regex.compile(r"<(?!/?[a-zA-Z][\w-]{0,30}+(?::[a-z-]{1,30}+)?[\s/>](?<!:/)|!--)")
_LOWER_CASE_NEXT = regex.compile(r" ?\p{Ll}")


def read_tags(layout: Layout) -> None:
    if "<" in layout.reply:
        # On one line, the parser's column is the position in the reply.
        _TagReader(layout).feed(_NOT_A_TAG.sub(" ", layout.unclaimed(" ").replace("\n", " ")))


class _TagReader(HTMLParser):
    def __init__(self, layout: Layout) -> None:
        super().__init__(convert_charrefs=True)
        self._layout = layout
        self._opened: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        start = self.getpos()[1]
        end = start + len(self.get_starttag_text() or "")
        self._add_tag(tag, start, end)
        self._opened[tag].append((start, end))
        if tag in _ROLES:  # An item's closing tag is optional.
            self._layout.set_role(end, self._tag_end(end), _ROLES[tag])

    def handle_startendtag(self, tag: str, attrs: object) -> None:
        start = self.getpos()[1]
        self._add_tag(tag, start, start + len(self.get_starttag_text() or ""))

    def handle_endtag(self, tag: str) -> None:
        start = self.getpos()[1]
        end = self._tag_end(start)
        self._add_tag(tag, start, end)
        if self._opened[tag]:
            self._add_element(tag, self._opened[tag].pop(), (start, end))

    def handle_comment(self, data: str) -> None:
        start = self.getpos()[1]
        self._add_tag("mark", start, self._tag_end(start + len("<!--") + len(data)))

    def _tag_end(self, position: int) -> int:
        return self._layout.reply.find(">", position) + 1 or len(self._layout.reply)

    def _add_tag(self, tag: str, start: int, end: int) -> None:
        layout = self._layout
        ends_line = tag == "br" and not _LOWER_CASE_NEXT.match(layout.reply, end)
        if tag in _BLOCKS or ends_line or (tag in _WRAPPERS | _PAUSES and layout.is_between_sentences(start)):
            layout.set_part(start, end, Part.STRUCTURE)
        elif tag in _PAUSES:
            layout.set_part(start, end, Part.PAUSE)
            layout.set_role(start, end, Role.ITEM)
        else:
            layout.set_part(start, end, Part.OPAQUE)

    def _add_element(self, tag: str, opening: tuple[int, int], closing: tuple[int, int]) -> None:
        layout = self._layout
        whole = (opening[0], closing[1])
        inline_tags = [span for span in (opening, closing) if layout.parts[span[0]] != Part.STRUCTURE]
        for span in inline_tags:
            layout.set_part(*span, Part.MARK)
        if inline_tags:
            layout.set_element(*whole)
        if tag in _ROLES:
            layout.set_role(*whole, _ROLES[tag])
        elif tag in _CODE_BLOCKS:
            layout.set_part(*whole, Part.STRUCTURE)
        elif tag in _OPAQUE:
            layout.set_part(*whole, Part.OPAQUE)
        elif tag in _FIXED:
            layout.fix(*whole)
        elif tag in _CONTROLS:
            layout.set_role(*whole, Role.VERBATIM)
