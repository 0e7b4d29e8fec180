"""Connects a Rasa bot to Intone. On any fault, the bot's own text goes out.

`IntoneNLG` restyles the domain's responses, inside Rasa, through `intone serve` or from a lock file.
`restyle_actions` restyles what custom actions say.

`intone rasa init` copies this file into a bot's folder, so it imports nothing from Intone and runs on Python 3.8.
"""

from __future__ import annotations

import asyncio
import inspect
import json
import logging
import os
import re
import time
import urllib.parse
import urllib.request
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence

    Json = dict[str, Any]
    # From a request, and the monotonic time at which its deadline began, to the text to send.
    Restyle = Callable[[Json, float], Awaitable[str]]

    class StreamingRestyle(Protocol):
        async def __call__(self, ask: Json, started: float) -> str:
            """Answer as `Restyle` does."""

        def stream(self, ask: Json, chunks: AsyncIterator[str]) -> AsyncIterator[Json]:
            """The `text` to send, and the `original` that it stands for, for each piece of an answer."""


try:
    from rasa.core.nlg.response import TemplatedNaturalLanguageGenerator
except ImportError:  # an action server has no Rasa
    TemplatedNaturalLanguageGenerator = object

log = logging.getLogger(__name__)

DEFAULT_URL = "http://127.0.0.1:5056"
DEFAULT_TIMEOUT = 2.0
SERVICE_SHARE = 0.95  # of the time left, so that the service gives up first, and knows what went out
RECENT_TURNS = 20
RECENT_EVENTS = 400
LONGEST_VALUE = 4000
MOST_MESSAGES = 64  # of one action
REMEMBERED_ACTIONS = 1000
AN_INSTANT = 1e-5  # seconds
LOCK_FORMAT = 1
MOODS = ("neutral", "annoyed", "worried", "sad", "pleased")
RICH_CONTENT = ("image", "json_message", "attachment", "buttons", "elements")  # as `stream_chunk` orders them
MARK = "intone"  # on a restyled message, and so in its event's metadata
SAID = "intone_said"  # on a `response=` message: its action's restyled texts, which Rasa's tracker lacks as yet

_SLOT = re.compile(r"\{([^\n{}]+)\}")
_BULKY = re.compile(r"\A\Z|\n|[.!?:]\s?\Z|[.!?] |.{60}")
_EMOJI = re.compile(" ?[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]")
_VOICE_CHANNEL = re.compile(
    r"(?<![a-z])(?:voice|audio|speech|ivr|telephony|audiocodes|jambonz|genesys|media_streams|cvg|alexa"
    r"|signalwire|vonage|chirp)(?![a-z])"
)
_threads = ThreadPoolExecutor(64)
_reports: set[asyncio.Task[None]] = set()  # the loop keeps only weak references to its tasks
_without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))


# Asking the service


