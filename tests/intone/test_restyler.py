"""The public API, on the real prepared model."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from statistics import mean

import pytest

from intone import Restyler, Status
from intone.export.benchmarks.pipeline import REPLIES
from intone.middleware.languages.en.checks.suitability import CHEER
from intone.middleware.text.patterns import EMOJI
from intone.middleware.text.words import share_reworded

PERSONAS = ["captain", "concierge", "laid-back", "sunny"]
REPLY = "We could not take your payment. Please check your card details."


def customer(*texts):
    return [{"speaker": "customer", "text": text} for text in texts]


def test_each_bundled_persona_says_it_its_own_way(restyler):
    results = [restyler.restyle(REPLY, persona) for persona in PERSONAS]
    assert {result.status for result in results} == {Status.RESTYLED}
    assert len({result.text for result in results}) == len(PERSONAS)


def test_facts_survive_in_every_voice(restyler):
    reply = "Your order 5521 will arrive on Tuesday. Do you want a text message when it ships?"
    results = [restyler.restyle(reply, persona) for persona in PERSONAS]
    assert any(result.status == Status.RESTYLED for result in results)
    assert all("5521" in result.text and "Tuesday" in result.text for result in results)


def test_an_upset_customer_gets_a_sober_version_of_the_voice(restyler):
    def outputs(said):
        return [restyler.restyle(reply, "sunny", turns=customer(said)) for reply in REPLIES[:8]]

    def is_cheerful(result):
        return "!" in result.text or EMOJI.search(result.text) or CHEER.search(result.text.lower())

    calm, upset = outputs("Hi, one question."), outputs("This is the third time I have asked. Useless service!")
    assert sum(bool(is_cheerful(result)) for result in calm) >= 2
    assert not any(map(is_cheerful, upset))
    assert {result.mood for result in upset} == {"annoyed"}
    assert sum(result.status == Status.RESTYLED for result in upset) >= 4


def test_a_complaint_is_not_forgotten_after_a_neutral_answer(restyler):
    turns = customer("I am furious, you have charged me twice again!", "It's 10442")
    assert restyler.restyle("I will check that order.", "sunny", turns=turns).mood == "annoyed"


def test_strength_scales_the_change(restyler):
    def change(strength):
        texts = [restyler.restyle(reply, "concierge", strength=strength).text for reply in REPLIES[:8]]
        return mean(map(share_reworded, texts, REPLIES))

    assert 0 == change(0) < change(0.4) < change(1)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "empty"),
        ("👍", "no prose"),
        ("https://example.com/a", "no prose"),
        ("Merci", "no prose"),
        ('{"ok": true}', "code or data"),
        ("Your code is ⟦term1⟧.", "holds placeholder marks"),
        ("Take two tablets every six hours, and no more than eight a day.", "sensitive"),
        ("Never tell anyone your PIN. We will never ask for it.", "sensitive"),
    ],
)
def test_what_must_not_be_touched_comes_back_with_a_reason(restyler, text, reason):
    result = restyler.restyle(text, "sunny")
    assert (result.text, result.status, result.reason) == (text, Status.SKIPPED, reason)


def test_structure_survives(restyler):
    result = restyler.restyle("We have these in stock:\n\n- tyres\n- chains\n\nWhich one do you want?", "concierge")
    assert result.status == Status.RESTYLED
    assert ":\n\n- tyres\n- chains\n\n" in result.text


def test_a_new_instance_gives_the_same_text_from_many_threads(restyler, model_folder):
    with Restyler(model=model_folder.path, device="cpu", threads=1) as other, ThreadPoolExecutor(3) as pool:
        texts = list(pool.map(lambda reply: other.restyle(reply, "captain").text, REPLIES[:3]))
    assert texts == [restyler.restyle(reply, "captain").text for reply in REPLIES[:3]]


def test_async_matches_sync(restyler):
    assert asyncio.run(restyler.arestyle(REPLY, "sunny")).text == restyler.restyle(REPLY, "sunny").text
    assert asyncio.run(restyler.acheck("It is free.", "It costs money.")) == restyler.check(
        "It is free.", "It costs money."
    )


@pytest.mark.parametrize(
    ("rewrite", "ok"),
    [
        ("Good news, we've put a new key in the post for you!", True),
        ("We've posted you a new lock.", False),
        ("We'll post you a new key.", False),
        ("We've posted you a new key, and a locksmith will visit.", False),
        ("We have posted you new a key the.", False),
        ("We have posted you a new key. " * 60, False),
    ],
    ids=lambda value: str(value)[:30],
)
def test_check_sees_what_rules_cannot(restyler, rewrite, ok):
    verdict = restyler.check("We have posted you a new key.", rewrite)
    assert (verdict.ok, bool(verdict.reasons)) == (ok, not ok)


def test_a_bad_turn_gives_the_plain_reply_and_a_warning(restyler, caplog):
    result = restyler.restyle(REPLY, "sunny", turns=[{"text": "hi"}])
    assert (result.text, result.reason) == (REPLY, "bad request")
    assert "speaker" in caplog.text
