"""The console in real Chromium."""

import pytest
from playwright.sync_api import expect

from browsing import look, press
from intone.persona_store.records import Shadow
from intone.persona_store.store import bundled_personas
from servers import eventually

pytestmark = pytest.mark.xdist_group("browser")

DOMAIN = """\
responses:
  utter_payment_failed: [{text: "We could not take your payment. Please check your card details."}]
  utter_booked: [{text: "Your {bike} is booked for {day}."}]
  utter_ask_order: [{text: "Do you want to change your order?"}]
  utter_emergency: [{text: "If anyone is hurt, call 112 now."}]
"""
PAYMENT = "We could not take your payment. Please check your card details."
MARKUP = '<img src=x onerror="document.title=1">'


def test_from_an_empty_store_to_a_live_persona_and_back(serve, visit, tmp_path):
    (tmp_path / "domain.yml").write_text(DOMAIN)
    client = serve(persona=None, domain=[tmp_path / "domain.yml"])
    page = visit(client)

    def live(text=PAYMENT):
        return client.post("/v1/restyle", json={"text": text, "persona": "front desk"}).json()

    replies = bundled_personas()["concierge"].replies
    dropped = page.evaluate_handle(
        "text => { const data = new DataTransfer(); data.items.add(new File([text], 'replies.txt')); return data }",
        "\n".join(replies[:12]),
    )
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": dropped})
    page.get_by_label("Or paste examples").fill("\n".join(f"Customer: Hello\nAgent: {reply}" for reply in replies[12:]))
    page.get_by_label("Name", exact=True).fill("front desk")
    press(page, "Read the examples")
    expect(page.locator("#understood .said.agent")).to_have_count(16)
    expect(page.locator("#understood .said.customer")).to_have_count(4)
    assert "front desk" not in client.service.store.get().names()
    look(page, "personas")
    press(page, "Add persona")
    expect(page.get_by_role("status")).to_contain_text("Replies: 12.")
    look(page, "voice")

    press(page, "Try it", "link")
    page.get_by_label("sunny").check()
    page.get_by_label("The customer said").fill("Did my order go through?")
    press(page, "Restyle")
    expect(page.locator(".result .large:has(ins)")).to_have_count(2)
    look(page, "playground")

    page.goto("/console/personas/front desk/review")
    expect(page.locator("[data-pending]")).to_have_count(0)
    payment, booked, order, emergency = (page.locator(".review").nth(at) for at in range(4))
    expect(emergency).to_contain_text("sensitive")
    approved = payment.get_by_label("Wording").input_value()
    press(payment, "Approve")
    expect(payment.locator(".badge")).to_have_text("approved")
    expect(payment).to_be_focused()
    look(page, "review")
    assert (live()["status"], live()["text"]) == ("approved", approved)

    press(booked, "Another")
    expect(booked.locator(".wording")).to_contain_text("SuggestionPlease be advised")
    expect(booked.locator(".now")).to_contain_text("Goes out nowKindly note")
    press(order, "Reject")
    expect(order.locator(".badge")).to_have_text("rejected")
    booked.get_by_text("Edit", exact=True).press("Enter")
    booked.get_by_label("Wording").fill("Your {bike} is not booked for {day}.")
    press(booked, "Check and save")
    expect(booked.get_by_role("alert")).to_contain_text("adds or loses a “not”")
    booked.get_by_label("Wording").fill("Your {bike} is duly booked for {day}.")
    booked.get_by_label("Add it to the examples").check()
    press(booked, "Check and save")
    expect(booked.locator(".badge")).to_have_text("approved")
    expect(page.get_by_role("button", name="Publish")).to_be_visible()

    press(page, "Examples", "link")
    expect(page.get_by_text("duly booked")).to_be_visible()
    look(page, "examples")
    press(page, "Controls", "link")
    page.get_by_label("Send only approved wordings").check()
    look(page, "controls")
    press(page, "Save as a draft")
    expect(page.get_by_role("status")).to_contain_text("Saved as version 3")
    assert live("Enter your name.")["reason"] != "not approved"
    press(page, "Publish")
    press(page, "Publish version 3")
    expect(page.get_by_role("status")).to_contain_text("Version 3 is live")
    assert live("Enter your name.")["reason"] == "not approved"

    press(page, "version 3", "link")
    expect(page.locator(".changes")).to_contain_text("+ yes")
    look(page, "history")
    press(page, "Roll back to version 1", "link")
    press(page, "Roll back to version 1")
    expect(page.get_by_role("status")).to_contain_text("Version 1 is live")
    assert (live()["version"], live()["text"]) == (1, approved)

    eventually(lambda: client.service.store.get().records.tallies(0, 10**9))
    press(page, "Activity", "link")
    expect(page.locator(".chart .restyled").first).to_be_attached()
    look(page, "activity")


def test_two_editors_at_once_get_a_conflict_and_lose_nothing(serve, visit, store):
    client = serve(persona=None)
    first, second = pages = [visit(client, name) for name in ("first", "second")]
    for page in pages:
        page.goto("/console/personas/sunny/controls")
    first.get_by_label("Banned phrases").fill("yay")
    second.get_by_label("Preferred terms").fill("customers = members")
    press(first, "Save as a draft")
    expect(first.get_by_role("status")).to_be_visible()
    press(second, "Save as a draft")
    expect(second.get_by_role("alert")).to_contain_text("Someone else")
    press(second, "Save as a draft")
    expect(second.get_by_role("status")).to_be_visible()
    draft = store.get("sunny", draft=True)
    assert (draft.banned_phrases, draft.preferred_terms) == (("yay",), {"customers": "members"})


