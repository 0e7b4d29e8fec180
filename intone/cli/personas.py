"""`intone persona ...`: making, reading and editing personas."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from intone.cli.assignments import assigned, changes_of
from intone.cli.options import (
    Agents,
    AsJson,
    Author,
    Encoding,
    FormatOption,
    StoreOption,
    StrengthOption,
    TextColumn,
    note,
    opened_store,
    print_json,
)
from intone.export.trained import BUILT_IN
from intone.middleware.admin.editing import Editor, with_pairs
from intone.middleware.admin.profile import Profile, profile_of
from intone.middleware.inference.folder import LEXICON
from intone.middleware.voice.habits import habits_of
from intone.middleware.voice.lexicon import Lexicon
from intone.persona_store.errors import IntoneError
from intone.persona_store.importing.examples import read_examples
from intone.persona_store.importing.found import Hints
from intone.persona_store.persona import Pair, Persona
from intone.persona_store.persona_file import read_persona, written_persona
from intone.persona_store.upload import Upload
from intone.settings import Settings

app = typer.Typer(rich_markup_mode=None)

Draft = Annotated[bool, Option("--draft", help="The newest version, published or not.")]
BasedOn = Annotated[int | None, Option(help="The version that you looked at. Fails if there is a newer one.")]
Protect = Annotated[list[str] | None, Option(help="A term that must never be reworded. Repeat for more.")]
Habit = Annotated[list[str] | None, Option(help="Override a mined habit, as in signs_off=true. Repeat for more.")]
Setting = Annotated[list[str] | None, Option("--set", help="Any other control, as in sms_safe=true. Repeat for more.")]


def summary(persona: Persona) -> str:
    version = f"version {persona.version}" if persona.version else "bundled"
    return f"{persona.name}: {version}, {len(persona.replies)} example replies"


@contextmanager
def editing(store: str | None, author: str) -> Iterator[Editor]:
    settings = Settings.load(store=store)
    with closing(settings.open_store()) as personas:
        editor = Editor(author, personas, settings.load_model if settings.llm_url else None)
        yield editor
        for message in editor.notes:
            note(message)


@app.command()
def add(
    name: str,
    files: Annotated[list[Path], Argument(help="Sheets, transcripts, chat JSON, trackers, YAML, or a reply a line.")],
    author: Author,
    strength: StrengthOption = None,
    protect: Protect = None,
    habit: Habit = None,
    setting: Setting = None,
    encoding: Encoding = None,
    file_format: FormatOption = None,
    agents: Agents = None,
    text_column: TextColumn = None,
    store: StoreOption = None,
) -> None:
    """Add a persona from examples. It is live at once."""
    hints = Hints(file_format, tuple(agents or ()), text_column)
    imported = read_examples((Upload.read(file, encoding) for file in files), hints)
    with editing(store, author) as editor:
        persona = editor.add(name, imported, **changes_of(setting, habit, strength=strength, protected_terms=protect))
        editor.notes.extend(_profile(persona).warnings)
    print(f"Added {summary(persona)}")


@app.command()
def copy(source: str, name: str, author: Author, store: StoreOption = None) -> None:
    """Start a new persona from a bundled one, or any other."""
    with editing(store, author) as editor:
        print(f"Added {summary(editor.copy(source, name))}")


@app.command("list")
def list_all(as_json: AsJson = False, store: StoreOption = None) -> None:
    """List the personas, bundled ones too."""
    with opened_store(store) as personas:
        for persona in map(personas.get, personas.names()):
            newest = personas.get(persona.name, draft=True).version
            draft = newest if newest != persona.version else None
            brief = {"name": persona.name, "version": persona.version, "draft": draft, "replies": len(persona.replies)}
            line = f"{summary(persona)}; version {draft} is a draft" if draft else summary(persona)
            print(json.dumps(brief) if as_json else line)


@app.command()
def show(name: str, draft: Draft = False, as_json: AsJson = False, store: StoreOption = None) -> None:
    """Show a persona's controls, habits and examples."""
    with opened_store(store) as personas:
        persona = personas.get(name, draft=draft)
    shown = persona.model_dump(mode="json") | {"habits": habits_of(persona).model_dump(mode="json")}
    if as_json:
        print_json(shown)
        return
    print(summary(persona))
    controls = persona.model_dump(mode="json", exclude={"name", "version", "examples", "pairs", "habits"})
    for control, value in (controls | shown["habits"]).items():
        print(f"  {control}: {json.dumps(value, ensure_ascii=False)}")
    for number, dialogue in enumerate(persona.examples, 1):
        print(f"\n{number}.", *(f"{turn.speaker:>8}: {turn.text}" for turn in dialogue.turns), sep="\n")


