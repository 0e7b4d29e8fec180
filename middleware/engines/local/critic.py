"""Asks TinyStyler how much it would like to make each of a passage's edits, all in one pass of its decoder."""

from collections.abc import Sequence

from intone.middleware.engines.local.sampling import shown_facts
from intone.middleware.engines.protocol import Request
from intone.middleware.inference.styler import Scoring, Styler
from intone.middleware.languages.en.habits import with_casing
from intone.middleware.languages.en.licences.edits import Edit, applied
from intone.middleware.types import Passage

EDIT_LEVEL = 2  # the styler is told to reword about a third
# An edit is also judged by how well the source's next tokens follow it.
FOLLOWING_TOKENS = 2


def log_odds_of(edits: Sequence[Edit], styler: Styler, request: Request, passage: Passage) -> list[float]:
    """For each edit, the log of how much likelier the styler is to write it than to copy the source there."""
    shown = shown_facts(styler, passage)

    def tokens_with(*chosen: Edit) -> list[int]:
        text = with_casing(applied(passage.text, chosen), request.habits)
        return styler.vocabulary.encode(shown.restore(text))

    source = tokens_with()
    # Only an edit's first change is read, so that a new final mark does not cost the whole sentence again.
    pairs = [_differing(source, tokens_with(Edit(edit.changes[:1], edit.use, edit.wording))) for edit in edits]
    sequences = [sequence for pair in pairs for sequence in pair]
    examples = request.voice.examples if styler.is_published else request.voice.manners
    edit_level = 0 if styler.is_published else EDIT_LEVEL
    totals = styler.score(Scoring(shown.original, sequences, examples, request.situation, edit_level))
    return [edited - copied for copied, edited in zip(totals[::2], totals[1::2], strict=True)]


def _differing(source: list[int], edited: list[int]) -> tuple[list[int], list[int]]:
    """Both, up to a little past where they last differ."""
    shortest = min(len(source), len(edited))
    head = next((at for at in range(shortest) if source[at] != edited[at]), shortest)
    tail = next((at for at in range(shortest - head) if source[-1 - at] != edited[-1 - at]), shortest - head)
    cut = max(0, tail - FOLLOWING_TOKENS)
    return source[: len(source) - cut], edited[: len(edited) - cut]
