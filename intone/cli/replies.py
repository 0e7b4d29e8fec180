"""`intone restyle` and `intone check`."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from pydantic import ValidationError
from typer import Argument, Option

from intone.cli.batch import BadLine, answer_each, read_batch
from intone.cli.options import AsJson, DeviceOption, ModelOption, StoreOption, StrengthOption, note, print_json
from intone.middleware.checks import checker
from intone.middleware.checks.checker import Verdict
from intone.middleware.pipeline import Pipeline
from intone.middleware.types import Options, Reason, Reply, Result, Status
from intone.persona_store.errors import IntoneError
from intone.persona_store.importing.found import Hints
from intone.persona_store.persona import Dialogue, EngineName, Record, Turn
from intone.persona_store.upload import Upload
from intone.settings import Settings

InputOption = Annotated[Path | None, Option("--input", help="A JSON Lines file, or - for standard input.")]
LanguageOption = Annotated[str | None, Option(help="The text's language, such as es. It is detected, unless given.")]


class BareReply(Record):
    text: str


class ReplyLine(BareReply):
    turns: tuple[Turn, ...] | None = None
    language: str | None = None


class Rewording(Record):
    original: str
    rewrite: str
    language: str | None = None


def restyle(
    persona: Annotated[str, Option(help="Whose voice to use. `intone persona list` names them.")],
    text: Annotated[str | None, Argument(help="The bot's reply.")] = None,
    customer: Annotated[str | None, Option(help="What the customer last said.")] = None,
    language: LanguageOption = None,
    strength: StrengthOption = None,
    seed: Annotated[int, Option(help="Another seed may give another wording.")] = 0,
    engine: Annotated[EngineName | None, Option(help="One engine, in place of the persona's own.")] = None,
    draft: Annotated[bool, Option("--draft", help="Use the newest version, published or not.")] = False,
    batch_file: InputOption = None,
    conversations: Annotated[Path | None, Option(help="A file of dialogues, whose agent turns are restyled.")] = None,
    as_json: AsJson = False,
    store: StoreOption = None,
    model: ModelOption = None,
    device: DeviceOption = None,
) -> None:
    """Rewrite a reply, a file of {"text", "turns"} lines, or whole conversations, in a persona's voice."""
    if [text, batch_file, conversations].count(None) != 2:
        raise IntoneError("Give either the reply's text, --input FILE or --conversations FILE.")
    batch = read_batch(batch_file, ReplyLine) if batch_file else [ReplyLine.model_construct(text=text or "")]
    dialogues = _dialogues_in(conversations) if conversations else None
    settings = Settings.load(store=store, model=model, device=device)
    if engine == EngineName.PIVOT and not settings.llm_url:
        raise IntoneError("The pivot engine needs an LLM: set INTONE_LLM_URL.")
    with closing(settings.open_store()) as personas:
        chosen = personas.get(persona, draft=draft)  # an unknown name fails before the model takes minutes to prepare
        pipeline = Pipeline(personas, settings.load_model(warm=False))
        said = [Turn.model_construct(speaker="customer", text=customer)] if customer else []

        def restyled(reply: str, turns: Sequence[Turn], stated: str | None = None) -> Result:
            return pipeline.restyle(
                Reply(reply, persona, turns, language=stated or language), Options(strength, seed, engine), chosen
            )

        def answer(reply: ReplyLine | BadLine) -> None:
            if isinstance(reply, BadLine):
                result = _unread(reply)
            else:
                result = restyled(reply.text, reply.turns or said, reply.language)
            print(json.dumps(asdict(result)) if as_json else result.text)
            if result.reason and not as_json:
                note(f"({': '.join(filter(None, [result.status, result.reason, result.detail]))})")

        if dialogues is None:
            answer_each(batch, answer)
        for dialogue in dialogues or []:
            print_json({"turns": list(_restyled_turns(dialogue, restyled))})


def _dialogues_in(path: Path) -> list[Dialogue]:
    # The readers of every format are slow to import, and a single reply needs none.
    from intone.persona_store.importing.examples import read_unmasked

    return [found for found in read_unmasked(Upload.read(path), Hints())[1] if isinstance(found, Dialogue)]


def _restyled_turns(dialogue: Dialogue, restyled: Callable[[str, Sequence[Turn]], Result]) -> Iterator[object]:
    """Each reply follows the earlier ones as they were restyled, as it would live."""
    sent: list[Turn] = []
    for turn in dialogue.turns:
        result = restyled(turn.text, sent) if turn.speaker == "agent" else None
        sent.append(Turn(speaker=turn.speaker, text=result.text if result else turn.text))
        outcome = {"original": result.original, "status": result.status, "reason": result.reason} if result else {}
        yield sent[-1].model_dump() | outcome


def _unread(bad: BadLine) -> Result:
    """The plain reply, if the line holds one at all."""
    text = ""
    with suppress(ValidationError):
        text = BareReply.model_validate_json(bad.line).text
    return Result(text=text, original=text, status=Status.FALLBACK, reason=Reason.BAD_REQUEST, detail=bad.fault)


def check(
    original: Annotated[str | None, Argument(help="The plain reply.")] = None,
    rewrite: Annotated[str | None, Argument(help="Another wording of it.")] = None,
    language: LanguageOption = None,
    batch_file: InputOption = None,
    as_json: AsJson = False,
    model: ModelOption = None,
    device: DeviceOption = None,
) -> None:
    """Tell whether a rewrite says what its original says. A file holds {"original", "rewrite"} lines."""
    if batch_file and original is None:
        batch = read_batch(batch_file, Rewording)
    elif original is not None and rewrite is not None and not batch_file:
        batch = [Rewording.model_construct(original=original, rewrite=rewrite)]
    else:
        raise IntoneError("Give either an original and a rewrite, or --input FILE.")
    settings = Settings.load(model=model, device=device)
    reader = settings.load_reader()
    multilingual = settings.multilingual_reader()

    def answer(pair: Rewording | BadLine) -> None:
        if isinstance(pair, BadLine):
            verdict = Verdict.refused(f"input: {pair.fault}")
        else:
            verdict = checker.check(pair.original, pair.rewrite, reader, pair.language or language, multilingual)
        print(json.dumps(asdict(verdict)) if as_json else "; ".join(verdict.reasons) or "ok")

    answer_each(batch, answer)
