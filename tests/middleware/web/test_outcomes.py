import json

from servers import eventually, metric

SPLIT = {"concierge": 1, "plain": 1}
TEXT = "The parcel is ready."


def say(client, conversation, **fields):
    return client.post("/v1/restyle", json={"text": TEXT, "conversation_id": conversation} | fields).json()


def served(store, replies):
    """The conversations of each arm, once so many replies have been counted."""
    eventually(lambda: sum(each.replies for each in store.records.outcomes.served()) == replies)
    return {each.arm: each.conversations for each in store.records.outcomes.served()}


def test_a_voice_that_helps_is_found(serve, store):
    client = serve(split=SPLIT, editors={"editor": "k" * 16})
    counted = metric(client, "intone_replies_total", reason="plain control")
    plain = 0
    for number in range(70):
        result = say(client, f"chat/{number}", remember=False)
        is_plain = result["text"] == TEXT
        assert (result["reason"] == "plain control") == is_plain
        plain += is_plain
        for outcome in ({"rating": 1, "resolved": True}, {"rating": 4 - is_plain + number % 2}):
            assert client.post(f"/v1/conversations/chat/{number}/outcome", json=outcome).status_code == 204
    assert served(store, 70) == {"plain": plain, "concierge": 70 - plain}
    assert metric(client, "intone_replies_total", reason="plain control") == counted + plain

    [experiment] = client.get("/v1/admin/activity", auth=("editor", "k" * 16)).json()["experiments"]
    assert [(arm["name"], arm["restyled"]) for arm in experiment["arms"]] == [("plain", 0), ("concierge", 1)]
    assert [each["arms"][1]["verdict"] for each in experiment["outcomes"]] == ["higher", "no clear difference"]

    assert client.delete("/v1/conversations/chat/0").status_code == 204
    assert (store.records.outcomes.of("chat/0"), sum(served(store, 69).values())) == ({}, 69)


def test_the_control_is_plain_whatever_is_approved_or_named_by_the_response(serve, store):
    store.approve("concierge", TEXT, "Your parcel awaits.")
    result = say(serve(split={"plain": 1}), "a", metadata={"persona": "concierge"})
    assert (result["text"], result["status"], result["reason"]) == (TEXT, "skipped", "plain control")


def test_only_what_the_split_decided_is_compared(serve, store):
    client = serve(split={"concierge": 1}, channels={"sms": "sunny"}, selectable=["sunny"])
    others = [{"persona": "concierge"}, {"channel": "sms"}, {"slots": {"persona": "sunny"}}, {"shadow": True}]
    for number, fields in enumerate([*others, {"metadata": {"persona": "sunny"}}]):
        say(client, str(number))
        say(client, str(number), **fields)
    say(client, None)
    assert served(store, 10) == {"concierge": 1, None: 4}


def test_slots_are_outcomes_and_older_or_empty_ones_replace_nothing(serve, store):
    client = serve(split=SPLIT, outcome_slots={"rating": {"min": 1, "max": 5}, "resolved": None})
    say(client, "a", slots={"rating": "3", "resolved": "False", "age": "40"}, slots_at=10)
    say(client, "a", slots={"resolved": "yes"}, slots_at=20, only_slots=True, text="")
    say(client, "a", slots={"rating": "9", "resolved": "False"}, slots_at=19)
    say(client, "a", slots={"rating": None, "resolved": None}, slots_at=30)
    say(client, "a")
    served(store, 4)
    assert store.records.outcomes.of("a") == {"rating": 3, "resolved": 1}


def test_a_bad_outcome_is_refused_whole_with_its_cause(serve, store):
    client = serve(token="secret")
    path = "/v1/conversations/a/outcome"
    assert client.post(path, json={"rating": 5}).status_code == 401
    client.headers.update({"Authorization": "Bearer secret", "Content-Type": "application/json"})
    causes = {
        '{"fine": 1, "rating": NaN}': "outcome 2 must be a finite number",
        '{"rating": 1e999}': "finite number",
        f'{{"rating": {10**400}}}': "finite number",
        '{"rating": "5"}': "without quotes",
        '{"rating": null}': "must be a number",
        '{"outcomes": {"rating": 5}}': "must be a number",
        json.dumps({"x" * 100_000: 1}): "1 to 64",
        '{"a\\u0000": 1}': "1 to 64",
        '{"a\\ud83d": 1}': "1 to 64",
        json.dumps({f"n{number}": 1 for number in range(21)}): "1 to 20 outcomes",
        "{}": "1 to 20 outcomes",
        "[5]": "dictionary",
    }
    for body, cause in causes.items():
        answer = client.post(path, content=body)
        assert (answer.status_code, cause in answer.text, len(answer.text) < 200) == (422, True, True), body[:40]
    assert client.post("/v1/conversations//outcome", json={"rating": 5}).status_code == 422
    assert store.records.outcomes.of("a") == {}
