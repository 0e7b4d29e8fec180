"""`intone persona publish`, `rollback`, `history` and `diff`."""

from typing import Annotated

import typer
from typer import Argument, Option

from intone.cli.options import AsJson, Author, StoreOption, opened_store, print_json
from intone.cli.personas import summary
from intone.persona_store.history import changes_between

app = typer.Typer(rich_markup_mode=None)


@app.command()
def publish(
    name: str,
    author: Author,
    version: Annotated[int | None, Option(help="In place of the newest.")] = None,
    store: StoreOption = None,
) -> None:
    """Make the newest version the live one."""
    with opened_store(store) as personas:
        print(f"Published {summary(personas.publish(name, version=version, author=author))}")


@app.command()
def rollback(
    name: str,
    author: Author,
    version: Annotated[int | None, Option(help="In place of the one that was live before.")] = None,
    store: StoreOption = None,
) -> None:
    """Make an earlier version the live one again."""
    with opened_store(store) as personas:
        print(f"Rolled back to {summary(personas.roll_back(name, version=version, author=author))}")


@app.command()
def history(name: str, as_json: AsJson = False, store: StoreOption = None) -> None:
    """Show who changed what, the newest first."""
    with opened_store(store) as personas:
        for event in personas.history(name):
            if as_json:
                print_json(event)
            else:
                version = "" if event.version is None else f" version {event.version}"
                print(f"{event.at:%Y-%m-%d %H:%M} UTC  {event.author} {event.action}{version}  {event.detail}".rstrip())


@app.command()
def diff(
    name: str,
    old: Annotated[int | None, Argument(help="A version; the live one if left out.")] = None,
    new: Annotated[int | None, Argument(help="A version; the newest if left out.")] = None,
    as_json: AsJson = False,
    store: StoreOption = None,
) -> None:
    """Show how two versions differ."""
    with opened_store(store) as personas:
        changes = changes_between(personas.get(name, version=old), personas.get(name, draft=True, version=new))
    for change in changes:
        if as_json:
            print_json(change)
        else:
            lines = [*(f"- {line}" for line in change.removed), *(f"+ {line}" for line in change.added)]
            print(change.field, *lines, sep="\n")
