from collections import Counter

import pytest

from intone.middleware.service.request import RestyleRequest
from intone.middleware.service.settings import ServiceSettings

SETTINGS = ServiceSettings(persona="default", channels={"sms": "by channel"}, selectable=["by slot", "by message"])
EVERY_WAY = [
    ("metadata", {"persona": "by response"}, "by response"),
    ("slots", {"persona": "by slot"}, "by slot"),
    ("message_metadata", {"persona": "by message"}, "by message"),
    ("persona", "by name", "by name"),
    ("channel", "sms", "by channel"),
    ("seed", 0, "default"),
]


@pytest.mark.parametrize("first", range(len(EVERY_WAY)))
def test_the_most_particular_choice_wins(first):
    request = RestyleRequest(text="Hi", **{field: value for field, value, _ in EVERY_WAY[first:]})
    assert request.chosen_persona(SETTINGS) == EVERY_WAY[first][2]


def test_a_slot_can_be_renamed_or_switched_off():
    request = RestyleRequest(text="Hi", slots={"persona": "shopper", "voice": "captain"})
    assert request.chosen_persona(ServiceSettings(persona_slot="voice", selectable=["captain"])) == "captain"
    assert request.chosen_persona(ServiceSettings(persona_slot="", persona="sunny", selectable=["shopper"])) == "sunny"


@pytest.mark.parametrize("field", ["slots", "message_metadata"])
@pytest.mark.parametrize("name", ["captain", ["captain"], {"a": 1}])
def test_by_default_a_customer_picks_no_persona(field, name):
    request = RestyleRequest(text="Hi", **{field: {"persona": name}})
    assert request.chosen_persona(ServiceSettings(persona="default")) == "default"


def test_a_template_that_would_fill_to_gigabytes_is_not_filled():
    request = RestyleRequest(text="Hi", template="{a}" * 2000, slots={"a": "x" * 10_000_000})
    assert request.to_reply(SETTINGS).template is None


def test_a_customer_can_be_kept_to_some_personas():
    settings = ServiceSettings(persona="default", selectable=["formal"])
    requests = (RestyleRequest(text="Hi", message_metadata={"persona": name}) for name in ("formal", "captain"))
    assert [request.chosen_persona(settings) for request in requests] == ["formal", "default"]


def test_a_split_follows_its_weights_and_is_stable_per_conversation():
    def arms(**split):
        settings = ServiceSettings(split=split, persona="default")
        return [
            RestyleRequest(text="Hi", conversation_id=str(number)).chosen_persona(settings) for number in range(2000)
        ]

    drawn = arms(a=3, b=1, c=0)
    assert drawn == arms(c=0, b=25, a=75)
    assert Counter(drawn) == pytest.approx({"a": 1500, "b": 500}, abs=60)


@pytest.mark.parametrize(
    ("mode", "mark", "expected"),
    [
        ("all", None, True),
        ("all", False, False),
        ("all", "False", False),
        ("marked", None, False),
        ("marked", True, True),
    ],
)
@pytest.mark.parametrize("key", ["restyle", "rephrase"])
def test_a_responses_mark_is_honoured(key, mode, mark, expected):
    request = RestyleRequest(text="Hi", response="utter_hi", metadata={key: mark})
    assert request.may_rephrase(ServiceSettings(rephrase=mode)) is expected
