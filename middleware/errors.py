"""The two ways in which a reply ends up plain: by design, or by a fault."""

import logging
from dataclasses import replace

from intone.middleware.types import Reason, Result, Status
from intone.persona_store.errors import IntoneError, NotFoundError, StoreError

log = logging.getLogger(__name__)


class PlainReplyError(IntoneError):
    status: Status

    def __init__(self, reason: Reason, detail: str | None = None) -> None:
        super().__init__(detail or reason)
        self.reason = reason
        self.detail = detail


class SkipError(PlainReplyError):
    """The reply is to be left alone."""

    status = Status.SKIPPED


class FallbackError(PlainReplyError):
    """The reply should have been restyled, and could not be."""

    status = Status.FALLBACK


def explained(error: Exception) -> PlainReplyError:
    """Give any error a reason, and a detail that quotes nobody's text."""
    match error:
        case PlainReplyError():
            return error
        case NotFoundError():
            return FallbackError(Reason.UNKNOWN_PERSONA, str(error))
        case StoreError():
            return FallbackError(Reason.STORE, str(error))
    log.debug("Sent the plain reply", exc_info=error)
    # Another library's message may quote the reply.
    return FallbackError(Reason.ERROR, str(error) if isinstance(error, IntoneError) else type(error).__name__)


def plain_result(result: Result, error: Exception) -> Result:
    """The result of sending the bot's own text because of `error`."""
    cause = explained(error)
    return replace(result, text=result.original, status=cause.status, reason=cause.reason, detail=cause.detail)
