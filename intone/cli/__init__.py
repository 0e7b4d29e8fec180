"""The command line. Results go to standard output; progress and errors go to standard error."""

import gc
import io
import logging
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import version
from typing import Annotated

import typer

from intone.persona_store.errors import IntoneError

# Each command's module, and its line in `intone --help`.
COMMANDS = {
    "restyle": ("replies", "Rewrite replies in a persona's voice."),
    "check": ("replies", "Tell whether a rewrite says what its original says."),
    "persona": ("groups", "Add, read and change personas."),
    "review": ("review", "Review a bot's replies in a spreadsheet."),
    "serve": ("serving", "Run the HTTP service and the console."),
    "actions": ("serving", "Run a Rasa action server, and restyle what it says."),
    "warm": ("warming", "Rewrite a whole domain ahead of time."),
    "lock": ("lock", "Fix a domain's wordings in a file, or check that file."),
    "rasa": ("serving", "Connect a Rasa bot."),
    "replay": ("replay", "Show past conversations in a persona's voice."),
    "activity": ("traffic", "Count recent replies by outcome."),
    "shadows": ("traffic", "Show what shadow mode would have sent."),
    "forget": ("traffic", "Erase all that is kept of a conversation."),
    "prepare": ("models", "Download, export and verify a model."),
    "export": ("models", "Write a model folder for another machine."),
    "train": ("models", "Train on the corpus, or on your own logs."),
    "evaluate": ("evaluation", "Score an engine as its paper does."),
    "augment": ("evaluation", "Add restyled examples to intent data."),
    "bench": ("models", "Measure speed and memory."),
    "doctor": ("models", "Check the runtime, the GPU and the LLM."),
}
_PASSES_OPTIONS_ON = {"actions": {"allow_extra_args": True, "ignore_unknown_options": True}}


def app_with(loaded: Collection[str]) -> typer.Typer:
    """The other commands are only listed, so that none pays for another's imports."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(intone)
    for name, (module, summary) in COMMANDS.items():
        command = getattr(import_module(f"{__name__}.{module}"), name) if name in loaded else lambda: None
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, help=summary)
        else:
            app.command(name, short_help=summary, context_settings=_PASSES_OPTIONS_ON.get(name))(command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        print(version("intone"))
        raise typer.Exit


def intone(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Rewrite a chatbot's replies in a persona's voice, without changing what they say."""


@contextmanager
def _uncollected() -> Iterator[None]:
    """What imports make lives as long as the process, so the collector would only search it over and over."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", line_buffering=True)
    logging.basicConfig(format="%(message)s")
    for package in ("intone.training", "intone.export", "intone.middleware.inference"):
        logging.getLogger(package).setLevel(logging.INFO)
    try:
        with _uncollected():
            app = app_with([word for word in sys.argv[1:] if word in COMMANDS][:1])
        app()
    except IntoneError as error:
        sys.exit(f"Error: {error}")
