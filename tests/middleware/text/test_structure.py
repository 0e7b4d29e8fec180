from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intone.middleware.languages import ENGLISH
from intone.middleware.parsing import passages_of, replaced

PIECES = [
    "We can help you.",
    "Is that right?",
    "\n",
    "\r\n",
    "\n\n",
    "- tyres",
    " ",
    "```",
    "😊",
    "<br>",
    "1. Go.",
    "| a |",
]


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
        ("This sentence is wrapped\nover two lines.", []),
        ("Pick one:\n✅ I want to stay here.\n❌ I want to leave now.", ["Pick one:"]),
        ("Run this:\ncd my project && make it all.", ["Run this:"]),
        ("<b>We are sorry.\nIt is not available.</b>", []),
        ("https://example.com/help", []),
    ],
)
def test_only_english_prose_becomes_a_passage(reply, expected):
    assert texts(reply) == expected


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_passages_never_overlap_or_hold_a_line_break(reply):
    passages = passages_of(reply, ENGLISH)
    assert all(first.end <= second.start for first, second in pairwise(passages))
    assert not any("\n" in text or "\r" in text for text in texts(reply))
    assert replaced(reply, passages, texts(reply)) == reply
