"""Publishing, rolling back and removing personas, in real Chromium."""

import pytest
from playwright.sync_api import expect

from browsing import look, press
from intone.persona_store.decisions import Decision
from intone.persona_store.uses import ALL_REPLIES

pytestmark = pytest.mark.xdist_group("browser")

SHOP = "/console/personas/shop"


@pytest.fixture
def client(serve, store, tmp_path):
    store.add("shop", store.get("concierge").examples)
    (tmp_path / "domain.yml").write_text("responses: {utter_ready: [{text: Your order is ready.}]}")
    return serve(persona="shop", domain=[tmp_path / "domain.yml"])


def test_publish_keeps_what_was_typed_and_first_shows_what_customers_will_read(client, visit, store):
    store.approve("shop", "It is late.", "Alas, it is late.")
    page = visit(client)
    page.goto(f"{SHOP}/controls")
    page.get_by_label("Preferred terms").fill("order = purchase")
    page.get_by_label("Banned phrases").fill("alas")
    page.get_by_label("Written by").select_option("The LLM, else the local model")
    press(page, "Publish")
    expect(page.get_by_role("alert")).to_contain_text("needs an LLM")
    before, after = page.locator(".compared", has_text="utter_ready").locator(".text").all()
    expect(before).to_contain_text("order is ready.")
    expect(after).to_contain_text("purchase is ready.")
    expect(page.locator(".breaches")).to_contain_text("Alas, it is late.")
    assert store.get("shop").version == 1
    look(page, "publish")

    page.get_by_role("button", name="Publish version 2").dblclick()
    expect(page.get_by_role("status")).to_contain_text("Version 2 is live")
    page.get_by_label("Find").fill("alas")
    press(page, "Show the changes")
    expect(page.locator(".compared")).to_contain_text("AfterIt is late.")
    look(page, "replace")
    press(page, "Change the ticked wordings")
    expect(page.locator(".breaches")).to_have_text("There is none.")
    assert (store.get("shop").banned_phrases, store.decision("shop", "It is late.").wording) == (
        ("alas",),
        "It is late.",
    )


def test_publish_waits_for_examples_that_are_not_saved(client, visit, store):
    store.edit("shop", strength=0.5)
    page = visit(client)
    page.goto(f"{SHOP}/examples")
    page.get_by_label("Or paste examples").fill("Kindly wait.")
    press(page, "Publish")
    expect(page.get_by_role("alert")).to_contain_text("not saved yet")
    press(page, "Read the examples")
    press(page, "Save as a draft")
    expect(page.get_by_role("status")).to_contain_text("version 3")
    press(page, "Publish")
    press(page, "Publish version 3")
    expect(page.get_by_role("status")).to_contain_text("Version 3 is live")
    assert store.get("shop").replies[-1] == "Kindly wait."


def test_a_stale_page_does_not_undo_a_colleagues_release(client, visit, store):
    store.edit("shop", strength=0.5)
    page = visit(client)
    page.goto(f"{SHOP}/publish")
    store.publish(store.edit("shop", strength=0.7).name)
    press(page, "Publish version 2")
    expect(page.get_by_role("alert")).to_contain_text("version 3 live")
    assert store.get("shop").version == 3


def test_the_history_leads_back_and_forward_and_to_its_oldest_event(client, visit, store):
    store.publish(store.edit("shop", strength=0.5).name)
    store.edit("shop", max_length=100)
    store.decide("shop", [Decision(original=f"Reply {number}.", wording=None) for number in range(210)], {}, "editor")
    page = visit(client)
    page.goto(f"{SHOP}/history")
    press(page, "Discard the draft")
    expect(page.get_by_role("button", name="Reopen version 3 as the draft")).to_be_visible()
    for link, button, version in [("Roll back to", "Roll back to", 1), ("Go forward to", "Publish", 2)]:
        press(page, f"{link} version {version}", "link")
        press(page, f"{button} version {version}")
        expect(page.get_by_role("status")).to_contain_text(f"Version {version} is live")
        assert store.get("shop", draft=True).version == version
    page.goto(f"{SHOP}/history?start=150")
    press(page, "Next", "link")
    expect(page.get_by_text("added version 1")).to_be_visible()


def test_a_persona_in_use_is_renamed_archived_and_deleted_with_a_warning(client, visit, store):
    store.uses.add("shop", {ALL_REPLIES: 1200})
    page = visit(client)
    page.goto(f"{SHOP}/manage")
    expect(page.locator(".warning")).to_contain_text("The setting “persona” names shop.")
    expect(page.locator(".warning")).to_contain_text("Replies spoken by shop: 1,2")
    look(page, "manage")
    page.get_by_label("New name").fill("Sunny")
    press(page, "Rename")
    expect(page.get_by_role("alert")).to_contain_text("already a persona 'sunny'")
    page.get_by_label("New name").fill("store")
    press(page, "Rename")
    expect(page.get_by_role("heading", name="store", exact=True)).to_be_visible()
    press(page, "Archive")
    press(page, "Restore")
    press(page, "Manage", "link")
    page.get_by_label("Type its name").fill("store")
    press(page, "Delete")
    expect(page.get_by_role("status")).to_have_text("Deleted store.")
    assert store.names() + store.names(archived=True) == ["captain", "concierge", "laid-back", "sunny"]


def test_a_form_that_is_sent_twice_does_its_work_once_and_reports_no_failure(client, store):
    client.post("/console/sign-in", data={"name": "editor"})
    for path, form in [
        ("", {"name": "new", "pasted": "Hello there!"}),
        ("/copy", {"source": "new", "name": "twin"}),
        ("/new/examples", {"based_on": 1, "pasted": "Bye now!"}),
        ("/new/publish", {"version": 2, "live": 1}),
        ("/new/examples/1/remove", {"based_on": 2}),
        ("/new/discard", {"based_on": 3}),
        ("/new/rollback", {"version": 1, "live": 2}),
        ("/twin/rename", {"to": "other"}),
        ("/other/archive", {}),
        ("/other/restore", {}),
        ("/other/delete", {"confirmed": "other"}),
    ]:
        assert [client.post(f"/console/personas{path}", data=form).status_code for _ in range(2)] == [303, 303], path
    assert len(store.history("new")) == 6
    assert client.post("/console/personas/copy", data={"source": "new", "name": "sunny"}).status_code == 409
