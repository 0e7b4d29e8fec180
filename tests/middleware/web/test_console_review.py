"""The review in real Chromium."""

import json

import pytest
from playwright.sync_api import expect

from browsing import look, press
from intone.persona_store.uses import use_key
from scripted import Scripted

pytestmark = pytest.mark.xdist_group("browser")

READY = "Your order is ready."
SUGGESTED = "Kindly note that your order is ready."


@pytest.fixture
def review(serve, visit, tmp_path):
    def open_review(*texts, engine=None, query=""):
        responses = {f"utter_{number}": [{"text": text}] for number, text in enumerate(texts)}
        (tmp_path / "domain.yml").write_text(f"responses: {json.dumps(responses)}")
        page = visit(serve(engine, persona=None, domain=[tmp_path / "domain.yml"]))
        page.goto(f"/console/personas/concierge/review{query}")
        expect(page.locator("[data-pending]")).to_have_count(0)
        return page

    return open_review


def wordings(store):
    return {text: each.wording for text, each in store.decisions("concierge").items()}


@pytest.mark.parametrize("gap", [0, 300])
def test_a_double_click_never_reverses_a_decision(review, store, gap):
    page = review(READY)
    for name, state in [("Approve", "approved"), ("Withdraw", "open"), ("Reject", "rejected"), ("Withdraw", "open")]:
        button = page.get_by_role("button", name=name, exact=True)
        expect(button).to_be_enabled()
        box = button.bounding_box()
        page.mouse.click(box["x"] + 9, box["y"] + 9)
        page.wait_for_timeout(gap)
        page.mouse.click(box["x"] + 9, box["y"] + 9)
        expect(page.locator(".review .badge")).to_have_text(state)
        expect(page.get_by_role("alert")).to_have_count(0)
    assert [event.action for event in store.history("concierge")] == ["withdrew", "rejected", "withdrew", "approved"]


def test_a_row_shows_what_goes_out_and_approve_saves_what_it_shows(review, store):
    page = review(READY)
    row = page.locator(".review")
    row.get_by_text("Edit", exact=True).press("Enter")
    row.get_by_label("Wording").fill("Your order is not ready.")
    press(row, "Check and save")
    expect(row.get_by_role("alert")).to_contain_text("not saved")
    expect(row.locator(".now")).to_have_text(f"Goes out now{SUGGESTED}")
    look(page, "refused")
    row.get_by_text("Edit", exact=True).press("Enter")
    press(row, "Approve")
    expect(row).to_contain_text("by editor, ")
    assert wordings(store) == {READY: SUGGESTED}

    row.get_by_text("For upset customers").press("Enter")
    row.get_by_label("For upset customers").fill("Your order is now ready.")
    press(row, "Check and save")
    expect(row.locator(".upset")).to_contain_text("Your order is now ready.")
    assert store.decision("concierge", READY).upset_wording == "Your order is now ready."

    store.publish(store.edit("concierge", approved_only=True).name)
    store.edit("concierge", approved_only=False)
    press(row, "Withdraw")
    expect(row.locator(".now")).to_have_text(f"Goes out now · the plain reply{READY}")
    expect(row.locator(".wording")).to_have_text(f"Suggestion{SUGGESTED}")


def test_another_says_so_when_there_is_no_other(review):
    page = review(READY, engine=Scripted(SUGGESTED))
    press(page, "Another")
    expect(page.get_by_role("status")).to_contain_text("No other wording")
    expect(page.locator(".wording")).to_contain_text(SUGGESTED)


def test_a_reply_with_windows_line_ends_is_approved_as_suggested(review, store):
    plain = "Your order is ready.\r\nThe shop is open."
    page = review(plain)
    press(page, "Approve")
    expect(page.locator(".review .badge")).to_have_text("approved")
    assert wordings(store)[plain].count("\r\n") == 1


def test_the_keyboard_decides_row_after_row_and_the_most_used_come_first(review, store):
    store.uses.add("concierge", {use_key("utter_2"): 9, use_key("utter_1"): 3})
    page = review(READY, "The shop is open.", "The shop is closed.", "Your parcel is here.")
    rows = page.locator(".review")
    expect(rows.locator("code")).to_have_text(["utter_2", "utter_1", "utter_0", "utter_3"])
    expect(rows.first.locator("ins").first).to_contain_text("Kindly")
    for key, focused in [("n", 0), ("a", 1), ("r", 2), ("n", 3), ("p", 2)]:
        page.keyboard.press(key)
        expect(rows.nth(focused)).to_be_focused()
    page.keyboard.press("e")
    page.keyboard.type(" never mind")
    page.keyboard.press("Escape")
    page.keyboard.press("e")
    page.keyboard.press("Control+a")
    page.keyboard.type("Your order is now ready.")
    page.keyboard.press("Control+Enter")
    expect(rows.nth(3)).to_be_focused()
    assert wordings(store) == {
        "The shop is closed.": "Kindly note that the shop is closed.",
        "The shop is open.": None,
        READY: "Your order is now ready.",
    }


def test_next_skips_no_open_reply_and_a_page_is_approved_at_once(review, store):
    page = review(*(f"Order {number} is ready." for number in range(100, 145)), query="?state=open")
    for at in range(3):
        press(page.locator(".review").nth(at), "Reject")
    expect(page.locator(".review .rejected")).to_have_count(3)
    press(page, "Next", "link")
    expect(page.locator(".review code").first).to_have_text("utter_20")
    expect(page.locator("[data-pending]")).to_have_count(0)
    press(page.locator(".review").first, "Reject")
    expect(page.locator(".review .rejected")).to_have_count(1)
    page.get_by_text("Approve the whole page").press("Enter")
    page.get_by_role("button", name="Approve them all").dblclick(delay=80)
    expect(page.get_by_role("status")).to_have_text("Approved: 19.")
    expect(page.locator(".review code").first).to_have_text("utter_40")
    assert len(wordings(store)) == 23

    press(page, "Approved 19", "link")
    page.get_by_label("Find a reply").fill("kindly NOTE that order 12")
    page.keyboard.press("Enter")
    expect(page.locator(".review")).to_have_count(9)
    expect(page.get_by_role("link", name="Approved 19")).to_have_attribute("aria-current", "page")


def test_uploaded_and_erased_replies_are_accounted_for(review, store):
    store.approve("concierge", "It is gone.", "Alas, it is gone.")
    store.edit("concierge", banned_phrases=["alas"])
    page = review(READY)
    page.get_by_text("Spreadsheets, domain files").press("Enter")
    domain = {"name": "domain.yml", "mimeType": "text/yaml", "buffer": b"responses: {utter_0: [Your parcel is here.]}"}
    page.get_by_label("Rasa domain files").set_input_files(domain)
    press(page, "Add their replies")
    expect(page.locator(".review", has_text="Your parcel is here.")).to_have_count(1)
    gone = page.locator(".review").last
    expect(gone).to_contain_text("“alas” is banned")
    press(gone, "Withdraw")
    expect(gone).to_contain_text("Withdrawn.")
    expect(page.get_by_role("alert")).to_have_count(0)
