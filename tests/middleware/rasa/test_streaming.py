"""What actions stream, through rasa-sdk's own executor and a real service."""

import asyncio
import os
import socket

import pytest
from rasa_sdk import Action
from rasa_sdk.executor import ActionExecutor

from intone.middleware.rasa import intone_rasa
from intone.rasa import turn_on
from intone.settings import Settings
from servers import PATIENCE, free_port

PLAIN = "Your order is ready. The shop is open."
RESTYLED = ["Kindly note that your order is ready. ", "Please be advised that the shop is open."]
BUTTONS = [{"title": "It is ready.", "payload": "/ok"}]


@pytest.fixture
def run(monkeypatch):
    """Runs a coroutine as an action, and gives the chunks that left, and the messages."""
    monkeypatch.setattr(ActionExecutor, "run", ActionExecutor.run)

    def run(speak, url=None, **options):
        class Speak(Action):
            def name(self):
                return "speak"

            async def run(self, dispatcher, tracker, domain):
                await speak(dispatcher, sink)

        async def call():
            tracker = {"sender_id": "a", "slots": {}, "events": [], "latest_message": {}}
            return await executor.run({"next_action": "speak", "tracker": tracker, "domain": {}}, sink=sink)

        sink = asyncio.Queue()
        executor = ActionExecutor()
        executor.register_action(Speak())
        if url:
            intone_rasa.restyle_actions(str(url), **{"timeout": PATIENCE} | options)
        result = asyncio.run(call())
        events = [sink.get_nowait() for _ in range(sink.qsize())]
        return [event for event in events if event["event"] == "stream_chunk"], result.responses

    yield run
    del ActionExecutor.intone, ActionExecutor.__getstate__


async def by_character(dispatcher, _, **fields):
    for character in PLAIN:
        await dispatcher.stream_chunk(character, **fields)


def texts(chunks):
    return [chunk["text"] for chunk in chunks]


def test_a_sentence_leaves_while_the_action_is_still_running(run, serve):
    async def speak(dispatcher, sink):
        await dispatcher.stream_start()
        await dispatcher.stream_chunk(text="Your order is ready. The")
        assert [(await sink.get()).get("text") for _ in range(2)] == [None, RESTYLED[0]]
        await dispatcher.stream_chunk(text=" shop is open.")
        await dispatcher.stream_end()
        dispatcher.utter_message(text="The car park is free.")

    chunks, messages = run(speak, serve(token="secret").base_url, token="secret")
    assert texts(chunks) == RESTYLED[1:]
    assert texts(messages) == ["Just so you know, the car park is free."]  # the stream used the other phrases


def test_buttons_stay_with_their_text_and_metadata_steers(run, serve):
    async def with_buttons(dispatcher, _):
        await dispatcher.stream_chunk(text="Your order ")
        await dispatcher.stream_chunk(text="is ready.", buttons=BUTTONS)
        await dispatcher.stream_chunk(image="a.png")

    url = serve().base_url
    said, image = run(with_buttons, url)[0]
    assert (said["text"], said["buttons"], image["image"]) == (RESTYLED[0].strip(), BUTTONS, "a.png")
    chunks, _ = run(lambda *given: by_character(*given, metadata={"rephrase": False}), url)
    assert "".join(texts(chunks)) == PLAIN
    assert all(chunk["metadata"] == {"rephrase": False} for chunk in chunks)


def test_nothing_is_lost_when_the_action_never_ends_its_stream_or_the_service_fails(run, serve):
    assert texts(run(by_character, serve().base_url)[0]) == RESTYLED
    for url in (f"http://127.0.0.1:{free_port()}", serve(token="secret").base_url):
        assert "".join(texts(run(by_character, url)[0])) == PLAIN
    with socket.create_server(("127.0.0.1", 0)) as silent:
        chunks, _ = run(by_character, f"http://127.0.0.1:{silent.getsockname()[1]}", timeout=0.2)
    assert "".join(texts(chunks)) == PLAIN


def test_an_action_server_with_a_model_of_its_own_streams_too(run, serve, monkeypatch):
    monkeypatch.setattr("intone.rasa._services", {os.getpid(): serve().service})
    turn_on(Settings.load(), load_now=True)
    assert texts(run(by_character)[0]) == RESTYLED
