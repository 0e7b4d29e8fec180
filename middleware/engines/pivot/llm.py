"""A client for any server that speaks OpenAI's protocol. It sends only what all of them accept."""

import asyncio
import math
import time
from concurrent.futures import CancelledError
from dataclasses import dataclass
from threading import Lock, Thread
from typing import Any

from intone.middleware.engines.pivot.breaker import Breaker
from intone.middleware.engines.pivot.prompt import Prompt, tokens_in
from intone.middleware.engines.pivot.refusals import NOT_THE_FORMAT, PAUSED, CallError
from intone.middleware.engines.pivot.settings import LlmSettings
from intone.middleware.errors import FallbackError
from intone.middleware.metrics import LLM_CALLS, LLM_TOKENS
from intone.middleware.types import Reason

LIVE_TRIES = 2
PATIENT_TRIES = 6
LONGEST_WAIT = 120
_FINISHED = {"stop", "end_turn", "stop_sequence", "eos", "eos_token"}


@dataclass(frozen=True)
class Completion:
    text: str
    is_cut_off: bool


@dataclass(frozen=True)
class Usage:
    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.calls + other.calls,
            self.prompt_tokens + other.prompt_tokens,
            self.completion_tokens + other.completion_tokens,
        )

    def __str__(self) -> str:
        return f"{self.calls:,} calls, {self.prompt_tokens:,} tokens in and {self.completion_tokens:,} tokens out"


class Llm:
    """Calls run on an event loop of their own, because only there can a late one be cancelled whole."""

    def __init__(self, settings: LlmSettings) -> None:
        # The `openai` package takes most of a second to import, which only those who set an LLM should pay.
        from intone.middleware.engines.pivot.endpoint import Endpoint

        self.usage = Usage()
        self._settings = settings
        key = settings.llm_key.get_secret_value().strip() if settings.llm_key else ""
        self._endpoint = Endpoint(settings.llm_url or "", key)
        self._breaker = Breaker()
        self._closing = Lock()
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, name="intone-llm", daemon=True)
        self._thread.start()

    def complete(self, prompt: Prompt, due: float = math.inf, *, patient: bool = False) -> Completion:
        """A `patient` call waits out a rate limit, since no customer waits for it."""
        closed = FallbackError(Reason.LLM, "The LLM's client has been closed.")
        with self._closing:
            if self._loop.is_closed():
                raise closed
            future = asyncio.run_coroutine_threadsafe(self._complete(prompt, due, patient), self._loop)
        try:
            return future.result()
        except CancelledError:
            raise closed from None

    def close(self) -> None:
        """Cancel the calls in hand, and end the thread."""
        with self._closing:
            if not self._loop.is_closed():
                asyncio.run_coroutine_threadsafe(self._hang_up(), self._loop).result()
                self._loop.call_soon_threadsafe(self._loop.stop)
                self._thread.join()
                self._loop.close()

    async def _hang_up(self) -> None:
        calls = asyncio.all_tasks() - {asyncio.current_task()}
        for call in calls:
            call.cancel()
        await asyncio.gather(*calls, return_exceptions=True)
        await self._endpoint.close()

    async def _complete(self, prompt: Prompt, due: float, patient: bool) -> Completion:
        allowed = min(due - time.monotonic(), self._settings.llm_timeout)
        if allowed <= 0:
            raise FallbackError(Reason.DEADLINE)
        if not self._breaker.admits(allowed):
            LLM_CALLS.labels("paused").inc()
            raise FallbackError(Reason.LLM, PAUSED)
        try:
            answer = await self._answer(prompt, due, patient)
            completion = self._completion(answer, prompt)
        except TimeoutError:
            LLM_CALLS.labels("late").inc()
            self._count(Usage(prompt_tokens=tokens_in(prompt.text)))
            self._breaker.missed(allowed)
            raise FallbackError(Reason.DEADLINE, "The LLM missed the deadline, or INTONE_LLM_TIMEOUT.") from None
        except CallError as error:
            if not error.is_about_the_request:
                self._breaker.failed(error.retry_after)
            raise
        self._breaker.succeeded()
        return completion

    async def _answer(self, prompt: Prompt, due: float, patient: bool) -> Any:
        """Post the prompt, and again after a wait if the server is busy and there is time."""
        path = "chat/completions" if self._settings.llm_api == "chat" else "completions"
        tries = 0
        while True:
            tries += 1
            self._count(Usage(calls=1))
            try:
                async with asyncio.timeout(min(due - time.monotonic(), self._settings.llm_timeout)):
                    return await self._endpoint.post(path, self._body(prompt))
            except CallError as error:
                wait = 2.0 ** (tries - 1) if error.retry_after is None and patient else error.retry_after
                may_retry = error.is_busy and tries < (PATIENT_TRIES if patient else LIVE_TRIES)
                time_left = min(due - time.monotonic(), LONGEST_WAIT if patient else self._settings.llm_timeout)
                if not may_retry or wait is None or wait >= time_left:
                    raise
                await asyncio.sleep(wait)

    def _body(self, prompt: Prompt) -> dict[str, Any]:
        """Some hosted chat model refuses each of `temperature`, `seed` and the two names for a limit on tokens."""
        body: dict[str, Any] = {"model": self._settings.llm_model}
        if self._settings.llm_api == "chat":
            body["messages"] = prompt.messages
        else:
            body |= {"prompt": prompt.text, "stop": ["\n\n"], "max_tokens": prompt.most_tokens}
            body |= {"temperature": prompt.temperature, "seed": prompt.seed}
        return {key: value for key, value in (body | self._settings.llm_options).items() if value is not None}

    def _completion(self, answer: Any, prompt: Prompt) -> Completion:
        try:
            choice = answer["choices"][0]
            is_cut_off = (choice.get("finish_reason") or "stop").lower() not in _FINISHED
            text = _text_of(choice)
            usage = answer.get("usage") or {}
            prompt_tokens = int(usage.get("prompt_tokens") or tokens_in(prompt.text))
            completion_tokens = int(usage.get("completion_tokens") or tokens_in(text))
        except (ValueError, LookupError, TypeError, AttributeError):
            raise CallError(NOT_THE_FORMAT) from None
        self._count(Usage(0, max(0, prompt_tokens), max(0, completion_tokens)))
        return Completion(text, is_cut_off)

    def _count(self, usage: Usage) -> None:
        self.usage += usage
        LLM_TOKENS.labels("prompt").inc(usage.prompt_tokens)
        LLM_TOKENS.labels("completion").inc(usage.completion_tokens)


def _text_of(choice: Any) -> str:
    """The content may be a list of parts, among them the model's thoughts."""
    content = choice["text"] if "text" in choice else (choice.get("message") or {}).get("content")
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part.get("type") == "text" and not part.get("thought"))
    return (content or "").strip()
