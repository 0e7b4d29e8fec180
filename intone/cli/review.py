"""`intone review`."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from rich.console import Console
from rich.text import Text
from typer import Option

from intone.cli.options import AsJson, Author, Domains, Encoding, StoreOption, note, print_json
from intone.cli.progress import tracked
from intone.middleware.admin.review import Row, approved_wordings, rows_of, word_diff
from intone.middleware.admin.review_sheet import apply_sheet, written_sheet
from intone.middleware.admin.suggestions import outgoing, suggested
from intone.middleware.pipeline import Pipeline
from intone.middleware.rasa.domain import read_responses
from intone.middleware.rasa.write_back import approved_domain
from intone.persona_store.errors import IntoneError
from intone.persona_store.upload import Upload
from intone.settings import Settings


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
            if not output:
                live = personas.get(draft.name)
                made = [replace(row, now=outgoing(row, live, pipeline)) for row in made]
            _report(made, output, as_json)
    if flagged:
        raise IntoneError("The flagged rows were not applied. Every other row was.")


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
        signature = f" by {row.decided_by}, {row.decided_at:%Y-%m-%d %H:%M} UTC" if row.decided_at else ""
        console.print(Text(f"{row.response or 'From an action'} ({row.state}{signature})", "bold"))
        console.print(Text.assemble("- ", *((old, "red" if differs else "") for old, _, differs in stretches)))
        if row.wording:
            console.print(Text.assemble("+ ", *((new, "green" if differs else "") for _, new, differs in stretches)))
        for remark in _remarks(row):
            console.print(Text(f"  {remark}", "dim"))
        console.print()


def _remarks(row: Row) -> Iterator[str]:
    if row.upset_wording:
        yield f"If the customer is upset: {row.upset_wording}"
    if row.now and row.now.why:
        yield f"Goes out plain. {row.now.why}"
    elif row.now and row.now.text != row.wording:
        yield f"Goes out now: {row.now.text}"
    if row.violations:
        yield f"It breaks the persona's rules: {'; '.join(row.violations)}."
