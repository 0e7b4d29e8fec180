"""Combines a passage's edits into whole wordings, the best first."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from intone.middleware.languages.en.licences.edits import Edit
from intone.middleware.languages.en.words import FUNCTION_WORDS, NOTICED_TWICE
from intone.middleware.text.words import words_of
from intone.persona_store.persona import PhraseUse

MOST_COMBINATIONS, MOST_PHRASES, MOST_SWAPS = 20, 2, 4
# Two phrases of one of these sets would say the same thing twice.
_ALIKE = (
    {PhraseUse.BAD_NEWS, PhraseUse.AFTER_BAD_NEWS, PhraseUse.MISHAP, PhraseUse.EMPATHY},
    {PhraseUse.DONE, PhraseUse.AFTER_DONE, PhraseUse.GOOD_NEWS},
    {PhraseUse.CAVEAT, PhraseUse.AFTER_CAVEAT, PhraseUse.INFORMATION},
    {PhraseUse.ACKNOWLEDGEMENT, PhraseUse.AFTER_REQUEST, PhraseUse.INSTRUCTION},
)
# These lead into a sentence, which must then keep its own opening words.
_FRAMING = {PhraseUse.QUESTION, PhraseUse.CHECK, PhraseUse.CAVEAT, PhraseUse.INFORMATION, PhraseUse.INSTRUCTION}


def combinations_of(values: Mapping[Edit, float]) -> Iterator[tuple[Edit, ...]]:
    """Sets of edits that go together. Each after the first does without one more edit of an earlier set."""
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    order = count()
    waiting: list[tuple[float, int, frozenset[Edit], tuple[Edit, ...]]] = []
    seen: set[tuple[Edit, ...]] = set()

    def consider(left_out: frozenset[Edit]) -> None:
        edits = _compatible([edit for edit in ranked if edit not in left_out])
        if edits and edits not in seen:
            seen.add(edits)
            heapq.heappush(waiting, (-sum(values[edit] for edit in edits), next(order), left_out, edits))

    consider(frozenset())
    for _ in range(MOST_COMBINATIONS):
        if not waiting:
            return
        _, _, left_out, edits = heapq.heappop(waiting)
        yield edits
        for edit in edits:
            consider(left_out | {edit})


def _compatible(ranked: Sequence[Edit]) -> tuple[Edit, ...]:
    chosen: list[Edit] = []
    for edit in ranked:
        is_swap = edit.use == PhraseUse.SWAP
        of_its_kind = sum((other.use == PhraseUse.SWAP) == is_swap for other in chosen)
        has_room = of_its_kind < (MOST_SWAPS if is_swap else MOST_PHRASES)
        if has_room and not any(_conflict(edit, other) for other in chosen):
            chosen.append(edit)
    return tuple(chosen)


def _conflict(one: Edit, other: Edit) -> bool:
    uses = {one.use, other.use}
    is_same_place = one.changes[0].start == other.changes[0].start
    shared = _new_words(one) & _new_words(other)
    return (
        one.overlaps(other)
        or (is_same_place and not uses.isdisjoint(_FRAMING))
        or (PhraseUse.SWAP not in uses and (len(uses) == 1 or any(uses <= alike for alike in _ALIKE)))
        or not (FUNCTION_WORDS - NOTICED_TWICE - {"please"}).issuperset(shared)
    )


def _new_words(edit: Edit) -> set[str]:
    return set(words_of(edit.changes[0].text))