@dataclass(frozen=True)
class Client:
    """Asks `intone serve`. Its `timeout` only guards against a service that hangs."""

    url: str
    token: str | None = field(default=None, repr=False)
    persona: str | None = None
    timeout: float = DEFAULT_TIMEOUT
    shadow: bool = False

    async def __call__(self, ask: Json, started: float) -> str:
        text: str = (await self.answer(ask, started))["text"]
        return text

    async def answer(self, ask: Json, started: float) -> Json:
        left = started + self.timeout - time.monotonic()
        if left <= 0:
            raise TimeoutError
        request = {"persona": self.persona, "within": SERVICE_SHARE * left, "shadow": self.shadow, **ask}
        answer = await asyncio.wait_for(asyncio.wrap_future(_threads.submit(self._post, request)), left)
        return {"text": ask["text"]} if self.shadow else answer

    async def stream(self, ask: Json, chunks: AsyncIterator[str]) -> AsyncIterator[Json]:
        """This speaks HTTP itself, because no client in the standard library reads while it is still sending."""
        url = urllib.parse.urlsplit(self.url)
        is_secure = url.scheme == "https"
        connecting = asyncio.open_connection(url.hostname, url.port or (443 if is_secure else 80), ssl=is_secure)
        reader, writer = await asyncio.wait_for(connecting, self.timeout)
        head = [f"POST {url.path.rstrip('/')}/v1/restyle/stream HTTP/1.1", f"Host: {url.netloc}"]
        head += ["Content-Type: application/x-ndjson", "Transfer-Encoding: chunked"]
        if self.token:
            head.append(f"Authorization: Bearer {self.token}")
        writer.write("\r\n".join([*head, "", ""]).encode())
        first = {"persona": self.persona, "within": SERVICE_SHARE * self.timeout, "shadow": self.shadow, **ask}
        sending = asyncio.ensure_future(_send_lines(writer, first, chunks))
        try:
            status = (await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), self.timeout)).split()[1].decode()
            if status != "200":
                raise OSError(f"HTTP Error {status}")
            async for piece in _read_lines(reader, sending, self.timeout):
                yield piece
        finally:
            sending.cancel()
            writer.close()

    def _post(self, ask: Json) -> Json:
        headers = {"Content-Type": "application/json"}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        body = json.dumps(ask, default=str).encode()
        request = urllib.request.Request(f"{self.url.rstrip('/')}/v1/restyle", body, headers)
        with _without_proxy.open(request, timeout=self.timeout) as response:
            answer: Json = json.load(response)
        if has_text(ask) and not has_text(answer):
            raise ValueError("the answer has no text")
        return answer


async def _send_lines(writer: asyncio.StreamWriter, first: Json, chunks: AsyncIterator[str]) -> None:
    def write(message: Json) -> None:
        line = json.dumps(message, default=str).encode() + b"\n"
        writer.write(b"%x\r\n%s\r\n" % (len(line), line))

    write(first)
    async for chunk in chunks:
        write({"text": chunk})
    writer.write(b"0\r\n\r\n")


async def _read_lines(reader: asyncio.StreamReader, sending: asyncio.Task[None], timeout: float) -> AsyncIterator[Json]:
    """The timeout counts only once all is sent. Until then, the service may be waiting for the end of a sentence."""

    async def read_chunk() -> bytes:
        size = int(await reader.readline(), 16)
        return (await reader.readexactly(size + 2))[:size]

    unfinished = b""
    while True:
        reading = asyncio.ensure_future(read_chunk())
        await asyncio.wait([reading, sending], return_when=asyncio.FIRST_COMPLETED)
        data = await asyncio.wait_for(reading, timeout)
        if not data:
            return
        *lines, unfinished = (unfinished + data).split(b"\n")
        for line in lines:
            yield json.loads(line)


def _client(url: str | None, token: str | None, persona: str | None, timeout: float | None) -> Client:
    return Client(
        url or os.getenv("INTONE_URL") or DEFAULT_URL,
        token or os.getenv("INTONE_TOKEN"),
        persona,
        float(timeout or DEFAULT_TIMEOUT),
        shadow=_in_shadow_mode(),
    )


def _in_shadow_mode() -> bool:
    return os.getenv("INTONE_SHADOW", "").lower() in {"1", "true", "t", "yes", "y", "on"}


def _report(error: Exception, outcome: str = "the plain reply went out") -> None:
    """Only the system's own messages are logged, because another might quote the conversation."""
    cause = error if isinstance(error, OSError) and str(error) else type(error).__name__
    log.warning("Intone is unavailable, so %s: %s", outcome, cause)


# Building a request


