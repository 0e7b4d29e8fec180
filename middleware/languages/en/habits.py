"""Applies a persona's habits to an English passage, while its facts are placeholders."""

import regex

from intone.middleware.languages.en.contractions import contracted, expanded
from intone.persona_store.persona import Habits

_NEEDS_CAPITAL = regex.compile(r"^\p{Ll}|(?<= )i(?=[ '’])")
# Both leave alone what may be part of a title, as in "Mamma Mia! is on" and "Songs I Like".
_EXCLAMATION = regex.compile(r"(?<![?.!]|⟦name\d⟧(?=!+ \p{Ll}))!++(?!\?)")
_CAPITALS = regex.compile(r"(?!(?<=⟦name\d⟧ )I )\p{Lu}")


def with_habits(passage: str, habits: Habits, sober: bool) -> str:
    if habits.contractions is not None:
        passage = contracted(passage) if habits.contractions else expanded(passage)
    if sober or not habits.exclamations:
        passage = _EXCLAMATION.sub(".", passage)
    return with_casing(passage, habits)


def with_casing(passage: str, habits: Habits) -> str:
    """The habits that change no word, and so need no check."""
    if habits.lower_case:
        passage = _CAPITALS.sub(lambda match: match[0].lower(), passage)
    else:
        passage = _NEEDS_CAPITAL.sub(lambda match: match[0].upper(), passage)
    return passage.replace("'", "’") if habits.curly_apostrophes else passage