def test_users_text_stays_text_and_a_failed_import_keeps_what_was_typed(serve, visit):
    page = visit(serve(persona=None), MARKUP)
    page.get_by_label("Name", exact=True).fill("shop")
    page.get_by_label("Or paste examples").fill(f"Desk: Hello {MARKUP}\nSam: Hi\nDesk: Bye")
    press(page, "Read the examples")
    expect(page.get_by_role("alert")).to_contain_text("the field “Agents' names”")
    page.get_by_label("Agents' names").fill("Desk")
    press(page, "Read the examples")
    expect(page.locator("#understood")).to_contain_text(MARKUP)
    press(page, "Add persona")
    press(page, "Examples", "link")
    expect(page.locator(".said").first).to_contain_text(MARKUP)
    press(page, "Review", "link")
    domain = {"name": "domain.yml", "mimeType": "text/yaml", "buffer": f"responses: {{utter_a: ['{MARKUP}']}}".encode()}
    page.get_by_label("Rasa domain files").set_input_files(domain)
    press(page, "Add their replies")
    expect(page.locator(".review .text").first).to_contain_text(MARKUP)
    assert page.locator("img[src=x]").count() == 0


def test_the_playground_uses_the_saved_strength_and_plays_a_conversation(serve, visit, store):
    store.edit("sunny", strength=0)
    store.approve("concierge", "It is on its way.", "Splendid, it is on its way.")
    for number in range(5):
        store.add(f"copy {number}", store.get("sunny").examples)
    page = visit(serve(persona=None))
    page.goto("/console/playground?persona=sunny")
    page.get_by_label("concierge").check()
    press(page, "Restyle")
    expect(page.locator(".result", has_text="sunny")).to_contain_text("strength is 0")
    expect(page.locator(".result", has_text="concierge").locator("ins").first).to_be_visible()

    page.get_by_label("sunny").uncheck()
    page.get_by_label("Or a whole conversation").fill(
        "Customer: Where is it?\nBot: It is on its way.\n"
        "Customer: It arrived smashed. I am furious!\nBot: It is on its way."
    )
    press(page, "Play the conversation")
    expect(page.locator(".said.agent")).to_have_text(["agent: Splendid, it is on its way.", "agent: It is on its way."])
    look(page, "conversation")

    for box in page.get_by_role("checkbox").all():
        box.check()
    press(page, "Restyle")
    expect(page.get_by_role("alert")).to_contain_text("Up to 8 personas")
    expect(page.get_by_label("copy 4")).to_be_checked()


def test_lists_are_taken_as_typed_and_faults_name_the_forms_own_fields(serve, visit, store):
    phrasebook = [{"text": "Ahoy,", "use": "greeting"}]
    store.edit("sunny", banned_phrases=["sorry, not sorry", "yay"], phrasebook=phrasebook)
    page = visit(serve(persona=None))
    page.goto("/console/personas/sunny/controls")
    bans = page.get_by_label("Banned phrases")
    bans.fill(bans.input_value().replace("yay", "matey, arr"))
    page.get_by_label("Preferred terms").fill("= members")
    page.get_by_label("Spelling").select_option("British")
    press(page, "Save as a draft")
    expect(page.get_by_role("alert")).to_contain_text("Write each preferred term like")
    page.get_by_label("Preferred terms").fill("order = purchase, customers = members")
    page.get_by_label("Share of replies").fill("5")
    press(page, "Save as a draft")
    expect(page.get_by_role("alert")).to_have_text("“Share of replies with one” must be at most 1.")
    page.get_by_label("Share of replies").fill("")
    page.get_by_label("Share of replies").press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Removed from the banned phrases: “yay”.")
    assert page.url.endswith("/controls")
    draft = store.get("sunny", draft=True)
    assert (draft.banned_phrases, draft.habits.spelling) == (("sorry, not sorry", "matey", "arr"), "british")
    assert (draft.preferred_terms, draft.phrasebook[0].text) == ({"order": "purchase", "customers": "members"}, "Ahoy,")

    page.goto("/")
    page.get_by_label("A persona's YAML file").set_input_files(
        {"name": "a.yml", "mimeType": "", "buffer": b"\0\1\xff" * 9}
    )
    press(page, "Import")
    expect(page.get_by_role("alert")).to_contain_text("a.yml")
    expect(page.get_by_role("alert")).not_to_contain_text("--")


def test_a_double_click_removes_one_example_and_keeps_the_page(serve, visit, store, dialogues):
    store.add("shop", dialogues(*(f"This is reply {number}." for number in range(40))))
    page = visit(serve(persona=None))
    page.goto("/console/personas/shop/examples?start=25")
    page.get_by_role("button", name="Remove").first.dblclick(delay=80)
    expect(page.get_by_text("26 to 39 of 39")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert len(store.get("shop", draft=True).examples) == 39


def test_shadow_mode_is_announced_and_its_records_are_named_grouped_and_paged(serve, visit, store):
    for number in range(60):
        response = "utter_often" if number else "utter_once"
        store.records.save_shadow(
            Shadow(f"Reply {number}.", f"Reply {number}!", "restyled", None, "sunny", response), None
        )
    page = visit(serve(persona=None, shadow=True))
    expect(page.get_by_text("Shadow mode is on.")).to_be_visible()
    press(page, "See what would have gone out", "link")
    expect(page.locator(".shadow")).to_have_count(50)
    press(page, "Next", "link")
    expect(page.locator(".shadow")).to_have_count(10)
    press(page, "utter_once 1", "link")
    expect(page.locator(".shadow")).to_have_count(1)
    expect(page.locator(".shadow")).to_contain_text("UTC")
    look(page, "shadows")
