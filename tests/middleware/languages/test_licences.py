"""Which edits are licensed. No model is needed to tell."""

from dataclasses import replace

import pytest

from intone.middleware.languages import ENGLISH
from intone.middleware.languages.en.conversation import cue_of
from intone.middleware.languages.en.facts import protect
from intone.middleware.languages.en.licences import mining, vocabulary
from intone.middleware.languages.en.licences.additions import Addition, Place, additions_in
from intone.middleware.languages.en.licences.capitals import can_lose_its_capital
from intone.middleware.languages.en.licences.edits import applied
from intone.middleware.languages.en.licences.inventory import inventory
from intone.middleware.languages.en.licences.person import in_person
from intone.middleware.languages.en.licences.sentences import sentences_of, traits_of
from intone.middleware.languages.en.licences.swapping import swaps_in
from intone.middleware.languages.en.rules.small_talk import is_small_talk
from intone.middleware.types import Cue, Mood, News, Situation
from intone.persona_store.persona import Habits, PhraseUse, Turn
from intone.training.corpus import BUNDLED_CORPUS, read_corpus

CALM, UPSET, BAD = Situation(), Situation(Mood.ANNOYED), Situation(news=News.BAD)
EVERY_SWAP = [replace(swap, common=swap.common + swap.own) for swap in inventory().swaps]


def swapped(reply, swaps=EVERY_SWAP, situation=CALM):
    passage = protect(reply)
    edits = swaps_in(passage.text, sentences_of(passage.text, situation), swaps, "I")
    return {passage.restore(applied(passage.text, [edit])) for edit in edits}


def added(reply, phrase, use, situation):
    sentences = sentences_of(reply, situation)
    place = Place(frozenset().union(*(sentence.traits for sentence in sentences)), True, True)
    edits = additions_in(reply, sentences, [Addition(phrase, PhraseUse(use))], situation, place, "I")
    return [applied(reply, [edit]) for edit in edits]


@pytest.mark.parametrize(
    ("reply", "licensed", "unlicensed"),
    [
        ("Please enter your name.", "Could you enter your name?", "Please enters your name."),
        ("Please pay within 3 days.", "Kindly pay within 3 days.", "Could you pay within 3 days?"),
        ("Collect it by Friday.", "Please collect it by Friday.", "Just collect it by Friday."),
        ("Enter the code. Hit the gym.", "Please enter the code. Hit the gym.", "Enter the code. Please hit the gym."),
        ("We have a range of help.", "We have a variety of help.", "We have various help."),
        ("We can't find it.", "We're unable to find it.", "I'm unable to find it."),
        ("What is your postcode?", "May I have your postcode?", "May I have your postcode."),
        ("What is your favourite film?", "Can you tell me your favourite film?", "May I have your favourite film?"),
        ("How many seats do you need?", "May I ask how many seats you need?", "May I ask how many seats do you need?"),
    ],
)
def test_a_swap_holds_only_in_its_context(reply, licensed, unlicensed):
    assert (licensed in swapped(reply), unlicensed in swapped(reply)) == (True, False)


def test_a_tag_can_stand_for_but():
    reply = "Seats can be moved, but they cannot be refunded."
    assert added(reply, ", mind", "after caveat", CALM) == ["Seats can be moved. They cannot be refunded, mind."]


def test_a_detail_to_confirm_is_no_caveat():
    detail = "The car must be back at noon."
    assert added(f"It is booked. {detail}", "Note:", "caveat", CALM)
    assert not added(f"Please confirm the booking. {detail}", "Note:", "caveat", CALM)


@pytest.mark.parametrize(
    ("original", "rewrite", "earlier"),
    [
        ("Have you paid?", "Righto! May I ask if you have paid?", "Righto! Where is it?"),
        ("Would you like to pay?", "Do you wish to pay?", "Do you wish me to add it?"),
        ("Yes. Pick a seat.", "Yep. Just pick a seat.", "To book, just open the app."),
        ("It is sent. Please sign it.", "It is sent, pal. Sign it.", "Where to, pal?"),
        ("What is your name?", "Could you share your name?", "Could you type the code?"),
        ("I have sent it.", "Neat, sent it.", "Ok neat, where to?"),
        ("Where to?", "Okay, where to?", "OK, which day?"),
    ],
)
def test_an_added_phrase_is_not_said_again_whatever_changes_beside_it(original, rewrite, earlier):
    assert "said already" in ENGLISH.clash(original, rewrite, [earlier])
    assert ENGLISH.clash(original, rewrite, ["Which day?"]) is None


