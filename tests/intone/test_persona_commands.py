import json

from intone.persona_store.decisions import Decision


def shown(intone, *words):
    return json.loads(intone("persona", "show", *words, "--json")[1][0])


def test_a_copy_is_edited_compared_published_and_rolled_back(intone):
    intone("persona", "copy", "sunny", "shop", "--by", "first")
    controls = ["--ban", "yay", "--prefer", "customers=members", "--set", "max_length=160", "--set", "pivot.steps=1"]
    assert intone("persona", "edit", "shop", *controls, "--set", "engines=pivot,tinystyler", "--by", "second")[0] == 0
    assert {"+ yay", '+ customers: "members"', "+ 160", "+ steps: 1"} <= set(
        intone("persona", "diff", "shop", "--replies", 0)[1]
    )
    assert "Someone else" in intone("persona", "edit", "shop", "--strength", 0.5, "--based-on", 1)[0]
    intone("persona", "publish", "shop", "--by", "first")
    assert shown(intone, "shop")["engines"] == ["pivot", "tinystyler"]
    intone("persona", "rollback", "shop", "--by", "second")
    assert shown(intone, "shop")["version"] == 1
    assert "second rolled back version 1" in intone("persona", "history", "shop")[1][0]


def test_an_exported_persona_imports_elsewhere_and_again_as_a_draft(intone, tmp_path):
    intone("persona", "copy", "captain", "shop")
    intone("persona", "reject", "shop", "All sales are final.")
    exported = intone("persona", "export", "shop")[1]
    (tmp_path / "shop.yml").write_text("\n".join(exported), "utf-8")
    intone("persona", "import", "shop.yml", "--store", "other.db")
    assert intone("persona", "export", "shop", "--store", "other.db")[1] == exported
    (tmp_path / "shop.yml").write_text("\n".join([*exported, "strength: 0.4"]), "utf-8")
    intone("persona", "import", "shop.yml")
    assert (shown(intone, "shop")["strength"], shown(intone, "shop", "--draft")["strength"]) == (1, 0.4)


def test_a_stale_file_does_not_undo_anothers_decision(intone, tmp_path, store):
    store.approve("sunny", "Hello.", "Hi!")
    (tmp_path / "sunny.yml").write_text("\n".join(intone("persona", "export", "sunny")[1]), "utf-8")
    intone("persona", "reject", "sunny", "Hello.")
    intone("persona", "import", "sunny.yml")
    assert store.decision("sunny", "Hello.").wording is None
    intone("persona", "import", "sunny.yml", "--overwrite")
    assert store.decision("sunny", "Hello.").wording == "Hi!"


def test_a_habit_returns_to_the_examples_and_an_example_takes_its_pair_along(intone, tmp_path):
    (tmp_path / "pairs.csv").write_text("plain,styled\nHello.,hey\nGoodbye.,bye\n")
    intone("persona", "add", "shop", "pairs.csv", "--habit", "lower_case=false")
    intone("persona", "edit", "shop", "--habit", "lower_case=auto")
    intone("persona", "remove-example", "shop", 1)
    draft = shown(intone, "shop", "--draft")
    assert (draft["habits"]["lower_case"], [pair["styled"] for pair in draft["pairs"]]) == (True, ["bye"])


def test_one_bad_file_stops_the_whole_import(intone, tmp_path, store):
    (tmp_path / "good.txt").write_text("Hello there!\n")
    (tmp_path / "bad.csv").write_text("id,copy\n1,Hello\n")
    assert "bad.csv" in intone("persona", "add", "shop", "good.txt", "bad.csv")[0]
    assert "shop" not in store.names()