@app.command()
def profile(name: str, draft: Draft = False, as_json: AsJson = False, store: StoreOption = None) -> None:
    """Explain a persona's voice, and warn about its examples."""
    with opened_store(store) as personas:
        found = _profile(personas.get(name, draft=draft))
    if as_json:
        print_json(found)
        return
    print(f"{found.replies} replies, {found.words_per_turn} words a turn, {found.vocabulary_size} distinct words")
    print(f"Characteristic words: {', '.join(found.characteristic_words) or 'none'}", *found.warnings, sep="\n")


@app.command()
def edit(
    name: str,
    author: Author,
    examples: Annotated[list[Path] | None, Option(help="A file that replaces the examples. Repeat for more.")] = None,
    add_examples: Annotated[list[Path] | None, Option(help="A file of further examples. Repeat for more.")] = None,
    strength: StrengthOption = None,
    protect: Protect = None,
    ban: Annotated[list[str] | None, Option(help="A phrase that no rewrite may hold. Repeat for more.")] = None,
    prefer: Annotated[list[str] | None, Option(help="As in customers=members. Repeat for more.")] = None,
    exclude: Annotated[list[str] | None, Option(help="A response to leave alone. Repeat for more.")] = None,
    habit: Habit = None,
    setting: Setting = None,
    based_on: BasedOn = None,
    encoding: Encoding = None,
    file_format: FormatOption = None,
    agents: Agents = None,
    text_column: TextColumn = None,
    store: StoreOption = None,
) -> None:
    """Save changes as a draft. A list replaces the old one, and "" empties it. Publish to put the draft live."""
    lists = {"protected_terms": protect, "banned_phrases": ban, "excluded_responses": exclude}
    changes = changes_of(setting, habit, strength=strength, preferred_terms=prefer and assigned(prefer), **lists)
    files = [*(examples or []), *(add_examples or [])]
    if not changes and not files:
        raise IntoneError("Nothing to change. `intone persona edit --help` lists what can be.")
    hints = Hints(file_format, tuple(agents or ()), text_column)
    imported = read_examples((Upload.read(file, encoding) for file in files), hints)
    with editing(store, author) as editor:
        edited = editor.base(name, based_on).changed(**changes)
        _print_saved(
            edited, editor.save(editor.with_examples(edited, imported, replace=bool(examples)) if files else edited)
        )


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


@app.command()
def export(name: str, draft: Draft = False, store: StoreOption = None) -> None:
    """Print a persona as YAML, with its approvals and rejections."""
    with opened_store(store) as personas:
        print(written_persona(personas.get(name, draft=draft), personas.decisions(name).values()), end="")


@app.command("import")
def import_file(
    file: Path,
    author: Author,
    name: Annotated[str | None, Option(help="In place of the name in the file.")] = None,
    based_on: BasedOn = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Let its decisions replace standing ones.")] = False,
    encoding: Encoding = None,
    store: StoreOption = None,
) -> None:
    """Read a file that `export` wrote. A new persona is live at once; for one that exists, this saves a draft."""
    read = read_persona(Upload.read(file, encoding), name)
    with editing(store, author) as editor:
        print(f"Imported {summary(editor.load(read, based_on=based_on, overwrite=overwrite))}")


def _print_saved(base: Persona, saved: Persona) -> None:
    print("Nothing changed." if saved.version == base.version else f"Drafted {summary(saved)}")


def _profile(persona: Persona) -> Profile:
    return profile_of(persona, Lexicon.read(BUILT_IN / LEXICON))
