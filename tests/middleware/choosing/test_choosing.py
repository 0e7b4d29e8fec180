import pytest

from intone.middleware.choosing.chooser import LEAST_FITNESS
from intone.middleware.choosing.fitness import Prior
from intone.middleware.choosing.splicing import spliced
from intone.middleware.engines.protocol import Proposal
from intone.middleware.job import Job
from intone.middleware.pipeline import Pipeline
from intone.persona_store.persona import Turn
from scripted import Scripted, with_engine


def splices(source, *texts):
    proposals = [Proposal(text, -len(text.split()), (-1,) * len(text.split())) for text in texts]
    return {each.text: each.log_probability for each in spliced(source, proposals, lambda each: each.log_probability)}


def test_sentences_cross_and_keep_their_own_probabilities():
    found = splices(
        "It has shipped. Do you want a text?", "It just shipped. Do you want an text?", "It has ship. Fancy a text?"
    )
    assert found["It just shipped. Fancy a text?"] == -6
    assert found["It has shipped. Fancy a text?"] == -3
    assert "It has shipped. Do you want a text?" not in found


@pytest.mark.parametrize(
    ("source", "candidate", "expected"),
    [
        ("Choose a seat.", "Certainly, pick a seat.", {"pick a seat."}),
        ("You can change your seat in the app.", "In the app, you can switch your seat.", set()),
        ("Hello ⟦slot1⟧!", "Hiya, ⟦slot1⟧!", set()),
        ("I cannot find it.", "Forgive me, for I cannot find it.", set()),
        ("It is late. You get a refund.", "It is late, so you get a refund.", set()),
    ],
)
def test_only_what_stands_alone_is_cut(source, candidate, expected):
    assert splices(source, candidate).keys() == expected


def test_two_halves_never_bring_the_same_flourish():
    found = splices(
        "It has shipped. You get a text.",
        "Lovely, it has shipped. You get a text.",
        "It has shipped. Lovely, you get a text.",
    )
    assert found
    assert all(text.lower().count("lovely") < 2 for text in found)


def test_fitness_prefers_a_common_edit_and_a_confident_styler(model):
    original = "Do you want a copy of the invoice?"

    def chance(rewrite, log_probability):
        prior = Prior(model.fitness.odds(original, rewrite, model.lexicon), log_probability)
        return model.fitness.chance(prior, model.reader.compare(original, rewrite))

    usual = "Would you like a copy of the invoice?"
    assert chance(usual, -1) > chance(usual, -12) > chance("Do you want to copy the invoice?", -12)
    assert chance(usual, -1) > LEAST_FITNESS > chance("Do you want to copy the invoice?", -5)


@pytest.mark.parametrize(("speakers", "greets"), [([], False), (["customer"], True), (["agent", "customer"], False)])
def test_only_the_first_reply_may_gain_a_greeting(store, model, speakers, greets):
    pipeline = Pipeline(store, with_engine(model, Scripted("Hi there! Your order is ready.")))
    turns = [Turn(speaker=speaker, text="About the order.") for speaker in speakers]
    assert pipeline.restyle(Job("Your order is ready.", "sunny", turns)).text.startswith("Hi there") == greets
