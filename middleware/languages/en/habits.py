"""Applies a persona's habits to an English passage, while its facts are placeholders."""

import regex

from intone.middleware.languages.en.contractions import contracted, expanded
from intone.middleware.languages.en.facts import starts_sentence
from intone.persona_store.persona import Habits

APOLOGY = regex.compile(r"(?i)\b(?:sorry|apolog|afraid|unfortunately)")
_PLURAL = {"i am": "we are", "i'm": "we're", "i": "we", "me": "us"}
_SINGULAR = regex.compile(rf"(?i)\b(?:{'|'.join(_PLURAL)})\b")
# The bot speaks of itself, or the sentence would need more than a swap of pronouns.
_STAYS_SINGULAR = regex.compile(
    r"(?i)\bI(?: am|'m) (?:not |just |only |still )?(?:an?\b|the\b|your\b|afraid|⟦)|(?<!I )\bam\b|\(i\)|\bi\.e"
    r"|\b(?:my|myself|mine|(?:call|dear|silly) me|and I(?= ha| wi| ar)|was|wasn't|assistant|\w*bot)\b"
)
_NEEDS_CAPITAL = regex.compile(r"^\p{Ll}|(?<= )i(?=[ '])")
_EXCLAMATION = regex.compile(r"(?<![?.])!++(?!\?)")


def with_habits(passage: str, habits: Habits, sober: bool) -> str:
    # "We" can mean the company or a place, as "I" cannot, so only this direction is safe.
    if habits.speaks_as == "we" and not _STAYS_SINGULAR.search(passage):
        passage = _SINGULAR.sub(_as_plural, passage)
    if habits.contractions is not None:
        passage = contracted(passage) if habits.contractions else expanded(passage)
    if sober or not habits.exclamations:
        passage = _EXCLAMATION.sub(".", passage)
    return with_casing(passage, habits)


def with_casing(passage: str, habits: Habits) -> str:
    """The habits that change no word, and so need no check."""
    passage = passage.lower() if habits.lower_case else _NEEDS_CAPITAL.sub(lambda match: match[0].upper(), passage)
    return passage.replace("'", "’") if habits.curly_apostrophes else passage


def _as_plural(singular: regex.Match[str]) -> str:
    plural = _PLURAL[singular[0].lower()]
    return plural.capitalize() if starts_sentence(singular.string, singular.start()) else plural
