"""Rebuilds the list of ordinary English words: `python -m intone.training.common_words`."""

import json
import re

from intone.export.hub import fetch
from intone.middleware.languages.en.words import COMMON_WORDS_FILE

# This tokenizer was fitted to cased English, so its scores tell "refund" from "Priya".
SOURCE = "cross-encoder/nli-deberta-v3-small"
CAPITAL_MARGIN = 0.5


def common_words(scores: dict[str, float]) -> list[str]:
    """Return the words that are written in lower case about as often as with a capital, or more."""
    return sorted(
        piece[1:]
        for piece, score in scores.items()
        if re.fullmatch("▁[a-z]{3,}", piece) and score + CAPITAL_MARGIN > scores.get(piece.title(), float("-inf"))
    )


if __name__ == "__main__":
    tokenizer = json.loads((fetch(SOURCE, ["tokenizer.json"]) / "tokenizer.json").read_bytes())
    COMMON_WORDS_FILE.write_text("\n".join(common_words(dict(tokenizer["model"]["vocab"]))) + "\n", "utf-8")
