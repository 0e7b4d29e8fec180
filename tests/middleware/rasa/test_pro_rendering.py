"""The NLG endpoint, asked as Rasa Pro 3.21 asks it."""

import pytest

from intone.middleware.rasa.conditions import holds, is_supported
from intone.middleware.rasa.domain import read_responses, templates_of
from intone.middleware.rasa.renderable import require_renderable
from intone.persona_store.errors import IntoneError

DOMAIN = """
responses:
  utter_internal_error_rasa: [{text: "Something broke.", metadata: {restyle: false}}]
  utter_cancelled:
    - text: "{{ context.name }}/{{ context.collect }}{% if member %}, {{ who }}{% endif %}"
      buttons: [{title: "{{ who }}", payload: /a}]
      metadata: {template: jinja, restyle: false}
  utter_quote:
    - text: "Untranslated"
      channel: slack
    - text: "Also untranslated"
      condition: slots.language = "de"
    - text: "It costs {price}."
      condition: slots.language = "de"
      translation: {de: "Es kostet {price}."}
      buttons: [{title: "Yes", payload: /yes, translation: {de: {title: "Ja"}}}]
  utter_ready: [{text: "Your order is ready.", metadata: {restyle: true}}]
  utter_open: [{text: "Your ticket is open."}]
  utter_escape: [{text: "{{ who[key][key] }}", metadata: {template: jinja}}]
  utter_divide: [{text: "{{ 1 / 0 }}", metadata: {template: jinja}}]
"""


@pytest.fixture
def domain(tmp_path):
    (tmp_path / "domain.yml").write_text(DOMAIN)
    return tmp_path / "domain.yml"


@pytest.fixture
def nlg(serve, domain):
    client = serve(domain=[domain], rephrase="marked")

    def ask(response, arguments=None, stack=(), **slots):
        tracker = {"slots": slots, "stack": stack, "sender_id": "you", "latest_event_time": ask.time}
        request = {"response": response, "arguments": arguments or {}, "tracker": tracker}
        return client.post("/nlg", json=request).raise_for_status().json()

    ask.time = None
    return ask


def test_jinja_is_rendered_with_the_slots_the_arguments_and_the_stack(nlg):
    stack = [{"name": "old"}, {"name": "refund"}, {"type": "pattern_collect_information", "collect": "day"}]
    message = nlg("utter_cancelled", {"who": "Kit"}, stack, member=True)
    assert (message["text"], message["buttons"][0]["title"]) == ("refund/day, Kit", "Kit")


def test_a_template_that_raises_or_leaves_the_sandbox_is_silence_and_an_error(nlg, caplog):
    assert nlg("utter_divide") == nlg("utter_escape", who="a", key="__class__") == {}
    assert [record.args for record in caplog.records] == [("ZeroDivisionError",), ("SecurityError",)]


def test_the_translated_variation_is_chosen_and_translated(nlg):
    for _ in range(10):
        message = nlg("utter_quote", language="de", price="5 €")
        assert (message["text"], message["buttons"]) == ("Es kostet 5 €.", [{"title": "Ja", "payload": "/yes"}])
        assert "translation" not in message


def test_where_no_variation_fits_pros_error_response_goes_out(nlg):
    assert nlg("utter_quote", language="en")["text"] == "Something broke."


def test_our_own_mark_serves_for_rephrase_and_a_response_beats_the_text_beside_it(nlg):
    assert nlg("utter_ready", {"text": "Discarded."})["text"] == "Kindly note that your order is ready."
    assert nlg("utter_open")["text"] == "Your ticket is open."


def test_two_responses_of_one_action_do_not_share_a_phrase(nlg):
    nlg.time = 1700000000.5
    marked = {"metadata": {"restyle": True}}
    first, second = (nlg(name, marked)["text"] for name in ("utter_ready", "utter_open"))
    assert first.startswith("Kindly note")
    assert second.endswith("your ticket is open.")
    assert not second.startswith("Kindly note")


def test_jinja_is_not_offered_for_review_or_warming(domain):
    names = {template.response for template, _ in templates_of(read_responses([domain]))}
    assert names == {"utter_internal_error_rasa", "utter_quote", "utter_ready", "utter_open"}


# The expected values are those that pypred 0.4 gives.
@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("slots.yes", True),
        ("not slots.unset", True),
        ("slots.name = 'Kit'", True),
        ('slots.name == "kit"', False),
        ("slots.unset is null", True),
        ("slots.missing is null", False),
        ("slots.missing is not null", True),
        ("slots.age>=18 AND slots.yes is True", True),
        ("not slots.age < 18", True),
        ("slots.unset and slots.unset or slots.yes", False),
        ("slots.unset > 1 or slots.yes", False),
    ],
)
def test_conditions_hold_as_in_pypred(expression, expected):
    assert is_supported(expression)
    assert holds(expression, {"yes": True, "unset": None, "name": "Kit", "age": 30}) is expected


@pytest.mark.parametrize(
    "variation",
    [
        "{text: A, condition: \"slots.a contains 'b'\"}",
        "{text: A, condition: '(slots.a or slots.b) and slots.c'}",
        "{text: A, condition: 'slots.a and'}",
        "{text: A, condition: \"slots.a = '{{ slots.b }}'\"}",
        "{text: '{% if %}', metadata: {template: jinja}}",
        "{text: '{{ a | unknown }}', metadata: {template: jinja}}",
        "{text: A, translation: {de: '{{ a.__class__ }}'}, metadata: {template: jinja}}",
    ],
)
def test_what_cannot_be_rendered_is_refused_at_start_up_by_name(intone, tmp_path, variation):
    (tmp_path / "domain.yml").write_text(f"responses: {{utter_fine: [A], utter_odd: [{variation}]}}")
    message, _ = intone("serve", "--domain", "domain.yml")
    assert ("utter_odd" in message, "IntoneNLG" in message, "utter_fine" in message) == (True, True, False)


def test_a_bot_with_flows_needs_its_built_in_responses(tmp_path):
    paths = [tmp_path / "domain.yml"]
    responses = {"utter_a": [{"text": "A"}]}
    (tmp_path / "config.yml").write_text("policies:\n  - name: RulePolicy\n#  - name: FlowPolicy\n")
    require_renderable(responses, paths)
    (tmp_path / "config.yml").write_text("policies:\n  - name: FlowPolicy\n")
    with pytest.raises(IntoneError, match=r"utter_internal_error_rasa.*trained model"):
        require_renderable(responses, paths)


def test_the_endpoint_can_be_turned_off(serve, domain):
    assert serve(domain=[domain], nlg=False).post("/nlg", json={"response": "utter_open"}).status_code == 404
