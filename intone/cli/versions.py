"""`intone persona publish`, `rollback`, `discard`, `reopen`, `history` and `diff`."""

from collections.abc import Iterator
from contextlib import closing
from typing import Annotated

import typer
from typer import Argument, Option

from intone.cli.options import AsJson, Author, Domains, StoreOption, note, opened_store, print_json
from intone.cli.personas import BasedOn, summary
from intone.middleware.admin.release import (
    REPLIES_COMPARED,
    Comparison,
    Preview,
    compared,
    preview_of,
    release_warnings,
)
from intone.middleware.admin.review import Outgoing, rows_of
from intone.middleware.pipeline import Pipeline
from intone.middleware.rasa.domain import read_responses
from intone.persona_store.errors import IntoneError
from intone.persona_store.history import RELEASES
from intone.persona_store.persona import Persona
from intone.persona_store.store import PersonaStore
from intone.settings import Settings

app = typer.Typer(rich_markup_mode=None)

SeenLive = Annotated[int | None, Option("--live", help="The version that you saw live. Fails if it no longer is.")]


@app.command()
def publish(
    name: str,
    author: Author,
    version: Annotated[int | None, Option(help="In place of the draft.")] = None,
    live: SeenLive = None,
    store: StoreOption = None,
) -> None:
    """Make the draft live. It never prompts: `diff` shows beforehand what will change."""
    with opened_store(store) as personas:
        old = personas.get(name)
        new = personas.publish(name, version=version, live=live, author=author)
        print(f"Published {summary(new)}")
        if new.version == old.version:
            note("That version was live already. To publish one that was set aside, name it with --version.")
        _warn_of(old, new, personas)


@app.command()
def rollback(
    name: str,
    author: Author,
    version: Annotated[int | None, Option(help="In place of the one that was live before.")] = None,
    live: SeenLive = None,
    store: StoreOption = None,
) -> None:
    """Make an earlier version the live one again. The next edit starts from it."""
    with opened_store(store) as personas:
        old = personas.get(name)
        new = personas.roll_back(name, version=version, live=live, author=author)
        print(f"Rolled back to {summary(new)}")
        _warn_of(old, new, personas)


@app.command()
def discard(name: str, author: Author, based_on: BasedOn = None, store: StoreOption = None) -> None:
    """Set the draft aside, so that the next edit starts from the live version."""
    with opened_store(store) as personas:
        draft = personas.get(name, draft=True)
        live = personas.discard(name, based_on=based_on, author=author)
    print("There is no draft." if draft.version == live.version else f"Version {draft.version} is set aside.")


@app.command()
def reopen(name: str, version: int, author: Author, based_on: BasedOn = None, store: StoreOption = None) -> None:
    """Make any earlier version the draft, such as one that was discarded or rolled back."""
    with opened_store(store) as personas:
        print(f"The draft is {summary(personas.reopen(name, version, based_on=based_on, author=author))}")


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
    new: Annotated[int | None, Argument(help="A version; the draft if left out.")] = None,
    domains: Domains = None,
    replies: Annotated[int, Option(min=0, help="How many replies to compare. 0 needs no model.")] = REPLIES_COMPARED,
    as_json: Annotated[bool, Option("--json", help="Print only the settings that differ, as JSON lines.")] = False,
    store: StoreOption = None,
) -> None:
    """Show what publishing would change: the settings, and the bot's replies before and after."""
    settings = Settings.load(store=store, domain=domains)
    with closing(settings.open_store()) as personas:
        before = personas.get(name, version=old)
        after = personas.get(name, draft=True, version=new)
        rows = rows_of(after, read_responses(settings.domain), personas, settings)
        comparisons = []
        if replies and not as_json and before.version != after.version:
            try:
                comparisons = compared(before, after, rows, Pipeline(personas, settings.load_model()), replies)
            except IntoneError as error:
                note(f"No replies can be shown. {error}")
        preview = preview_of(before, after, rows, personas, comparisons, has_llm=bool(settings.llm_url))
    if as_json:
        for change in preview.changes:
            print_json(change)
        return
    for line in _lines_of(preview):
        print(line)


def _lines_of(preview: Preview) -> Iterator[str]:
    for change in preview.changes:
        yield change.field
        yield from (f"- {line}" for line in change.removed)
        yield from (f"+ {line}" for line in change.added)
    if preview.replies and preview.total_replies:
        yield f"\nWhat a calm customer reads, for {len(preview.replies)} of {preview.total_replies} replies:"
    elif preview.replies:
        yield "\nWhat a calm customer reads, for some samples. For the bot's own replies, add --domain."
    for comparison in preview.replies:
        yield from _compared_lines(comparison)
    if preview.breaches:
        yield "\nApproved wordings that break the new rules. `intone persona replace` changes them:"
    for breach in preview.breaches:
        yield f"  {breach.wording} ({'; '.join(breach.violations)})"
    yield from (f"\nWarning: {warning}" for warning in preview.warnings)


def _compared_lines(comparison: Comparison) -> Iterator[str]:
    def described(sent: Outgoing) -> str:
        return f"{sent.text} (plain: {sent.why})" if sent.why else sent.text

    yield f"\n{comparison.response or comparison.plain}"
    if comparison.before.text == comparison.after.text:
        yield f"  same:   {described(comparison.after)}"
    else:
        yield f"  before: {described(comparison.before)}"
        yield f"  after:  {described(comparison.after)}"


def _warn_of(old: Persona, new: Persona, personas: PersonaStore) -> None:
    releases = personas.history(new.name, 1, actions=RELEASES) if new.version != old.version else []
    if releases and releases[0].detail:
        note(releases[0].detail)
    for warning in release_warnings(old, new, personas, has_llm=bool(Settings.load().llm_url)):
        note(f"Warning: {warning}")
