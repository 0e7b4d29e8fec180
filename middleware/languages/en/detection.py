"""Tells English prose from other languages and from bare facts.

Language detectors guess badly on a few words, and bots often say only a few. Counting known words errs toward
leaving a reply alone.
"""

from collections.abc import Sequence
from functools import lru_cache

import regex

from intone.middleware.languages.en.facts import protect
from intone.middleware.languages.en.words import FUNCTION_WORDS, GREETINGS, INSTRUCTIONS, is_common
from intone.middleware.text.words import word_set, words_of
from intone.middleware.types import PLACEHOLDER
from intone.persona_store.languages import english_lead

# These are everyday words in other languages too, so they prove nothing.
_SHARED = word_set(
    "a i no me on in is of as do was we so an am be her his had all also will may for over via per ok okay oh ah "
    "ha hi hey hmm oops wow sorry he my us at by to up set start stop email download check type note open plus"
)
_ENGLISH = (FUNCTION_WORDS | GREETINGS | INSTRUCTIONS | word_set("done confirmed noted understood")) - _SHARED
_FOREIGN = word_set(
    "le les un une des du et vous nous je pas que qui avec votre vos au ce oui merci bonjour "
    "el los las una por su tu es gracias hola der das und ist nicht ich sie ein eine zu mit bitte "
    "het een ik jij niet te wat dit wel ja nee il di che sono grazie ciao uma seu"
)
_ELISION = regex.compile(r"(?i)(?<![\w'’])(?:qu|[cjlmns])['’][aeiouéy]\pL")


def prose_words(text: str) -> list[str]:
    """The words that are not part of a fact."""
    return words_of(PLACEHOLDER.sub(" ", protect(text).text))


def is_english(sentence: Sequence[str]) -> bool:
    """Whether the words of one sentence are English, give or take some jargon and typing slips."""
    english, unknown = _evidence(sentence)
    if not _FOREIGN.isdisjoint(sentence):
        return False
    return unknown <= len(sentence) / 3 if english else unknown <= len(sentence) / 5 and len(sentence) > 1


def is_foreign_sentence(sentence: Sequence[str]) -> bool:
    """Whether the words are clearly of another language. Jargon alone does not make them so."""
    english, unknown = _evidence(sentence)
    return unknown > english and not _FOREIGN.isdisjoint(sentence)


@lru_cache(64)  # a reply is asked about with its persona, and again without
def is_foreign(reply: str) -> bool:
    """Whether a whole reply is in another language, so that a stray "No problem!" in it is no cause to restyle."""
    # Counted in bytes, so that one ideograph weighs as much as a short word.
    letters = "".join(filter(str.isalpha, reply)).encode()
    words = prose_words(reply)
    english, unknown = _evidence(words)
    in_other_script = sum(byte < 128 for byte in letters) < len(letters) / 2
    return in_other_script or unknown + len(_ELISION.findall(reply)) > max(english, len(words) / 4)


def has_only_english_words(text: str) -> bool:
    """Whether the dictionary has every word, be it part of a name or not."""
    return all(is_common(word) for word in words_of(text) if word.isalpha())


def is_translation(original: str, rewrite: str) -> bool:
    """Whether a rewrite of English has gone over into another language. A dialect has not."""
    return english_lead(rewrite) < min(0, english_lead(original)) and is_foreign(rewrite)


def _evidence(words: Sequence[str]) -> tuple[int, int]:
    """How many words can only be English, and how many are not English at all."""
    english = sum(word in _ENGLISH or word.endswith(("n't", "'m", "'ll", "'re", "'ve", "t's")) for word in words)
    return english, sum(word in _FOREIGN or (len(word) > 1 and not is_common(word)) for word in words)
