import numpy as np
import pytest

from intone.middleware.inference.heads import load_head, save_heads
from intone.persona_store.errors import IntoneError
from intone.training.situations import network, validation
from intone.training.situations.examples import Example, labelled_texts, reply_examples

LABELS = ["good", "bad"]
TEXTS = {
    f"{word} parcel {number}": label
    for number in range(40)
    for word, label in zip(["found", "lost"], LABELS, strict=True)
}
EXAMPLES = [Example(text, (label,)) for text, label in TEXTS.items()]
STATES = {
    text: np.random.default_rng(seed).normal(size=(3 + seed % 4, 8)).astype(np.float32)
    for seed, text in enumerate(TEXTS)
}


def test_a_saved_head_gives_the_chances_of_the_network_that_was_trained(tmp_path, monkeypatch):
    made = []
    build = network.Network
    monkeypatch.setattr(network, "Network", lambda *sizes: made.append(build(*sizes)) or made[0])
    save_heads(tmp_path / "heads.npz", {"news": network.fit(EXAMPLES, LABELS, STATES, seed=0)})
    head = load_head(tmp_path / "heads.npz", "news")
    logits = made[0].eval()(network.batch_of(EXAMPLES, LABELS, head.terms, STATES))
    served = [list(head.chances(text, STATES[text]).values()) for text in TEXTS]
    np.testing.assert_allclose(served, logits.softmax(1).detach().numpy(), atol=5e-3)
    assert head.telling_words("parcel 3 lost", "bad", 1) == "lost"


def test_one_seed_gives_one_set_of_weights():
    first, second = (network.fit(EXAMPLES, LABELS, STATES, seed=0) for _ in range(2))
    np.testing.assert_equal(first.weights, second.weights)


def test_no_text_is_validated_by_a_head_that_learned_it():
    learned_without = dict(validation.held_out_heads(TEXTS, train=set))
    assert learned_without.keys() == TEXTS.keys()
    assert not any(text in learned for text, learned in learned_without.items())


def test_a_sentence_of_an_ordinary_reply_is_only_known_not_to_be_sensitive():
    labels = {each.text: each.labels for each in reply_examples({"Hi. It sold out.": "bad", "Oh. Run.": "sensitive"})}
    assert labels.keys() == {"Hi. It sold out.", "Hi.", "It sold out.", "Oh. Run."}
    assert set(labels["Hi."]) == {"neutral", "good", "bad", "unclear"}


def test_an_unknown_label_is_named(tmp_path):
    (tmp_path / "turns-mine.tsv").write_text("cross\tNot again\n")
    with pytest.raises(IntoneError, match="“Not again” is labelled “cross”"):
        labelled_texts(tmp_path)
