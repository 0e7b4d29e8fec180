"""`intone persona ...`: making, reading and removing personas."""

import json
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from textwrap import shorten
from typing import Annotated

import typer
from typer import Argument, Option

from intone.cli.assignments import changes_of
from intone.cli.guides import Accept, Acceptance, Ask, GuideFile, NoLlm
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
from intone.middleware.admin.editing import Editor
from intone.middleware.admin.profile import Profile, profile_of
from intone.middleware.admin.release import dependants_of
from intone.middleware.inference.folder import LEXICON
from intone.middleware.voice.habits import habits_of
from intone.middleware.voice.lexicon import Lexicon
from intone.persona_store.errors import IntoneError
from intone.persona_store.importing.examples import read_examples
from intone.persona_store.importing.found import Hints
from intone.persona_store.persona import Dialogue, Persona
from intone.persona_store.persona_file import read_persona, written_persona
from intone.persona_store.store import bundled_personas
from intone.persona_store.upload import Upload
from intone.settings import Settings

GUIDE_SHOWN = 80  # characters

app = typer.Typer(rich_markup_mode=None)

Files = Annotated[
    list[Path] | None, Argument(help="Sheets, transcripts, chat JSON, trackers, YAML, or a reply a line.")
]
Draft = Annotated[bool, Option("--draft", help="The draft, if there is one.")]
BasedOn = Annotated[int | None, Option(help="The version that you looked at. Fails if there is a newer one.")]
Protect = Annotated[list[str] | None, Option(help="A term that must never be reworded. Repeat for more.")]
Habit = Annotated[list[str] | None, Option(help="Override a mined habit, as in spelling=british. Repeat for more.")]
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
    author: Author,
    files: Files = None,
    guide_file: GuideFile = None,
    accept: Accept = False,
    ask: Ask = False,
    no_llm: NoLlm = False,
    strength: StrengthOption = None,
    protect: Protect = None,
    habit: Habit = None,
    setting: Setting = None,
    encoding: Encoding = None,
    file_format: FormatOption = None,
    agents: Agents = None,
    text_column: TextColumn = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show what was understood, and save nothing.")] = False,
    store: StoreOption = None,
) -> None:
    """Add a persona from examples, a tone-of-voice guide, or both. It is live at once."""
    if not files and not guide_file:
        raise IntoneError("Give a file of example replies, a tone-of-voice guide as --guide FILE, or both.")
    acceptance = Acceptance(accept, ask, no_llm)
    guide = acceptance.guide_in(guide_file, encoding)
    hints = Hints(file_format, tuple(agents or ()), text_column)
    imported = read_examples((Upload.read(file, encoding) for file in files or []), hints)
    changes = changes_of(setting, habit, strength=strength, protected_terms=protect)
    if dry_run:
        print(*imported.report, sep="\n")
        _print_examples(imported.dialogues)
        if guide:
            acceptance.accepted(guide, None, changes)
        return
    with editing(store, author) as editor:
        fields = changes | editor.fields_of(name, imported)
        persona = editor.create(acceptance.new_persona(fields, guide, editor) if guide else Persona.of(fields))
        editor.notes.extend(_profile(persona).warnings)
    print(f"Added {summary(persona)}")


@app.command()
def copy(source: str, name: str, author: Author, store: StoreOption = None) -> None:
    """Start a new persona from a bundled one, or any other."""
    with editing(store, author) as editor:
        print(f"Added {summary(editor.copy(source, name))}")


@app.command("list")
def list_all(
    archived: Annotated[bool, Option("--archived", help="Only the names of the archived ones.")] = False,
    as_json: AsJson = False,
    store: StoreOption = None,
) -> None:
    """List the personas, bundled ones too."""
    with opened_store(store) as personas:
        if archived:
            for name in personas.names(archived=True):
                print(json.dumps({"name": name}) if as_json else name)
            return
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
    controls["guide"] = shorten(persona.guide, GUIDE_SHOWN)
    for control, value in (controls | shown["habits"]).items():
        print(f"  {control}: {json.dumps(value, ensure_ascii=False)}")
    _print_examples(persona.examples)


@app.command()
def profile(name: str, draft: Draft = False, as_json: AsJson = False, store: StoreOption = None) -> None:
    """Explain a persona's voice, and warn about its examples."""
    with opened_store(store) as personas:
        found = _profile(personas.get(name, draft=draft))
    if as_json:
        print_json(found)
        return
    print(f"{found.replies} replies, {found.words_per_turn} words a turn, {found.vocabulary_size} distinct words")
    if found.languages.keys() != {"en"}:
        print("Replies by language:", ", ".join(f"{code} {count}" for code, count in found.languages.items()))
    for code, form in found.address.items():
        print(f"Form of address in {code}: {form}")
    print(f"Characteristic words: {', '.join(found.characteristic_words) or 'none'}", *found.warnings, sep="\n")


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


@app.command()
def rename(name: str, new_name: str, author: Author, store: StoreOption = None) -> None:
    """Give a persona another name. Its versions, decisions and history go with it."""
    with opened_store(store) as personas:
        dependants = dependants_of(name, personas, Settings.load(store=store))
        personas.rename(name, new_name, author=author)
    print(f"Renamed {name} to {new_name}.")
    _warn(dependants)


@app.command()
def archive(name: str, author: Author, store: StoreOption = None) -> None:
    """Take a persona out of use, and keep all that it has."""
    with opened_store(store) as personas:
        personas.archive(name, author=author)
        print(f"Archived {name}.")
        _warn(dependants_of(name, personas, Settings.load(store=store)))


@app.command()
def restore(name: str, author: Author, store: StoreOption = None) -> None:
    """Put an archived persona back in use."""
    with opened_store(store) as personas:
        personas.restore(name, author=author)
        print(f"Restored {summary(personas.get(name))}")


@app.command()
def delete(
    name: str, yes: Annotated[bool, Option("--yes", help="Really delete it.")] = False, store: StoreOption = None
) -> None:
    """Erase a persona with its versions, decisions and history. A bundled one returns to how it came."""
    with opened_store(store) as personas:
        _warn(dependants_of(name, personas, Settings.load(store=store)))
        if not yes and personas.parents(name):
            raise IntoneError(
                f"This erases the versions, decisions and history of {name} for good. To go on, add --yes."
            )
        personas.delete(name)
    print(f"{name} is as it came with Intone again." if name in bundled_personas() else f"Deleted {name}.")


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        note(warning)


def _print_examples(dialogues: Iterable[Dialogue]) -> None:
    for number, dialogue in enumerate(dialogues, 1):
        print(f"\n{number}.", *(f"{turn.speaker:>8}: {turn.text}" for turn in dialogue.turns), sep="\n")


def _profile(persona: Persona) -> Profile:
    return profile_of(persona, Lexicon.read(BUILT_IN / LEXICON))
