"""A user's file, from a path or a browser, and its text."""

import codecs
import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import chardet

from intone.persona_store.errors import IntoneError

LARGEST_FILE = 10_000_000
# Left to choose among all encodings, the detector misreads short files.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]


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
        """With every line ending as a line feed."""
        return self._text

    @cached_property
    def _text(self) -> str:
        encoding = self.encoding or self._detected()
        try:
            decoded = codecs.decode(self.data, encoding) if encoding else None
        except (LookupError, UnicodeError) as error:
            raise IntoneError(f"Cannot read {self.name} as {encoding}: {error}. Name another: --encoding.") from error
        if not isinstance(decoded, str) or "\0" in decoded:
            raise IntoneError(f"{self.name} is not text in UTF-8, UTF-16 or Windows-1252. Name another: --encoding.")
        return io.StringIO(decoded.removeprefix("\ufeff"), newline=None).read()

    def _detected(self) -> str | None:
        return chardet.detect(self.data, max_bytes=LARGEST_FILE, include_encodings=ENCODINGS)["encoding"]


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank. `str.splitlines` would also split at separators that JSON allows in a string."""
    return ((number, line.strip()) for number, line in enumerate(io.StringIO(text, newline=None), 1) if line.strip())
