"""Gathers an answer's chunks into pieces: sentences, list items, tables and lines of code.

Each cut depends only on the text before it and on a fixed number of characters after it, so the pieces are the same
however the text arrives.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import regex

from intone.middleware.screening import LONGEST_REPLY
from intone.middleware.streaming.cuts import AHEAD_IN_LINE, AHEAD_OF_LINE, GAP, is_safe_cut, looks_like_cut
from intone.middleware.types import Reason

MOST_TRIES = 100  # thorough tests for one piece, since each reads all of it

_FENCE_OPENING = regex.compile(r"\A\s*+(?:(`{3,}+)[^`\n]*+|(~{3,}+)[^\n]*+)\n")
REASONING_OPENING = regex.compile(r"\A\s*+<(think|thinking|reasoning)>")


@dataclass(frozen=True)
class Piece:
    text: str  # with the white space that follows it
    left_because: Reason | None = None


class Splitter:
    """It never holds more than the longest reply. If that has no place for a cut, it lets the rest pass."""

    def __init__(self, unbroken: Iterable[str] = (), *, cuts: bool = True) -> None:
        """No phrase of `unbroken` is ever cut. Without `cuts`, the whole answer is one piece."""
        self._beginnings = tuple(
            phrase[: gap.start()].lower() for phrase in unbroken for gap in GAP.finditer(phrase) if gap.start()
        )
        self._most_tries = MOST_TRIES if cuts else 0
        self._held = ""
        self._scanned = 0  # no gap before this place in the held text is a cut
        self._tries = 0
        self._closing: regex.Pattern[str] | None = None  # of the code or reasoning that is under way
        self._is_overrun = False

    def feed(self, text: str) -> list[Piece]:
        """Take the next chunk, and return the pieces that it completes."""
        pieces = []
        position = 0
        while position < len(text) and not self._is_overrun:
            if len(self._held) == LONGEST_REPLY:
                self._is_overrun = True
                break
            room = LONGEST_REPLY - len(self._held)
            self._held += text[position : position + room]
            position += room
            while piece := self._next_piece():
                pieces.append(piece)
        if self._is_overrun and text:
            pieces.append(Piece(self._take(len(self._held)) + text[position:], Reason.TOO_LONG))
        return pieces

    def flush(self) -> list[Piece]:
        """Return what is still held."""
        if not self._held:
            return []
        return [Piece(self._take(len(self._held)), Reason.CODE if self._closing else None)]

    def _next_piece(self) -> Piece | None:
        if self._closing:
            return self._code(self._closing)
        if self._most_tries and (fence := _FENCE_OPENING.match(self._held)):
            marks = fence[1] or fence[2]
            self._closing = regex.compile(rf"(?m)^[ \t]*+{marks}{marks[0]}*+[ \t\r]*+\n")
            return Piece(self._take(fence.end()), Reason.CODE)
        if reasoning := REASONING_OPENING.match(self._held):
            self._closing = regex.compile(f"</{reasoning[1]}>")
            return Piece(self._take(reasoning.end()), Reason.CODE)
        return self._prose()

    def _code(self, closing: regex.Pattern[str]) -> Piece | None:
        line_end = self._held.find("\n") + 1
        closed = closing.search(self._held, 0, line_end or len(self._held))
        if closed:
            self._closing = None
        end = closed.end() if closed else line_end
        return Piece(self._take(end), Reason.CODE) if end else None

    def _prose(self) -> Piece | None:
        held = self._held
        for gap in GAP.finditer(held, self._scanned):
            needed = AHEAD_OF_LINE if "\n" in gap[0] else AHEAD_IN_LINE
            ahead = held[gap.end() : gap.end() + needed]
            if len(ahead) < needed:
                return None
            if self._is_cut(held[: gap.start()].lstrip("\r\n"), gap[0], ahead):
                return Piece(self._take(gap.end()))
            self._scanned = gap.end() + 1
        self._scanned = max(self._scanned, len(held.rstrip()))
        return None

    def _is_cut(self, before: str, gap: str, ahead: str) -> bool:
        if not before or self._tries >= self._most_tries or not looks_like_cut(before, gap, ahead):
            return False
        self._tries += 1
        return not before.lower().endswith(self._beginnings) and is_safe_cut(before, gap, ahead)

    def _take(self, length: int) -> str:
        taken = self._held[:length]
        self._held = self._held[length:]
        self._scanned = 0
        self._tries = 0
        return taken
