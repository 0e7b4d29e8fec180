"""Restyles the answers in OpenAI's chat completions, and changes nothing else in them."""

import json
import logging
from collections.abc import AsyncIterator
from typing import Any

import regex

from intone.middleware.errors import explained
from intone.middleware.service.request import RestyleRequest
from intone.middleware.service.service import Service
from intone.middleware.service.streams import open_stream
from intone.middleware.streaming.splitter import REASONING_OPENING
from intone.middleware.streaming.stream import Stream
from intone.middleware.types import Part, Result

log = logging.getLogger(__name__)

Json = dict[str, Any]

LONGEST_EVENT = 1_000_000  # bytes that are held while an event's end is awaited
MOST_CHOICES = 128

_SPEAKERS = {"user": "customer", "assistant": "agent"}
# With any of these, a program reads the answer or something else must match it word for word.
_NEEDS_EXACT_TEXT = (
    "logprobs",
    "audio",
    "grammar",
    "json_schema",
    "structured_outputs",
    "guided_json",
    "guided_regex",
    "guided_choice",
    "guided_grammar",
)
_EVENT_END = regex.compile(rb"\r?\n\r?\n")


def request_for(body: Any, persona: str | None) -> RestyleRequest | None:
    """What the caller's request says about its answer, or None if the answer must stay as it is."""
    if not isinstance(body, dict) or any(body.get(name) for name in _NEEDS_EXACT_TEXT):
        return None
    if body.get("response_format") not in (None, {"type": "text"}):
        return None
    turns = [
        {"speaker": _SPEAKERS[message["role"]], "text": text}
        for message in _objects(body.get("messages"))
        if str(message.get("role")) in _SPEAKERS and (text := _text_of(message))
    ]
    # The caller's `user` keeps one customer on one side of a split test.
    user = body.get("user") if isinstance(body.get("user"), str) else None
    return RestyleRequest(text="", persona=persona, turns=turns, conversation_id=user, remember=False)


async def restyled_completion(service: Service, request: RestyleRequest, body: bytes) -> bytes:
    """The upstream's own bytes, unless an answer in them was reworded."""
    try:
        completion = json.loads(body)
        choices = [choice for choice in completion["choices"] if _is_plain_text(choice["message"])]
        parts = [_reasoning_and_answer(choice["message"]["content"]) for choice in choices]
        requests = [
            request.for_part(answer.strip(), Part(goes_on=_goes_on(choice)))
            for choice, (_, answer) in zip(choices, parts, strict=True)
        ]
        results = await service.restyle_all(requests)
        for choice, (reasoning, answer), result in zip(choices, parts, results, strict=True):
            choice["message"]["content"] = reasoning + answer.replace(result.original, result.text, 1)
    except Exception as error:
        log.warning("The upstream's answer is no chat completion, and went out as it was: %s", explained(error).detail)
        return body
    return body if all(result.text == result.original for result in results) else json.dumps(completion).encode()


class CompletionEvents:
    """Restyles one streamed completion. An event that it does not change goes out byte for byte."""

    def __init__(self, service: Service, request: RestyleRequest) -> None:
        self._service = service
        self._request = request
        self._streams: dict[int, Stream] = {}  # by choice
        self._envelope: Json = {}  # what every chunk repeats, such as its id and model

    async def over(self, data: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
        """If the upstream breaks off, the text that is held goes out before the error is raised."""
        try:
            async for event in _events(data):
                async for restyled in self._restyled(event):
                    yield restyled
        except Exception:
            async for held in self._flush_all(goes_on=True):
                yield held
            raise
        async for held in self._flush_all(goes_on=True):
            yield held

    async def _restyled(self, event: bytes) -> AsyncIterator[bytes]:
        lines = event.splitlines()
        data = b"\n".join(line.removeprefix(b"data:") for line in lines if line.startswith(b"data:")).strip()
        chunk = _parsed(data)
        if data and not isinstance(chunk.get("choices"), list):  # the end, or an error
            async for held in self._flush_all(goes_on=data != b"[DONE]"):
                yield held
        is_changed = False
        for choice in _objects(chunk.get("choices")):
            index = choice.get("index", 0)
            delta = choice.get("delta") or {}
            if index not in range(MOST_CHOICES) or not isinstance(delta, dict):
                continue
            self._envelope = {name: chunk[name] for name in ("id", "object", "created", "model") if name in chunk}
            content = delta.get("content")
            ends = choice.get("finish_reason") or delta.get("tool_calls") or delta.get("function_call")
            if content and isinstance(content, str):
                delta["content"] = await self._released(index, content)
                delta["content"] += await self._held(index, _goes_on(choice)) if ends else ""
                is_changed |= delta["content"] != content
            elif ends and (text := await self._held(index, _goes_on(choice))):
                yield self._text_event(index, text)
        other_lines = b"".join(line + b"\n" for line in lines if line and not line.startswith(b"data:"))
        yield other_lines + _event(chunk) if is_changed else event

    async def _released(self, index: int, content: str) -> str:
        if index not in self._streams:
            self._streams[index] = await open_stream(self._service, self._request)
        return await _joined(self._streams[index].feed(content))

    async def _held(self, index: int, goes_on: bool) -> str:
        return await _joined(self._streams[index].flush(goes_on=goes_on)) if index in self._streams else ""

    async def _flush_all(self, *, goes_on: bool) -> AsyncIterator[bytes]:
        for index in self._streams:
            if text := await self._held(index, goes_on):
                yield self._text_event(index, text)

    def _text_event(self, index: int, text: str) -> bytes:
        choice = {"index": index, "delta": {"content": text}, "finish_reason": None}
        return _event(self._envelope | {"choices": [choice]})


async def _events(data: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Server-sent events, each with the blank line that ends it."""
    held = b""
    async for more in data:
        searched = max(len(held) - len(b"\r\n\r"), 0)
        held += more
        start = 0
        for end in _EVENT_END.finditer(held, searched):
            yield held[start : end.end()]
            start = end.end()
        held = held[start:]
        if len(held) > LONGEST_EVENT:
            yield held
            held = b""
    if held:
        yield held


def _event(chunk: Json) -> bytes:
    return f"data: {json.dumps(chunk)}\n\n".encode()


def _parsed(data: bytes) -> Json:
    try:
        chunk = json.loads(data)
    except (ValueError, RecursionError):
        return {}
    return chunk if isinstance(chunk, dict) else {}


async def _joined(results: AsyncIterator[Result]) -> str:
    return "".join([result.text async for result in results])


def _objects(items: Any) -> list[Json]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _text_of(message: Json) -> str:
    content = message.get("content")
    if isinstance(content, str):
        return content
    return " ".join(part["text"] for part in _objects(content) if isinstance(part.get("text"), str))


def _is_plain_text(message: Json) -> bool:
    """Citations give their places in the text by number, so a text that has any must stay."""
    return bool(message.get("content")) and isinstance(message["content"], str) and not message.get("annotations")


def _goes_on(choice: Json) -> bool:
    """An answer that calls a tool or was cut short has not come to its end, and must not be signed off."""
    return choice.get("finish_reason") in (None, "length", "content_filter", "tool_calls", "function_call")


def _reasoning_and_answer(content: str) -> tuple[str, str]:
    opening = REASONING_OPENING.match(content)
    if not opening:
        return "", content
    reasoning, closing, answer = content.partition(f"</{opening[1]}>")
    return reasoning + closing, answer
