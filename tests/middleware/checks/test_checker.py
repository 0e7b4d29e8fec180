import pytest

from intone.middleware.languages.en.checks import suitability
from intone.middleware.languages.en.checks.analysis import Analysis
from intone.middleware.languages.en.checks.rules import broken_rules
from intone.middleware.languages.en.facts import protect
from intone.middleware.types import Mood, News, Situation


def broken(original, rewrite):
    return {reason.partition(":")[0] for reason in broken_rules(Analysis(original), Analysis(rewrite))}


@pytest.mark.parametrize(
    ("rule", "original", "rewrite"),
    [
        ("facts", "The fee is $15.", "The fee is $15.50!"),
        ("facts", "It lasts 3 weeks.", "It lasts 3 months."),
        ("facts", "Ask for Marta.", "Just ask for Martha."),
        ("facts", "Your refund is being processed.", "Your refund will be processed by tomorrow."),
        ("negation", "The pool is not heated.", "The pool's heated!"),
        ("roles", "Seats can be changed online.", "Seats can change online."),
        ("roles", "We will post the form.", "You'll post the form."),
        ("modality", "The price may rise.", "The price will rise."),
        ("modality", "It takes up to 4 days.", "It takes 4 days."),
        ("modality", "You must bring a towel.", "You could bring a towel."),
        ("modality", "It should arrive by post.", "It will arrive by post."),
        ("modality", "We will call you.", "We'll try to call you."),
        ("facts", "The bus goes from Leeds to York.", "The bus goes from York to Leeds."),
        ("negation", "It has not shipped, unfortunately.", "It has shipped."),
        ("direction", "Pay before you travel.", "Pay after you travel."),
        ("subject", "Your locker code is 4410.", "Your locker's 4410!"),
        ("question", "Do you want to renew?", "You want to renew."),
        ("question", "The shop is open.", "Is the shop open?"),
        ("additions", "We are fixing it.", "We're fixing it, free of charge!"),
        ("additions", "The shop is closed.", "The shop is closed. Send us a DM!"),
        ("repetition", "Enter the code.", "Just so you know, enter the code, just so you know."),
        ("grammar", "It is a fault.", "It is a error."),
    ],
)
def test_each_rule_catches_its_fault(rule, original, rewrite):
    assert broken(original, rewrite) == {rule}


@pytest.mark.parametrize(
    ("original", "rewrite"),
    [
        ("You have 2 attempts left.", "You've got 2 tries left!"),
        ("The pool is not heated.", "The pool's unheated, I'm afraid."),
        ("The price may rise.", "The price could go up."),
        ("Enter your postcode.", "May I ask for your postcode?"),
        ("How many guests are coming?", "How many are coming?"),
        ("What is your name?", "Kindly provide your name."),
        ("We will charge you later.", "You'll be charged later."),
    ],
)
def test_faithful_rewrites_break_no_rule(original, rewrite):
    assert broken(original, rewrite) == set()


@pytest.mark.parametrize(
    ("source", "candidate", "follows_another"),
    [
        ("Window or aisle?", "Kindly choose window or aisle.", False),
        ("It is on the shelf.", "It is on the shelf?", False),
        ("Do you want a copy?", "Would you be so kind as to request a copy?", False),
        ("We sell these:", "We sell these!", False),
        ("It ships soon.", "Hi there! It ships soon.", True),
    ],
)
def test_a_candidate_keeps_its_place_in_the_reply(source, candidate, follows_another):
    assert list(suitability.structure(source, candidate, follows_another))
    assert not list(suitability.structure(source, source, follows_another))


@pytest.mark.parametrize(
    ("opening", "suits", "does_not_suit"),
    [
        ("Awesome!", Situation(), Situation(mood=Mood.SAD)),
        ("Great news!", Situation(news=News.GOOD), Situation()),
        ("Oh no!", Situation(news=News.BAD), Situation(news=News.GOOD)),
    ],
)
def test_an_opening_must_suit_the_situation(opening, suits, does_not_suit):
    sides = Analysis("It has moved."), Analysis(f"{opening} It has moved.")
    assert not list(suitability.tone(*sides, suits))
    assert list(suitability.tone(*sides, does_not_suit))


@pytest.mark.parametrize(
    ("original", "candidate"),
    [
        ("There is a fee of $8.", "There is a ⟦money1⟧ fee."),
        ("Preheat the oven.", "Just ⟦name1⟧ the oven."),
        ("The day after tomorrow is free.", "Okay, ⟦date1⟧ is free."),
        ("We stock these: {sizes}", "We've got these: ⟦slot1⟧."),
        ("You have two tickets.", "⟦plural1⟧ are yours."),
        ("There is a free slot, 4 pm.", "We have a free slot ⟦time1⟧."),
    ],
)
def test_a_fact_cannot_stand_where_its_spelling_does_not_fit(original, candidate):
    source = protect(original)
    assert list(suitability.placement(source, candidate))
    assert not list(suitability.placement(source, source.text))
