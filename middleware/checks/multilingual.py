"""Reads a rewrite in a language other than English for what the exact rules cannot see."""

from collections.abc import Set

from intone.middleware.inference.multilingual import Entailment, MultilingualReader
from intone.middleware.languages.generic.language import GenericLanguage

LEAST_ENTAILMENT = 0.3
MOST_CONTRADICTION = 0.2


def reading_of(
    original: str, rewrite: str, language: GenericLanguage, reader: MultilingualReader, asides: Set[str] = frozenset()
) -> Entailment | None:
    """Compare what the texts claim, since the model takes any small talk for an addition. None if they are too long.

    `asides` are a persona's own words of small talk.
    """
    meaning = language.meaning
    before = meaning.without_asking(meaning.claim_of(original, asides))
    after = meaning.without_asking(meaning.claim_of(rewrite, asides))
    if before.casefold() == after.casefold():
        return Entailment(adds_nothing=1, drops_nothing=1, contradicts=0)
    return reader.compare(before, after) if before and after else reader.compare(original, rewrite)


def faults_in(reading: Entailment | None) -> list[str]:
    if reading is None:
        return ["length: too long to check at once; give it a few sentences at a time"]
    if reading.contradicts > MOST_CONTRADICTION:
        return ["entailment: it contradicts the original"]
    if reading.adds_nothing < LEAST_ENTAILMENT:
        return ["entailment: it says what the original does not"]
    if reading.drops_nothing < LEAST_ENTAILMENT:
        return ["entailment: it loses part of the original"]
    return []
