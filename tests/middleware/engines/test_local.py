"""The local engine, with the real styler and classifier."""

import math
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intone.middleware.engines.local import engine
from intone.middleware.engines.local.critic import EDIT_LEVEL, Opinion, differing
from intone.middleware.inference.styler import Scoring
from intone.middleware.inference.vocabulary import ASK, UNFIT
from intone.middleware.languages import ENGLISH
from intone.middleware.pipeline import Pipeline
from intone.middleware.types import News, Options, Reason, Reply, Situation, Status
from intone.persona_store.persona import Turn
from intone.persona_store.store import bundled_personas

VOICES = sorted(bundled_personas())


@pytest.fixture
def restyle(store, model):
    pipeline = Pipeline(store, model)

    def run(text, persona, *said, seed=0, strength=None, **reply):
        turns = [Turn(speaker=speaker, text=text) for speaker, text in said]
        return pipeline.restyle(Reply(text, persona, turns, **reply), Options(strength, seed))

    return run


@pytest.mark.parametrize("persona", VOICES)
@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ("Looks like the gate is locked.", ("like", "seems", "appear")),
        ("Pay within 3 days, or the hold will be released.", (", or the hold",)),
        ("The spa closes at 6 pm.", ("closes at 6 pm",)),
        ("No. That plan is for students.", ("no.", "nope.", "nah.", "nay.")),
    ],
)
def test_an_answer_a_hedge_and_a_condition_are_kept(restyle, persona, reply, kept):
    assert any(words in restyle(reply, persona).text.lower() for words in kept)


@pytest.mark.parametrize("persona", VOICES)
def test_an_everyday_reply_is_restyled(restyle, persona):
    assert restyle("Your order has shipped and will arrive on Friday.", persona).status == Status.RESTYLED


@pytest.mark.parametrize("persona", ["sunny", "concierge"])
@pytest.mark.parametrize("reply", ["Your account has been closed.", "Your order has been cancelled."])
def test_news_that_could_be_either_gains_no_feeling(restyle, persona, reply):
    for seed in range(3):
        text = restyle(reply, persona, seed=seed).text.lower()
        assert not any(sign in text for sign in ("!", "oops", "oh no", "regret", "sorry", "yay", "pleased", "delight"))


def test_an_edit_that_the_styler_doubts_is_not_made(restyle, monkeypatch):
    def doubting(edits, *_):
        return [Opinion(log_odds=0, doubt=float(edit.wording.startswith("would"))) for edit in edits]

    assert restyle("Do you want a paper receipt?", "concierge").text.startswith("Would you")
    monkeypatch.setattr(engine, "opinions_of", doubting)
    assert "would you" not in restyle("Do you want a printed receipt?", "concierge").text.lower()


@pytest.mark.parametrize(
    ("news", "reply", "fit", "unfit"),
    [
        ("bad", "Your loan was refused.", "Unfortunately, your loan was refused.", "Good news! Your loan was refused."),
        ("good", "Your upgrade is free.", "Good news! Your upgrade is free.", "Unfortunately, your upgrade is free."),
        ("neutral", "Which size is it?", "Okay, which size is it?", "Please note that which size is it?"),
    ],
)
def test_the_styler_doubts_a_misplaced_phrase_and_not_a_fitting_one(styler, news, reply, fit, unfit):
    def doubt_of(wording):
        _, edited = differing(*map(styler.vocabulary.encode, (reply, wording)))
        questions = [[*edited, ASK], [*edited, ASK, UNFIT]]
        asked, answered = styler.score(
            Scoring(reply, questions, ("It is done.",), Situation(news=News(news)), EDIT_LEVEL)
        )
        return math.exp(answered - asked)

    assert doubt_of(fit) < engine.MOST_DOUBT < doubt_of(unfit)


def test_being_upset_outlasts_neutral_turns(restyle):
    said = [("customer", "This is the third time you have lost my parcel. I am furious.")]
    said += [("agent", "What is the code?"), ("customer", "4471")] * 4
    result = restyle("Your new delivery is booked.", "sunny", *said)
    assert (result.mood, result.text.isascii(), "!" in result.text) == ("annoyed", True, False)