@pytest.mark.parametrize(
    ("said", "cue"), [("the printer", Cue.ANSWER), ("printer wont start", Cue.TROUBLE), ("doesnt matter", Cue.ANSWER)]
)
def test_an_answer_is_told_from_a_report_of_trouble(said, cue):
    assert cue_of([Turn(speaker="agent", text="What is it about?"), Turn(speaker="customer", text=said)]) == cue


def test_a_reply_that_brings_a_charge_or_only_observes_is_no_good_news():
    good = Situation(news=News.GOOD)
    assert added("Your room is ready.", "Good news!", "good news", good)
    assert not added("Your room is ready. The total is on your bill.", "Good news!", "good news", good)
    assert not added("I found your booking.", "Good news!", "good news", good)


def test_a_persona_that_never_contracts_gets_only_the_casual_wordings_that_it_shows():
    jarring = vocabulary.out_of_register(["No problem. It is done."], Habits(contractions=False))
    assert ("no worries" in jarring, "no problem" in jarring) == (True, False)
    assert vocabulary.out_of_register(["It's done."], Habits(contractions=True)) == []


@pytest.mark.parametrize(
    ("reply", "phrase", "use", "fits", "does_not"),
    [
        ("Your seat is booked.", "Yay!", "done", CALM, UPSET),
        ("Your seat is booked.", "Yay!", "done", CALM, Situation(cue=Cue.TROUBLE)),
        ("We cannot refund it.", "Alas,", "bad news", BAD, CALM),
        ("What is your name?", "Sure!", "assent", Situation(cue=Cue.REQUEST), Situation(cue=Cue.QUESTION)),
        ("What is your name?", "Ahoy!", "greeting", Situation(opens=True, cue=Cue.REQUEST), Situation(cue=Cue.REQUEST)),
        ("What is your name?", ", matey", "address", CALM, UPSET),
    ],
)
def test_a_phrase_is_added_only_in_its_situation(reply, phrase, use, fits, does_not):
    assert (len(added(reply, phrase, use, fits)), added(reply, phrase, use, does_not)) == (1, [])


@pytest.mark.parametrize(
    ("reply", "phrase", "use"),
    [
        ("Your account has been deleted.", "Yay!", "done"),
        ("Your seat is not booked.", "Yay!", "done"),
        ("Your seat is booked once you pay.", "Yay!", "done"),
        ("Your seat is confirmed.", "Confirmed.", "done"),
        ("Hello, what is your name?", "Okay,", "filler"),
        ("Is there anything else you need?", "Okay,", "filler"),
    ],
)
def test_a_phrase_that_follows_from_nothing_is_not_added(reply, phrase, use):
    assert added(reply, phrase, use, CALM) == []


def test_a_greeting_or_an_apology_is_not_put_where_it_would_jar():
    opening = Situation(opens=True, cue=Cue.QUESTION)
    assert added("It is in stock.", "Hi!", "greeting", opening) == ["Hi! It is in stock."]
    for reply in ("Yes. It is in stock.", "Ooh, it is in stock.", "Request refused."):
        assert added(reply, "Hi!", "greeting", opening) == []
    assert added("I do not have to answer.", "Sorry,", "bad news", BAD) == []


def test_a_question_that_the_customer_might_ask_is_not_made_the_bots():
    assert not any("ask" in text for text in swapped("How many shops are in Leeds?"))
    assert any("ask" in text for text in swapped("How many guests are coming?"))


def test_a_swap_brings_in_no_word_that_the_passage_has():
    assert "Describe the problem." in swapped("Describe the issue.")
    assert "Name the problem. Describe the problem." not in swapped("Name the problem. Describe the issue.")


@pytest.mark.parametrize(
    "reply",
    [
        "Order added successfully.",
        "Sign in failed.",
        "Find a Store opens a map.",
        "Request 41 closed.",
        "Text alerts enabled.",
        "Check in will be at noon.",
    ],
)
def test_a_statement_that_opens_like_a_command_is_not_made_one(reply):
    assert not any(text.startswith(("Please", "Kindly", "Just", "Simply")) for text in swapped(reply))


