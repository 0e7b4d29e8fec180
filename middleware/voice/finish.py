"""Ends a reply as the persona does: its final stop, an emoji and the sign-off."""

import random

import regex

from intone.middleware.languages.en.licences.sentences import is_light
from intone.middleware.text.patterns import EMOJI
from intone.middleware.types import News, Situation
from intone.middleware.voice.habits import FESTIVE_EMOJI
from intone.persona_store.persona import Habits


def with_ending(reply: str, habits: Habits, situation: Situation, strength: float, chance: random.Random) -> str:
    """Only for a reply whose last words are prose."""
    if situation.part.goes_on:
        return reply
    if not habits.final_full_stop:
        reply = regex.sub(r"(?<=[\pL\d])(?<!\.\pL)\.$", "", reply)
    suitable = [each for each in habits.emoji if situation.news == News.GOOD or each[0] not in FESTIVE_EMOJI]
    is_welcome = not situation.sober and not situation.spoken
    answer = " ".join([*situation.part.said, reply])
    has_room = is_welcome and not EMOJI.search(answer) and is_light(answer)
    if suitable and has_room and chance.random() < habits.emoji_share * strength:
        reply += f" {chance.choice(suitable)}"
    return f"{reply} {habits.sign_off}" if habits.signs_off and habits.sign_off else reply
