"""Guides and the phrasebook, in real Chromium and through the admin API."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsing import look, press
from scripted import says, scripted_llm

pytestmark = pytest.mark.xdist_group("browser")

GUIDES = Path(__file__).parents[1] / "admin/guides"
ANSWERS = json.loads((GUIDES / "answers.json").read_text("utf-8"))
API = "/v1/admin/personas"


def test_only_the_ticked_rules_of_a_guide_reach_the_draft(serve, visit, store):
    page = visit(serve())
    page.goto("/console/personas/sunny/guide")
    page.get_by_label("Drop a file here").set_input_files(GUIDES / "retailer.md")
    press(page, "Read the guide")
    page.get_by_label("Ban “kindly”").check()
    page.get_by_label("Say “parcel” for “package”").check()
    look(page, "guide")
    assert store.get("sunny", draft=True).version == 0
    press(page, "Save a draft with the ticked ones")
    expect(page.locator("section", has_text="In force already")).to_contain_text("Ban “kindly”")
    draft = store.get("sunny", draft=True)
    assert (draft.banned_phrases, draft.preferred_terms) == (("kindly",), {"package": "parcel"})
    assert (draft.guide, store.get("sunny").guide) == ((GUIDES / "retailer.md").read_text().strip(), "")


def test_a_persona_starts_from_a_guide_and_a_taken_name_loses_no_proposal(serve, visit, store):
    with scripted_llm() as llm:
        llm.script = [says("Sorry."), says(json.dumps(ANSWERS["bank.txt"])), says("It is ready.")]
        page = visit(serve(llm_url=llm.url))
        press(page, "start from your tone-of-voice guide", "link")
        page.get_by_label("Or paste the guide").fill((GUIDES / "bank.txt").read_text())
        press(page, "Read the guide")
        expect(page.get_by_role("alert")).to_contain_text("The LLM proposed nothing")
        press(page, "Read the guide")
        page.get_by_label("I have locked your card.").check()
        page.get_by_label("Name", exact=True).fill("sunny")
        press(page, "Add the persona with the ticked ones")
        expect(page.get_by_role("alert")).to_contain_text("sunny")
        look(page, "guide-start")
        page.get_by_label("Name", exact=True).fill("bank")
        press(page, "Add the persona with the ticked ones")
        expect(page.get_by_role("status")).to_contain_text("Added bank")
    assert (store.get("bank").replies, store.get("bank").banned_phrases) == (["I have locked your card."], ())


def test_phrases_are_added_removed_restored_and_shown_before_publishing(serve, visit):
    page = visit(serve())
    page.goto("/console/personas/captain/phrasebook")
    page.get_by_label("Phrase").first.fill("Save 10%")
    page.get_by_label("When it may be used").select_option("Before good news")
    press(page, "Add the phrase")
    expect(page.get_by_role("alert")).to_contain_text("no figures")
    page.get_by_label("Phrase").first.fill("Fair winds!")
    press(page, "Add the phrase")
    expect(page.locator("form", has=page.get_by_role("heading", name="Before good news"))).to_contain_text(
        "Fair winds!"
    )
    press(page, "Remove matey")
    expect(page.get_by_role("button", name="Restore matey")).to_be_visible()
    look(page, "phrasebook")
    press(page, "Restore matey")
    expect(page.get_by_role("button", name="Remove matey")).to_be_visible()
    press(page, "Publish")
    expect(page.locator(".changes")).to_have_text("+ good news: Fair winds!")


def test_the_api_reads_a_guide_and_saves_what_is_accepted(serve, store):
    client = serve()
    client.auth = ("editor", "")
    guide = (GUIDES / "retailer.md").read_text()
    proposals = client.post("/v1/admin/guide", json={"guide": guide}).json()["proposals"]
    assert client.post(f"{API}/shop/guide", json={"guide": guide}).status_code == 201
    bans = [each for each in proposals if each["kind"] == "ban"]
    body = {"guide": guide, "accepted": [*bans, {"kind": "ban", "text": "parcel"}]}
    assert "Not taken. Ban “parcel”" in client.put(f"{API}/shop/guide?based_on=1", json=body).json()["notes"][0]
    assert (len(store.get("shop", draft=True).banned_phrases), store.get("shop").banned_phrases) == (4, ())
    assert bans[0] in client.get(f"{API}/shop/guide?draft=true").json()["in_force"]
    assert client.post(f"{API}/bank/guide", json={"guide": "Be calm."}).status_code == 422


def test_the_api_edits_a_phrasebook(serve):
    client = serve()
    client.auth = ("editor", "")
    path = f"{API}/captain/phrasebook"
    first = client.post(f"{path}?based_on=0", json={"text": "grab", "use": "swap", "instead_of": "collect"}).json()
    assert client.delete(f"{path}?based_on=0&text=matey").status_code == 409
    second = client.delete(f"{path}?based_on={first['version']}&text=matey").json()
    uses = {entry["text"]: entry["use"] for entry in client.get(f"{path}?draft=true").json()}
    assert (uses["grab"], uses["matey"]) == ("swap", "never")
    assert client.post(f"{path}/restore?based_on={second['version']}&text=matey").status_code == 200
