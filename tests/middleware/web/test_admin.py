import io
import zipfile

import pytest

from servers import eventually

API, EDITOR, KEY = "/v1/admin/personas", ("editor", ""), "a-long-enough-key"


def test_a_persona_goes_from_import_to_rollback(serve, tmp_path):
    (tmp_path / "domain.yml").write_text("responses:\n  utter_ready:\n  - text: Your order is ready.  # kept\n")
    client = serve(domain=[tmp_path / "domain.yml"])
    client.auth = EDITOR
    added = client.put(f"{API}/shop", files={"files": ("a.csv", b"reply\nKindly wait.\nKindly note it.\n")}).json()
    assert "Replies: 2." in added["notes"][0]
    assert client.patch(f"{API}/shop?based_on=1", json={"strength": 0.9}).json()["version"] == 2
    assert client.patch(f"{API}/shop?based_on=1", json={"strength": 0.1}).status_code == 409
    assert "shouts" in client.patch(f"{API}/shop?based_on=2", json={"habits": {"shouts": 1}}).json()["detail"]
    assert client.post(f"{API}/shop/examples?based_on=2", data={"pasted": "Kindly do."}).json()["version"] == 3
    assert [change["field"] for change in client.get(f"{API}/shop/diff").json()] == ["strength", "examples"]
    assert client.get(f"{API}/shop/profile?draft=true").json()["replies"] == 3

    (row,) = eventually(lambda: [row for row in client.get(f"{API}/shop/review").json()["rows"] if not row["pending"]])
    ruling = {"action": "approve", "wording": row["wording"], "stamp": row["stamp"]}
    rulings = [ruling, ruling, ruling | {"action": "reject"}]
    answers = [client.post(f"{API}/shop/review/rows/{row['key']}", json=each) for each in rulings]
    assert [answer.status_code for answer in answers] == [204, 204, 409]
    written = zipfile.ZipFile(io.BytesIO(client.get(f"{API}/shop/review/domain").content)).read("domain.yml").decode()
    assert row["wording"] in written
    assert "# kept" in written
    sheet = client.get(f"{API}/shop/review/sheet").content
    assert client.post(f"{API}/shop/review/sheet", files={"file": ("a.xlsx", sheet)}).json() == {
        "decisions": [],
        "flagged": [],
    }
    (tried,) = client.post("/v1/admin/playground", json={"text": row["plain"], "personas": ["shop"]}).json()
    assert tried["status"] == "approved"

    assert [client.post(f"{API}/shop/{step}").json()["version"] for step in ("publish", "rollback")] == [3, 1]
    assert {event["author"] for event in client.get(f"{API}/shop/history").json()} == {"editor"}
    client.post(f"{API}?name=twin", files={"file": ("a.yml", client.get(f"{API}/shop/file").content)})
    assert client.get(f"{API}/twin").json() | {"name": "shop"} == client.get(f"{API}/shop").json()
    assert client.get(f"{API}/nobody").status_code == 404


def test_activity_counts_what_was_served(serve, intone):
    client = serve()
    for persona in ("concierge", "nobody"):
        client.post("/v1/restyle", json={"text": "Your order is ready.", "persona": persona})
    total = eventually(
        lambda: (found := client.get("/v1/admin/activity", auth=EDITOR).json()["total"])["replies"] == 2 and found
    )
    assert (total["restyled"], total["fallback"]) == (0.5, 0.5)
    assert "2 replies, 50% restyled" in intone("activity")[1][-1]


def copy(client, **options):
    return client.post(f"{API}/sunny/copy?to=copy", **options).status_code


def test_the_bots_token_cannot_edit_and_an_editors_key_can(serve):
    client = serve(persona=None, token="bot-token", editors={"editor": KEY})
    refused = [
        {"headers": {"Authorization": "Bearer bot-token"}},
        {"auth": ("editor", "bot-token")},
        {"auth": EDITOR},
        {"auth": ("x", KEY)},
    ]
    assert [copy(client, **options) for options in refused] == [401] * 4
    assert copy(client, auth=("editor", KEY)) == 201


@pytest.mark.parametrize("settings", [{"token": "bot-token"}, {"allowed_hosts": ["proxy.example"]}])
def test_a_name_alone_is_not_enough_where_others_may_come(serve, settings):
    client = serve(persona=None, **settings)
    assert copy(client, auth=EDITOR) == 401
    assert "editors" in client.post("/console/sign-in", data={"name": "editor"}).text


