"""What comes back for every reply."""

import logging
from dataclasses import dataclass, replace
from enum import StrEnum

from intone.persona_store.errors import IntoneError, NotFoundError, StoreError

log = logging.getLogger(__name__)


class Status(StrEnum):
    RESTYLED = "restyled"
    APPROVED = "approved"
    SKIPPED = "skipped"  # left alone by design
    FALLBACK = "fallback"  # wanted to restyle, and could not


class Reason(StrEnum):
    """Why the plain reply went out. These are stable, so logs and metrics can count them."""

    EMPTY = "empty"
    TOO_LONG = "too long"
    RESERVED = "holds placeholder marks"
    CODE = "code or data"
    NOT_ENGLISH = "not English"
    NO_PROSE = "no prose"
    SENSITIVE = "sensitive"
    ZERO_STRENGTH = "strength is 0"
    EXCLUDED = "excluded"
    NO_REPHRASE = "rephrase is off"
    REJECTED = "rejected in review"
    NOT_APPROVED = "not approved"
    SHADOW = "shadow mode"
    NO_CANDIDATE = "no candidate passed the checks"
    DEADLINE = "deadline passed"
    OVERLOADED = "overloaded"
    UNKNOWN_PERSONA = "unknown persona"
    STORE = "store unavailable"
    MODEL = "model unavailable"
    LLM = "LLM failed"
    BAD_REQUEST = "bad request"
    ERROR = "error"


class FallbackError(IntoneError):
    def __init__(self, reason: Reason, detail: str | None = None) -> None:
        super().__init__(detail or reason)
        self.reason, self.detail = reason, detail


@dataclass(frozen=True)
class Rejection:
    text: str
    reasons: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Result:
    """`text` is always safe to send. It equals `original` unless the status is restyled or approved."""

    text: str
    original: str
    status: Status
    reason: Reason | None = None
    detail: str | None = None
    persona: str | None = None
    version: int | None = None
    engine: str | None = None
    mood: str | None = None
    cached: bool = False
    ms: float = 0
    rejected: tuple[Rejection, ...] = ()


def fallen_back(plain: Result, error: Exception) -> Result:
    detail: str | None = str(error)
    match error:
        case FallbackError():
            reason, detail = error.reason, error.detail or plain.detail
        case NotFoundError():
            reason = Reason.UNKNOWN_PERSONA
        case StoreError():
            reason = Reason.STORE
        case _:
            reason = Reason.ERROR
            if not isinstance(error, IntoneError):  # another library's message may quote the reply
                detail = type(error).__name__
            log.debug("Sent the plain reply", exc_info=error)
    return replace(plain, text=plain.original, status=Status.FALLBACK, reason=reason, detail=detail)
