import pytest
from hypothesis import given
from hypothesis import strategies as st

from intone.middleware.admin.lists import phrases_in, responses_in, terms_in, written_phrases, written_terms
from intone.persona_store.errors import IntoneError


@pytest.mark.parametrize(
    "typed", ["matey, arr", "matey;arr;", "matey\r\n\r\n arr ", "- matey\n- arr", "'matey', “arr”", "matey\tarr\tmatey"]
)
def test_phrases_are_read_however_they_are_separated(typed):
    assert phrases_in([typed]) == ["matey", "arr"]


def test_quotes_and_figures_keep_their_commas():
    assert phrases_in(['"sorry, not sorry", 1,000 thanks, don\'t']) == ["sorry, not sorry", "1,000 thanks", "don't"]


def test_an_excluded_reply_keeps_its_commas_and_names_do_not():
    assert responses_in(["utter_a, utter_legal_*\nSorry, we are shut.\nHi, there"]) == [
        "utter_a",
        "utter_legal_*",
        "Sorry, we are shut.",
        "Hi, there",
    ]


@pytest.mark.parametrize("typed", ["order = purchase, customers = members", "order->purchase; customers → members"])
def test_terms_are_read_from_one_line(typed):
    assert terms_in([typed]) == {"order": "purchase", "customers": "members"}


@pytest.mark.parametrize("typed", ["order", "= purchase", "order =", "a = b c = d", "a = b, c", "a = b, a = c"])
def test_an_unclear_term_is_refused(typed):
    with pytest.raises(IntoneError):
        terms_in([typed])


ENTRIES = st.text("ab1,; '=-“", min_size=1, max_size=8).map(str.strip).filter(bool)


@given(st.dictionaries(ENTRIES, ENTRIES, max_size=4))
def test_what_a_form_shows_reads_back_the_same(terms):
    assert (phrases_in([written_phrases(terms)]), terms_in([written_terms(terms)])) == (list(terms), terms)
