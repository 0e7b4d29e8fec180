"""Turns a wording between "I" and "we"."""

import regex

from intone.middleware.languages.en.contractions import expanded
from intone.middleware.text.words import STRAIGHT_QUOTES

_PLURALS = {"i am": "we are", "i'm": "we're", "i was": "we were", "i": "we", "me": "us", "my": "our"}
_SINGULARS = {
    plural: singular.replace("i", "I", 1) if singular[0] == "i" else singular for singular, plural in _PLURALS.items()
}
_SINGULAR = regex.compile(r"(?i)\b(?!me hearty)\L<forms>\b", forms=list(_PLURALS))
_PLURAL = regex.compile(r"(?i)\b(?<!let )(?!we go|(?<=there )we are)\L<forms>\b", forms=list(_SINGULARS))
# Only one person can say these.
_PERSONAL = regex.compile(
    r"(?i)\b(?:afraid|I fear|I see|let me(?! know)|lemme|lmk|allow me|(?:forgive|pardon) me|my (?:friend|dear))\b"
)


def in_person(wording: str, person: str | None) -> str | None:
    """The wording as "I" or "we" would say it. None if it cannot be, or if it needs a person and there is none."""
    singular = _PLURAL.sub(lambda match: _SINGULARS[match[0].lower()], wording)
    if person == "I":
        return singular
    if _PERSONAL.search(singular) or (person is None and _SINGULAR.search(singular)):
        return None
    return _SINGULAR.sub(lambda match: _PLURALS[match[0].lower()], singular)


def has_person(text: str) -> bool:
    return bool(_SINGULAR.search(text) or _PLURAL.search(text))


def normalised(text: str) -> str:
    """In lower case, in full and as "I", so that two forms of one phrase compare equal."""
    full = expanded(text.translate(STRAIGHT_QUOTES))
    return _PLURAL.sub(lambda match: _SINGULARS[match[0].lower()], full).lower()
