from collections.abc import Iterator
from contextlib import contextmanager

from persona_store.errors import IntoneError


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise IntoneError(
            f"This needs {error.name}: run `pip install 'intone[{extra}]'`, or '.[{extra}]' in a clone."
        ) from error