def ask_about(text: str, metadata: Any, tracker: Mapping[str, Any], said: Sequence[str] = ()) -> Json:
    """The request for one message. `said` holds the texts that go out with it, which the tracker lacks as yet."""
    turns = [
        {"speaker": "agent" if event["event"] == "bot" else "customer", "text": event["text"][:LONGEST_VALUE]}
        for event in (tracker.get("events") or [])[-RECENT_EVENTS:]
        if _is_speech(event)
    ]
    turns += [{"speaker": "agent", "text": each[:LONGEST_VALUE]} for each in said]
    metadata = steering(metadata)
    message_metadata = (tracker.get("latest_message") or {}).get("metadata")
    return {
        "text": text,
        "metadata": metadata,
        "mood": metadata.get("mood"),
        "language": metadata.get("language"),
        "conversation_id": tracker.get("sender_id"),
        "remember": False,  # the tracker does
        "turns": turns[-RECENT_TURNS:],
        "slots": _printed(tracker.get("slots") or {}),
        "slots_at": tracker.get("latest_event_time"),
        "message_metadata": _printed(message_metadata) if isinstance(message_metadata, dict) else None,
        "channel": _channel_of(tracker),
    }


def steering(*sources: Any) -> Json:
    """What Intone reads in a message's metadata. A later source wins, but none can switch restyling back on."""
    given = [source for source in sources if isinstance(source, dict)]
    merged = {key: value for source in given for key, value in source.items()}
    found: Json = {key: merged[key] for key in ("persona", "language") if isinstance(merged.get(key), str)}
    # A bot may have moods of its own, such as an avatar's.
    if str(merged.get("mood")).lower() in MOODS:
        found["mood"] = merged["mood"].lower()
    # `restyle` is our own name for the mark, since Rasa Pro keeps `rephrase: true` for its rephraser.
    marks = {str(source.get(key)).lower() for source in given for key in ("restyle", "rephrase")}
    if marks & {"false", "no", "off"}:
        found["rephrase"] = False
    elif marks & {"true", "yes", "on"}:
        found["rephrase"] = True
    return found


def stated_language(code: str) -> str:
    """Rasa Pro writes a custom language as x-en-formal."""
    return code[2:] if code.startswith("x-") else code


def filled(template: str, values: Mapping[str, Any]) -> str:
    """Fill {slots} as Rasa does: one unknown name leaves the whole text unfilled."""
    if not values:
        return template
    try:
        text = _SLOT.sub(r"{0[\1]}", template).format(values)
        return template.format({}) if "0[" in text else text
    except (LookupError, ValueError, AttributeError, TypeError):
        return template


def has_text(message: Json) -> bool:
    return isinstance(message.get("text"), str) and bool(message["text"].strip())


def is_voice_channel(name: str | None) -> bool:
    return _VOICE_CHANNEL.search((name or "").lower()) is not None


def _channel_of(tracker: Mapping[str, Any]) -> str | None:
    """Settings name the input channel, as REST's output is called "collector". But speech must be told as such."""
    output: str | None = tracker.get("output_channel")
    heard_on: str | None = tracker.get("latest_input_channel")
    if is_voice_channel(output) and not is_voice_channel(heard_on):
        return output
    return heard_on or output


def _is_speech(event: Any) -> bool:
    """A button's payload, such as /affirm, is not."""
    is_message = isinstance(event, dict) and event.get("event") in ("user", "bot")
    return is_message and isinstance(event.get("text"), str) and not event["text"].startswith("/")


def _printed(values: Mapping[str, Any]) -> Json:
    """Each value as Rasa prints it into a text. JSON would turn a tuple into a list, and refuse a date."""
    return {name: None if value is None else str(value)[:LONGEST_VALUE] for name, value in values.items()}


# Restyling the domain's responses


