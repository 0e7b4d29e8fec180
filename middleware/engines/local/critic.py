"""Asks TinyStyler about each of a passage's edits, all in one pass of its decoder."""

import math
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from intone.middleware.engines.local.sampling import shown_facts
from intone.middleware.engines.protocol import Request
from intone.middleware.inference.styler import Scoring, Styler
from intone.middleware.inference.vocabulary import ASK, UNFIT
from intone.middleware.languages.en.habits import with_casing
from intone.middleware.languages.en.licences.edits import Edit, applied
from intone.middleware.types import Passage

EDIT_LEVEL = 2  # the styler is told to reword about a third
# An edit is also judged by how well the source's next tokens follow it.
FOLLOWING_TOKENS = 2


class Opinion(NamedTuple):
    log_odds: float  # of the styler writing the edit, against copying the source there
    doubt: float  # the probability that a reader would find the edit unfit


def opinions_of(edits: Sequence[Edit], styler: Styler, request: Request, passage: Passage) -> list[Opinion]:
    shown = shown_facts(styler, passage)

    def tokens_with(*chosen: Edit) -> list[int]:
        text = with_casing(applied(passage.text, chosen), request.habits)
        return styler.vocabulary.encode(shown.restore(text))

    source = tokens_with()
    pairs = [differing(source, tokens_with(edit)) for edit in edits]
    questions = [(copied, edited, [*edited, ASK], [*edited, ASK, UNFIT]) for copied, edited in pairs]
    sequences = list(chain.from_iterable(questions))
    examples = request.voice.examples if styler.is_published else request.voice.manners
    edit_level = 0 if styler.is_published else EDIT_LEVEL
    totals = iter(styler.score(Scoring(shown.original, sequences, examples, request.situation, edit_level)))
    return [
        Opinion(edited - copied, math.exp(unfit - asked))
        for copied, edited, asked, unfit in zip(totals, totals, totals, totals, strict=True)
    ]


def differing(source: list[int], edited: list[int]) -> tuple[list[int], list[int]]:
    """Both, up to a little past where they last differ."""
    shortest = min(len(source), len(edited))
    head = next((at for at in range(shortest) if source[at] != edited[at]), shortest)
    tail = next((at for at in range(shortest - head) if source[-1 - at] != edited[-1 - at]), shortest - head)
    cut = max(0, tail - FOLLOWING_TOKENS)
    return source[: len(source) - cut], edited[: len(edited) - cut]
