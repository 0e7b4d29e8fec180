"""T5's tokenizer, taught to hold each placeholder in one token."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import regex
from tokenizers import Tokenizer
from tokenizers.pre_tokenizers import Metaspace

from intone.middleware.text.protection import Kind, placeholder
from intone.middleware.text.words import STRAIGHT_QUOTES
from intone.middleware.types import PLACEHOLDER

START, END, UNKNOWN = 0, 1, 2
# `ASK`, after the beginning of a rewrite, asks the styler whether that is fit to send. No rewrite holds `UNFIT`, so a
# styler that was never taught to answer doubts nothing.
ASK, FIT, UNFIT = START, END, UNKNOWN
FACTS_PER_KIND = 5
# Placeholders take over the ids of T5's sentinel tokens, which only pre-training uses.
FIRST_PLACEHOLDER = 32_000
PLACEHOLDERS = [placeholder(kind, index) for kind in Kind for index in range(FACTS_PER_KIND + 1)]
PLACEHOLDER_IDS = {name: FIRST_PLACEHOLDER + offset for offset, name in enumerate(PLACEHOLDERS)}
_PIECES = regex.compile(r" ?(⟦\w+⟧)")


class Vocabulary:
    def __init__(self, path: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(path))
        # No space may be invented between a placeholder and the punctuation that follows it.
        self._tokenizer.pre_tokenizer = Metaspace(prepend_scheme="never")
        self._piece = cache(self._piece_of)

    def knows_placeholders(self, text: str) -> bool:
        return all(match[0] in PLACEHOLDER_IDS for match in PLACEHOLDER.finditer(text))

    def encode(self, text: str) -> list[int]:
        """Token ids, closed by the end token."""
        ids = []
        for piece in _PIECES.split(" " + text.translate(STRAIGHT_QUOTES)):
            if piece in PLACEHOLDER_IDS:
                ids.append(PLACEHOLDER_IDS[piece])
            elif piece:
                ids += self._tokenizer.encode(piece, add_special_tokens=False).ids
        return [*ids, END]

    def _piece_of(self, token: int) -> str:
        """A token's text, with a leading space if it starts a word."""
        if token >= FIRST_PLACEHOLDER:
            return " " + PLACEHOLDERS[token - FIRST_PLACEHOLDER]
        return "" if token <= UNKNOWN else str(self._tokenizer.id_to_token(token)).replace("▁", " ")

    def decode(self, ids: Sequence[int]) -> str:
        return " ".join("".join(map(self._piece, ids)).split()).replace("( ⟦", "(⟦")
