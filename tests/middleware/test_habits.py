import random

from intone.middleware.manner.finish import closed, dressed
from intone.middleware.manner.habits import habits_of, mine
from intone.middleware.situation import Mood, News, Situation
from intone.persona_store.persona import Habits, Persona
from intone.persona_store.store import bundled_personas

SIGNED = ["We’re on it! 😊 ^AB", "We’ll check. ^AB", "We can’t see it. 😞 ^CD", "We’ve sent it! 😊 ^AB"]


def test_habits_are_mined():
    habits = mine(SIGNED)
    assert (habits.contractions, habits.curly_apostrophes, habits.speaks_as) == (True, True, "we")
    assert (habits.emoji, habits.emoji_share, habits.sign_off) == (("😊",), 0.5, "^AB")


def test_the_bundled_personas_differ_in_habits():
    habits = {name: habits_of(persona) for name, persona in bundled_personas().items()}
    assert [name for name in habits if habits[name].lower_case] == ["laid-back"]
    assert [name for name in habits if habits[name].contractions is False] == ["concierge"]
    assert [name for name in habits if habits[name].emoji] == ["sunny"]


def test_a_mined_sign_off_stays_off_until_accepted(dialogues):
    def ending(**choices):
        habits = habits_of(Persona(name="shop", examples=dialogues(*SIGNED), habits={"emoji": [], **choices}))
        return closed("Done.", habits, Situation(), 1, random.Random(0))

    assert (ending(), ending(signs_off=True)) == ("Done.", "Done. ^AB")


def test_nothing_cheerful_is_added_to_bad_news_or_for_an_upset_customer():
    habits = Habits(emoji=("😊",), emoji_share=1)

    def finished(situation):
        return closed(dressed("It is done!", habits, situation), habits, situation, 1, random.Random(0))

    assert finished(Situation()) == "It is done! 😊"
    assert finished(Situation(mood=Mood.ANNOYED)) == finished(Situation(news=News.BAD)) == "It is done."


def test_i_becomes_we_unless_the_bot_speaks_of_itself():
    habits = Habits(speaks_as="we")
    assert dressed("I am checking. Tell me more.", habits, Situation()) == "We are checking. Tell us more."
    for text in ("I am a virtual assistant.", "I'm afraid I wasn't able to.", "I really am sorry.", "Oh my."):
        assert dressed(text, habits, Situation()) == text


def test_default_habits_leave_abbreviations_alone():
    assert dressed("Ask the dept. manager (i) or me.", Habits(), Situation()) == "Ask the dept. manager (i) or me."