@pytest.mark.parametrize("persona", VOICES)
def test_a_conversation_has_one_greeting_and_no_phrase_twice_in_three_replies(restyle, persona):
    said, added = [], []
    for detail in ("postcode", "order number", "email address", "phone number", "date of birth"):
        said.append(("customer", "Here you are" if said else "Can you change my order?"))
        result = restyle(f"What is your {detail}?", persona, *said)
        said.append(("agent", result.text))
        added.append(set(ENGLISH.added_phrases(result.original, result.text)))
    assert any(added)
    assert not any(one & other for at in range(3) for one, other in combinations(added[at : at + 3], 2))
    assert not any(text.lower().startswith(("hey", "ahoy", "good day", "hi", "hello")) for _, text in said[2:])


def test_replies_that_differ_only_in_facts_cost_one_run_of_the_styler(restyle):
    first, second = (restyle(f"Your canoe will arrive on {day}.", "captain") for day in ("Monday", "Friday"))
    assert (first.cached, second.cached, second.text) == (False, True, first.text.replace("Monday", "Friday"))


def test_a_voice_channel_gets_no_dialect_spelling(restyle):
    written, spoken = (
        restyle("Your ticket is attached.", "captain", channel=name) for name in ("rest", "twilio_voice")
    )
    assert ("yer" in written.text.lower(), "yer" in spoken.text.lower()) == (True, False)


def test_content_of_the_examples_never_reaches_a_reply(restyle, store, dialogues):
    store.add("pizza", dialogues("Free pizza! Your order is booked.", "Pizza time! Enter your name.") * 4)
    for reply in ("Your table is booked.", "Enter your code."):
        assert "pizza" not in restyle(reply, "pizza").text.lower()


def test_the_operators_phrases_are_used_and_those_taken_out_are_not(restyle, store):
    phrasebook = [{"text": "Shiver me timbers!", "use": "done"}, {"text": "yer", "use": "never"}]
    store.publish(store.edit("captain", phrasebook=phrasebook).name)
    assert restyle("Your table is booked.", "captain").text.startswith("Shiver me timbers! Your table")


def test_approved_wordings_teach_replies_that_nobody_reviewed(store, model, dialogues):
    store.add("quiet", dialogues("It is ready.", "Enter the code."))

    def texts():
        reply = Reply("Your table is booked.", "quiet")
        return {Pipeline(store, model).restyle(reply, Options(seed=seed)).text for seed in range(2)}

    assert not any("Ta-da" in text for text in texts())
    for thing in ("room", "taxi", "seat"):
        store.approve("quiet", f"Your {thing} is booked.", f"Ta-da! Your {thing} is booked.")
    assert any(text.startswith("Ta-da!") for text in texts())


def test_a_run_of_brackets_never_reaches_the_styler(restyle, model, monkeypatch):
    monkeypatch.setattr(model.styler, "score", lambda *_, **__: pytest.fail("too many tokens were encoded"))
    for length in (200, 3900):
        assert restyle(f"Please check your order {'( ' * (length // 2)}today.", "concierge").reason != Reason.ERROR


def test_every_fact_and_every_negation_survives(restyle):
    sentences = st.sampled_from(
        [
            "Your refund of $4.50 was sent on 3 March.",
            "We cannot change order AB-1234.",
            "Please enter your postcode.",
            "You do not need to pay {fee}.",
            "Do you want to see https://example.com/a?",
        ]
    )

    @settings(max_examples=12)
    @given(st.lists(sentences, min_size=1, max_size=4, unique=True).map(" ".join), st.sampled_from(VOICES))
    def holds(reply, persona):
        text = restyle(reply, persona).text
        for fact in ("$4.50", "3 March", "AB-1234", "{fee}", "https://example.com/a"):
            assert text.count(fact) == reply.count(fact)
        assert sum(map(text.lower().count, ("not ", "n't", "unable", "no need"))) >= reply.count("not ")

    holds()