class ResponseRestyler:
    """Restyles rendered responses, for `IntoneNLG` and for the service's own NLG endpoint."""

    def __init__(self) -> None:
        # Rasa renders all of an action's responses before it adds any of them to the tracker.
        self._said_by_action: OrderedDict[str, list[str]] = OrderedDict()

    async def restyle(
        self, restyle: Restyle, message: Json, name: str, variations: Sequence[Json], arguments: Json, tracker: Json
    ) -> None:
        """Reword `message`, which is one of the `variations` of the response `name`, in place."""
        # Rasa 3.6 sends an action's own text in place of the response's. Rasa Pro, which has a stack, does not.
        if not has_text(message) or (arguments.get("text") and "stack" not in tracker):
            return
        arguments = dict(arguments)
        by_action = self._said_by(tracker) if arguments else []
        said = [*map(str, arguments.pop(SAID, None) or ()), *by_action]
        ask = ask_about(message["text"], steering(message.get("metadata"), arguments.get("metadata")), tracker, said)
        ask["slots"].update(_printed(arguments))
        template, language = _source_of(message["text"], variations, ask["slots"], tracker)
        ask.update(response=name, template=template, language=ask["language"] or language)
        _reword(message, await restyle(ask, time.monotonic()))
        by_action.append(message["text"])
        del by_action[:-RECENT_TURNS]

    def _said_by(self, tracker: Json) -> list[str]:
        if not tracker.get("latest_event_time"):
            return []
        action = f"{tracker['latest_event_time']} {tracker.get('sender_id')}"[:LONGEST_VALUE]
        said = self._said_by_action.setdefault(action, [])
        if len(self._said_by_action) > REMEMBERED_ACTIONS:
            self._said_by_action.popitem(last=False)
        return said


def _source_of(text: str, variations: Sequence[Json], slots: Json, tracker: Json) -> tuple[str | None, str | None]:
    """The template that gives `text`, and its language, where they can be told. Rasa reports neither."""
    code = str(slots.get("language"))
    translations = [each["translation"][code] for each in variations if code in (each.get("translation") or {})]
    for template in translations:
        if filled(template, slots) == text:
            return template, stated_language(code)
    # Every new Rasa project says that it is in English, so only another default tells us anything.
    default = tracker.get("default_language") or "en"
    language = None if translations or default.startswith("en") else stated_language(default)
    templates = (each["text"] for each in variations if has_text(each))
    return next((template for template in templates if filled(template, slots) == text), None), language


def _reword(message: Json, text: str) -> bool:
    """Give a message or an event this text, and mark it. Returns whether that changed it."""
    if text == message["text"]:
        return False
    message["text"] = text
    if _is_utterance(message):
        message["metadata"] = {**(message.get("metadata") or {}), MARK: True}
    else:
        message[MARK] = True
    return True


class IntoneNLG(TemplatedNaturalLanguageGenerator):  # type: ignore[misc]
    """Lets Rasa render each response, then restyles it. In endpoints.yml, `nlg: {type: intone_rasa.IntoneNLG}`."""

    def __init__(self, endpoint_config: Any, domain: Any) -> None:
        super().__init__(domain.responses if domain else {})
        self._restyler = ResponseRestyler()
        self._client: Client | None = None
        self._lock: LockFile | None = None
        try:
            options = endpoint_config.kwargs
            persona = options.get("persona")
            if options.get("lock") and not _in_shadow_mode():
                self._lock = LockFile(Path(options["lock"]), persona)
            if endpoint_config.url or os.getenv("INTONE_URL") or not options.get("lock"):
                self._client = _client(endpoint_config.url, endpoint_config.token, persona, options.get("timeout"))
            _wrap_text_actions()
        except Exception as error:
            log.error("Intone is not fully set up. Check `nlg` in endpoints.yml: %s", error)

    async def generate(self, utter_action: str, tracker: Any, output_channel: Any, **kwargs: Any) -> Json | None:
        message: Json | None = await super().generate(utter_action, tracker, output_channel, **kwargs)
        try:
            if message:
                arguments = {name: value for name, value in kwargs.items() if name != "domain_responses"}
                variations = self.responses.get(utter_action, [])
                state = _state_of(tracker, output_channel)
                await self._restyler.restyle(self._restyle, message, utter_action, variations, arguments, state)
        except Exception as error:
            _report(error)
        return message

    async def restyle_events(self, events: Iterable[Any], tracker: Any, output_channel: Any) -> None:
        """Reword the `BotUttered` events of an action that sends a text without asking the NLG."""
        try:
            for event in events:
                # The customer has read a streamed text already.
                if event.type_name == "bot" and event.text and not event.metadata.get("streamed_text"):
                    ask = ask_about(event.text, event.metadata, _state_of(tracker, output_channel))
                    event.text = await self._restyle(ask, time.monotonic())
                    if event.text != ask["text"]:
                        event.metadata[MARK] = True
        except Exception as error:
            _report(error)

    async def _restyle(self, ask: Json, started: float) -> str:
        """Ask the service. The lock file stands in where there is none, or where it could not do its work."""
        if self._client:
            try:
                answer = await self._client.answer(ask, started)
                if answer.get("status") != "fallback" or answer.get("reason") == "no candidate passed the checks":
                    return str(answer["text"])
            except Exception as error:
                if not self._lock:
                    raise
                _report(error, "the lock file was used")
        return self._lock.wording(ask) if self._lock else str(ask["text"])


