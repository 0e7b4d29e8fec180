"""Parses a request's JSON, drops the history that nothing reads, and checks what is left against the limits.

A large body is trimmed by running this file as a program, so it imports only the standard library.
"""

import gc
import json
import sys
from typing import Any

DEEPEST = 64
MOST_VALUES = 500_000
RECENT_TURNS = 20
RECENT_EVENTS = 400


class RefusedError(Exception):
    """Its arguments are an HTTP status and a message, which never quotes the body."""


def parsed(body: bytes, *, from_bot: bool) -> Any:
    try:
        document = json.loads(body)
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        raise RefusedError(422, f"The body is not valid JSON, at character {error.pos}.") from None
    except ValueError:
        raise RefusedError(400, "The body is not JSON in UTF-8, or has a number of thousands of digits.") from None
    if from_bot and isinstance(document, dict):
        _trim(document)
    _check_size(document)
    if not from_bot:
        _check_unicode(document)
    return document


def _trim(document: dict[str, Any]) -> None:
    _keep_last(document.get("tracker"), "events", RECENT_EVENTS)
    batch = document.get("replies")
    for request in batch if isinstance(batch, list) else [document]:
        _keep_last(request, "turns", RECENT_TURNS)


def _keep_last(holder: Any, key: str, count: int) -> None:
    if isinstance(holder, dict) and isinstance(holder.get(key), list):
        del holder[key][:-count]


def _check_size(document: Any) -> None:
    level = [document] if isinstance(document, (dict, list)) else []
    values = 0
    for _ in range(DEEPEST):
        values += sum(map(len, level))
        if values > MOST_VALUES:
            raise RefusedError(413, f"The JSON holds more than {MOST_VALUES:,} values, not counting old turns.")
        parts = (part for each in level for part in (each.values() if isinstance(each, dict) else each))
        level = [part for part in parts if isinstance(part, (dict, list))]
        if not level:
            return
    raise _too_deep()


def _check_unicode(document: Any) -> None:
    """A bot gets any text back. An editor's text is stored and shown, so it must be whole."""
    try:
        json.dumps(document, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise RefusedError(422, "A text is not valid Unicode: it holds half of an emoji or other character.") from None


def _too_deep() -> RefusedError:
    return RefusedError(400, f"The JSON is nested more than {DEEPEST} levels deep.")


def main() -> None:
    gc.disable()  # collecting would take longer than parsing, and the process is about to end
    try:
        answer = {"document": parsed(sys.stdin.buffer.read(), from_bot=sys.argv[1] == "bot")}
    except RefusedError as error:
        answer = {"refusal": error.args}
    sys.stdout.buffer.write(json.dumps(answer, ensure_ascii=False).encode(errors="surrogatepass"))


if __name__ == "__main__":
    main()
