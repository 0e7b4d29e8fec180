"""`intone review`, and `intone persona approve`, `reject` and `withdraw`."""

from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text
from typer import Option

from intone.cli.options import AsJson, Author, Domains, Encoding, StoreOption, note, opened_store, print_json, tracked
from intone.cli.personas import editing, summary
from intone.middleware.admin.review import (
    DoubtfulWordingError,
    Row,
    approval,
    approved_wordings,
    rows_of,
    suggested,
    word_diff,
)
from intone.middleware.admin.review_sheet import apply_sheet, written_sheet
from intone.middleware.pipeline import Pipeline
from intone.middleware.rasa.domain import read_responses
from intone.middleware.rasa.write_back import approved_domain
from intone.persona_store.decisions import Decision
from intone.persona_store.errors import IntoneError
from intone.persona_store.upload import Upload
from intone.settings import Settings

app = typer.Typer(rich_markup_mode=None)

Response = Annotated[str | None, Option(help="The response's name, so that a later change to its text is flagged.")]


def review(
    author: Author,
    persona: Annotated[str | None, Option(help="Whose draft to review.")] = None,
    domains: Domains = None,
    output: Annotated[Path | None, Option(help="Write the review to this .xlsx or .csv file.")] = None,
    apply: Annotated[Path | None, Option(help="Take the decisions in a sheet that --output wrote.")] = None,
    write_domain: Annotated[
        Path | None, Option(help="Write the domain, with approved wordings, into this folder.")
    ] = None,
    attempt: Annotated[int, Option(min=0, help="Another number gives other suggestions.")] = 0,
    encoding: Encoding = None,
    as_json: AsJson = False,
    store: StoreOption = None,
) -> None:
    """Show a domain's replies, and those that are queued, beside their rewrites."""
    settings = Settings.load(store=store, persona=persona, domain=domains)
    if not settings.persona:
        raise IntoneError("Name the persona to review, with --persona.")
    with closing(settings.open_store()) as personas:
        draft = personas.get(settings.persona, draft=True)
        responses = read_responses(settings.domain)
        rows = rows_of(draft, responses, personas, settings)
        if not rows or (write_domain and not settings.domain):
            raise IntoneError("There is nothing to review. Name a Rasa domain with --domain.")
        flagged = []
        if apply:
            applied = apply_sheet(Upload.read(apply, encoding), rows, draft, settings.load_reader(), personas, author)
            flagged = applied.flagged
            print(applied.summary, *flagged, sep="\n")
            rows = rows_of(draft, responses, personas, settings)
        if write_domain:
            files = approved_domain(settings.domain, approved_wordings(draft, personas, settings))
            _write({write_domain / name: text.encode() for name, text in files.items()})
        if output or not (apply or write_domain):
            pipeline = Pipeline(personas, settings.load_model())
            made = [suggested(row, draft, pipeline, attempt=attempt) for row in tracked(rows, "Rewriting")]
            _report(made, output, as_json)
    if flagged:
        raise IntoneError("The flagged rows were not applied. Every other row was.")


@app.command()
def approve(
    name: str,
    original: str,
    wording: str,
    author: Author,
    response: Response = None,
    force: Annotated[bool, Option("--force", help="Approve it even if the checks refuse it.")] = False,
    learn: Annotated[bool, Option("--learn", help="Also add it to the draft's examples.")] = False,
    store: StoreOption = None,
) -> None:
    """Always send exactly this wording for exactly this reply, even a sensitive one."""
    with editing(store, author) as editor:
        draft = editor.base(name, None)
        try:
            decision = approval(original, wording, response, draft, None if force else Settings.load().load_reader())
        except DoubtfulWordingError as error:
            raise IntoneError(f"{error} To overrule them, add --force.") from error
        editor.store.decide(name, [decision], {}, author)
        print("Approved." + (f" Drafted {summary(editor.learn(name, [decision]))}" if learn else ""))


@app.command()
def reject(name: str, original: str, author: Author, response: Response = None, store: StoreOption = None) -> None:
    """Always send this reply as it is."""
    with opened_store(store) as personas:
        personas.decide(name, [Decision(original=original, wording=None, response=response)], {}, author)
    print("Rejected.")


@app.command()
def withdraw(name: str, original: str, author: Author, store: StoreOption = None) -> None:
    """Withdraw a reply's approval or rejection."""
    with opened_store(store) as personas:
        personas.withdraw(name, original, author=author)
    print("Withdrawn.")


def _report(rows: list[Row], output: Path | None, as_json: bool) -> None:
    if output:
        _write({output: written_sheet(rows, as_workbook=output.suffix.lower() == ".xlsx")})
    elif as_json:
        for row in rows:
            print_json(row)
    else:
        _print_differences(rows)


def _write(files: Mapping[Path, bytes]) -> None:
    for path, data in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        except OSError as error:
            raise IntoneError(f"Cannot write {path}: {error.strerror}.") from error
        note(f"Wrote {path}")


def _print_differences(rows: Iterable[Row]) -> None:
    console = Console(soft_wrap=True)
    for row in rows:
        stretches = word_diff(row.plain, row.wording or row.plain)
        console.print(Text(f"{row.response or 'From an action'} ({row.state})", "bold"))
        console.print(Text.assemble("- ", *((old, "red" if differs else "") for old, _, differs in stretches)))
        after = Text.assemble("+ ", *((new, "green" if differs else "") for _, new, differs in stretches))
        console.print(after if row.wording else Text(f"  {row.reason or 'goes out plain'}", "dim"), end="\n\n")