def _state_of(tracker: Any, output_channel: Any) -> Json:
    """What we read of a tracker. Its own `current_state` would serialise every event."""
    events = list(tracker.events)[-RECENT_EVENTS:]
    state = {
        "sender_id": tracker.sender_id,
        "slots": tracker.current_slot_values(),
        "events": [{"event": event.type_name, "text": getattr(event, "text", None)} for event in events],
        "latest_event_time": events[-1].timestamp if events else None,
        "latest_message": {"metadata": getattr(tracker.latest_message, "metadata", None)},
        "latest_input_channel": tracker.get_latest_input_channel(),
        # Rasa 3.6 passes the channel's name, and Rasa Pro the channel.
        "output_channel": output_channel if isinstance(output_channel, str) else output_channel.name(),
    }
    if hasattr(tracker, "stack"):
        language = getattr(tracker, "current_language", None)
        state.update(stack=[], default_language=language.code if language and language.is_default else None)
    return state


def _wrap_text_actions() -> None:
    """Rasa Pro sends search answers and its agents' words through actions that pass by both the NLG and the SDK."""
    from rasa.core.actions import action as actions

    def wrapped(run: Callable[..., Any]) -> Callable[..., Any]:
        # Rasa reads these names to decide what to pass.
        async def run_restyled(
            self: Any, output_channel: Any, nlg: Any, tracker: Any, domain: Any, metadata: Any = None
        ) -> Any:
            events = await run(self, output_channel, nlg, tracker, domain, metadata)
            if isinstance(nlg, IntoneNLG):
                await nlg.restyle_events(events, tracker, output_channel)
            return events

        return run_restyled

    for name in ("ActionSendText", "ActionSendAgentUpdate", "ActionAgentRequestUserInfo"):
        action = getattr(actions, name, None)
        if action and action.run.__name__ != "run_restyled":
            action.run = wrapped(action.run)


# Serving a lock file


