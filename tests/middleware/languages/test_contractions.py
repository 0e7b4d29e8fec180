import pytest

from intone.middleware.languages.en.contractions import contracted, expanded


@pytest.mark.parametrize(
    ("long", "short"),
    [
        ("We do not know, and I cannot check.", "We don't know, and I can't check."),
        ("It is ready, so you will hear soon.", "It's ready, so you'll hear soon."),
        ("I have sent it.", "I've sent it."),
    ],
)
def test_both_directions(long, short):
    assert (contracted(long), expanded(short)) == (short, long)


def test_curly_apostrophes_are_expanded_too():
    assert expanded("We’re sorry, it isn’t here.") == "We are sorry, it is not here."


@pytest.mark.parametrize(
    "text",
    [
        "You have a parcel.",
        "Yes, it is.",
        "Tell me where you are now.",
        "Parking here is free.",
        "You have unlimited data.",
        "I will too.",
        "We have advanced features.",
    ],
)
def test_no_contraction_where_english_has_none(text):
    assert contracted(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "Don't you want it?",
        "The shop's door is open.",
        "It's also been sent.",
        "I'd better check.",
        "It's name is Rex.",
    ],
)
def test_no_expansion_that_would_need_parsing(text):
    assert expanded(text) == text
