"""Tells a user how to install the optional part that they have just reached for."""

from collections.abc import Iterator
from contextlib import contextmanager

from intone.persona_store.errors import IntoneError


def how_to_install(extra: str) -> str:
    return f"run `pip install 'intone[{extra}]'`, or '.[{extra}]' in a clone"


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise IntoneError(f"This needs {error.name}: {how_to_install(extra)}.") from error
