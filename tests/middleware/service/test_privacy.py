"""What a conversation leaves on the disk."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from intone.middleware.languages.en.private import without_secrets
from intone.middleware.service.remembering import shadow_of, summary_of
from intone.middleware.types import Reply, Result, Status
from intone.persona_store.conversation import Conversation
from intone.persona_store.store import bundled_personas
from scripted import Polite, says, scripted_llm
from servers import eventually

SAID = "My password is hunter2. The CVV is 737 and my key is sk-test-4eC39HqLyjWDarjt. I live in Wolverhampton."
NEW_PASSWORD = {
    "text": "Your new password is marmalade.",
    "template": "Your new password is {pw}.",
    "slots": {"pw": "marmalade"},
    "response": "utter_password",
}


def customer(text):
    return [{"speaker": "customer", "text": text}]


def stored(client, conversation="a", replies=1):
    records = client.service.store.get().records
    eventually(lambda: len(records.conversation(conversation).sent) == replies)
    return records.conversation(conversation)


@pytest.mark.parametrize("shadow", [False, True])
def test_with_the_local_engine_nothing_that_was_said_reaches_the_disk(serve, tmp_path, shadow):
    client = serve(shadow=shadow)
    client.post("/v1/restyle", json=NEW_PASSWORD | {"conversation_id": "a", "turns": customer(SAID)})
    assert stored(client).turns == ()
    on_disk = b"".join(path.read_bytes() for path in tmp_path.glob("store.db*"))
    assert not [word for word in (b"hunter2", b"sk-test", b"Wolverhampton", b"marmalade") if word in on_disk]
    originals = [each.original for each in client.service.store.get().records.shadows(9)]
    assert originals == ["Your new password is {pw}."] * shadow


def test_the_pivot_gets_the_turns_that_it_reads_without_secrets_or_slot_values(serve, store):
    store.publish(store.edit("concierge", engines=["pivot"], pivot={"context": "long"}).name)
    with scripted_llm() as llm:
        llm.script = [says("No.")]
        client = serve(llm_url=llm.url)
        client.post("/v1/restyle", json={"text": "Hello.", "conversation_id": "a", "turns": customer("Hi")})
        client.post("/v1/restyle", json=NEW_PASSWORD | {"conversation_id": "a", "turns": customer(SAID)})
        assert [turn.text for turn in stored(client, replies=2).turns[2:]] == [
            "My password is [secret]. The CVV is [secret]. I live in Wolverhampton.",
            "Your new password is {pw}.",
        ]
        llm.calls.clear()
        client.post("/v1/restyle", json={"text": "Your order is ready.", "conversation_id": "a"})
        assert "Wolverhampton" in repr(llm.calls)


def test_a_phrase_is_not_repeated_although_no_reply_is_stored(serve):
    client = serve()
    openers = []
    for count, text in enumerate(["Your order is ready.", "Your table is booked."], 1):
        answer = client.post("/v1/restyle", json={"text": text, "conversation_id": "a"}).json()
        openers.append(answer["text"].partition(" your")[0])
        kept = stored(client, replies=count)
    assert openers == ["Kindly note that", "Please be advised that"]
    assert kept.phrases == ("kindly note that", "please be advised that")


def test_a_reply_in_flight_does_not_undo_an_erasure(serve):
    client = serve(engine := Polite())
    engine.free.clear()
    engine.requests.clear()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(client.post, "/v1/restyle", json={"text": "We open at 9:00.", "conversation_id": "a"})
        eventually(lambda: engine.requests)
        client.delete("/v1/conversations/a")
        engine.free.set()
    client.post("/v1/restyle", json={"text": "Hello.", "conversation_id": "b"})
    stored(client, "b")  # records are written in order
    assert client.service.store.get().records.conversation("a") == Conversation()


@pytest.mark.parametrize(
    ("engine", "sent", "kept"),
    [
        ("pivot", "Margaret of Wolverhampton, we sent the marmalade parcel today.", "we"),
        (None, "We sent the marmalade parcel today, ref 4471.", "we"),
        ("pivot", "Certainly. We sent the marmalade parcel today.", "certainly. we"),
        ("tinystyler", "The marmalade parcel we sent today.", "we sent. we"),
        ("tinystyler", "The parcel that we sent today, marmalade indeed.", "we"),
    ],
)
def test_no_live_text_passes_for_a_phrase_of_the_voice(engine, sent, kept):
    reply = Reply("We sent the marmalade parcel today.", "concierge")
    result = Result(text=sent, original=reply.text, status=Status.RESTYLED, engine=engine)
    persona = bundled_personas()["concierge"].changed(
        examples=[{"turns": [{"speaker": "agent", "text": "Certainly, we sent it."}]}]
    )
    assert summary_of(reply, result, persona, Conversation(), with_turns=False).phrases == (kept,)


@pytest.mark.parametrize(
    ("template", "slots", "sent", "kept"),
    [
        ("Use {code} by the {n}th.", {"code": "n", "n": 4}, "Do use n by the 4th!", "Do use {code} by the {n}th!"),
        ("Use ID{pw}.", {"pw": "a.b*cd", "other": "Use"}, "Use IDa.b*cd, please.", "Use ID{pw}, please."),
        (None, {"pw": "marmalade"}, "Sign in with marmalade.", "Sign in with {pw}."),
        (None, {}, "Your PIN is 4821. Keep it safe.", "Your PIN is [secret]. Keep it safe."),
    ],
)
def test_a_shadow_record_holds_no_slot_value(template, slots, sent, kept):
    plain = template.format(**slots) if template else sent
    result = Result(text=sent, original=plain, status=Status.RESTYLED)
    shadow = shadow_of(Reply(plain, "p", template=template, slots=slots), result)
    assert (shadow.original, shadow.text) == (template or kept, kept)


@pytest.mark.parametrize(
    ("previous", "text", "expected"),
    [
        ("", "my password is correct horse battery. Help!", "my password is [secret]. Help!"),
        ("", "Password for the app: p@ss.word", "Password for the app: [secret]"),
        ("", "cvv 737, pin 4821", "cvv [secret], pin [secret]"),
        ("", "marmalade is my new password", "[secret] is my new password"),
        ("", "The code 884213 fails", "The code [secret] fails"),
        ("What is your PIN?", "four eight two one", "[secret]"),
        ("Please enter your PIN.", "I think that it might be 4821 now", "I think that it might be [secret] now"),
        ("", "I forgot my password. Can you help?", None),
        ("Which order?", "The pink one, 10442", None),
    ],
)
def test_secrets_are_hidden(previous, text, expected):
    assert without_secrets(text, previous) == (expected or text)
