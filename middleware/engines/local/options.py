"""Lists the edits that are licensed for a passage, and keeps the few that are worth the styler's time."""

import math
import random
from collections import Counter

from intone.middleware.engines.protocol import Request
from intone.middleware.languages.en.conversation import person_of
from intone.middleware.languages.en.habits import with_habits
from intone.middleware.languages.en.licences.additions import Addition, Place, additions_in
from intone.middleware.languages.en.licences.edits import Edit, applied
from intone.middleware.languages.en.licences.person import has_person
from intone.middleware.languages.en.licences.sentences import Trait, sentences_of
from intone.middleware.languages.en.licences.swapping import exclamations_in, swaps_in
from intone.middleware.types import Passage
from intone.persona_store.persona import PhraseUse

MOST_EDITS, MOST_AT_ONE_PLACE = 10, 3
# An edit's gain in voice counts for less and less, up to this much, or the longest phrase would always win.
MOST_GAIN = 8.0
LEAST_GAIN = -4.0
# Taken off an edit that brings an "I" into a reply with no pronoun, since the bot's next reply may say "we".
GUESSED_PERSON_COST = 1.0
VARIETY = 0.5  # the spread of the noise that keeps one wording from winning every time
# These fit so many replies that they would become a tic. Each is offered for only this share of them,
# plus the share of the persona's own replies that have it.
OFFERED_SHARE = {
    PhraseUse.ADDRESS: 0.6,
    PhraseUse.FILLER: 0.7,
    PhraseUse.INFORMATION: 0.8,
    PhraseUse.QUESTION: 0.8,
    PhraseUse.GREETING: 0.75,
    PhraseUse.AFTER_REQUEST: 0.7,
}


def promising_edits(request: Request, passage: Passage, place: Place, person: str | None) -> dict[Edit, float]:
    """Each with its gain: how much more like the persona it makes the passage sound."""
    phrasebook = request.voice.phrasebook
    sentences = sentences_of(passage.text, request.situation)
    swaps = [swap for swap in phrasebook.swaps if not swap.is_dialect]
    own = [addition for addition in phrasebook.own if _is_offered(addition, request, passage)]
    common = [addition for addition in phrasebook.common if _is_offered(addition, request, passage)]
    edits = [
        *swaps_in(passage.text, sentences, swaps, person),
        *additions_in(passage.text, sentences, [*own, *common], request.situation, place, person),
        *(exclamations_in(sentences, everywhere=phrasebook.exclaims) if request.habits.exclamations else ()),
    ]
    source = with_habits(passage.text, request.habits, request.situation.sober)
    is_guessed = person == "I" and not has_person(request.text)
    gains = {}
    for edit in edits:
        edited = with_habits(applied(passage.text, [edit]), request.habits, request.situation.sober)
        gain = MOST_GAIN * math.tanh(request.voice.gain(source, edited) / MOST_GAIN)
        if is_guessed and has_person(edited):
            gain -= GUESSED_PERSON_COST
        if phrasebook.is_chosen(edit.wording):
            gain = MOST_GAIN
        if edited != source and gain > LEAST_GAIN:
            gains[edit] = gain + _chance(request, passage, edit.wording).gauss(0, VARIETY)
    return _best_few(gains)


def place_of(request: Request, passage: Passage) -> Place:
    traits: set[Trait] = set()
    for each in request.passages:
        traits = traits.union(*(sentence.traits for sentence in sentences_of(each.text, request.situation)))
    part = request.situation.part
    is_first = not part.said and not any(map(str.isalnum, request.text[: passage.start]))
    is_last = not part.goes_on and not request.text[passage.end :].strip()
    return Place(frozenset(traits), is_first, is_last)


def speaker_of(request: Request) -> str | None:
    """Whether new wordings say "I" or "we". If the reply mixes the two, they say neither."""
    if has_person(request.text):
        return person_of(request.text)
    # Without that habit the bot's own pronouns stay, and most bots say "I".
    return request.habits.speaks_as or "I"


def _is_offered(addition: Addition, request: Request, passage: Passage) -> bool:
    share = OFFERED_SHARE.get(addition.use, 1) + request.voice.phrasebook.own.get(addition, 0)
    return _chance(request, passage, f"offer {addition.text}").random() < share


def _chance(request: Request, passage: Passage, wording: str) -> random.Random:
    return random.Random(f"{request.seed} {passage.text} {wording}")


def _best_few(gains: dict[Edit, float]) -> dict[Edit, float]:
    kept: dict[Edit, float] = {}
    crowding = Counter[tuple[int, bool]]()
    for edit in sorted(gains, key=gains.__getitem__, reverse=True):
        place = (edit.changes[0].start, edit.use == PhraseUse.SWAP)
        is_a_copy = any(edit.changes == other.changes for other in kept)
        if crowding[place] < MOST_AT_ONE_PLACE and len(kept) < MOST_EDITS and not is_a_copy:
            crowding[place] += 1
            kept[edit] = gains[edit]
    return kept
