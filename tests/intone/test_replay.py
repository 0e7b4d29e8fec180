import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from intone.persona_store.importing.conversations import read_transcripts
from intone.persona_store.importing.found import Hints
from intone.persona_store.upload import Upload
from servers import program

CHATS = """\
Customer: When do you open?
Agent: The shop opens at nine.
---
Customer: This is ridiculous, I am furious. Where is my parcel?
Agent: The parcel is in Leeds.
"""


def written(text, name="chats.txt"):
    Path(name).write_text(text, "utf-8")
    return name


def replayed(intone, *words):
    code, lines = intone("replay", *words, "--json")
    assert code == 0
    return list(map(json.loads, lines))


def texts_of(conversation, voice):
    return [turn["voices"][voice]["result"]["text"] for turn in conversation["turns"] if turn["voices"]]


@pytest.mark.parametrize(
    ("name", "head", "line", "agents"),
    [
        ("chat.txt", "", "Customer: Ask {0}\nAgent: Mail a{0}@example.com <b>now</b>\n", ()),
        ("chat.csv", "speaker,text\n", "Kim,Ask {0}\nDesk,Mail a{0}@example.com <b>now</b>\n", ("Desk",)),
        (
            "phone.txt",
            "",
            "1/2/24, 09:00 - Kim: Ask {0}\n1/2/24, 09:00 - Kim: <Media omitted>\n"
            "1/2/24, 09:01 - Desk: Mail a{0}@example.com <b>now</b>\n",
            ("Desk",),
        ),
    ],
)
def test_a_long_conversation_is_read_whole_and_as_it_was_sent(name, head, line, agents):
    text = head + "".join(map(line.format, range(60)))
    [transcript] = read_transcripts([Upload(name, text.encode())], Hints(agents=agents))
    assert [turn.speaker for turn in transcript.turns] == ["customer", "agent"] * 60
    assert transcript.turns[-1].text == "Mail a59@example.com <b>now</b>"


def test_of_a_pair_the_plain_text_is_replayed():
    [transcript] = read_transcripts([Upload("pairs.csv", b"plain,styled\nIt is ready.,Ready to roll!")], Hints())
    assert [turn.text for turn in transcript.turns] == ["It is ready."]


def test_the_voice_sees_its_own_earlier_replies_and_a_repeat_is_flagged(intone, quick_model):
    things = ["parcel", "letter", "form", "card", "box"]
    chat = "".join(f"Customer: And the {thing}?\nAgent: The {thing} is ready.\n" for thing in things)
    [conversation] = replayed(intone, written(chat), "--persona", "concierge")
    texts = texts_of(conversation, "concierge")
    assert len({text.partition(" the ")[0] for text in texts[:3]}) == 3
    assert texts[4] == "Kindly note that the box is ready."
    assert conversation["flags"] == ["repeated phrase"]
    assert "kindly note" in conversation["turns"][-1]["voices"]["concierge"]["flags"]["repeated phrase"]
    assert not Path("replay.html").exists()


def test_the_gravest_come_first_and_versions_stand_side_by_side(intone, quick_model):
    intone("persona", "copy", "concierge", "shop")
    intone("persona", "edit", "shop", "--add-ban", "warehouse", "--add-ban", "kindly")
    file = written(CHATS + "---\nCustomer: And the box?\nAgent: The box is in the warehouse.\n")
    found = replayed(intone, file, "--persona", "shop", "--persona", "shop@draft")
    assert [(each["number"], each["flags"]) for each in found] == [
        (3, ["broken rule"]),
        (2, ["upset customer"]),
        (1, []),
    ]
    assert texts_of(found[2], "shop") == ["Kindly note that the shop opens at nine."]
    assert texts_of(found[2], "shop@draft") == ["Please be advised that the shop opens at nine."]


@pytest.mark.parametrize("approved_only", ["true", "false"])
def test_the_store_is_left_as_it_was(intone, quick_model, tmp_path, approved_only):
    def dump():
        with closing(sqlite3.connect(tmp_path / "store.db")) as connection:
            return list(connection.iterdump())

    assert intone("persona", "add", "shop", written(CHATS), "--set", f"approved_only={approved_only}")[0] == 0
    before = dump()
    found = replayed(intone, "chats.txt", "--persona", "shop")
    assert (texts_of(found[1], "shop") == ["The shop opens at nine."]) == (approved_only == "true")
    assert dump() == before


