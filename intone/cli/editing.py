"""`intone persona edit`, `guide`, `remove-example` and `pairs`: the commands that save a draft."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from intone.cli.assignments import changes_of, with_entries
from intone.cli.guides import Accept, Acceptance, Ask, GuideFile, NoLlm, proposals_in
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
from intone.middleware.admin.guides.reading import with_guide
from intone.persona_store.errors import IntoneError
from intone.persona_store.importing.examples import read_examples
from intone.persona_store.importing.found import Hints
from intone.persona_store.persona import Pair, Persona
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
    guide_file: GuideFile = None,
    accept: Accept = False,
    ask: Ask = False,
    no_llm: NoLlm = False,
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
    acceptance = Acceptance(accept, ask, no_llm)
    guide = acceptance.guide_in(guide_file, encoding)
    if not any([changes, files, guide, *added.values(), *removed.values()]):
        raise IntoneError("Nothing to change. `intone persona edit --help` lists what can be.")
    hints = Hints(file_format, tuple(agents or ()), text_column)
    imported = read_examples((Upload.read(file, encoding) for file in files), hints)
    with editing(store, author) as editor:
        base = editor.base(name, based_on)
        edited = with_entries(base.changed(**changes), added, removed)
        if files:
            edited = editor.with_examples(edited, imported, replace=bool(examples))
        if guide:
            edited = with_guide(edited, guide, acceptance.accepted(guide, edited, changes), editor)
        saved = editor.save(edited)
    print_saved(base, saved)


@app.command("guide")
def read_guide(
    name: str,
    author: Author,
    accept: Accept = False,
    ask: Ask = False,
    accept_from: Annotated[Path | None, Option(help="Accept these lines, which --json printed.")] = None,
    no_llm: NoLlm = False,
    as_json: Annotated[bool, Option("--json", help="Print only the proposals, as JSON lines.")] = False,
    based_on: BasedOn = None,
    store: StoreOption = None,
) -> None:
    """Say which rules of the draft's guide can be enforced. Those that you accept are saved as a draft."""
    if sum([accept, ask, as_json, accept_from is not None]) > 1:
        raise IntoneError("Give only one of --accept, --ask, --accept-from and --json.")
    acceptance = Acceptance(accept, ask, no_llm)
    with editing(store, author) as editor:
        base = editor.base(name, based_on)
        if not base.guide:
            raise IntoneError(f"Persona {name!r} has no guide. Give it one with `intone persona edit --guide FILE`.")
        if as_json:
            for proposal in acceptance.reading(base.guide, base).proposals:
                print_json(proposal)
            return
        accepted = proposals_in(accept_from) if accept_from else acceptance.accepted(base.guide, base, {})
        if accept_from or acceptance.may_accept:
            print_saved(base, editor.save(with_guide(base, base.guide, accepted, editor)))


def print_saved(base: Persona, saved: Persona) -> None:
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
