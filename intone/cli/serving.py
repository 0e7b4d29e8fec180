"""`intone serve`, `actions` and `rasa init`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from intone.cli.options import DeviceOption, Domains, ModelOption, StoreOption, note
from intone.middleware.locked.file import read_lock
from intone.middleware.rasa.domain import read_responses
from intone.middleware.rasa.renderable import require_renderable
from intone.middleware.service.json_log import log_as_json
from intone.persona_store.errors import IntoneError
from intone.persona_store.extras import needing_extra
from intone.rasa import turn_on
from intone.settings import Settings

rasa = typer.Typer(no_args_is_help=True, help="Connect a Rasa bot.", rich_markup_mode=None)

DefaultPersona = Annotated[str | None, Option("--persona", help="The persona for replies that choose none.")]
Host = Annotated[str | None, Option(help="The address to listen on. Any but loopback needs a token, or --no-auth.")]
NoAuth = Annotated[bool, Option("--no-auth", help="Serve anyone who can reach the address.")]
Shadow = Annotated[bool, Option("--shadow", help="Send plain replies, and record what would have gone out.")]
Deadline = Annotated[float | None, Option(help="Seconds after which the plain reply goes out.")]
CONNECTOR = "intone_rasa.py"


def serve(
    host: Host = None,
    port: Annotated[int, Option(min=1, max=65535)] = 5056,
    domains: Domains = None,
    persona: DefaultPersona = None,
    lock: Annotated[Path | None, Option(help="Send the wordings of this file, which `intone lock` wrote.")] = None,
    upstream: Annotated[str | None, Option(help="Forward chats to this LLM, whose URL ends in /v1.")] = None,
    no_nlg: Annotated[bool, Option("--no-nlg", help="Turn the NLG endpoint off. --domain is then for review.")] = False,
    deadline: Deadline = None,
    shadow: Shadow = False,
    no_auth: NoAuth = False,
    store: StoreOption = None,
    model: ModelOption = None,
    device: DeviceOption = None,
) -> None:
    """Run the HTTP service, the Rasa NLG endpoint and the console."""
    from intone.middleware.web.server import run

    settings = Settings.load(
        host=host,
        domain=domains,
        persona=persona,
        lock=lock,
        upstream=upstream,
        nlg=False if no_nlg else None,
        deadline=deadline,
        shadow=shadow or None,
        no_auth=no_auth or None,
        store=store,
        model=model,
        device=device,
    )
    if settings.nlg:
        require_renderable(read_responses(settings.domain), settings.domain)
    if settings.lock and not settings.persona and not settings.split:
        settings = settings.model_copy(update={"persona": read_lock(settings.lock).default})
    log_as_json("intone.middleware", "intone.export", "uvicorn")
    run(settings.service(), port)


def actions(
    context: typer.Context,
    module: Annotated[str, Option("--actions", help="The module or package that holds your actions.")] = "actions",
    host: Annotated[str | None, Option(help="The address to listen on. Any but loopback needs --no-auth.")] = None,
    port: Annotated[int, Option(min=1, max=65535)] = 5055,
    persona: DefaultPersona = None,
    url: Annotated[str | None, Option(help="Ask this `intone serve`, and load no model.")] = None,
    workers: Annotated[int | None, Option(min=1, help="HTTP worker processes. Each loads its own model.")] = None,
    grpc: Annotated[bool, Option("--grpc", help="Serve gRPC in place of HTTP.")] = False,
    deadline: Deadline = None,
    shadow: Shadow = False,
    no_auth: NoAuth = False,
    store: StoreOption = None,
) -> None:
    """Run your Rasa action server, and restyle what it says. Other options go to rasa-sdk."""
    with needing_extra("rasa"):
        from intone.middleware.rasa.action_server import run

    flags = {"host": host or os.getenv("SANIC_HOST"), "persona": persona, "url": url, "deadline": deadline}
    settings = Settings.load(**flags, shadow=shadow or None, no_auth=no_auth or None, store=store)
    if not settings.is_local and not settings.no_auth:
        raise IntoneError(f"An action server checks no token. To listen on {settings.host} even so, add --no-auth.")
    if settings.shadow:
        # The bot's own modules may install the hook again, and the workers import them afresh.
        os.environ["INTONE_SHADOW"] = "true"
    sys.path.insert(0, str(Path.cwd()))
    turn_on(settings, load_now=grpc)
    options = ["--actions", module, "--port", str(port), *context.args]
    if grpc:
        options.append("--grpc")
    run(options, settings.host, workers)


@rasa.command()
def init(folder: Annotated[Path, Argument(help="The bot's folder, where Rasa is run.")] = Path()) -> None:
    """Copy the connector into a bot's folder. After an upgrade, run it again."""
    from intone.middleware.rasa import intone_rasa

    try:
        (folder / CONNECTOR).write_bytes(Path(intone_rasa.__file__).read_bytes())
    except OSError as error:
        raise IntoneError(f"Cannot write {folder / CONNECTOR}: {error.strerror}.") from error
    print(folder / CONNECTOR)
    note(f"\nIn endpoints.yml:\n  nlg:\n    type: intone_rasa.IntoneNLG\n    url: {intone_rasa.DEFAULT_URL}")
    note("\nIn actions/__init__.py:\n  import intone_rasa; intone_rasa.restyle_actions()")
