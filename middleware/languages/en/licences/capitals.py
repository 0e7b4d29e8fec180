"""Tells whether a sentence's first word is surely no name, so that a phrase can be put before it."""

import regex

from intone.middleware.languages.en.licences.sentences import Trait
from intone.middleware.languages.en.words import FUNCTION_WORDS
from intone.middleware.text.words import word_set

# A bare singular, as in "Team costs $20", may be a plan or a product. These are hardly ever.
_SERVICES = word_set(
    "access admission breakfast cash check-in check-out checkout collection delivery dinner entry insurance lunch "
    "luggage membership parking payment postage registration shipping smoking"
)
# These name a fare or a plan as often as they describe one, as in "Advance tickets are…".
_TIERS = word_set(
    "advance anytime basic bronze business classic core economy elite enterprise essential express family first flex "
    "flexible free gold light lite off-peak peak platinum plus premier premium prime priority pro saver select silver "
    "standard starter team ultimate unlimited value"
)
_IS_PLURAL = regex.compile(
    r"(?i)(?:\pL{2,30}(?<!s)s|children|people)(?: \w{1,30}){0,4}? (?:are|have|must|can|get|need|pay|take|cost)\b"
)
_IS_A_COMPOUND = regex.compile(r"\pL[\p{Ll}-]{1,30} (?P<head>\p{Ll}{2,30}) (?:is|are|was|has|have|can|must|will)\b")
# Any other fact keeps a capital that might then be wrong: a rare word that opens a sentence is taken for a name.
_KEEP_THEIR_CASE = ("⟦money", "⟦slot")


def can_lose_its_capital(words: str, traits: frozenset[Trait]) -> bool:
    if words.startswith("⟦"):
        return words.startswith(_KEEP_THEIR_CASE)
    if words.startswith(("A ⟦name", "An ⟦name")):  # it may be part of a title
        return False
    first = regex.split("[ ']", words.lower())[0].removesuffix(",")
    compound = _IS_A_COMPOUND.match(words)
    return (
        first in FUNCTION_WORDS | _SERVICES
        or not traits.isdisjoint({Trait.COMMAND, Trait.QUESTION, Trait.PROMISE})
        or _IS_PLURAL.match(words) is not None
        or (compound is not None and compound["head"] not in FUNCTION_WORDS and first not in _TIERS)
    )