def test_a_session_holds_only_for_the_key_that_signed_it(serve):
    open_one, guarded, replica = (serve(persona=None, editors=each) for each in ({}, {"editor": KEY}, {"editor": KEY}))
    forged, real = (
        each.post("/console/sign-in", data={"name": "editor", "key": KEY}).cookies for each in (open_one, guarded)
    )
    statuses = []
    for cookies in (forged, real):
        replica.cookies = cookies
        statuses.append(replica.get("/console/activity").status_code)
    assert statuses == [303, 200]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1", "Sec-Fetch-Site": "same-site"},
        {"Host": "rebound.example", "Origin": "http://rebound.example", "Sec-Fetch-Site": "same-origin"},
    ],
)
def test_another_sites_page_cannot_write_even_on_loopback(serve, store, headers):
    client = serve(persona=None)
    client.post("/console/sign-in", data={"name": "editor"})
    form = {"source": "sunny", "name": "copy"}
    assert client.post("/console/personas/copy", data=form, headers=headers).status_code == 403
    assert copy(client, auth=EDITOR, headers=headers) == 403
    assert "copy" not in store.names()
    assert client.post("/console/personas/copy", data=form, headers={"Origin": str(client.base_url)}).status_code == 303


def test_the_api_previews_releases_and_removes_as_the_console_does(serve, store):
    store.add("shop", store.get("concierge").examples)
    store.approve("shop", "It is late.", "Alas, it is late.")
    client = serve(persona="shop")
    client.auth = EDITOR
    changes = {"banned_phrases": "alas, alack", "engines": ["pivot"]}
    client.patch(f"{API}/shop?based_on=1", json=changes)
    preview = client.get(f"{API}/shop/preview").json()
    assert (preview["changes"][0]["added"], len(preview["warnings"])) == (["alas", "alack"], 1)
    assert preview["breaches"][0]["wording"] == preview["replies"][0]["after"]["text"] == "Alas, it is late."
    assert client.post(f"{API}/shop/publish?live=7").status_code == 409
    assert len(client.post(f"{API}/shop/publish?live=1").json()["notes"]) == 2
    client.post(f"{API}/shop/review/replace", json={"find": "alas", "use": "sadly"})
    assert (client.get(f"{API}/shop/review/breaches").json(), store.decision("shop", "It is late.").wording) == (
        [],
        "Sadly, it is late.",
    )
    turns = [{"speaker": "customer", "text": "Where is it?"}, {"speaker": "agent", "text": "It is late."}]
    played = client.post("/v1/admin/playground/conversation", json={"turns": turns, "personas": ["shop"]}).json()
    assert [turn["text"] for turn in played["shop"]] == ["Where is it?", "Sadly, it is late."]
    assert len(client.post("/v1/admin/examples", data={"pasted": "Hello there!"}).json()["dialogues"]) == 1

    assert "“persona” names shop" in client.post(f"{API}/shop/rename?to=store").json()["notes"][0]
    client.post(f"{API}/store/archive")
    assert (client.get("/v1/admin/archived").json(), client.get(f"{API}/store").status_code) == (["store"], 404)
    assert [client.delete(f"{API}/store").status_code for _ in range(2)] == [200, 404]


def test_nested_routes_need_an_editor_too(serve):
    client = serve(persona=None, editors={"editor": KEY})
    paths = [path for path in client.get("/openapi.json").json()["paths"].items() if path[0].startswith("/v1/admin")]
    asked = [(method, path.format(name="sunny", key="k", number=1)) for path, methods in paths for method in methods]
    assert len(asked) > 30
    assert {client.request(method, path).status_code for method, path in asked} == {401}


def test_live_text_is_queued_counted_approved_and_sent_with_its_own_facts(serve, store):
    store.publish(store.edit("concierge", approved_only=True).name)
    client = serve()

    def sent(text):
        return client.post("/v1/restyle", json={"text": text}).json()["text"]

    for text in ["Hello.", *(f"Please email {name}@example.com if you need more help." for name in ("help", "care"))]:
        sent(text)
    review = f"{API}/concierge/review"
    row = eventually(lambda: (first := client.get(review, auth=EDITOR).json()["rows"][0])["uses"] == 2 and first)
    ruling = {"action": "overrule", "wording": "For more help, do email {email1}."}
    assert client.post(f"{review}/rows/{row['key']}", json=ruling, auth=EDITOR).status_code == 204
    assert sent("Please email desk@example.com if you need more help.") == "For more help, do email desk@example.com."
