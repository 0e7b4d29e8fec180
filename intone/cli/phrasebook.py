"""`intone persona phrasebook`."""

from itertools import groupby
from typing import Annotated

import typer
from typer import Option

from intone.cli.editing import print_saved
from intone.cli.options import AsJson, Author, StoreOption, note, print_json
from intone.cli.personas import BasedOn, Draft, editing
from intone.export.trained import BUILT_IN
from intone.middleware.admin.phrasebook import (
    WHEN,
    Entry,
    entries_of,
    phrase_of,
    with_phrase,
    with_restored,
    without_phrase,
)
from intone.middleware.inference.folder import LEXICON
from intone.middleware.voice.lexicon import Lexicon
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import Phrase, PhraseUse

app = typer.Typer(rich_markup_mode=None)

Texts = list[str] | None


@app.command()
def phrasebook(
    name: str,
    author: Author,
    add: Annotated[Texts, Option(metavar="USE=PHRASE", help="As in greeting=Ahoy! Repeat for more.")] = None,
    swap: Annotated[Texts, Option(metavar="OLD=NEW", help="Words that may take the place of others.")] = None,
    remove: Annotated[Texts, Option(metavar="PHRASE", help="Take an entry out.")] = None,
    never: Annotated[Texts, Option(metavar="PHRASE", help="Never add this, even if all personas may.")] = None,
    restore: Annotated[Texts, Option(metavar="PHRASE", help="Undo --remove or --never.")] = None,
    draft: Draft = False,
    as_json: AsJson = False,
    based_on: BasedOn = None,
    store: StoreOption = None,
) -> None:
    """Show the phrases and swaps that the local engine may use for a persona, or save changes to them as a draft."""
    lexicon = Lexicon.read(BUILT_IN / LEXICON)
    with editing(store, author) as editor:
        base = editor.base(name, based_on)
        if not any([add, swap, remove, never, restore]):
            shown = base if draft else editor.store.get(name)
            _print_entries(entries_of(shown, editor.store, lexicon), as_json=as_json)
            if shown.phrasebook != base.phrasebook:
                note("The draft has changes to the phrasebook. --draft shows them.")
            return
        edited = base
        for text in remove or []:
            edited = without_phrase(edited, text, editor.store, lexicon)
        for text in restore or []:
            edited = with_restored(edited, text)
        for phrase in _phrases(add or [], swap or [], never or []):
            edited = with_phrase(edited, phrase)
        saved = editor.save(edited)
    print_saved(base, saved)


def _phrases(added: list[str], swaps: list[str], never: list[str]) -> list[Phrase]:
    uses = [_sides(each, f"USE=PHRASE, where USE is one of: {', '.join(list(WHEN)[:-2])}") for each in added]
    swapped = [_sides(each, "OLD=NEW") for each in swaps]
    return [
        *(phrase_of(text, use) for use, text in uses),
        *(phrase_of(new, PhraseUse.SWAP, old) for old, new in swapped),
        *(phrase_of(text, PhraseUse.NEVER) for text in never),
    ]


def _sides(assignment: str, form: str) -> tuple[str, str]:
    left, sign, right = assignment.partition("=")
    if not sign:
        raise IntoneError(f"Write “{assignment}” as {form}.")
    return left, right


def _print_entries(entries: list[Entry], *, as_json: bool) -> None:
    if as_json:
        for entry in entries:
            print_json(entry)
        return
    if not entries:
        print("This persona has no phrases of its own yet. It uses those that every persona has.")
    for use, group in groupby(entries, key=lambda entry: entry.use):
        print(f"{use}: {WHEN[use]}")
        for entry in group:
            wording = f"{entry.instead_of or '(various words)'} → {entry.text}" if use == PhraseUse.SWAP else entry.text
            print(f"  {wording:<48}  {entry.origin}")
