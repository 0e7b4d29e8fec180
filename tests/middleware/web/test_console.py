"""The console in real Chromium. With SCREENSHOTS set to a folder, each page is saved there at both widths."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from intone.persona_store.store import bundled_personas
from servers import PATIENCE, eventually, program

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


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@pytest.fixture
def visit(browser):
    faults, contexts = [], []

    def sign_in(client, name="editor"):
        contexts.append(browser.new_context(viewport={"width": 1280, "height": 800}, base_url=str(client.base_url)))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.goto("/")
        page.get_by_label("Name").press_sequentially(name)
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name="Personas")).to_be_visible()
        return page

    yield sign_in
    for context in contexts:
        context.close()
    assert faults == []


def look(page, name):
    """Nothing may stick out sideways, and every field needs a label."""
    for width in (400, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width, name
        if folder := os.getenv("SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{name}-{width}.png"), full_page=True)
    fields = page.locator("input:not([type=hidden]), select, textarea")
    assert fields.evaluate_all("all => all.filter(f => !f.labels.length && !f.ariaLabel).map(f => f.name)") == []


def press(scope, name, role="button"):
    scope.get_by_role(role, name=name, exact=True).first.press("Enter")


def test_from_an_empty_store_to_a_live_persona_and_back(serve, visit, model, tmp_path):
    (tmp_path / "domain.yml").write_text(DOMAIN)
    client = serve(model.engines["tinystyler"], persona=None, domain=[tmp_path / "domain.yml"])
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
    look(page, "personas")
    press(page, "Add persona")
    expect(page.get_by_role("status")).to_contain_text("Read replies.txt as lines. Replies: 12.")
    look(page, "voice")

    press(page, "Try it", "link")
    page.get_by_label("sunny").check()
    page.get_by_label("The customer said").fill("Did my order go through?")
    page.get_by_label("Strength").press("End")
    press(page, "Restyle")
    expect(page.locator(".result .restyled")).to_have_count(2)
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

    first = order.get_by_label("Wording").input_value()
    press(order, "Another")
    expect(order.get_by_label("Wording")).not_to_have_value(first)
    press(order, "Reject")
    expect(order.locator(".badge")).to_have_text("rejected")
    booked.get_by_text("Edit").press("Enter")
    booked.get_by_label("Wording").fill("Your {bike} is not booked for {day}.")
    press(booked, "Check and save")
    expect(booked.get_by_role("alert")).to_contain_text("negation")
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
    expect(page.get_by_role("status")).to_contain_text("Version 3 is live")
    assert live("Enter your name.")["reason"] == "not approved"

    press(page, "version 3", "link")
    expect(page.locator(".changes")).to_contain_text("+ true")
    look(page, "history")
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
    page.get_by_label("Or paste examples").fill(f"Desk: Hello {MARKUP}\nGuest: Hi\nDesk: Bye")
    press(page, "Add persona")
    expect(page.get_by_role("alert")).to_contain_text("--agent")
    page.get_by_label("Agents' names").fill("Desk")
    press(page, "Add persona")
    press(page, "Examples", "link")
    expect(page.locator(".said").first).to_contain_text(MARKUP)
    press(page, "Review", "link")
    domain = {"name": "domain.yml", "mimeType": "text/yaml", "buffer": f"responses: {{utter_a: ['{MARKUP}']}}".encode()}
    page.get_by_label("Rasa domain files").set_input_files(domain)
    press(page, "Add their replies")
    expect(page.locator(".review .text").first).to_contain_text(MARKUP)
    assert page.locator("img[src=x]").count() == 0
