import random

from intone.middleware.languages.en.habits import with_habits
from intone.middleware.types import Mood, News, Situation
from intone.middleware.voice.finish import with_ending
from intone.middleware.voice.habits import habits_of, mine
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
        return with_ending("Done.", habits, Situation(), 1, random.Random(0))

    assert (ending(), ending(signs_off=True)) == ("Done.", "Done. ^AB")


def test_nothing_cheerful_is_added_to_bad_news_or_for_an_upset_customer():
    habits = Habits(emoji=("😊",), emoji_share=1)

    def finished(situation):
        return with_ending(with_habits("It is done!", habits, situation.sober), habits, situation, 1, random.Random(0))

    assert finished(Situation()) == "It is done! 😊"
    assert finished(Situation(mood=Mood.ANNOYED)) == finished(Situation(news=News.BAD)) == "It is done."


def test_a_spoken_reply_gets_no_emoji():
    habits = Habits(emoji=("😊",), emoji_share=1)
    assert with_ending("It is done!", habits, Situation(spoken=True), 1, random.Random(0)) == "It is done!"


def test_spelling_is_mined_only_where_the_examples_tell():
    assert mine(["Pick a colour.", "We apologise."]).spelling == "british"
    assert mine(["Pick a color.", "It was canceled."]).spelling == "american"
    assert mine(["Pick a colour.", "It was canceled.", "We apologise."]).spelling is None
    assert mine(["Check the program.", "Read the meter.", "Ask the Color Center."]).spelling is None


def test_default_habits_leave_abbreviations_alone():
    assert with_habits("Ask the dept. manager (i) or me.", Habits(), False) == "Ask the dept. manager (i) or me."


def test_a_warning_or_a_catch_gets_no_emoji():
    habits = Habits(emoji=("😊",), emoji_share=1)
    for reply in (
        "Do not switch it off.",
        "Send it within a week.",
        "There is a small fee.",
        "Tell me your symptoms.",
        "We cannot do that.",
    ):
        assert with_ending(reply, habits, Situation(), 1, random.Random(0)) == reply
    assert with_ending("It is ready.", habits, Situation(), 1, random.Random(0)) == "It is ready. 😊"
