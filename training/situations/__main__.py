"""Rebuilds the classifier's weights: `python -m intone.training.situations MODEL_FOLDER`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import torch
import typer

from intone.middleware.classifier import REPLY_HEAD, TURN_HEAD, WEIGHTS, parts_of
from intone.middleware.inference.embedder import Embedder
from intone.middleware.inference.folder import EMBEDDER
from intone.middleware.inference.heads import Head, save_heads
from intone.training.situations import examples, validation
from intone.training.situations.network import fit

SEED = 0


def main(
    model_folder: Annotated[Path, typer.Argument(help="Any folder that `intone prepare` wrote.")],
    validate: Annotated[bool, typer.Option(help="Print cross-validated figures, and write nothing.")] = False,
) -> None:
    """Rebuild the weights of the classifier of mood, news and sensitive replies."""
    if not (model_folder / EMBEDDER).is_file():
        raise typer.BadParameter(f"{model_folder} has no {EMBEDDER}. Give a folder that `intone prepare` wrote.")
    # The order in which several threads add up would change the weights.
    torch.set_num_threads(1)
    turns, replies = examples.labelled_texts()
    texts = sorted({*turns, *replies, *(part for reply in replies for part in parts_of(reply, []))})
    states = dict(zip(texts, Embedder(model_folder).token_states(texts), strict=True))

    def train_on_turns(labelled: Mapping[str, str]) -> Head:
        return fit(examples.turn_examples(labelled), examples.TURN_LABELS, states, SEED)

    def train_on_replies(labelled: Mapping[str, str]) -> Head:
        return fit(examples.reply_examples(labelled), examples.REPLY_LABELS, states, SEED)

    if not validate:
        save_heads(WEIGHTS, {TURN_HEAD: train_on_turns(turns), REPLY_HEAD: train_on_replies(replies)})
        print(f"Wrote {WEIGHTS} from {len(turns)} turns and {len(replies)} replies.")
        return

    heads = dict(validation.held_out_heads(turns, train_on_turns))
    chances = {text: head.chances(text, states[text]) for text, head in heads.items()}
    print(*validation.turn_report(turns, chances), sep="\n")

    heads = dict(validation.held_out_heads(replies, train_on_replies))
    chances = {text: head.chances(text, states[text]) for text, head in heads.items()}
    sensitivities = {text: validation.sensitivity(text, head, states) for text, head in heads.items()}
    print(*validation.reply_report(replies, chances, sensitivities), sep="\n")


if __name__ == "__main__":
    typer.run(main)
