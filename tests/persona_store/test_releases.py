"""Releases and names, as two replicas that share one store see them."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from intone.persona_store.decisions import Decision
from intone.persona_store.errors import ConflictError, IntoneError, NotFoundError
from intone.persona_store.records import Template
from intone.persona_store.store import PersonaStore, bundled_personas


@pytest.fixture(params=["sqlite", "postgres"])
def replicas(request, tmp_path, dialogues):
    location = tmp_path / "a.db" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()
    with closing(PersonaStore(location)) as one, closing(PersonaStore(location)) as other:
        one.add("shop", dialogues("Hi"))
        yield one, other


def test_a_name_in_use_is_refused_however_it_is_written(replicas, dialogues):
    one, other = replicas
    one.add("old", dialogues("Hi"))
    one.archive("old")
    for name in ("shop", "Shop", "shop ", "ｓｈｏｐ", "sunny", "SUNNY", "Old"):
        with pytest.raises(ConflictError, match="already"):
            other.add(name, dialogues("Mine."))
    with pytest.raises(ConflictError, match="already"):
        other.rename("shop", "Captain")
    assert other.get("sunny") == bundled_personas()["sunny"]
    assert other.rename("shop", "Shop").name == "Shop"


def test_a_renamed_persona_takes_all_that_it_has_along(replicas):
    one, other = replicas
    one.edit("shop", strength=0.5)
    one.approve("shop", "Hello.", "Hi!")
    one.records.enqueue("shop", [Template("Bye.", "utter_bye")])
    one.uses.add("shop", {"key": 2})
    other.uses.add("shop", {"key": 3, "another": 1})
    other.rename("shop", "store", author="editor")
    assert (one.get("store").strength, one.get("store", draft=True).strength) == (1, 0.5)
    assert (one.decision("store", "Hello.").wording, one.records.queued("store")[0].text) == ("Hi!", "Bye.")
    assert {key: use.replies for key, use in one.uses.of("store").items()} == {"key": 5, "another": 1}
    assert [event.action for event in one.history("store")] == ["renamed", "approved", "edited", "added"]
    with pytest.raises(NotFoundError):
        one.get("shop")


def test_a_new_persona_inherits_nothing_from_a_deleted_one_of_its_name(replicas, dialogues):
    one, other = replicas
    seen = one.get("shop")
    one.approve("shop", "Hello.", "Hi!")
    other.delete("shop")
    with pytest.raises(NotFoundError):
        one.save_draft(seen.changed(strength=0.5), "late")
    other.add("shop", dialogues("Howdy"))
    assert (one.get("shop").replies, one.decisions("shop"), len(one.history("shop"))) == (["Howdy"], {}, 1)


def test_an_archived_persona_is_out_of_use_until_restored(replicas):
    one, other = replicas
    one.approve("shop", "Hello.", "Hi!")
    other.archive("shop")
    assert ("shop" in one.names(), one.names(archived=True)) == (False, ["shop"])
    with pytest.raises(NotFoundError, match="archived"):
        one.get("shop")
    other.restore("shop")
    assert (one.get("shop").replies, one.decision("shop", "Hello.").wording) == (["Hi"], "Hi!")


def test_deleting_a_changed_bundled_persona_returns_it_to_how_it_came(replicas):
    one, other = replicas
    one.publish(one.edit("sunny", strength=0.5).name)
    other.delete("sunny")
    assert one.get("sunny") == bundled_personas()["sunny"]
    for change in (one.delete, one.archive, lambda name: one.rename(name, "mine")):
        with pytest.raises(IntoneError, match="with Intone"):
            change("sunny")


@pytest.mark.parametrize("way_back", ["roll_back", "publish"])
def test_a_change_that_was_taken_back_returns_only_when_asked_for(replicas, way_back):
    one, other = replicas
    one.publish(one.edit("shop", strength=0.1).name)
    one.edit("shop", sms_safe=True)
    getattr(other, way_back)("shop", version=1)
    assert "version 3, was set aside" in one.history("shop")[0].detail
    assert one.publish("shop").version == 1
    live = one.publish(one.edit("shop", max_length=160).name)
    assert (live.version, live.strength, live.max_length) == (4, 1, 160)
    assert other.publish("shop", version=2).strength == 0.1


def test_a_discarded_draft_is_left_out_of_the_next_edit_and_can_be_reopened(replicas):
    one, other = replicas
    one.edit("shop", strength=0.1)
    with pytest.raises(ConflictError):
        other.discard("shop", based_on=1)
    other.discard("shop", based_on=2)
    assert one.edit("shop", sms_safe=True).strength == 1
    other.reopen("shop", 2)
    assert (one.get("shop", draft=True).strength, one.get("shop").version) == (0.1, 1)


def test_a_stale_release_does_not_undo_a_newer_one(replicas):
    one, other = replicas
    one.edit("shop", strength=0.2)
    other.publish(other.edit("shop", strength=0.3).name)
    for release in (one.publish, one.roll_back):
        with pytest.raises(ConflictError, match="version 3 live"):
            release("shop", version=2, live=1)
    assert one.publish("shop", version=3, live=1) == other.get("shop")


def test_publishing_what_was_previewed_keeps_a_colleagues_later_draft(replicas):
    one, other = replicas
    one.edit("shop", strength=0.2)
    other.edit("shop", sms_safe=True)
    one.publish("shop", version=2, live=1)
    assert (other.get("shop").sms_safe, other.get("shop", draft=True).sms_safe) == (False, True)


def test_of_two_releases_at_once_one_wins(replicas):
    for strength in (0.2, 0.3):
        replicas[0].edit("shop", strength=strength)

    def publish(store, version):
        with suppress(ConflictError):
            return store.publish("shop", version=version, live=1).version

    with ThreadPoolExecutor(2) as pool:
        won = list(filter(None, pool.map(publish, replicas, [2, 3])))
    assert won == [replicas[1].get("shop").version]


def test_an_edit_that_is_sent_twice_is_saved_once(replicas):
    assert [store.edit("shop", based_on=1, strength=0.5).version for store in replicas] == [2, 2]


def test_no_decision_is_stored_without_its_replys_slots(replicas, dialogues):
    one, other = replicas
    cost = "The repair will cost {price}."
    for wording in ("That comes to {prize}.", "It is free.", "It is {price} :}", "It is {{price}}.", "{price} {tax}"):
        for fields in ({"wording": wording}, {"wording": cost, "upset_wording": wording}):
            decided = [Decision(original="Hi.", wording="Hey!"), Decision(original=cost, **fields)]
            with pytest.raises(IntoneError, match="same slots"):
                one.decide("shop", decided, {}, "editor")
            with pytest.raises(IntoneError, match="same slots"):
                one.save_draft(one.get("shop").changed(strength=0.5), "editor", decided)
            with pytest.raises(IntoneError, match="same slots"):
                one.create(one.get("shop").model_copy(update={"name": "new"}), "editor", decided)
    assert (other.decisions("shop"), other.get("shop", draft=True).version, "new" in other.names()) == ({}, 1, False)
