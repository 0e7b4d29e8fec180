"""Finds the files of a model folder that have changed, without reading them all at every start.

A stamp notes the size and times that a file had when its hash was last found right. Any write changes the time of
its last status change, which no tool can set back, so a file that still fits its stamp is not hashed again.
"""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

STAMPS = ".stamps"


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def changed_files(folder: Path, hashes: Mapping[str, str], *, thorough: bool) -> list[str]:
    """Return the names of the files that no longer have these hashes. `thorough` trusts no stamp."""
    stamps = set() if thorough else _stamps_in(folder)
    doubtful = [name for name, digest in hashes.items() if _stamp_of(folder / name, digest) not in stamps]
    return [name for name in doubtful if digest_of(folder / name) != hashes[name]]


def stamp(folder: Path, hashes: Mapping[str, str]) -> None:
    """Note that the files have just been found to have these hashes. A read-only folder goes without."""
    with suppress(OSError):
        stamps = {_stamp_of(folder / name, digest) for name, digest in hashes.items()}
        if stamps != _stamps_in(folder):
            (folder / STAMPS).write_bytes(b"\n".join(sorted(stamps)))


def _stamp_of(path: Path, digest: str) -> bytes:
    status = path.stat()
    return f"{digest} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}".encode()


def _stamps_in(folder: Path) -> set[bytes]:
    try:
        return set((folder / STAMPS).read_bytes().splitlines())
    except OSError:
        return set()
