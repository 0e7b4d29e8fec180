import time
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jinja2 import Environment
from markdown_it import MarkdownIt

from intone.middleware.languages import ENGLISH
from intone.middleware.parsing import passages_of, replaced
from intone.middleware.text.speech import is_spoken
from intone.middleware.voice.rules import enforce
from intone.persona_store.persona import Dialogue, Persona

BRAND = Persona(
    name="brand",
    examples=[Dialogue.of_reply("Hello there.")],
    banned_phrases=["please", "unfortunately"],
    preferred_terms={"order": "bits & pieces order", "business days": "working days", "agent": "helper"},
    habits={"speaks_as": "we", "spelling": "british"},
)
SENTENCES = st.sampled_from(
    [
        "I can see your order.",
        "Unfortunately, it takes 5 business\ndays to come.",
        "Please ask an <b>agent</b> about it.",
        "It didn&#39;t come, so <i>please</i> wait.",
        "Is the color right?",
        "Please **do not** use `order` or [my order](https://example.com/order).",
    ]
)
PARAGRAPHS = st.lists(SENTENCES, min_size=1, max_size=3).map(" ".join)
MARKDOWN = ["{}", "- {}\n- Please.", "1. {}", "> {}", "## {}", "| a | b |\n|-|-|\n| {} | I |", "```\n{}\n```", "**{}**"]
XML = ["<p>{}</p>", "<s>{}</s><break time='1s'/>", "<ul><li>{}</li></ul>", "<prosody rate='slow'>{}</prosody>", "{} "]
JINJA = ["{{% if order %}}{}{{% else %}}Please go.{{% endif %}}", "{} {{{{ order }}}} is due. ", "{{# I #}}{} "]
PIECES = [
    *["We can help you.", "Is that right?", "please", "I", "order", "\n", "\r\n", "\n\n", "- tyres", " ", "```", "😊"],
    *["<br>", "1. Go.", "| a |", "<b>", "</b>", "<!--", "-->", "&#39;", "&amp;", "{%", "%}", "{", "}", "*", "`", "\\."],
    *["\t", "\0", ">", "<", "[a](b)", "say:", ",", "<s>", "\r", "\u2028"],
]


def documents(shapes, separator):
    blocks = st.builds(str.format, st.sampled_from(shapes), PARAGRAPHS)
    return st.lists(blocks, min_size=1, max_size=3).map(separator.join)


def reworded(reply, opener="Well, it's this & that. "):
    passages = passages_of(reply, ENGLISH)
    return replaced(reply, passages, [opener + passage.original for passage in passages])


def both_rewrites(reply):
    return [reworded(reply), enforce(reply, BRAND, ENGLISH)[0]]


def texts(reply):
    return [reply[passage.start : passage.end] for passage in passages_of(reply, ENGLISH)]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("We sell:\n\n- tyres\n- chains", ["We sell:"]),
        ("It is ready.\r\n\r\nDo you want it?", ["It is ready.", "Do you want it?"]),
        ("Run this:\n```\nthe end is near.\n```\nThen try again.", ["Run this:", "Then try again."]),
        ("🎉 You are booked! 😊", ["You are booked!"]),
        ("<p>You are booked.</p><p>See you there.</p>", ["You are booked.", "See you there."]),
        ("Ask Dr. Lee about it. She is in today.", ["Ask Dr. Lee about it. She is in today."]),
        ("It is here. It is new. It is blue. It is yours.", ["It is here. It is new. It is blue.", "It is yours."]),
        ("We are closed now. Nous sommes fermés pour la journée.", ["We are closed now."]),
        ("This sentence is wrapped\nover two lines.", ["This sentence is wrapped\nover two lines."]),
        ("Your order will reach you next\nFriday.", ["Your order will reach you next\nFriday."]),
        ("Thanks for getting in touch\nHow can I help?", ["Thanks for getting in touch", "How can I help?"]),
        ("Pick one:\nthe red one\nthe blue one", ["Pick one:"]),
        ("- tyres\nDo you want one?", ["Do you want one?"]),
        ("<speak>Please say it again.<break/>Is it new?</speak>", ["Please say it again.", "Is it new?"]),
        ("<speak>Please <break/> say your postcode.</speak>", []),
        ("<speak><prosody rate='slow'>It is here now.</prosody></speak>", ["It is here now."]),
        ("<ul><li>It is here now.<li>It is new.</ul><p>Is that all?</p>", ["Is that all?"]),
        ("{% if a %}You need not pay.{% else %}Please pay now.{% endif %}", ["You need not pay.", "Please pay now."]),
        ("You {% if a %}can. You may{% else %}cannot{% endif %} pay.", []),
        ("The engraving will say: I am yours forever. Is that correct?", ["Is that correct?"]),
        ("The card will say:\nI love you so much.\nIs that right?", ["The card will say:", "Is that right?"]),
        ("Your message was “We cannot come. Do not wait.” I have sent it.", ["I have sent it."]),
        ("Please check your order " + "(" * 3900 + " today.", []),
        ("Please check your " + "o" * 3900 + " order today.", []),
        ("Pick one:\n✅ I want to stay here.\n❌ I want to leave now.", ["Pick one:"]),
        ("Run this:\ncd my project && make it all.", ["Run this:"]),
        ("<b>We are sorry.\nIt is not available.</b>", []),
        ("https://example.com/help", []),
    ],
)
def test_only_english_prose_becomes_a_passage(reply, expected):
    assert texts(reply) == expected


