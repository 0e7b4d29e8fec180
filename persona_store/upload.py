"""A user's file, from a path or a browser, and its text."""

import codecs
import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import regex

from intone.persona_store.errors import IntoneError

LARGEST_FILE = 10_000_000
# Left to choose among all encodings, the detector misreads short files.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "cp1250", "cp1251", "mac-roman", "cp932", "gb18030"]
# English with a stray "£" scores alike in several encodings, and then this one is by far the likeliest.
COMMONEST = "Windows-1252"
CLOSE = 0.5
# Signs of a wrong guess, as in "cafŽ", "YouÕre" and "donâ€™t".
_GARBLED = regex.compile(
    r"\p{Ll}[\p{Lu}--\p{ASCII}]|\pL[‹›†‡ˆ˜‰„‚¤¦¨¬¯±¶¸¹³¼½¾¿¡¥§]\pL|â€|Ã[\xa0-\xbf]|\b[ÐÑŽ]\b|[ƒ\x80-\x9f]", regex.V1
)
_NAME_ENCODING = (
    "Save it as UTF-8, or name its encoding, such as cp1252, cp1250, mac-roman or shift-jis "
    "(the field “Encoding”, or --encoding)."
)


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    encoding: str | None = None

    def __post_init__(self) -> None:
        if len(self.data) > LARGEST_FILE:
            raise IntoneError(f"{self.name} is over the limit of {LARGEST_FILE // 10**6} MB. Split it, or send a part.")

    @classmethod
    def read(cls, path: str | Path, encoding: str | None = None) -> "Upload":
        try:
            with Path(path).open("rb") as file:
                return cls(str(path), file.read(LARGEST_FILE + 1), encoding)
        except OSError as error:
            raise IntoneError(f"Cannot read {path}: {error.strerror}.") from error

    def text(self) -> str:
        """Return the file's text, with every line ending as a line feed."""
        return self._text

    @property
    def guessed_encoding(self) -> str | None:
        """The encoding that the text is read in, if it was neither named nor evident."""
        if self.encoding or not self._detected or self._detected.lower().startswith(("utf", "ascii")):
            return None
        return None if self.data.isascii() else self._detected

    @cached_property
    def _text(self) -> str:
        encoding = self.encoding or self._detected
        try:
            decoded = codecs.decode(self.data, encoding) if encoding else None
        except (LookupError, UnicodeError) as error:
            raise IntoneError(f"Cannot read {self.name} as {encoding}: {error}. {_NAME_ENCODING}") from error
        if not isinstance(decoded, str) or "\0" in decoded:
            raise IntoneError(f"{self.name} is not text in an encoding that Intone can tell. {_NAME_ENCODING}")
        garbled = self.guessed_encoding and _GARBLED.search(decoded)
        if garbled:
            sample = " ".join(decoded[max(0, garbled.start() - 10) : garbled.end() + 10].split())
            raise IntoneError(f"The encoding of {self.name} is unclear: {encoding} gives “{sample}”. {_NAME_ENCODING}")
        return io.StringIO(decoded.removeprefix("\ufeff"), newline=None).read()

    @cached_property
    def _detected(self) -> str | None:
        import chardet  # slow to import, and most commands read no file

        # Lines of plain ASCII read alike in all but UTF-16, and would drown the few that tell the encodings apart.
        lines = (line for line in self.data.splitlines(keepends=True) if not line.isascii())
        telling = (
            self.data if b"\0" in self.data or self.data.startswith((codecs.BOM_LE, codecs.BOM_BE)) else b"".join(lines)
        )
        guesses = chardet.detect_all(
            telling, ignore_threshold=True, max_bytes=LARGEST_FILE, include_encodings=ENCODINGS
        )
        close = [guess["encoding"] for guess in guesses if guess["confidence"] >= CLOSE * guesses[0]["confidence"]]
        is_plausible = COMMONEST in close and not _GARBLED.search(telling.decode(COMMONEST, "replace"))
        return COMMONEST if is_plausible else close[0]


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield the lines that are not blank. `str.splitlines` would also split at what JSON allows in a string."""
    return ((number, line.strip()) for number, line in enumerate(io.StringIO(text, newline=None), 1) if line.strip())
