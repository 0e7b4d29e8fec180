import json

import pytest

from intone.settings import Settings


@pytest.fixture
def phrasebook(intone, monkeypatch):
    monkeypatch.delattr(Settings, "load_model")
    return lambda *words: intone("persona", "phrasebook", "captain", *words)


def origins(phrasebook, *words):
    return {entry["text"]: entry["origin"] for entry in map(json.loads, phrasebook("--json", *words)[1])}


def test_edits_make_a_draft_that_the_diff_shows(phrasebook, intone):
    phrasebook("--add", "good-news=Fair winds!", "--swap", "collect=haul in", "--never", "Certainly")
    assert "Fair winds!" not in origins(phrasebook)
    drafted = origins(phrasebook, "--draft")
    assert [drafted["haul in"], drafted["matey"]] == ["added by an editor", "from the examples"]
    changes = intone("persona", "diff", "captain", "--replies", 0)[1]
    assert changes == ["phrasebook", "+ good news: Fair winds!", "+ collect → haul in", "+ never: Certainly"]
    assert phrasebook("--add", "good news=Fair winds!")[1] == ["Nothing changed."]


def test_a_learned_entry_stays_out_until_it_is_restored(phrasebook, store):
    phrasebook("--add", "filler=Avast,")
    phrasebook("--remove", "Matey", "--remove", "avast")
    assert [(each.use, each.text) for each in store.get("captain", draft=True).phrasebook] == [("never", "Matey")]
    assert "matey" not in origins(phrasebook, "--draft")
    phrasebook("--restore", "matey")
    assert origins(phrasebook, "--draft") == origins(phrasebook)


def test_an_entry_with_gaps_or_punctuation_can_be_removed(phrasebook):
    def shown():
        entries = map(json.loads, phrasebook("--draft", "--json")[1])
        return [entry["text"] for entry in entries if entry["use"] != "never"]

    awkward = [text for text in shown() if "…" in text or "," in text]
    assert phrasebook(*(f"--remove={text}" for text in awkward))[0] == 0
    assert awkward
    assert set(shown()).isdisjoint(awkward)


def test_an_entry_that_an_approval_taught_says_so(phrasebook, store):
    store.approve("captain", "Your refund is approved.", "Great news! Your refund is approved.")
    assert origins(phrasebook)["Great news!"] == "from approved wordings"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--add", "Ahoy"], "USE=PHRASE"),
        (["--add", "opener=Ahoy"], "The uses are: greeting"),
        (["--add", "greeting=Save 10%"], "no figures"),
        (["--swap", "=grab"], "words that it replaces"),
        (["--remove", "Howdy"], "not in the phrasebook"),
        (["--restore", "matey"], "not among"),
        (["--add", "filler=Avast,", "--add", "mishap=Oops,"], "“oops” is banned"),
    ],
)
def test_a_bad_edit_is_explained_and_saves_nothing(phrasebook, store, words, message):
    before = store.edit("captain", banned_phrases=["oops"])
    assert message in phrasebook(*words)[0]
    assert store.get("captain", draft=True).version == before.version