def test_with_the_domain_a_reply_is_treated_as_its_response_is(intone, quick_model, tmp_path):
    domain = """\
responses:
  utter_terms: [{text: The fee is not refunded., metadata: {rephrase: false}}]
  utter_booked: [{text: "The {bike} is booked for {day}.\\n"}]
  utter_ready: [{text: "The {bike} is ready.", metadata: {persona: sunny}}]
  utter_lost: [{text: The key is lost., metadata: {persona: nobody}}]
  utter_anything: [{text: "The {rest}."}]
"""
    intone("persona", "copy", "concierge", "shop")
    intone(
        "persona", "approve", "shop", "The {bike} is booked for {day}.\n", "On {day} we expect the {bike}.", "--force"
    )
    said = ["The fee is not refunded.", "The red tandem is booked for Monday.", "The red tandem is ready."]
    said += ["The key is lost.", "The mechanic has gone home for the day."]
    file = written("".join(f"Agent: {text}\n" for text in said))
    [conversation] = replayed(intone, file, "--persona", "shop", "--domain", written(domain, "domain.yml"))
    terms, booked, ready, lost, other = (turn["voices"]["shop"]["result"] for turn in conversation["turns"])
    assert terms["reason"] == "rephrase is off"
    assert booked["text"].strip() == "On Monday we expect the red tandem."
    assert (ready["persona"], ready["status"]) == ("sunny", "restyled")
    assert lost["reason"] == "unknown persona"
    assert (other["persona"], other["status"]) == ("shop", "restyled")
    assert not any(b"tandem" in each.read_bytes() for each in tmp_path.glob("store.db*"))


def test_a_failing_engine_is_flagged(intone, quick_model):
    quick_model.broken = True
    assert all("fault" in each["flags"] for each in replayed(intone, written(CHATS), "--persona", "sunny"))


def test_an_interrupted_replay_keeps_the_finished_conversations(intone, quick_model, monkeypatch):
    propose = quick_model.propose

    def until_the_parcel(request, passage):
        if "parcel" in passage.text:
            raise KeyboardInterrupt
        return propose(request, passage)

    monkeypatch.setattr(quick_model, "propose", until_the_parcel)
    assert intone("replay", written(CHATS), "--persona", "concierge")[0] == 130
    assert "Replay of 1 conversation<" in Path("replay.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "words", "cause"),
    [
        (CHATS, ["--persona", "nobody"], "nobody"),
        (CHATS, ["--persona", "sunny@7"], "7"),
        (CHATS, ["--persona", "sunny@new"], "After the @"),
        (CHATS, [], "--persona"),
        (CHATS, ["--persona", "sunny", "--output", "chats.txt"], "would overwrite"),
        (CHATS, ["--persona", "sunny", "--output", "missing/page.html"], "does not exist"),
        (CHATS, ["--persona", "sunny", "--output", "."], "is a folder"),
        (CHATS, ["--persona", "sunny", "--agent", "Kim"], "No speaker is called"),
        ("Customer: Hello?\nCustomer: Anyone?", ["--persona", "sunny"], "holds no reply"),
        ("", ["--persona", "sunny"], "holds no reply"),
    ],
)
def test_bad_input_is_named(intone, text, words, cause):
    assert cause in intone("replay", written(text), *words)[0]
    assert Path("chats.txt").read_text("utf-8") == text


def test_the_page_loads_nothing_and_shows_markup_as_text(intone, quick_model, tmp_path):
    markup = '</p><img src="x.png"><script>document.title = "ran"</script> {{ 1 + 1 }}'
    file = written(f"{CHATS}---\nCustomer: See {markup}\nAgent: We got {markup}\n", "<i>.txt")
    assert intone("replay", file, "--persona", "concierge", "--persona", "sunny", "--output", "page.html")[0] == 0
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program("chromium")).new_page()
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "page.html").as_uri())
        assert requests == [page.url]
        assert page.locator("img, script, i").count() == 0
        assert f"See {markup}" in page.locator(".customer p").all_text_contents()
        opening = page.locator(".reply", has_text="opens at nine")
        assert opening.locator("del").all_text_contents() == ["The"]
        assert opening.locator("ins").first.text_content() == "Kindly note that the"
        page.get_by_label("Upset customer").check()
        expect(page.locator("details:visible")).to_contain_text(["The parcel is in Leeds."])
        expect(opening).to_be_hidden()
        page.set_viewport_size({"width": 400, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= 400