class LockFile:
    """The wordings that `intone lock` wrote. A changed file is read again, and a broken one is not used."""

    def __init__(self, path: Path, persona: str | None) -> None:
        self._path = path
        self._persona = persona
        self._stamp: object = "unread"
        self._lock: Json = {"default": None, "personas": {}}
        self._refresh()

    def wording(self, ask: Json) -> str:
        """The text to send. Nothing here reads the customer's mood, so it is neutral unless the bot states it."""
        self._refresh()
        persona = ask["metadata"].get("persona") or self._persona or self._lock["default"]
        responses = self._lock["personas"].get(persona, {}).get("responses", {})
        entry = responses.get(ask.get("response"), {}).get(ask.get("template"))
        if not entry or ask["metadata"].get("rephrase") is False:
            return str(ask["text"])
        origins: Json = next((each for moods, each in entry.items() if (ask["mood"] or "neutral") in moods), {})
        wordings = list(origins)
        # A model's wording was written for short values. One that is empty, or a text in itself, may not fit.
        if any(_BULKY.search(str(ask["slots"].get(name))) for name in _SLOT.findall(ask["template"])):
            wordings = [wording for wording in wordings if origins[wording] == "approved"]
        if is_voice_channel(ask["channel"]):
            wordings = [_without_added_emoji(wording, ask["template"]) for wording in wordings]
        texts = [filled(wording, ask["slots"]) for wording in wordings]
        said = [turn["text"] for turn in ask["turns"] if turn["speaker"] == "agent"]
        return min(texts, key=lambda text: _staleness(text, ask["text"], said), default=str(ask["text"]))

    def _refresh(self) -> None:
        stamp = (self._path.stat().st_mtime_ns, self._path.stat().st_size) if self._path.exists() else None
        if stamp == self._stamp:
            return
        self._stamp = stamp
        try:
            self._lock = _read_lock(self._path.read_text("utf-8-sig"), self._persona)
        except (OSError, ValueError, LookupError, AttributeError, TypeError) as error:
            log.error("Intone refused %s, and keeps the wordings that it had: %s", self._path, error)


def _read_lock(text: str, persona: str | None) -> Json:
    def refusal(keys: Sequence[str], fault: str) -> ValueError:
        place = 0
        for key in keys:
            place = max(place, text.find(json.dumps(key, ensure_ascii=False) + ":", place + 1))
        return json.JSONDecodeError(fault, text, place)

    lock: Json = json.loads(text)
    if lock["format"] != LOCK_FORMAT:
        raise refusal(["format"], "This format needs a newer intone_rasa.py, from `intone rasa init`")
    if (persona or lock["default"]) not in lock["personas"]:
        raise refusal(["personas"], f"The persona {persona or lock['default']!r} is not locked")
    for name, locked in lock["personas"].items():
        for response, entries in locked["responses"].items():
            for source, entry in entries.items():
                for wording in (each for wordings in entry.values() for each in wordings):
                    if not wording.strip() or _slots_of(wording) != _slots_of(source):
                        raise refusal([name, response, source, wording], "A wording must keep its source's slots")
    return lock


def _slots_of(template: str) -> tuple[set[str], bool]:
    """The slots' names, and whether they can be filled, which a stray brace prevents."""
    names = set(_SLOT.findall(template))
    return names, filled(template, dict.fromkeys(names, "")) != template


def _without_added_emoji(wording: str, source: str) -> str:
    bare = _EMOJI.sub(lambda found: found[0] if found[0][-1] in source else "", wording)
    return wording if bare == wording else bare.strip() or source


def _staleness(text: str, plain: str, said: Sequence[str]) -> tuple[int, int]:
    """Lowest for a text that adds the fewest recent phrases, and among those for the one sent longest ago."""
    last_sent = max((place for place, each in enumerate(said) if each == text), default=-1)
    recent = f" {' '.join(_words(' '.join(said[-3:])))} "
    words = _words(text)
    edits = SequenceMatcher(None, _words(plain), words).get_opcodes()
    added = (" ".join(words[start:end]) for edit, _, _, start, end in edits if edit in ("insert", "replace"))
    return sum(f" {phrase} " in recent for phrase in added), last_sent


def _words(text: str) -> list[str]:
    return re.findall(r"[\w'’]+", text.lower())


# Restyling what actions say


def restyle_actions(
    url: str | None = None, *, persona: str | None = None, token: str | None = None, timeout: float | None = None
) -> None:
    """Call this once, from any module that the action server imports."""
    install(_client(url, token, persona, timeout))


def install(restyle: StreamingRestyle) -> None:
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

    restyle: StreamingRestyle

    def __reduce__(self) -> tuple[Any, ...]:
        return install, (self.restyle,)