def test_lists_grow_and_shrink_and_an_edit_says_what_it_removed(intone, store):
    store.edit("sunny", phrasebook=[{"text": "Ahoy,", "use": "greeting"}])
    intone("persona", "edit", "sunny", "--ban", "matey, arr", "--prefer", "order = purchase, customers = members")
    intone("persona", "edit", "sunny", "--add-ban", "yay", "--remove-ban", "Arr", "--habit", "spelling=British")
    _, lines = intone("persona", "edit", "sunny", "--remove-prefer", "order", "--add-exclude", "utter_a, utter_b")
    assert lines[1:] == ["Removed from the preferred terms: “order = purchase”."]
    draft = store.get("sunny", draft=True)
    assert (draft.banned_phrases, draft.preferred_terms) == (("matey", "yay"), {"customers": "members"})
    assert (draft.excluded_responses, draft.habits.spelling) == (("utter_a", "utter_b"), "british")
    assert (
        intone("persona", "edit", "sunny", "--ban", "oops")[1][1] == "Removed from the banned phrases: “matey”, “yay”."
    )
    assert "They are: “oops”" in intone("persona", "edit", "sunny", "--remove-ban", "yay")[0]
    assert "max_length must be a whole number" in intone("persona", "edit", "sunny", "--set", "max_length=long")[0]
    assert store.get("sunny", draft=True).phrasebook[0].text == "Ahoy,"


def test_a_persona_is_renamed_archived_and_deleted(intone, store):
    assert "already" in intone("persona", "copy", "captain", "sunny")[0]
    intone("persona", "copy", "captain", "shop")
    assert intone("persona", "rename", "shop", "store")[0] == 0
    intone("persona", "archive", "store")
    assert intone("persona", "list", "--archived")[1] == ["store"]
    intone("persona", "restore", "store")
    assert "--yes" in intone("persona", "delete", "store")[0]
    assert "store" in store.names()
    assert intone("persona", "delete", "store", "--yes") == (0, ["Deleted store."])
    assert "no persona" in intone("persona", "delete", "store")[0]


def test_diff_shows_replies_and_warnings_and_approvals_can_be_mended(intone, quick_model, store, tmp_path):
    (tmp_path / "domain.yml").write_text("responses: {utter_ready: [{text: Your order is ready.}]}")
    store.approve("concierge", "It is late.", "Alas, it is late.")
    store.edit("concierge", banned_phrases=["alas"], approved_only=True, engines=["pivot", "tinystyler"])
    shown = "\n".join(intone("persona", "diff", "concierge", "--domain", "domain.yml")[1])
    for part in ["before: Kindly note that your order", "after:  Your order is ready.", "is banned", "needs an LLM"]:
        assert part in shown
    fields = [json.loads(line)["field"] for line in intone("persona", "diff", "concierge", "--json")[1]]
    assert fields == ["banned_phrases", "approved_only", "engines"]
    intone("persona", "replace", "concierge", "alas", "", "--dry-run")
    assert intone("persona", "breaches", "concierge")[1][0] == "Alas, it is late."
    intone("persona", "replace", "concierge", "alas", "")
    assert intone("persona", "breaches", "concierge") == (0, [])


def test_a_file_whose_decision_has_the_wrong_slots_imports_nothing(intone, tmp_path, store):
    (tmp_path / "shop.yml").write_text(
        "name: shop\nexamples: [{turns: [{speaker: agent, text: Hi}]}]\n"
        "decisions: [{original: 'The repair will cost {price}.', wording: 'That comes to {prize}.'}]\n"
    )
    assert "same slots" in intone("persona", "import", "shop.yml")[0]
    assert "shop" not in store.names()


def test_a_wording_for_upset_customers_is_added_and_withdrawn_alone(intone, store):
    assert "calm customers first" in intone("persona", "approve", "sunny", "Hello.", "Hi.", "--upset", "--force")[0]
    for words in (["Hey!"], ["Hi.", "--upset"], ["Hiya!"]):
        intone("persona", "approve", "sunny", "Hello.", *words, "--force")
    assert store.decision("sunny", "Hello.") == Decision(original="Hello.", wording="Hiya!", upset_wording="Hi.")
    intone("persona", "withdraw", "sunny", "Hello.", "--upset")
    assert store.decision("sunny", "Hello.") == Decision(original="Hello.", wording="Hiya!")


def test_a_dry_run_shows_what_was_understood_and_saves_nothing(intone, tmp_path, store):
    (tmp_path / "chat.txt").write_text("Customer: Where is it?\nAgent: On its way!\n")
    assert intone("persona", "add", "shop", "chat.txt", "--dry-run")[1][-1].strip() == "agent: On its way!"
    assert "shop" not in store.names()
