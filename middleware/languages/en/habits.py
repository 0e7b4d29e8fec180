"""Applies a persona's habits to an English passage, while its facts are placeholders."""

import regex

from intone.middleware.languages.en.contractions import contracted, expanded
from intone.persona_store.persona import Habits

_NEEDS_CAPITAL = regex.compile(r"^\p{Ll}|(?<= )i(?=[ '’])")
_EXCLAMATION = regex.compile(r"(?<![?.])!++(?!\?)")


def with_habits(passage: str, habits: Habits, sober: bool) -> str:
    if habits.contractions is not None:
        passage = contracted(passage) if habits.contractions else expanded(passage)
    if sober or not habits.exclamations:
        passage = _EXCLAMATION.sub(".", passage)
    return with_casing(passage, habits)


def with_casing(passage: str, habits: Habits) -> str:
    """The habits that change no word, and so need no check."""
    passage = passage.lower() if habits.lower_case else _NEEDS_CAPITAL.sub(lambda match: match[0].upper(), passage)
    return passage.replace("'", "’") if habits.curly_apostrophes else passage
