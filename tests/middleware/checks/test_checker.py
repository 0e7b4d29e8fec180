import pytest

from intone.middleware.checks.placeholders import placeholder_faults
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
        ("facts", "Your refund will be processed.", "Your refund will be processed by tomorrow."),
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
        ("negation", "The account is not closed.", "The account is closed."),
        ("negation", "The upgrade is free.", "The upgrade is not free."),
        ("negation", "The form has not arrived.", "No worries, the form has arrived."),
        ("negation", "The lift is not working.", "The lift is still working."),
        (
            "negation",
            "The pool is not heated, and towels are not included.",
            "The pool is heated, and towels are not included.",
        ),
        ("answer", "Yes. The report is on the portal.", "The report is on the portal!"),
        ("answer", "No. That plan has a setup fee.", "I'm afraid that plan has a setup fee."),
        ("answer", "No, it is a direct train.", "Yes, it is a direct train."),
        ("answer", "Yes, the lounge has showers.", "Good news! The lounge has showers."),
        ("answer", "No it is a direct train.", "It is a direct train."),
        ("condition", "The lane is open, but only at night.", "The lane is open at night, too."),
        ("duty", "We suggest a longer password.", "You need to pick a longer password."),
        ("tense", "I have paid the fee.", "I'll settle the fee."),
        ("hedge", "Looks like your card has expired.", "Your card has expired."),
        (
            "hedge",
            "It seems the link is broken. You can ask for another.",
            "The link is broken. You can ask for another.",
        ),
        ("hedge", "I think the shop is shut.", "I'm afraid the shop is shut."),
        (
            "condition",
            "Collect it within 5 days or it will be returned.",
            "Collect it within 5 days. Remember: it will be returned.",
        ),
        ("condition", "Pay by Friday. Otherwise we cancel the order.", "Pay by Friday. We cancel the order."),
        ("condition", "We charge a fee if you cancel.", "Heads up, we charge a fee."),
        (
            "duty",
            "Take the parcel to a shop within 14 days.",
            "If you'd like, take the parcel to a shop within 14 days.",
        ),
        ("duty", "Please bring your passport.", "You can bring your passport."),
        ("duty", "You need to sign the form.", "Feel free to sign the form."),
        ("tense", "The pool closes at 8 pm.", "The pool's closed at 8 pm!"),
        ("tense", "Your refund has been sent.", "We'll send your refund."),
        ("tense", "Your claim is being reviewed.", "Your claim has been reviewed."),
        ("tense", "We will cancel the order.", "We cancelled the order."),
        ("tense", "The stain will be removed.", "The stain has been cleaned off."),
        ("roles", "The driver will call you.", "You will call the driver."),
        ("roles", "Please keep the box.", "We'll keep the box."),
        ("question", "Is this a gift? I can add a note.", "It's a gift! I can pop a note in."),
        ("direction", "Swipe left to hide it.", "Swipe right to hide it."),
        ("tense", "The branch is open.", "The branch was open."),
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
        ("Yes, the lounge has showers.", "It sure does! The lounge has showers."),
        ("No, it is a direct train.", "Nope! It's a direct train."),
        ("No problem. It is cancelled.", "It is cancelled."),
        ("Looks like your card has expired.", "Your card appears to have expired."),
        ("Collect it by Friday or it will be returned.", "Collect it by Friday. Otherwise, it goes back."),
        ("If the light is red, swap the cable.", "Red light? Swap the cable."),
        ("Could you send the receipt?", "Please send the receipt."),
        ("Please send the receipt.", "Could you send the receipt?"),
        ("Your order has shipped.", "Good news! We've shipped your order."),
        ("The item is not in stock.", "I'm afraid the item isn't in stock."),
        ("The shop closes early.", "Heads up: the shop will close early."),
        ("The pass is not valid until June.", "The pass is valid from June."),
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


@pytest.mark.parametrize(
    ("candidate", "passes"),
    [
        ("It goes to ⟦name2⟧ from ⟦name1⟧ daily.", True),
        ("It goes from ⟦name2⟧ to ⟦name1⟧.", False),
        ("⟦name2⟧ to ⟦name1⟧ is its route.", False),
        ("It goes from ⟦name1⟧.", False),
    ],
)
def test_facts_of_one_kind_change_order_only_with_the_words_that_give_their_roles(candidate, passes):
    assert (not placeholder_faults("It goes from ⟦name1⟧ to ⟦name2⟧.", candidate)) == passes
