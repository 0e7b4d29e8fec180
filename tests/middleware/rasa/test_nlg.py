import io
import json
import logging
import os
import tarfile

import pytest

from intone.middleware.rasa.domain import read_responses, responses_in
from intone.middleware.slots import filled
from intone.persona_store.errors import IntoneError
from intone.persona_store.upload import Upload
from servers import eventually

DOMAIN = r"""
actions: [utter_handover]
responses:
  utter_default: [{text: "I did not understand."}]
  utter_card: [{custom: {kind: card, label: "For {name}"}}]
  utter_member:
    - {text: "First", condition: [{type: slot, name: member, value: true}]}
    - {text: "Second", condition: [{type: slot, name: member, value: false}]}
  utter_list: [{text: "We have these in stock:\n\n- tyres\n- chains"}]
  utter_reference: [{text: "Reference: {ref}"}]
  utter_sizes:
    - text: "Your order is ready."
      buttons: [{title: Yes, payload: '/pick{"size": "S"}'}, {title: No, payload: '/pick{{"size": "{size}"}}'}]
      elements: [{title: "For {name}"}]
  utter_fixed: [{text: "Your order is ready.", metadata: {rephrase: false}}]
  utter_other: [{text: "Your order is ready.", metadata: {persona: quiet}}]
  utter_any: [{id: a, text: A}, {id: b, text: B}]
  utter_emoji: [{text: "\ud83d\ude00"}]
"""
READY, RESTYLED = "Your order is ready.", "Kindly note that your order is ready."


@pytest.fixture
def domain(tmp_path):
    (tmp_path / "domain.yml").write_text(DOMAIN)
    return tmp_path / "domain.yml"


@pytest.fixture
def nlg(serve, domain):
    client = serve(domain=[domain])

    def ask(response, arguments=None, **slots):
        request = {"response": response, "id": "a", "arguments": arguments or {}, "tracker": {"slots": slots}}
        return client.post("/nlg", json=request).raise_for_status().json()

    return ask


def test_only_the_text_is_restyled(nlg):
    assert nlg("utter_sizes", size="M", name="Kit") == {
        "text": RESTYLED,
        "buttons": [
            {"title": "Yes", "payload": '/pick{"size": "S"}'},
            {"title": "No", "payload": '/pick{"size": "M"}'},
        ],
        "elements": [{"title": "For {name}"}],
        "intone": True,
    }
    assert nlg("utter_card", name="Kit") == {"custom": {"kind": "card", "label": "For Kit"}}
    assert nlg("utter_list")["text"] == "Kindly note that we have these in stock:\n\n- tyres\n- chains"


def test_variations_are_selected_and_filled_as_rasa_does(nlg):
    assert [nlg("utter_member", member=value).get("text") for value in (True, False, None, "true")] == [
        "First",
        "Second",
        None,
        None,
    ]
    assert nlg("utter_reference", ref=None)["text"].endswith("eference: None")
    assert nlg("utter_reference", {"ref": "T-5"}, ref=None)["text"].endswith("eference: T-5")
    assert {nlg("utter_any")["text"] for _ in range(40)} == {"A", "B"}
    assert nlg("utter_emoji") == {"text": "😀"}


def test_an_undefined_response_is_silence_and_a_log_line(nlg, caplog):
    with caplog.at_level(logging.INFO, "intone.middleware"):
        assert nlg("utter_handover") == nlg("utter_restart") == {}
    assert [record.fields["response"] for record in caplog.records] == ["utter_handover", "utter_restart"]
    assert "did not understand" in nlg("utter_default")["text"]


def test_metadata_switches_restyling_off_or_names_the_persona(nlg, store, dialogues):
    store.add("quiet", dialogues("Hi"))
    store.approve("quiet", READY, "ready.")
    assert (nlg("utter_fixed")["text"], nlg("utter_other")["text"]) == (READY, "ready.")


def test_an_actions_metadata_cannot_switch_restyling_back_on(nlg):
    assert nlg("utter_fixed", {"metadata": {"rephrase": True}})["text"] == READY


def test_variables_are_expanded_outside_quotes_and_never_in_an_upload(tmp_path, monkeypatch):
    monkeypatch.setenv("SITE", "example.com")
    (tmp_path / "a.yml").write_text("responses:\n  utter_a:\n  - text: See ${SITE}\n  - text: 'See ${SITE}'\n")
    assert read_responses([tmp_path / "a.yml"])["utter_a"] == [{"text": "See example.com"}, {"text": "See ${SITE}"}]
    assert "example.com" not in repr(responses_in(Upload.read(tmp_path / "a.yml")))


def test_a_text_that_the_action_will_override_is_not_restyled(nlg):
    assert nlg("utter_sizes", {"text": "Already restyled by the hook."})["text"] == READY


def test_a_changed_domain_is_reloaded_and_a_broken_one_is_not(nlg, domain, caplog):
    domain.write_text("templates:\n  utter_new: ['👍']\n", "utf-8")
    assert eventually(lambda: nlg("utter_new")) == {"text": "👍"}
    domain.write_text("responses:\n  utter_new: [\n")
    assert eventually(lambda: "domain.yml, line" in caplog.text)
    assert nlg("utter_new") == {"text": "👍"}


def test_folders_and_the_newest_trained_model_are_read(tmp_path):
    for name, text in {
        "a.yml": "responses: {utter_a: [{text: A}]}",
        "nlu/b.yaml": "nlu: []\nresponses: {utter_b: [B]}",
    }.items():
        (tmp_path / "bot" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "bot" / name).write_text(text)
    (tmp_path / "models").mkdir()
    for age, text in enumerate(["Old", "New"]):
        data = json.dumps({"domain": {"responses": {"utter_c": [{"text": text}]}}}).encode()
        with tarfile.open(path := tmp_path / f"models/{text}.tar.gz", "w:gz") as archive:
            (member := tarfile.TarInfo("./metadata.json")).size = len(data)
            archive.addfile(member, io.BytesIO(data))
        os.utime(path, (age, age))
    responses = read_responses([tmp_path / "bot", tmp_path / "models"])
    assert {name: each[0]["text"] for name, each in responses.items()} == {
        "utter_a": "A",
        "utter_b": "B",
        "utter_c": "New",
    }


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.yml", "intents: []", "no Rasa responses"),
        ("a.yml", "responses: {utter_a: Hi}", "utter_a"),
        ("a.tar.gz", "x", "Cannot read"),
    ],
)
def test_a_bad_domain_is_named(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(IntoneError, match=cause):
        read_responses([tmp_path / name])


def test_a_lone_brace_on_which_rasa_raises_leaves_the_text_unfilled():
    assert filled("Hi {name} :-{", {"name": "Kit"}) == "Hi {name} :-{"
