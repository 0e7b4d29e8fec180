"""Connects a Rasa bot to `intone serve`. On any fault, the bot's own text goes out.

`intone rasa init` copies this file into a bot's folder. It runs on Python 3.10, and imports nothing from Intone.
`IntoneNLG` restyles the domain's responses, inside Rasa. `restyle_actions` restyles what custom actions say.
"""

from __future__ import annotations

import asyncio
import copy
import inspect
import json
import logging
import os
import urllib.request
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

try:
    from rasa.core.nlg.response import TemplatedNaturalLanguageGenerator
except ImportError:  # an action server has no Rasa
    TemplatedNaturalLanguageGenerator = object

log = logging.getLogger(__name__)

Json = dict[str, Any]
Restyle = Callable[[list[Json]], Awaitable[list[str]]]

DEFAULT_URL, DEFAULT_TIMEOUT = "http://127.0.0.1:5056", 2.0
RECENT_TURNS, RECENT_EVENTS, LONGEST_VALUE, LONGEST_BATCH = 20, 400, 4000, 64
SERVICE_SHARE = 0.95  # of the timeout, so that the service gives up first, and knows what went out
MARK = "intone"  # on a restyled message, and so in its event's metadata

_threads = ThreadPoolExecutor(64)
_without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass(frozen=True)
class Client:
    """`timeout` only guards against a service that hangs. Keep it above the service's own deadline."""

    url: str
    token: str | None = field(default=None, repr=False)
    persona: str | None = None
    timeout: float = DEFAULT_TIMEOUT

    async def __call__(self, asks: list[Json]) -> list[str]:
        posts = (asyncio.wrap_future(_threads.submit(self._post, ask)) for ask in asks)
        return await asyncio.wait_for(asyncio.gather(*posts), self.timeout)

    def _post(self, ask: Json) -> str:
        body = json.dumps(
            {"persona": self.persona, "within": SERVICE_SHARE * self.timeout, **ask}, default=str
        ).encode()
        headers = {"Content-Type": "application/json"} | (
            {"Authorization": f"Bearer {self.token}"} if self.token else {}
        )
        request = urllib.request.Request(f"{self.url.rstrip('/')}/v1/restyle", body, headers)
        with _without_proxy.open(request, timeout=self.timeout) as answer:
            text = json.load(answer)["text"]
        if not isinstance(text, str) or not text.strip():
            raise ValueError("the answer has no text")
        return text


def context_of(tracker: Mapping[str, Any]) -> Json:
    """What a request to Intone takes from a tracker's state."""
    speakers = {"user": "customer", "bot": "agent"}
    turns = [
        {"speaker": speakers[event["event"]], "text": event["text"][:LONGEST_VALUE]}
        for event in (tracker.get("events") or [])[-RECENT_EVENTS:]
        if _is_speech(event)
    ]
    metadata = (tracker.get("latest_message") or {}).get("metadata")
    return {
        "conversation_id": tracker.get("sender_id"),
        "remember": False,  # the tracker does
        "turns": turns[-RECENT_TURNS:],
        "slots": _printed(tracker.get("slots") or {}),
        "message_metadata": _printed(metadata) if isinstance(metadata, dict) else None,
        "channel": tracker.get("latest_input_channel"),
    }


def ask_about(response: str, variation: Json, text: str, arguments: Json, tracker: Mapping[str, Any]) -> Json:
    context = context_of(tracker)
    own, passed = (
        each if isinstance(each, dict) else {} for each in (variation.get("metadata"), arguments.get("metadata"))
    )
    return context | {
        "text": text,
        "response": response,
        "template": variation["text"],
        "slots": context["slots"] | _printed(arguments),
        "metadata": own | passed | ({"rephrase": False} if own.get("rephrase") is False else {}),
    }


def is_spoken(message: Json, arguments: Json) -> bool:
    """Rasa discards a response's text when the action gave one of its own."""
    return isinstance(message.get("text"), str) and bool(message["text"].strip()) and not arguments.get("text")


def reword(message: Json, text: str, metadata: Json | None = None) -> None:
    if text != message["text"]:
        message["text"] = text
        (message if metadata is None else metadata)[MARK] = True


class IntoneNLG(TemplatedNaturalLanguageGenerator):  # type: ignore[misc]
    """Rasa selects and fills each response as always. In endpoints.yml, `nlg: {type: intone_rasa.IntoneNLG}`."""

    def __init__(self, endpoint_config: Any, domain: Any) -> None:
        super().__init__(domain.responses if domain else {})
        options = endpoint_config.kwargs
        self._client = _client(
            endpoint_config.url, endpoint_config.token, options.get("persona"), options.get("timeout")
        )

    async def generate(self, utter_action: str, tracker: Any, output_channel: str, **kwargs: Any) -> Json | None:
        slots = tracker.current_slot_values()
        variation = self._random_response_for(utter_action, output_channel, slots)
        if variation is None:
            return None
        message: Json = self._fill_response(copy.deepcopy(variation), slots, **kwargs)
        if is_spoken(message, kwargs):
            try:
                arguments = {name: value for name, value in kwargs.items() if name != "domain_responses"}
                ask = ask_about(utter_action, variation, message["text"], arguments, _state_of(tracker))
                reword(message, (await self._client([ask]))[0])
            except Exception as error:
                _report(error)
        return message


