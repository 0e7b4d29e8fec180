import pytest

from intone.export.trained import BUILT_IN
from intone.middleware.admin.profile import profile_of
from intone.middleware.voice.lexicon import Lexicon
from intone.persona_store.persona import Dialogue, Persona
from intone.persona_store.store import bundled_personas

LEXICON, BUNDLED = Lexicon.read(BUILT_IN / "lexicon.json"), bundled_personas()


def profile(replies):
    return profile_of(Persona(name="p", examples=tuple(map(Dialogue.of_reply, replies))), LEXICON)


def test_a_voice_is_explained():
    assert "matey" in profile(BUNDLED["captain"].replies).characteristic_words
    small = profile(["Look, matey!", "It is here, matey."])
    assert (small.words_per_turn, small.vocabulary_size, list(small.characteristic_words)) == (3, 5, ["matey"])


@pytest.mark.parametrize("name", BUNDLED)
def test_one_clear_voice_gets_no_warning(name):
    assert profile(BUNDLED[name].replies).warnings == []


@pytest.mark.parametrize(
    ("replies", "warning"),
    [
        (BUNDLED["sunny"].replies[:3], "too few"),
        ([f"Please send us a message about order {number}." for number in range(16)], "too alike"),
        (BUNDLED["concierge"].replies[:8] + BUNDLED["laid-back"].replies[8:], "two voices"),
        (BUNDLED["concierge"].replies + BUNDLED["sunny"].replies, "two voices"),
    ],
)
def test_poor_examples_get_a_warning(replies, warning):
    (found,) = profile(replies).warnings
    assert warning in found
