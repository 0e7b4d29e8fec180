"""`intone persona approve`, `reject`, `withdraw`, `breaches` and `replace`."""

from typing import Annotated

import typer
from typer import Argument, Option

from intone.cli.options import AsJson, Author, StoreOption, opened_store, print_json
from intone.cli.personas import editing, summary
from intone.middleware.admin.approvals import (
    DoubtfulWordingError,
    apply_replacements,
    approval,
    breaches_in,
    replacements,
    require_sound,
)
from intone.persona_store.decisions import Decision, stamp_of
from intone.persona_store.errors import IntoneError
from intone.settings import Settings

app = typer.Typer(rich_markup_mode=None)

Response = Annotated[str | None, Option(help="The response's name, so that a later change to its text is flagged.")]
Upset = Annotated[bool, Option("--upset", help="The second wording, for customers who are upset.")]


@app.command()
def approve(
    name: str,
    original: str,
    wording: str,
    author: Author,
    response: Response = None,
    upset: Upset = False,
    force: Annotated[bool, Option("--force", help="Approve it even if the checks refuse it.")] = False,
    learn: Annotated[bool, Option("--learn", help="Also add it to the draft's examples.")] = False,
    store: StoreOption = None,
) -> None:
    """Send exactly this wording for exactly this reply, even a sensitive one."""
    with editing(store, author) as editor:
        draft = editor.base(name, None)
        standing = editor.store.decision(name, original)
        decision = approval(standing, original, response, wording, upset=upset)
        is_known = standing is not None and standing.wording == wording
        try:
            if not force:
                require_sound(original, wording, draft, None if is_known else Settings.load().load_reader())
        except DoubtfulWordingError as error:
            raise IntoneError(f"{error} To save it even so, add --force.") from error
        editor.store.decide(name, [decision], {original: stamp_of(standing)}, author)
        print("Approved." + (f" Drafted {summary(editor.learn(name, [decision]))}" if learn and not upset else ""))


@app.command()
def reject(name: str, original: str, author: Author, response: Response = None, store: StoreOption = None) -> None:
    """Always send this reply as it is."""
    with opened_store(store) as personas:
        personas.decide(name, [Decision(original=original, wording=None, response=response)], {}, author)
    print("Rejected.")


@app.command()
def withdraw(name: str, original: str, author: Author, upset: Upset = False, store: StoreOption = None) -> None:
    """Withdraw a reply's approval or rejection, or only its wording for upset customers."""
    with opened_store(store) as personas:
        standing = personas.decision(name, original)
        if upset and standing:
            decision = standing.model_copy(update={"upset_wording": None})
            personas.decide(name, [decision], {original: stamp_of(standing)}, author)
        else:
            personas.withdraw(name, original, author=author)
    print("Withdrawn.")


@app.command()
def breaches(name: str, as_json: AsJson = False, store: StoreOption = None) -> None:
    """List the approved wordings that break the draft's rules."""
    with opened_store(store) as personas:
        found = breaches_in(personas.decisions(name).values(), personas.get(name, draft=True))
    for breach in found:
        if as_json:
            print_json(breach)
        else:
            print(f"{breach.wording}\n  {'; '.join(breach.violations)}")


@app.command()
def replace(
    name: str,
    find: Annotated[str, Argument(help="Whole words, in any case.")],
    use: Annotated[str, Argument(help='What takes their place, or "" for nothing.')],
    author: Author,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the changes, and save nothing.")] = False,
    store: StoreOption = None,
) -> None:
    """Replace some words in all approved wordings. Customers read the new ones at once."""
    with opened_store(store) as personas:
        found = replacements(personas.decisions(name).values(), personas.get(name, draft=True), find, use)
        if not dry_run:
            apply_replacements(found, name, personas, author)
    wordings = [pair for each in found for pair in each.wordings]
    for old, new in wordings:
        print(f"- {old}\n+ {new}")
    print(f"Wordings {'that would change' if dry_run else 'changed'}: {len(wordings)}.")