def restyle_actions(
    url: str | None = None, *, persona: str | None = None, token: str | None = None, timeout: float | None = None
) -> None:
    """Call this once, from any module that the action server imports."""
    install(_client(url, token, persona, timeout))


def install(restyle: Restyle) -> None:
    """Wrap every action from now on. `restyle` must survive pickling, and a later call replaces it."""
    from rasa_sdk.executor import ActionExecutor

    executor: Any = ActionExecutor
    if not hasattr(executor, "intone"):
        run = executor.run
        get_state = getattr(executor, "__getstate__", lambda self: dict(vars(self)))

        async def run_restyled(self: Any, action_call: Json, *arguments: Any, **options: Any) -> Any:
            name = action_call.get("next_action")
            if name in self.actions and not isinstance(self.actions[name], _RestyledAction):
                self.actions[name] = _RestyledAction(self.actions[name])
            return await run(self, action_call, *arguments, **options)

        executor.run = run_restyled
        executor.__getstate__ = lambda self: {**get_state(self), "_intone": _Reinstaller(executor.intone)}
    executor.intone = staticmethod(restyle)


@dataclass(frozen=True)
class _Reinstaller:
    """The SDK pickles its executor into each worker, which may never import the module that turned the hook on."""

    restyle: Restyle

    def __reduce__(self) -> tuple[Any, ...]:
        return install, (self.restyle,)


@dataclass(frozen=True)
class _RestyledAction:
    action: Callable[..., Any]

    async def __call__(self, dispatcher: Any, tracker: Any, domain: Any) -> Any:
        chunks = _watch_for_chunks(dispatcher)
        events = self.action(dispatcher, tracker, domain)
        events = await events if inspect.isawaitable(events) else events
        try:
            # An action may return a list that it keeps, which must not be changed under it.
            events = [dict(each) if isinstance(each, dict) else each for each in events or []]
            await _restyle_said([each for each in dispatcher.messages if id(each) not in chunks], events, tracker)
        except Exception as error:
            _report(error)
        return events


async def _restyle_said(messages: list[Json], events: list[Any], tracker: Any) -> None:
    from rasa_sdk.executor import ActionExecutor

    restyled = {each.get("text") for each in tracker.events if (each.get("metadata") or {}).get(MARK)}
    uttered = [event for event in events if isinstance(event, dict) and event.get("event") == "bot"]
    said = [each for each in [*messages, *uttered] if is_spoken(each, {}) and each["text"] not in restyled]
    if not said:
        return
    context, said = context_of(tracker.current_state()), said[:LONGEST_BATCH]
    asks = [context | {"text": each["text"], "metadata": each.get("metadata")} for each in said]
    for each, text in zip(said, await vars(ActionExecutor)["intone"](asks), strict=True):
        if each.get("event") == "bot" and text != each["text"]:
            each["metadata"] = dict(each.get("metadata") or {})
        reword(each, text, each.get("metadata") if each.get("event") == "bot" else None)


def _watch_for_chunks(dispatcher: Any) -> set[int]:
    """When a stream ends, its chunks become messages that look like any other. They are fragments, and must stay."""
    chunks: set[int] = set()
    end = getattr(dispatcher, "stream_end", None)

    async def stream_end() -> None:
        before = len(dispatcher.messages)
        await end()  # type: ignore[misc]
        chunks.update(map(id, dispatcher.messages[before:]))

    if end:
        dispatcher.stream_end = stream_end
    return chunks


def _client(url: str | None, token: str | None, persona: str | None, timeout: float | None) -> Client:
    url = url or os.getenv("INTONE_URL") or DEFAULT_URL
    token = token or os.getenv("INTONE_TOKEN")
    return Client(url, token, persona, float(timeout or DEFAULT_TIMEOUT))


def _state_of(tracker: Any) -> Json:
    """Cheaper than the tracker's own `current_state`, which would serialise every event."""
    events = list(tracker.events)[-RECENT_EVENTS:]
    return {
        "sender_id": tracker.sender_id,
        "slots": tracker.current_slot_values(),
        "events": [{"event": event.type_name, "text": getattr(event, "text", None)} for event in events],
        "latest_message": {"metadata": getattr(tracker.latest_message, "metadata", None)},
        "latest_input_channel": tracker.get_latest_input_channel(),
    }


def _is_speech(event: Any) -> bool:
    """A button's payload, such as /affirm, is not."""
    is_message = isinstance(event, dict) and event.get("event") in ("user", "bot")
    return is_message and isinstance(event.get("text"), str) and not event["text"].startswith("/")


def _printed(values: Mapping[str, Any]) -> Json:
    """As Rasa prints them into a text. JSON would turn a tuple into a list, and refuse a date."""
    return {name: None if value is None else str(value)[:LONGEST_VALUE] for name, value in values.items()}


def _report(error: Exception) -> None:
    cause = error if isinstance(error, OSError) and str(error) else type(error).__name__
    log.warning("Intone is unavailable, so the plain reply went out: %s", cause)
