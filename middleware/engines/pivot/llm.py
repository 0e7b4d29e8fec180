"""A client for any OpenAI-compatible server. It needs only a plain POST that does not stream."""

import asyncio
import math
import time
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from pathlib import Path
from threading import Thread
from typing import Any, Literal

import httpx
from pydantic import BaseModel, Field, SecretStr

from intone.middleware.engines.pivot.prompt import Prompt, tokens_in
from intone.middleware.errors import FallbackError
from intone.middleware.metrics import LLM_CALLS, LLM_TOKENS
from intone.middleware.types import Reason

FAILURES_TO_PAUSE, PAUSE, LONGEST_PAUSE = 5, 10, 300
_BUSY = {429, 503}
_CURES = {
    401: " Check INTONE_LLM_KEY.",
    403: " Check INTONE_LLM_KEY.",
    404: " Check INTONE_LLM_URL and INTONE_LLM_MODEL.",
}


class LlmSettings(BaseModel):
    llm_url: str | None = Field(default=None, pattern=r"^https?://")
    llm_model: str = "default"
    llm_key: SecretStr | None = None
    llm_api: Literal["chat", "completion"] = "chat"
    llm_options: dict[str, Any] = {}  # laid over each request's body; null removes a key
    llm_prompts: Path | None = None
    llm_prompt_tokens: int = Field(default=3000, ge=200)
    llm_timeout: float = Field(default=60, gt=0)  # for each call, where no deadline is shorter


@dataclass(frozen=True)
class Completion:
    text: str
    is_cut_off: bool


class Llm:
    """Calls run on an event loop of their own, because only there can a late one be cancelled whole."""

    def __init__(self, settings: LlmSettings) -> None:
        self._settings = settings
        key = settings.llm_key and settings.llm_key.get_secret_value().strip()
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._client = httpx.AsyncClient(base_url=settings.llm_url or "", headers=headers, timeout=None)
        self._failures, self._paused_until = 0, 0.0
        self._loop = asyncio.new_event_loop()
        Thread(target=self._loop.run_forever, daemon=True).start()

    def complete(self, prompt: Prompt, due: float = math.inf) -> Completion:
        due = min(due, time.monotonic() + self._settings.llm_timeout)
        return asyncio.run_coroutine_threadsafe(self._guarded(prompt, due), self._loop).result()

    async def _guarded(self, prompt: Prompt, due: float) -> Completion:
        """The circuit breaker: after a run of failures, one call is tried for each pause until one succeeds."""
        if time.monotonic() >= due:
            raise FallbackError(Reason.DEADLINE)
        if time.monotonic() < self._paused_until:
            LLM_CALLS.labels("paused").inc()
            raise FallbackError(Reason.LLM, "Calls to the LLM are paused, after its recent failures.")
        if self._failures >= FAILURES_TO_PAUSE:
            self._paused_until = time.monotonic() + PAUSE
        try:
            completion = await self._called(prompt, due)
        except FallbackError:
            self._failures += 1
            if self._failures >= FAILURES_TO_PAUSE:
                self._paused_until = max(self._paused_until, time.monotonic() + PAUSE)
            raise
        self._failures, self._paused_until = 0, 0
        return completion

    async def _called(self, prompt: Prompt, due: float) -> Completion:
        response = await self._posted(prompt, due)
        if response.status_code in _BUSY and (wait := _retry_after(response)) is not None:
            if time.monotonic() + wait < due:
                await asyncio.sleep(wait)
                response = await self._posted(prompt, due)
            else:
                self._paused_until = time.monotonic() + min(wait, LONGEST_PAUSE)
        # A server's own message is never passed on: it may quote the key or the prompt.
        if not response.is_success:
            code = response.status_code
            raise FallbackError(Reason.LLM, f"The LLM answered with status {code}.{_CURES.get(code, '')}")
        try:
            return _completion(response.json(), prompt)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise FallbackError(Reason.LLM, "The LLM's answer is not in the OpenAI format.") from None

    async def _posted(self, prompt: Prompt, due: float) -> httpx.Response:
        is_chat = self._settings.llm_api == "chat"
        body = {
            "model": self._settings.llm_model,
            **({"messages": prompt.messages} if is_chat else {"prompt": prompt.text, "stop": ["\n\n"]}),
            "max_tokens": prompt.most_tokens,
            "temperature": prompt.temperature,
            "seed": prompt.seed,
            **self._settings.llm_options,
        }
        sent = {key: value for key, value in body.items() if value is not None}
        try:
            async with asyncio.timeout(due - time.monotonic()):
                response = await self._client.post("chat/completions" if is_chat else "completions", json=sent)
        except TimeoutError:
            LLM_CALLS.labels("late").inc()
            LLM_TOKENS.labels("prompt").inc(tokens_in(prompt.text))
            raise FallbackError(Reason.DEADLINE, "The LLM missed the deadline, or INTONE_LLM_TIMEOUT.") from None
        except httpx.HTTPError as error:
            LLM_CALLS.labels("unreachable").inc()
            raise FallbackError(Reason.LLM, f"The LLM could not be reached: {type(error).__name__}.") from None
        LLM_CALLS.labels(response.status_code).inc()
        return response


def _completion(answer: Any, prompt: Prompt) -> Completion:
    choice, usage = answer["choices"][0], answer.get("usage") or {}
    text = ((choice["message"].get("content") if "message" in choice else choice["text"]) or "").strip()
    LLM_TOKENS.labels("prompt").inc(usage.get("prompt_tokens") or tokens_in(prompt.text))
    LLM_TOKENS.labels("completion").inc(usage.get("completion_tokens") or tokens_in(text))
    return Completion(text, is_cut_off=choice.get("finish_reason") == "length")


def _retry_after(response: httpx.Response) -> float | None:
    value = response.headers.get("Retry-After", "")
    with suppress(ValueError):
        return max(0, float(value))
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(value).timestamp() - time.time())
    return None
