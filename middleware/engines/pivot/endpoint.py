"""Posts to the LLM's address through the official `openai` client."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import openai

from intone.middleware.engines.pivot.refusals import NOT_THE_FORMAT, CallError, refusal
from intone.middleware.metrics import LLM_CALLS


class Endpoint:
    def __init__(self, url: str, key: str) -> None:
        """`url` is the API's root, or the whole address of its completions as a provider's console shows it."""
        parts = urlsplit(url)
        query = dict(parse_qsl(parts.query))
        root = parts.path.rstrip("/").removesuffix("/completions").removesuffix("/chat")
        # The client would fill these from OPENAI_* variables, which may be meant for another provider.
        unset = ["OpenAI-Organization", "OpenAI-Project"]
        # Azure wants its key in a header of its own. Where it is given a version, a bearer must be an Entra token.
        if not key or "api-version" in query:
            unset.append("Authorization")
        self._headers: dict[str, str | openai.Omit] = dict.fromkeys(unset, openai.Omit())
        if key and ("api-version" in query or root.startswith("/openai")):
            self._headers["api-key"] = key
        self._client = openai.AsyncOpenAI(
            base_url=parts._replace(path=root, query="", fragment="").geturl(),
            api_key=key or "none",
            default_query=query,
            max_retries=0,
            timeout=None,
            http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False),  # or the key would follow one
        )

    async def post(self, path: str, body: dict[str, Any]) -> Any:
        try:
            answer = await self._client.post(path, cast_to=object, body=body, options={"headers": self._headers})
        except openai.APIStatusError as error:
            LLM_CALLS.labels(error.status_code).inc()
            wait = _seconds(error.response.headers.get("Retry-After", ""))
            raise refusal(error.status_code, error.message, body, wait) from None
        except openai.APIConnectionError as error:
            LLM_CALLS.labels("unreachable").inc()
            cause = type(error.__cause__).__name__
            raise CallError(f"The LLM could not be reached: {cause}. Check INTONE_LLM_URL.") from None
        except UnicodeEncodeError:
            raise CallError("INTONE_LLM_KEY holds a character that no key has. Copy it again.") from None
        except ValueError:
            raise CallError(NOT_THE_FORMAT) from None
        LLM_CALLS.labels(200).inc()
        return answer

    async def close(self) -> None:
        await self._client.close()


def _seconds(retry_after: str) -> float | None:
    with suppress(ValueError):
        return max(0, float(retry_after))
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None
