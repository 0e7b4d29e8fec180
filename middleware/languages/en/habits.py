"""Applies a persona's habits to an English passage, while its facts are placeholders."""

import regex

from intone.middleware.languages.en.contractions import contracted, expanded
from intone.middleware.languages.en.rules import person
from intone.middleware.languages.en.rules.context import Context
from intone.middleware.text.prose import Prose, edited
from intone.persona_store.persona import Habits

APOLOGY = regex.compile(r"(?i)\b(?:sorry|apolog|afraid|unfortunately)")
_SPEAKS_OF_ITSELF = regex.compile(r"(?i)\b(?:assistant|\w{0,20}bot|my name)\b")
_NEEDS_CAPITAL = regex.compile(r"^\p{Ll}|(?<= )i(?=[ '’])")
_EXCLAMATION = regex.compile(r"(?<![?.])!++(?!\?)")


def with_habits(passage: str, habits: Habits, sober: bool) -> str:
    # "We" can mean the company or a place, as "I" cannot, so only this direction is safe.
    if habits.speaks_as == "we":
        passage = _as_plural(passage)
    if habits.contractions is not None:
        passage = contracted(passage) if habits.contractions else expanded(passage)
    if sober or not habits.exclamations:
        passage = _EXCLAMATION.sub(".", passage)
    return with_casing(passage, habits)


def with_casing(passage: str, habits: Habits) -> str:
    """The habits that change no word, and so need no check."""
    passage = passage.lower() if habits.lower_case else _NEEDS_CAPITAL.sub(lambda match: match[0].upper(), passage)
    return passage.replace("'", "’") if habits.curly_apostrophes else passage


def _as_plural(passage: str) -> str:
    """Change every "I" to "we", or none if one of them has to stay."""
    breaches = list(person.breaches(Context(Prose(passage)), "we"))
    if _SPEAKS_OF_ITSELF.search(passage) or not all(breach.edits for breach in breaches):
        return passage
    return edited(passage, [edit for breach in breaches for edit in breach.edits])
