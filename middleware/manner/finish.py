"""Applies a persona's habits: to each passage while its facts are placeholders, then to the end of the reply."""

import random

import regex

from intone.middleware.manner.habits import FESTIVE_EMOJI
from intone.middleware.situation import News, Situation
from intone.middleware.text.contractions import contracted, expanded
from intone.middleware.text.facts import starts_sentence
from intone.middleware.text.patterns import EMOJI
from intone.persona_store.persona import Habits

_PLURAL = {"i am": "we are", "i'm": "we're", "i": "we", "me": "us"}
_SINGULAR = regex.compile(rf"(?i)\b(?:{'|'.join(_PLURAL)})\b")
# The bot speaks of itself, or the sentence would need more than a swap of pronouns.
_STAYS_SINGULAR = regex.compile(
    r"(?i)\bI(?: am|'m) (?:not |just |only |still )?(?:an?\b|the\b|your\b|afraid|⟦)|(?<!I )\bam\b|\(i\)|\bi\.e"
    r"|\b(?:my|myself|mine|(?:call|dear|silly) me|and I(?= ha| wi| ar)|was|wasn't|assistant|\w*bot)\b"
)
_NEEDS_CAPITAL = regex.compile(r"^\p{Ll}|(?<= )i(?=[ '])")
_APOLOGY = regex.compile(r"(?i)\b(?:sorry|apolog|afraid|unfortunately)")
_EXCLAMATION = regex.compile(r"(?<![?.])!++(?!\?)")


def dressed(passage: str, habits: Habits, situation: Situation) -> str:
    # "We" can mean the company or a place, as "I" cannot, so only this direction is safe.
    if habits.speaks_as == "we" and not _STAYS_SINGULAR.search(passage):
        passage = _SINGULAR.sub(_as_plural, passage)
    if habits.contractions is not None:
        passage = contracted(passage) if habits.contractions else expanded(passage)
    if situation.sober or not habits.exclamations:
        passage = _EXCLAMATION.sub(".", passage)
    return lettered(passage, habits)


def lettered(passage: str, habits: Habits) -> str:
    """The habits that change no word, and so need no check."""
    passage = passage.lower() if habits.lower_case else _NEEDS_CAPITAL.sub(lambda match: match[0].upper(), passage)
    return passage.replace("'", "’") if habits.curly_apostrophes else passage


def _as_plural(singular: regex.Match[str]) -> str:
    plural = _PLURAL[singular[0].lower()]
    return plural.capitalize() if starts_sentence(singular.string, singular.start()) else plural


def closed(reply: str, habits: Habits, situation: Situation, strength: float, chance: random.Random) -> str:
    """For a reply whose last words are prose: its final stop, an emoji and the sign-off."""
    if not habits.final_full_stop:
        reply = regex.sub(r"(?<=[\pL\d])(?<!\.\pL)\.$", "", reply)
    suitable = [each for each in habits.emoji if situation.news == News.GOOD or each[0] not in FESTIVE_EMOJI]
    has_room = not situation.sober and not EMOJI.search(reply) and not _APOLOGY.search(reply)
    if suitable and has_room and chance.random() < habits.emoji_share * strength:
        reply += f" {chance.choice(suitable)}"
    return f"{reply} {habits.sign_off}" if habits.signs_off and habits.sign_off else reply
