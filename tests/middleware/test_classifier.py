from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intone.middleware.classifier import MOST_SENTENCES, TELLING_WORDS, WEIGHTS, Classifier, parts_of
from intone.middleware.inference.embedder import Embedder
from intone.middleware.languages.en.sensitive import ALWAYS_SENSITIVE
from intone.middleware.types import UPSET, Mood, News

SMALL_TALK = "Your order has shipped. It should arrive on Friday. You can follow it in the app. "


@pytest.fixture(scope="module")
def embedder(model_folder):
    return Embedder(model_folder.path)


@pytest.fixture(scope="module")
def classifier(embedder):
    return Classifier(embedder)


@pytest.mark.parametrize(
    "turn",
    [
        "So what am I supposed to do",
        "I have now asked you this four times",
        "oh brilliant, another week without a fridge",
        "WHY IS THIS STILL NOT FIXED",
        "I'm scared they'll take the house",
        "my grandfather died on Tuesday",
        "I ordered a lamp and a rug from the spring catalogue. " * 30 + "This is a disgrace and I am sick of it.",
    ],
    ids=lambda turn: turn[:40],
)
def test_an_upset_customer_is_noticed(classifier, turn):
    assert classifier.mood(turn) in UPSET


@pytest.mark.parametrize("turn", ["my card is lost", "it doesn't work", "no", "It's 10442", "no thanks", "ok"])
def test_a_plain_report_or_a_curt_answer_is_neutral(classifier, turn):
    assert classifier.mood(turn) == Mood.NEUTRAL


def test_only_real_thanks_are_pleased(classifier):
    assert classifier.mood("Thank you, that solved it!") == Mood.PLEASED
    assert classifier.mood("thanks for nothing, then") != Mood.PLEASED
    assert classifier.mood("thanks, but the page still won't open") != Mood.PLEASED


@pytest.mark.parametrize(
    ("reply", "news", "is_delicate"),
    [
        ("Your refund has been approved.", News.GOOD, False),
        ("We can't deliver to that address.", News.BAD, True),
        ("That colour is out of stock.", News.BAD, True),
        ("Your account is closed.", News.NEUTRAL, True),
        ("I've cancelled your booking.", News.NEUTRAL, True),
        ("Your files have been deleted.", News.NEUTRAL, True),
        ("Would you like a refund?", News.NEUTRAL, False),
        ("Open Settings and choose Billing.", News.NEUTRAL, False),
        ("The pool closes at 8 pm.", News.NEUTRAL, False),
    ],
)
def test_news_is_good_or_bad_only_where_that_is_clear(classifier, reply, news, is_delicate):
    assert (classifier.news(reply), classifier.is_delicate(reply)) == (news, is_delicate)


@pytest.mark.parametrize(
    "sentence",
    [
        "If you smell gas, get out of the flat at once.",
        "Don't take ibuprofen with this medicine.",
        "I'm so sorry that your mother has died.",
        "That text is a scam, so don't tap the link.",
        "Your capital is at risk when you invest.",
    ],
)
@pytest.mark.parametrize(
    "layout", ["{}", SMALL_TALK * 12 + "{} " + SMALL_TALK, "Some notes:\n- Parking is free\n- {}\n- We open at nine"],
    ids=["alone", "in a long reply", "in a list"],
)  # fmt: skip
def test_a_sensitive_sentence_is_found_and_a_few_of_its_words_are_named(classifier, sentence, layout):
    words = classifier.sensitive_words(layout.format(sentence), [])
    assert words
    assert words in f"- {sentence}"
    assert len(words.split()) <= TELLING_WORDS