@pytest.mark.parametrize("deadline", ["in the next 3 weeks", "in 5 days", "by the end of the month", "today"])
def test_a_request_with_a_deadline_never_becomes_a_question(deadline):
    assert "Could you send the form?" in swapped("Please send the form.")
    assert not any("?" in text for text in swapped(f"Please send the form {deadline}."))


def test_phrases_are_mined_with_their_punctuation_and_content_is_not():
    replies = [
        "Woohoo! It is here, matey.",
        "We regret that it is late, matey.",
        "Gadzooks! Your seat is booked.",
        "Refund sent. Your seat is booked.",
        "Yes, enter your code, sir.",
        "Yes, enter your name, sir.",
    ]
    found = mining.additions_of(replies, is_topic=lambda word: word in {"refund", "sent"})
    assert {addition.text for addition in found} == {"Woohoo!", ", matey", "We regret that", "Gadzooks!"}


def test_a_marked_wording_needs_the_personas_own_example():
    reply = "Please enter your code."
    assert "Kindly enter your code." in swapped(reply, vocabulary.usable_swaps(["Kindly wait here."]))
    assert not any("indly" in text or "yer" in text for text in swapped(reply, vocabulary.usable_swaps(["Yes."])))


def test_a_swap_is_learned_from_two_rewrites_and_never_one_of_a_decisive_word():
    pairs = [(f"Your parcel is {state}.", f"Your bundle is {state}.") for state in ("here", "late")]
    pairs += [(f"Pay before the {event}.", f"Pay after the {event}.") for event in ("show", "trip")]
    assert swapped("Your parcel is lost. Pay before the end.", vocabulary.learned_swaps(pairs)) == {
        "Your bundle is lost. Pay before the end."
    }
    assert vocabulary.learned_swaps(pairs[:1]) == []


def test_a_phrase_takes_the_replys_person_or_is_left_out():
    assert [in_person("I can confirm that", person) for person in ("I", "we", None)] == [
        "I can confirm that",
        "we can confirm that",
        None,
    ]
    assert in_person("I'm afraid", "we") is None


def test_no_swap_changes_a_fact_in_the_corpus_and_few_break_an_exact_rule():
    replies = [reply.text for reply in read_corpus(BUNDLED_CORPUS).replies[::120]]
    pairs = [(reply, text) for reply in replies for text in swapped(reply)]
    faults = [faults for faults in (ENGLISH.faults(*pair) for pair in pairs) if faults]
    assert len(pairs) > 200
    assert not any(fault.startswith("facts") for each in faults for fault in each)
    assert len(faults) < len(pairs) / 10


@pytest.mark.parametrize(
    ("sentence", "is_safe"),
    [
        ("Basic costs ⟦money1⟧ a month", False),
        ("Boots is open until ⟦time1⟧", False),
        ("Hope will call you", False),
        ("Files must be smaller", True),
        ("Gift cards are non-refundable", True),
        ("Parking is free", True),
        ("Your order has shipped", True),
    ],
)
def test_a_first_word_that_may_be_a_name_keeps_its_capital(sentence, is_safe):
    assert can_lose_its_capital(sentence, frozenset(traits_of(sentence, "."))) is is_safe


def test_small_talk_is_told_from_what_a_company_could_say():
    for sentence in ("I never sleep.", "I like trains.", "I'm a little shy, I guess.", "Ask my developers."):
        assert is_small_talk(sentence), sentence
    for sentence in ("I've sent the code.", "I am checking.", "I would love to help.", "I'm sorry, I can't find it."):
        assert not is_small_talk(sentence), sentence
    assert is_small_talk("I cannot refund it, but our billing team can.")
    for deed in ("I will weigh the parcel.", "I can thaw it.", "I have rebooked you.", "I'll nudge you on Monday."):
        assert not is_small_talk(deed), deed


def test_one_stray_reply_among_many_shows_no_habit():
    def says_be(replies):
        return any("be" in swap.common for swap in vocabulary.usable_swaps(replies))

    stray = "There be one seat left."
    assert says_be([stray, "It is ready."])
    assert not says_be([stray, *["It is ready."] * 60])
    assert not says_be(["Will that be all?", "It is ready."])