@pytest.mark.parametrize(
    ("reply", "read", "wording", "written"),
    [
        ("It didn&#39;t go through.", "It didn't go through.", "It's not gone.", "It&#39;s not gone."),
        ("<p>It is here.</p>", "It is here.", "It is here & new.", "<p>It is here &amp; new.</p>"),
        ("It is here\\.", "It is here.", "It is here (at last)!", "It is here \\(at last\\)\\!"),
        ("It is from AT&amp;T.", "It is from AT&amp;T.", "AT&amp;T sent it.", "AT&amp;T sent it."),
        (
            "Your order is ready and it\nwill come soon.",
            "Your order is ready and it will come soon.",
            "Good news, your order's ready and it'll come soon.",
            "Good news, your order's\nready and it'll come soon.",
        ),
    ],
)
def test_an_engine_reads_plain_words_and_its_wording_takes_the_replys_form(reply, read, wording, written):
    passages = passages_of(reply, ENGLISH)
    assert [passage.original for passage in passages] == [read]
    assert replaced(reply, passages, [wording]) == written


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_reply_comes_back_exactly_from_its_untouched_passages(reply):
    passages = passages_of(reply, ENGLISH)
    assert all(first.end <= second.start for first, second in pairwise(passages))
    assert not any("\n" in passage.text or "\r" in passage.text for passage in passages)
    assert replaced(reply, passages, [passage.original for passage in passages]) == reply
    mended, violations = enforce(reply, BRAND, ENGLISH)
    assert enforce(mended, BRAND, ENGLISH) == (mended, violations)


@settings(max_examples=60)
@given(documents(MARKDOWN, "\n\n"))
def test_markdown_keeps_its_structure(reply):
    def structure(text):
        tokens = MarkdownIt().enable("table").parse(text)
        parts = [part for token in tokens for part in token.children or [token]]
        return [(part.type, part.attrs, part.content) for part in parts if part.type != "text"]

    assert [structure(text) for text in both_rewrites(reply)] == [structure(reply)] * 2


@settings(max_examples=60)
@given(documents(XML, "\n").map("<speak>{}</speak>".format))
def test_html_and_ssml_keep_their_structure(reply):
    def structure(text):
        return [(element.tag, element.attrib, len(element)) for element in ElementTree.fromstring(text).iter()]

    assert [structure(text) for text in both_rewrites(reply)] == [structure(reply)] * 2


@settings(max_examples=60)
@given(documents(JINJA, ""))
def test_jinja_keeps_its_structure(reply):
    def structure(text):
        return [(kind, value) for _, kind, value in Environment().lex(text) if kind != "data"]

    assert [structure(text) for text in both_rewrites(reply)] == [structure(reply)] * 2


@pytest.mark.parametrize("run", ["(", "[", "{", "<a ", "<b>", "{a}", "[a](", "> ", "*a ", "I. ", "{%a%}", "order\n"])
def test_work_grows_with_the_length_of_a_reply_and_no_faster(run):
    """Growth in CPU time, never a speed: 8 times the text costs quadratic work 64 times as much."""

    def cost(length, attempt):
        reply = f"Please check your order {run * (length // len(run))} today, {attempt}."
        started = time.thread_time()
        both_rewrites(reply)
        return time.thread_time() - started

    assert any(cost(4000, attempt) < 24 * cost(500, attempt) + 0.01 for attempt in range(3))


@pytest.mark.parametrize(
    ("channel", "text", "spoken"),
    [
        *[(name, "Hi.", True) for name in ["twilio_voice", "audiocodes_stream", "jambonz", "genesys", "browser_audio"]],
        (None, "<speak>Hi.</speak>", True),
        ("rest", "Hi. <break time='1s'/> Bye.", True),
        *[(name, "Speak <b>up</b>.", False) for name in [None, "twilio", "slack", "invoice_portal"]],
    ],
)
def test_speech_is_known_by_its_channel_or_its_markup(channel, text, spoken):
    assert is_spoken(channel, text) == spoken
