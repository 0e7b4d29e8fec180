import pytest
from hypothesis import given
from hypothesis import strategies as st

from intone.middleware.service.outcome_slots import OutcomeSlot
from intone.persona_store.errors import IntoneError
from intone.settings import Settings

ANY = OutcomeSlot()
STARS = OutcomeSlot(min=1, max=5)


@pytest.mark.parametrize("value", [4, 4.0, "4", "4.0", " Four! ", "4 stars", "4/5", "four out of five."])
def test_a_rating_is_read_as_people_give_it(value):
    assert (ANY.read(value), STARS.read(value)) == (4, 4)


@pytest.mark.parametrize(("value", "number"), [(True, 1), ("True", 1), ("Yes.", 1), (False, 0), ("NO", 0), ("0", 0)])
def test_a_yes_is_one_and_a_no_zero(value, number):
    assert (ANY.read(value), OutcomeSlot(min=0, max=1).read(value)) == (number, number)


@pytest.mark.parametrize("value", [None, "None", "", "9", "0", "4/10", "yes", True, "not 5", "nan", "4,5", [4], "[4]"])
def test_what_is_no_rating_on_the_scale_is_not_read(value):
    assert STARS.read(value) is None


@given(st.text() | st.floats() | st.integers() | st.text("0123456789./ -e"))
def test_whatever_is_read_can_be_stored(value):
    assert abs(ANY.read(value) or 0) <= 10**12


def test_the_setting_as_people_type_it(tmp_path):
    (tmp_path / "intone.yml").write_text(
        "outcome_slots:\n  resolved:\n  mood: {values: {Good: 2, yes: 7, 3: 0.5, no: -1}}\n"
    )
    slots = Settings.load().outcome_slots
    assert slots["resolved"] == ANY
    assert list(map(slots["mood"].read, ["good", "yes", "True", "3", "no", "1"])) == [2, 7, 7, 0.5, -1, 1]
    assert Settings.load(outcome_slots=["rating"]).outcome_slots["rating"] == ANY


@pytest.mark.parametrize(
    ("slots", "cause"),
    [
        ("rating", "a list"),
        (["x" * 65], "1 to 64"),
        ([f"n{number}" for number in range(21)], "at most 20"),
        ({"rating": {"min": 5, "max": 1}}, "less than max"),
        ({"rating": {"most": 5}}, "most"),
    ],
)
def test_a_bad_setting_is_named(slots, cause):
    with pytest.raises(IntoneError, match=cause):
        Settings.load(outcome_slots=slots)