@dataclass(frozen=True)
class _RestyledAction:
    action: Callable[..., Any]

    async def __call__(self, dispatcher: Any, tracker: Any, domain: Any) -> Any:
        streams = _Streams(dispatcher, tracker)
        try:
            events = self.action(dispatcher, tracker, domain)
            if inspect.isawaitable(events):
                events = await events
        finally:
            await streams.finish_answer()
        try:
            # An action may return a list that it keeps, which must not be changed under it.
            events = [dict(event) if _is_utterance(event) else event for event in events or []]
            messages = [message for message in dispatcher.messages if id(message) not in streams.replayed]
            messages += filter(_is_utterance, events)
            _send_slots_if_unseen(messages, events, tracker)
            await _restyle_in_order(messages[:MOST_MESSAGES], tracker, domain, streams.said)
        except Exception as error:
            _report(error)
        return events


async def _restyle_in_order(messages: Sequence[Json], tracker: Any, domain: Any, streamed: Sequence[str]) -> None:
    """Each message sees those before it as they will go out, so that it repeats no greeting or phrase of theirs."""
    restyle = _installed()
    started = time.monotonic()
    state = tracker.current_state()
    echoes = {event.get("text") for event in tracker.events if (event.get("metadata") or {}).get(MARK)}
    said = list(streamed)
    restyled: list[str] = []
    for message in messages:
        if has_text(message):
            if message["text"] not in echoes:
                ask = ask_about(message["text"], message.get("metadata"), state, said)
                if _reword(message, await restyle(ask, started)):
                    restyled.append(message["text"])
            said.append(message["text"])
        elif message.get("response"):
            # Rasa renders it later, so any of its texts must do to show that the bot has spoken.
            variations = ((domain or {}).get("responses") or {}).get(message["response"]) or []
            said.append(next((each["text"] for each in variations if has_text(each)), "..."))
    for message in messages:
        if restyled and message.get("response"):
            message[SAID] = restyled


def _send_slots_if_unseen(messages: Sequence[Json], events: Sequence[Any], tracker: Any) -> None:
    """A rating may come with a conversation's last action, and no later reply would show it to the service."""
    slot_events = [event for event in events if isinstance(event, dict) and event.get("event") == "slot"]
    changed = {str(event.get("name")): event["value"] for event in slot_events if event.get("value") is not None}
    if not changed and any(map(has_text, messages)):
        return
    slots = {name: value for name, value in {**(tracker.slots or {}), **changed}.items() if value is not None}
    # Just after the tracker's time, since Rasa renders this action's responses with the slots as they were before.
    before = tracker.current_state().get("latest_event_time")
    ask = {
        "text": "",
        "only_slots": True,
        "conversation_id": tracker.sender_id,
        "slots": _printed(slots),
        "slots_at": before and before + AN_INSTANT,
    }

    async def send() -> None:
        try:
            await _installed()(ask, time.monotonic())
        except Exception as error:
            _report(error, "no outcome was read from this action's slots")

    if slots:
        task = asyncio.ensure_future(send())  # the customer does not wait for it
        _reports.add(task)
        task.add_done_callback(_reports.discard)


def _is_utterance(event: Any) -> bool:
    return isinstance(event, dict) and event.get("event") == "bot"


def _installed() -> StreamingRestyle:
    from rasa_sdk.executor import ActionExecutor

    executor: Any = ActionExecutor
    restyle: StreamingRestyle = executor.intone
    return restyle


# Restyling what actions stream


