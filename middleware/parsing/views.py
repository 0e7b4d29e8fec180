"""Shows a stretch of a reply as plain words, and remembers where in the reply each character came from."""

from collections.abc import Iterator, Mapping

import regex

from intone.middleware.languages.protocol import Language
from intone.middleware.parsing.escapes import ESCAPE, unescaped
from intone.middleware.parsing.layout import Layout, Part
from intone.middleware.parsing.structure import Range, structure_of
from intone.middleware.text.prose import OPAQUE, Edit, Prose, Role

_SAME_PART = regex.compile(rb"\x01++|\x02++|\x03++|\x04++|\x05++|\x06++")
_CHARACTER = regex.compile(rf"(?s){ESCAPE.pattern}|.")
_LINE_BREAK = regex.compile(r"[ \t]*+\r?\n[ \t>]*+")
_SHOWN_AS = {Part.MARK: "", Part.OPAQUE: OPAQUE, Part.PAUSE: " "}


class View:
    """Escapes are decoded and wrapped lines are joined. Inline markup is left out, unless `with_markup`."""

    def __init__(self, layout: Layout, stretch: Range, *, with_markup: bool = False) -> None:
        self._layout = layout
        self._sources: list[Range] = []
        pieces: list[str] = []
        marks: list[int] = []
        for shown, source in self._pieces(stretch, with_markup):
            if not shown:
                marks.append(len(self._sources))
            pieces.append(shown)
            self._sources += [source] * len(shown)
        self.text = "".join(pieces)
        self.prose = Prose(self.text, Role(layout.roles[stretch.start]), tuple(marks))

    def source(self, start: int, end: int) -> Range:
        """Where these characters, of which there must be at least one, stand in the reply."""
        return Range(self._sources[start].start, self._sources[end - 1].end)

    def in_reply(self, edit: Edit, escapes: Mapping[int, str]) -> Edit | None:
        """The same edit to the reply, or None if it would touch markup or words that must not change."""
        edit = self._narrowed(edit)
        start, end = self.source(edit.start, edit.end)
        if not set(self._layout.parts[start:end]) <= {Part.TEXT, Part.WRAP}:
            return None
        text = edit.text.translate(escapes)
        for line_break in _LINE_BREAK.findall(self._layout.reply, start, end)[:1]:
            text = text.replace(" ", line_break, 1)
        return Edit(start, end, text)

    def _narrowed(self, edit: Edit) -> Edit:
        """Leave out the first and last words where they stay, so that markup between words is no obstacle."""
        old = self.text[edit.start : edit.end].split(" ")
        new = edit.text.split(" ")
        start = edit.start
        while min(len(old), len(new)) > 1 and old[0] == new[0]:
            start += len(old.pop(0)) + 1
            new.pop(0)
        while min(len(old), len(new)) > 1 and old[-1] == new[-1]:
            old.pop()
            new.pop()
        return Edit(start, start + len(" ".join(old)), " ".join(new))

    def _pieces(self, stretch: Range, with_markup: bool) -> Iterator[tuple[str, Range]]:
        for run in _SAME_PART.finditer(bytes(self._layout.parts[stretch.start : stretch.end])):
            part = Part(run[0][0])
            source = Range(stretch.start + run.start(), stretch.start + run.end())
            if part == Part.WRAP:
                yield " ", source
            elif part in _SHOWN_AS and not with_markup:
                yield _SHOWN_AS[part], source
            else:
                for character in _CHARACTER.finditer(self._layout.reply, *source):
                    yield unescaped(character[0]), Range(*character.span())


def views_of(reply: str, language: Language) -> list[View]:
    """Every paragraph, item, cell and heading of the reply."""
    layout, stretches = structure_of(reply, language)
    return [View(layout, stretch) for stretch in stretches]
