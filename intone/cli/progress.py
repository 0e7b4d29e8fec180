"""Shows how far a long command has got."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from intone.cli.options import note

Item = TypeVar("Item")


def tracked(items: Sequence[Item], doing: str) -> Iterator[Item]:
    """A progress bar; or, in a log file, a line for each twentieth."""
    console = Console(stderr=True)
    for done, item in enumerate(track(items, doing, console=console, disable=not console.is_terminal), 1):
        yield item
        if not console.is_terminal and (done == len(items) or done % (len(items) // 20 + 1) == 0):
            note(f"{doing}: {done} of {len(items)}")
