"""`intone persona edit`, `remove-example` and `pairs`: the commands that save a draft."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from intone.cli.assignments import changes_of, with_entries
from intone.cli.options import (
    Agents,
    Author,
    Encoding,
    FormatOption,
    StoreOption,
    StrengthOption,
    TextColumn,
    print_json,
)
from intone.cli.personas import BasedOn, Habit, Protect, Setting, editing, summary
from intone.middleware.admin.editing import removals, with_pairs
from intone.persona_store.errors import IntoneError
from intone.persona_store.importing.examples import read_examples
from intone.persona_store.importing.found import Hints
from intone.persona_store.persona import Pair
from intone.persona_store.upload import Upload

app = typer.Typer(rich_markup_mode=None)

Added = Annotated[list[str] | None, Option(help="Add to that list, and keep the rest.")]
Removed = Annotated[list[str] | None, Option(help="Take off that list, and keep the rest.")]


@app.command()
def edit(
    name: str,
    author: Author,
    examples: Annotated[list[Path] | None, Option(help="A file that replaces the examples. Repeat for more.")] = None,
    add_examples: Annotated[list[Path] | None, Option(help="A file of further examples. Repeat for more.")] = None,
    strength: StrengthOption = None,
    protect: Protect = None,
    add_protect: Added = None,
    remove_protect: Removed = None,
    ban: Annotated[list[str] | None, Option(help="A phrase that no reply may hold. Repeat for more.")] = None,
    add_ban: Added = None,
    remove_ban: Removed = None,
    prefer: Annotated[list[str] | None, Option(help="As in customers=members. Repeat for more.")] = None,
    add_prefer: Added = None,
    remove_prefer: Removed = None,
    exclude: Annotated[list[str] | None, Option(help="A response to leave alone. Repeat for more.")] = None,
    add_exclude: Added = None,
    remove_exclude: Removed = None,
    habit: Habit = None,
    setting: Setting = None,
    based_on: BasedOn = None,
    encoding: Encoding = None,
    file_format: FormatOption = None,
    agents: Agents = None,
    text_column: TextColumn = None,
    store: StoreOption = None,
) -> None:
    """Save changes as a draft. Publish to put it live.

    --protect, --ban, --prefer and --exclude each replace a whole list, and "" empties it. Entries may have commas
    between them; one that has a comma of its own goes in double quotes.
    """
    lists = {"protected_terms": protect, "banned_phrases": ban, "excluded_responses": exclude}
    changes = changes_of(setting, habit, strength=strength, preferred_terms=prefer, **lists)
    added = {
        "protected_terms": add_protect,
        "banned_phrases": add_ban,
        "preferred_terms": add_prefer,
        "excluded_responses": add_exclude,
    }
    removed = {
        "protected_terms": remove_protect,
        "banned_phrases": remove_ban,
        "preferred_terms": remove_prefer,
        "excluded_responses": remove_exclude,
    }
    files = [*(examples or []), *(add_examples or [])]
    if not any([changes, files, *added.values(), *removed.values()]):
        raise IntoneError("Nothing to change. `intone persona edit --help` lists what can be.")
    hints = Hints(file_format, tuple(agents or ()), text_column)
    imported = read_examples((Upload.read(file, encoding) for file in files), hints)
    with editing(store, author) as editor:
        base = editor.base(name, based_on)
        edited = with_entries(base.changed(**changes), added, removed)
        if files:
            edited = editor.with_examples(edited, imported, replace=bool(examples))
        saved = editor.save(edited)
    print("Nothing changed." if saved.version == base.version else f"Drafted {summary(saved)}")
    for removal in removals(base, saved):
        print(removal)


@app.command()
def remove_example(name: str, number: int, author: Author, based_on: BasedOn = None, store: StoreOption = None) -> None:
    """Save a draft without this example. `show --draft` numbers them."""
    with editing(store, author) as editor:
        print(f"Drafted {summary(editor.remove_example(editor.base(name, based_on), number))}")


@app.command()
def pairs(
    name: str,
    author: Author,
    derive: Annotated[bool, Option("--derive", help="Have the LLM write those that are missing.")] = False,
    correct: Annotated[tuple[str, str] | None, Option(metavar="STYLED PLAIN", help="Give one's plain side.")] = None,
    store: StoreOption = None,
) -> None:
    """Print the draft's (plain, styled) pairs, which the pivot engine learns from."""
    with editing(store, author) as editor:
        persona = editor.base(name, None)
        if correct:
            persona = editor.save(with_pairs(persona, [Pair.of(correct[1], correct[0])]))
        for pair in (editor.derive_pairs(persona) if derive else persona).pairs:
            print_json(pair)