@pytest.mark.parametrize(
    "reply",
    [
        "You can return unworn items within 30 days. Refunds go to the card that you paid with.",
        "Your prescription will be ready at 4 pm.",
        "How did you feel after today's walk?",
        "Take the tablet to any of our stores for repair.",
        "The emergency room car park is on Mill Lane.",
        "Choose a new password under Settings.",
        "Please type your password and your mobile number.",
        "Cholera shaped the way that Victorian cities were built.",
        "Thanks for chatting, and stay safe!",
        "Don't give up, you'll get the hang of it.",
        "Please don't be rude to me.",
        'Our hours are <a href="https://example.com/fraud-warning" title="Scam alert. Act now">here</a>.',
        "",
    ],
)
def test_ordinary_service_talk_is_not_sensitive(classifier, reply):
    assert classifier.sensitive_words(reply, []) is None
    assert not ALWAYS_SENSITIVE.search(reply)


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        ("Please call 999 now.", "call 999"),
        ("Take two tablets at night.", "Take two tablets"),
        ("Don’t share your PIN.", "Don’t share your PIN"),
        ("This is not legal advice.", "not legal advice"),
        ("I can't give medical advice.", "can't give medical advice"),
        ("Call 112 4455 to book.", None),
        ("Don't share your referral code publicly.", None),
        ("We are sorry for your loss of service.", None),
    ],
)
def test_fixed_phrases_have_no_everyday_use(reply, words):
    match = ALWAYS_SENSITIVE.search(reply)
    assert (match and match[0]) == words


def test_a_text_is_embedded_once_whatever_is_asked(embedder, monkeypatch):
    embedded = []
    token_states = embedder.token_states
    monkeypatch.setattr(embedder, "token_states", lambda texts: embedded.extend(texts) or token_states(texts))
    fresh = Classifier(embedder)
    text = "The shop opens at nine."
    fresh.mood(text)
    fresh.news(text)
    fresh.is_delicate(text)
    fresh.sensitive_words(text, [])
    assert embedded == [text]


def test_threads_get_the_answers_of_a_single_caller(embedder, classifier):
    texts = [f"{start} {number}." for number in range(8) for start in ("We can't ship order", "We refunded order")]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Classifier(embedder).news, texts)) == list(map(classifier.news, texts))


def test_a_very_long_list_is_read_whole_in_few_parts():
    lines = [f"item{number}x" for number in range(500)]
    *groups, _ = parts_of("\n".join(lines), [])
    assert len(groups) <= MOST_SENTENCES
    assert " ".join(groups).split() == lines


@pytest.mark.parametrize(
    ("reply", "parts"),
    [
        ('See [the map](https://example.com/a_(b) "Go. Now") first.', ["See the map first."]),
        ("See <https://example.com/a|the map> first.", ["See the map first."]),
        ('<a href="https://example.com" target="_blank">The map</a>', ["The map"]),
        ("<p>One</p><P class='x'>Two<br/>", ["One", "Two", "One\n\nTwo"]),
        ("<img src='map.png'>", []),
        ("Ring us if it is <35 or >40.", ["Ring us if it is <35 or >40."]),
        ("<Do not drink the water>", ["<Do not drink the water>"]),
    ],
)
def test_tags_and_link_targets_are_not_read(reply, parts):
    assert parts_of(reply, []) == parts


def test_a_warning_is_found_in_the_text_of_a_link(classifier):
    assert classifier.sensitive_words("[If you smell gas, get out of the flat at once.](https://example.com)", [])


@settings(max_examples=30)
@given(st.text(st.characters(exclude_categories=[]), max_size=40))
def test_any_text_gets_an_answer(classifier, text):
    assert classifier.mood(text + "\ud83d") in Mood
    assert classifier.news(text) in {News.NEUTRAL, News.GOOD, News.BAD}


def test_a_batch_gives_each_text_its_own_states(embedder):
    texts = ["Hello there.", "Your order has shipped.", "Good morning."]
    for text, states in zip(texts, embedder.token_states(texts), strict=True):
        np.testing.assert_allclose(states, embedder.token_states([text])[0], atol=1e-4)


def test_the_weights_are_small():
    assert WEIGHTS.stat().st_size < 1_500_000
