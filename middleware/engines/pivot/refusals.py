"""Why a call to the LLM failed, and its cure. A server's own words are never passed on: they may quote the key."""

from collections.abc import Iterable

import regex

from intone.middleware.errors import FallbackError
from intone.middleware.types import Reason

PAUSED = "Calls to the LLM are paused, after its recent failures."
NOT_THE_FORMAT = "The LLM's answer is not in the OpenAI format. Check INTONE_LLM_URL, which usually ends in /v1."
_KEY = "Check INTONE_LLM_KEY."
_ADDRESS = "Check INTONE_LLM_URL, which usually ends in /v1, and INTONE_LLM_MODEL."
_NO_CREDIT = "The account has no credit left."
_BY_STATUS = {
    **dict.fromkeys([301, 302, 307, 308], "Set INTONE_LLM_URL to the address that it redirects to."),
    401: _KEY,
    402: _NO_CREDIT,
    403: _KEY,
    404: _ADDRESS,
    405: _ADDRESS,
    429: "That is a rate limit. Lower INTONE_LLM_CONCURRENCY, or have the limit raised.",
}
# Providers give these causes under several statuses, 400 above all.
_BY_MESSAGE = {
    r"content_?filter|content.management.policy|content_policy": "Its content filter refused the text.",
    r"insufficient_quota|credit balance": _NO_CREDIT,
    r"api.key.(?:is.)?(?:not valid|invalid|expired)|(?:invalid|valid|incorrect).api.key": _KEY,
    r"context.(?:length|size|window)": "The prompt is too long for it. Lower INTONE_LLM_PROMPT_TOKENS.",
    r"api.version": "Check the api-version at the end of INTONE_LLM_URL.",
    r"model_not_found|(?:invalid|unknown|unexpected).model|DeploymentNotFound": "Check INTONE_LLM_MODEL.",
}


class CallError(FallbackError):
    def __init__(self, detail: str, status: int | None = None, retry_after: float | None = None) -> None:
        super().__init__(Reason.LLM, detail)
        self.is_busy = status in {429, 503, 529} and _NO_CREDIT not in detail
        self.retry_after = retry_after if self.is_busy else None
        # One reply that a filter dislikes says nothing about the next.
        self.is_about_the_request = status in {400, 413, 422}


def refusal(status: int, message: str, fields: Iterable[str], retry_after: float | None) -> CallError:
    """The error for an answer with this status and `message`, to a request that had these `fields`."""
    cures = [cure for sign, cure in _BY_MESSAGE.items() if regex.search(sign, message, regex.IGNORECASE)]
    if status in {400, 422}:
        optional = (field for field in fields if field not in {"model", "messages", "prompt"})
        cures += [f"It refuses `{field}`: set that to null in llm_options." for field in optional if field in message]
    cure = cures[0] if cures else _BY_STATUS.get(status, "")
    return CallError(f"The LLM answered with status {status}. {cure}".strip(), status, retry_after)
