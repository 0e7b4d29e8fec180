"""Whole answers through `Restyler.astream`, with the real pipeline and a scripted engine."""

import asyncio

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from intone import Restyler

ANSWER = "Your order is ready. The shop is open. The car park is free."
MARKDOWN = (
    "Your order is ready.\n\n- The order is big.\n\n```\nThe order is code.\n```\n| An order |\n| - |\n| My order |\n"
)


@pytest.fixture
def restyler(quick_model):
    with Restyler() as made:
        yield made


def edit(restyler, **changes):
    restyler.personas.publish(restyler.personas.edit("concierge", **changes).name)


async def arriving(chunks):
    for chunk in chunks:
        if isinstance(chunk, Exception):
            raise chunk
        yield chunk


def results_of(restyler, chunks, persona="concierge", **options):
    async def collect():
        return [result async for result in restyler.astream(arriving(chunks), persona, **options)]

    results = asyncio.run(collect())
    assert "".join(result.original for result in results) == "".join(chunks)
    return results


def text_of(*arguments, **options):
    return "".join(result.text for result in results_of(*arguments, **options))


@pytest.mark.parametrize("rotates", [True, False])
def test_no_phrase_comes_twice_in_an_answer(restyler, rotates):
    edit(restyler, rotates=rotates)
    more = " The door is blue. The lift is new. The desk is upstairs."
    assert text_of(restyler, [ANSWER + more]) == (
        "Kindly note that your order is ready. Please be advised that the shop is open. "
        "Just so you know, the car park is free." + more
    )


def test_only_the_first_sentence_may_greet(restyler, quick_model):
    results_of(restyler, [ANSWER], turns=[{"speaker": "customer", "text": "Is it ready?"}])
    places = [(request.situation.opens, request.situation.cue) for request in quick_model.requests]
    assert places == [(True, "question"), (False, "own reply"), (False, "own reply")]


def test_the_ending_comes_only_at_the_very_end(restyler):
    habits = {"final_full_stop": False, "emoji": ["🙂"], "emoji_share": 1, "signs_off": True, "sign_off": "^JK"}
    edit(restyler, habits=habits, strength=1)
    assert text_of(restyler, ["Your order is ready. The shop is open.", "\n"]) == (
        "Kindly note that your order is ready. Please be advised that the shop is open 🙂 ^JK\n"
    )
    assert text_of(restyler, ["Your payment was declined. The car park is free."]).endswith("is free ^JK")


def test_the_rules_reach_lists_and_tables_but_not_code(restyler):
    edit(restyler, preferred_terms={"order": "purchase"})
    assert text_of(restyler, MARKDOWN) == (
        "Kindly note that your purchase is ready.\n\n- The purchase is big.\n\n```\nThe order is code.\n```\n"
        "| A purchase |\n| - |\n| My purchase |\n"
    )


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from([ANSWER, MARKDOWN]), st.lists(st.integers(0, len(MARKDOWN)), max_size=12).map(sorted))
def test_the_result_is_the_same_however_the_text_is_cut(restyler, text, places):
    chunks = [text[start:end] for start, end in zip([0, *places], [*places, len(text)], strict=True)]
    assert text_of(restyler, chunks) == text_of(restyler, [text]) != text


@pytest.mark.parametrize("grave", ["If you have chest pain, call 911 now. ", "- If you have chest pain, call 911.\n\n"])
def test_a_sensitive_sentence_and_all_after_it_are_left_alone(restyler, grave):
    edit(restyler, preferred_terms={"shop": "store"})
    results = results_of(restyler, f"Your order is ready.\n\n{grave}The shop is open. The car park is free.")
    assert results[0].status == "restyled"
    assert {(result.reason, result.text == result.original) for result in results[1:]} == {("sensitive", True)}


def test_a_stray_english_phrase_in_a_german_answer_stays(restyler):
    text = "Ihre Bestellung ist auf dem Weg und kommt morgen an. It is ready."
    assert text_of(restyler, [text]) == text


def test_a_length_cap_holds_for_the_whole_answer(restyler):
    edit(restyler, max_length=len(ANSWER) + 20)
    assert len(ANSWER) < len(text_of(restyler, ANSWER)) <= len(ANSWER) + 20


def test_after_a_missed_deadline_the_rest_goes_out_plain_without_waiting(restyler, quick_model):
    quick_model.free.clear()
    results = results_of(restyler, [ANSWER], deadline=0.2)
    quick_model.free.set()
    assert {(result.reason, result.text == result.original) for result in results} == {("deadline passed", True)}
    assert len(quick_model.requests) <= 1


def test_an_unknown_persona_gives_the_plain_text_and_the_reason(restyler):
    assert {result.reason for result in results_of(restyler, ANSWER, "nobody")} == {"unknown persona"}


def test_no_text_is_lost_when_the_source_fails(restyler):
    got = []

    async def read():
        async for result in restyler.astream(arriving(["It is ready. The sh", OSError("gone")]), "concierge"):
            got.append(result.original)

    with pytest.raises(OSError, match="gone"):
        asyncio.run(read())
    assert got == ["It is ready. ", "The sh"]
