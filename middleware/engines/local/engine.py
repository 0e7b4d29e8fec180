"""The default engine. TinyStyler chooses among edits that are licensed, so it cannot change what a reply says."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from threading import Lock

from cachetools import LRUCache

from intone.middleware.engines.local.combining import combinations_of
from intone.middleware.engines.local.critic import Opinion, opinions_of
from intone.middleware.engines.local.options import MOST_GAIN, place_of, promising_edits, speaker_of
from intone.middleware.engines.local.sampling import shown_facts
from intone.middleware.engines.protocol import Engine, Request
from intone.middleware.inference.styler import Styler
from intone.middleware.languages.en.licences.edits import Edit, applied
from intone.middleware.languages.en.licences.inventory import inventory
from intone.middleware.languages.en.licences.swapping import in_dialect
from intone.middleware.types import Candidate, Passage
from intone.middleware.voice.habits import HABITS_FROM_STRENGTH
from intone.middleware.voice.phrasebook import Phrasebook
from intone.persona_store.persona import PhraseUse

# Stored wordings are keyed on this. Raise it with any change to how edits are licensed or chosen.
VERSION = 2
REMEMBERED_PASSAGES = 2000
# An edit's value is its gain in voice, plus a share of the styler's log odds for it, less a multiple of its doubt.
STYLER_WEIGHT, DOUBT_WEIGHT = 0.1, 3.0
# The styler vetoes an edit above this doubt. A lower limit catches more faults, but costs a persona its own phrases.
MOST_DOUBT = 0.4
# It also vetoes one below these log odds. One that only the persona's examples license needs more of its trust.
LEAST_ODDS, LEAST_UNVETTED_ODDS = -24.0, -13.0
LEAST_VALUE = -0.5
# Where the examples speak for no edit, the best swap that has at least these log odds is made.
LEAST_FAVOURITE_ODDS = -14.0
VALUE_AT_NO_STRENGTH = 6.0  # so that a weak persona makes only its most telling edits


class LocalEngine(Engine):
    name = "tinystyler"

    def __init__(self, styler: Styler, weights: str) -> None:
        self.version = f"licensed {VERSION}, {inventory().digest}, {weights}"
        self.concurrency = 2 * styler.batch_size  # some list and check edits while the others wait for the styler
        self._styler = styler
        # Under the protected text, so that replies which differ only in their facts cost one run of the styler.
        self._values: LRUCache[Hashable, dict[Edit, float]] = LRUCache(REMEMBERED_PASSAGES)
        self._lock = Lock()

    def propose(self, request: Request, passage: Passage) -> Iterator[Candidate]:
        """Ever fewer edits, and at last none, which still takes the persona's habits."""
        source = passage.text
        passage = replace(passage, text=source.replace("’", "'"))
        values, was_cached = self._valued_edits(request, passage)
        least = LEAST_VALUE + (1 - request.strength) * VALUE_AT_NO_STRENGTH
        worthwhile = {edit: value - least for edit, value in values.items() if value > least}
        situation = request.situation
        uses_dialect = request.strength >= HABITS_FROM_STRENGTH and not situation.spoken and not situation.upset
        dialect = [swap for swap in request.voice.phrasebook.swaps if swap.is_dialect and uses_dialect]
        for edits in (*combinations_of(worthwhile), ()):
            text = in_dialect(applied(passage.text, edits), dialect)
            yield Candidate(text.replace("'", "’") if "’" in source else text, was_cached)
        if dialect:
            yield Candidate(source, was_cached)

    def _valued_edits(self, request: Request, passage: Passage) -> tuple[dict[Edit, float], bool]:
        """And whether they were remembered."""
        place, person = place_of(request, passage), speaker_of(request)
        shown = shown_facts(self._styler, passage).original
        key = (passage.text, shown, place, person, request.voice.key, request.habits, request.situation, request.seed)
        with self._lock:
            values = self._values.get(key)
        if values is not None:
            return values, True
        gains = promising_edits(request, passage, place, person) if self._styler.can_read(shown) else {}
        opinions = opinions_of(list(gains), self._styler, request, passage) if gains else []
        values = _values_of(gains, dict(zip(gains, opinions, strict=True)), request.voice.phrasebook)
        with self._lock:
            self._values[key] = values
        return values, False


def _values_of(
    gains: Mapping[Edit, float], opinions: Mapping[Edit, Opinion], phrasebook: Phrasebook
) -> dict[Edit, float]:
    odds = {edit: opinion.log_odds for edit, opinion in opinions.items()}
    values = {
        edit: gains[edit] + STYLER_WEIGHT * odds[edit] - DOUBT_WEIGHT * opinion.doubt
        for edit, opinion in opinions.items()
        if opinion.doubt <= MOST_DOUBT and odds[edit] >= (LEAST_ODDS if edit.is_vetted else LEAST_UNVETTED_ODDS)
    }
    # An operator vouches for their own wordings, which the styler may never have seen.
    values |= {edit: MOST_GAIN for edit in gains if phrasebook.is_chosen(edit.wording)}
    if all(value <= LEAST_VALUE for value in values.values()):
        natural = [edit for edit in values if edit.use == PhraseUse.SWAP and odds[edit] >= LEAST_FAVOURITE_ODDS]
        if natural:
            values[max(natural, key=values.__getitem__)] = LEAST_VALUE / 2
    return values
