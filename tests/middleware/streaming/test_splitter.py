import pytest
from hypothesis import given
from hypothesis import strategies as st

from intone.middleware.languages import ENGLISH
from intone.middleware.parsing import passages_of
from intone.middleware.screening import LONGEST_REPLY
from intone.middleware.streaming.splitter import Splitter
from intone.middleware.types import Reason

# Each cut is marked with ¦.
ANSWERS = [
    "Your order is ready. ¦It costs $24.50. ¦Is that all?",
    "It is done! 🎉 ¦We will write soon. 👋",
    "Ask Dr. Lee at ext. 204 or quote ref. AB12 by 9 a.m. Monday. ¦We open at nine.",
    "It is **ready now. Come soon** or never. ¦We close at six.",
    "See [our terms. All of them](https://example.com/a). ¦Then sign here.",
    'Type "Stop. Now please" to end it. ¦That is all (really. It is). ¦Thank you.',
    "Say 'Stop. Now please' to end it. ¦The users' plans aren't lost. ¦Thank you.",
    "Run `a. Bc` first. ¦Then wait.",
    "Here are the steps:\n\n¦1. Open it. Then wait.\n   - It is slow.\n¦2. Close it.\n\n¦That is all.",
    "You can pick: 1. The red one. 2. The blue one. Or none.",
    "## Your plan\n¦It is free. ¦It stays free.",
    "Order summary\n\nIt is on its way. ¦Thank you.",
    "| Plan | Note |\n| --- | --- |\n| Free | It is slow. It is free. |\n\n¦Pick one.",
    "Plan | Note\n--- | ---\nFree | It is slow. It is free.\nPaid | It is fast.\n\n¦Pick one.",
    "Run this:\n¦```sh\n¦We go. You stay.\n¦\n¦~~~\n¦```\n¦It is quick. ¦Try it.",
    "1. Run this:\n   ¦````\n¦   ```\n¦   We go.\n¦   ````\n¦2. Wait.",
    "Run this: ```\nWe go.\n\nYou stay.\n```\n\n¦It is quick.",
    "It prints this:\n\n    We go. You stay.\n\n¦That is all.",
    "<p>It is ready. Come soon.</p>\n\n¦<pre>We go.\n\nYou stay.</pre>",
    "<speak>It is ready. <break time='1s'/> Come soon.</speak>",
    '{"text": "It is ready. Come soon.",\n\n"more": "We go."}',
    "{% if paid %}It is ready.\n\nCome soon.{% endif %}",
    "<think>¦They want it. I will look.\n¦So be it.</think>¦\n\nIt is ready. ¦Come soon.",
    "The card will say:\n\nHappy birthday. We love you.\n\n¦Is that right?",
    "Your message says: I am late. We will come soon. Do not wait.",
    "> We are closed. Come later.\n> It is late.\n\n¦That was the sign.",
    "Your parcel left the warehouse and\nwill come soon. ¦It is heavy.\r\n\r\n¦Thank you.\n",
    "已发货。¦明天到。",
]
PLAIN = [answer.replace("¦", "") for answer in ANSWERS]
# Markdown's parser knows neither reasoning nor a fence that opens in mid-line, as Slack's may.
MARKDOWN = [text for text in PLAIN if "<think>" not in text and ": ```" not in text]
SCRAPS = [
    *"\n\n  .!*_`\"'([<{|>)]}",
    "\r\n",
    "```",
    "- ",
    "1. ",
    "We go",
    "It is ready. ",
    "🎉",
    "<b>",
    "</b>",
    "<think>",
]


def pieces_of(chunks, *unbroken):
    splitter = Splitter(unbroken)
    return [piece for chunk in chunks for piece in splitter.feed(chunk)] + splitter.flush()


@pytest.mark.parametrize("answer", ANSWERS)
def test_an_answer_is_cut_only_where_nothing_spans_the_cut(answer):
    assert "¦".join(piece.text for piece in pieces_of(answer.replace("¦", ""))) == answer


@given(st.lists(st.sampled_from(PLAIN + SCRAPS * 3), max_size=12).map("".join), st.data())
def test_the_pieces_are_the_same_however_the_text_arrives(text, data):
    places = sorted(data.draw(st.lists(st.integers(0, len(text)), max_size=20)))
    chunks = [text[start:end] for start, end in zip([0, *places], [*places, len(text)], strict=True)]
    whole = pieces_of([text])
    assert pieces_of(chunks) == pieces_of(text) == whole
    assert "".join(piece.text for piece in whole) == text


@given(st.lists(st.sampled_from(MARKDOWN), min_size=1, max_size=3))
def test_an_engine_gets_nothing_from_a_piece_that_it_would_not_get_from_the_whole(answers):
    def prose(text):
        return " ".join(passage.original for passage in passages_of(text, ENGLISH))

    text = "\n\n".join(answers)
    for piece in pieces_of([text]):
        if not piece.left_because:
            assert all(each.original in prose(text) for each in passages_of(piece.text.rstrip(), ENGLISH))


def test_a_sentence_leaves_as_soon_as_the_next_has_begun():
    splitter = Splitter()
    assert splitter.feed("Your order is ready. ") == []
    assert [piece.text for piece in splitter.feed("It")] == ["Your order is ready. "]


def test_a_protected_term_is_never_cut():
    assert len(pieces_of("Open Yahoo! Mail today.")) == 2
    assert len(pieces_of("Open Yahoo! Mail today.", "yahoo! mail")) == 1


@pytest.mark.parametrize("start", ["", "```\n", "It is (ready. "])
@pytest.mark.parametrize(
    "chunk", ["word ", " ", "x" * 9000, "We go, ("], ids=["words", "spaces", "one word", "brackets"]
)
def test_an_endless_sentence_is_not_held(start, chunk):
    splitter = Splitter()
    held = len(start) - sum(len(piece.text) for piece in splitter.feed(start))
    for _ in range(LONGEST_REPLY + 1):
        pieces = splitter.feed(chunk)
        held += len(chunk) - sum(len(piece.text) for piece in pieces)
        assert held <= LONGEST_REPLY
    assert (held, pieces[-1].left_because) == (0, Reason.TOO_LONG)