class _Streams:
    """Takes the place of a dispatcher's streaming methods, so that text is restyled before it leaves."""

    def __init__(self, dispatcher: Any, tracker: Any) -> None:
        self.said: list[str] = []
        self.replayed: set[int] = set()  # Where Rasa cannot stream, the SDK turns each chunk into a message.
        self._dispatcher = dispatcher
        self._tracker = tracker
        self._answer: _StreamedAnswer | None = None
        if hasattr(dispatcher, "stream_chunk"):
            self._start = dispatcher.stream_start
            self._send = dispatcher.stream_chunk
            self._end = dispatcher.stream_end
            dispatcher.stream_start = self._stream_start
            dispatcher.stream_chunk = self._stream_chunk
            dispatcher.stream_end = self._stream_end

    async def finish_answer(self, text: str = "", rich_content: Json | None = None) -> None:
        answer = self._answer
        self._answer = None
        if answer:
            self.said.append(await answer.finish(text, rich_content or {}))

    async def _stream_start(self) -> None:
        await self.finish_answer()
        await self._start()

    async def _stream_chunk(self, text: Any = None, *positional: Any, **named: Any) -> None:
        named.update({RICH_CONTENT[place]: value for place, value in enumerate(positional)})
        rich_content = {name: value for name, value in named.items() if name in RICH_CONTENT and value}
        if not isinstance(text, str) or (rich_content and not text.strip()) or {"template", "response"} & set(named):
            if rich_content:
                await self.finish_answer()
            await self._send(text, **named)
            return
        if self._answer is None:
            fields = {name: value for name, value in named.items() if name not in RICH_CONTENT}
            self._answer = await self._new_answer(fields)
        if rich_content:
            await self.finish_answer(text, rich_content)
        else:
            await self._answer.add(text)

    async def _stream_end(self) -> None:
        await self.finish_answer()
        before = len(self._dispatcher.messages)
        await self._end()
        self.replayed.update(map(id, self._dispatcher.messages[before:]))

    async def _new_answer(self, fields: Json) -> _StreamedAnswer:
        """The first chunk's own `fields`, such as its metadata, steer the answer and go out with each piece."""
        dispatcher = self._dispatcher
        if not dispatcher.is_streaming_active and not dispatcher.is_streaming_cancelled:
            await self._start()
        said = [message["text"] for message in dispatcher.messages if has_text(message)] + self.said
        ask = ask_about("", fields.get("metadata"), self._tracker.current_state(), said)
        return _StreamedAnswer(ask, partial(self._send, **fields))


class _StreamedAnswer:
    """Sends each piece as it comes back. After any fault, all that has not gone out yet goes out plain."""

    def __init__(self, ask: Json, send: Callable[..., Awaitable[None]]) -> None:
        self._send = send
        self._chunks: asyncio.Queue[str | None] = asyncio.Queue()
        self._unanswered = ""
        self._sent: list[str] = []
        self._kept: list[str] | None = None  # the last pieces, where they must go out with buttons or the like
        self._relaying = asyncio.ensure_future(self._relay(ask))

    async def add(self, text: str) -> None:
        self._unanswered += text
        if self._relaying.done():
            await self._send_plain()
        else:
            self._chunks.put_nowait(text)
            await asyncio.sleep(0)  # An action need not wait for anything between its chunks.

    async def finish(self, text: str, rich_content: Json) -> str:
        """Send the rest, and return the whole answer as it went out."""
        self._kept = [] if rich_content else None
        await self.add(text)
        self._chunks.put_nowait(None)
        await self._relaying
        if self._kept is not None:
            await self._send("".join(self._kept) or None, **rich_content)
        return "".join(self._sent)

    async def _relay(self, ask: Json) -> None:
        try:
            async for piece in _installed().stream(ask, self._queued()):
                text = piece["text"]
                self._unanswered = self._unanswered[len(piece["original"]) :]
                await self._send_piece(text)
        except Exception as error:
            _report(error)
        await self._send_plain()

    async def _queued(self) -> AsyncIterator[str]:
        while (chunk := await self._chunks.get()) is not None:
            yield chunk

    async def _send_plain(self) -> None:
        while self._unanswered:
            text = self._unanswered
            self._unanswered = ""
            await self._send_piece(text)

    async def _send_piece(self, text: str) -> None:
        self._sent.append(text)
        if self._kept is None:
            await self._send(text)
        else:
            self._kept.append(text)
