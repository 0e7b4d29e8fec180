"""The forms that answers take."""

import json
from typing import Any

from fastapi import Response

from intone.middleware.errors import FallbackError
from intone.persona_store.errors import ConflictError, IntoneError, NotFoundError, StoreError

_STATUSES = {NotFoundError: 404, ConflictError: 409, StoreError: 503, FallbackError: 503}


class Json(Response):
    """In ASCII, so that half an emoji in a customer's text cannot fail the reply."""

    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return json.dumps(content, default=str).encode()


def status_of(error: IntoneError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)
