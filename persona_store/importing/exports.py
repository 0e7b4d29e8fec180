"""What the fields of help desks and chat apps say about a message: who wrote it, when, and whether it was sent.

A message's fields are flat, by heading, so that `{"author": {"type": …}}` and a column `author_type` are alike.
"""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime

import regex
from rich.emoji import Emoji

from intone.persona_store.importing.found import LeftOut
from intone.persona_store.importing.speakers import is_only_a_role, role_of, unheard
from intone.persona_store.tables import heading

Fields = Mapping[str, str]

_PEOPLE = ("speaker", "author", "sender", "from", "who", "from user", "from application", "actor", "created by")
_NAMING = ("name", "display name", "nickname", "", "username", "email", "id")
NAME_FIELDS = tuple(
    f"{person} {part}".strip() for part in _NAMING for person in _PEOPLE if part or person != "created by"
)
# In a list of canned replies these name the reply or its owner, so alone they do not show that there are speakers.
LOOSE_NAME_FIELDS = (
    *("user profile real name", "user profile display name", "user profile name", "user name", "username"),
    *("bot profile name", "name", "user", "user id", "bot id"),
)
_ROLE_FIELDS = (
    *("direction", "role"),
    *(f"{person} {part}" for person in (*_PEOPLE, "user") for part in ("role", "type")),
)
_ROLE_BY_FIELD = {
    "created by type": {"user": "agent"},  # Help Scout
    "author type": {"team": "agent", "lead": "customer", "contact": "customer"},  # Intercom
    "sender type": {"contact": "customer"},
    "direction": {"in": "customer", "received": "customer", "out": "agent", "sent": "agent"},
}
_CHATWOOT_TYPES = {"0": "incoming", "1": "outgoing", "2": "activity", "3": "template"}
_ROLE_IF_TRUE = {
    **dict.fromkeys(["incoming", "inbound", "is inbound"], "customer"),
    **dict.fromkeys(["from agent", "is agent", "from me", "is from me", "outgoing"], "agent"),
}
_TRUTH = dict.fromkeys(["true", "yes", "1", "t", "y"], True) | dict.fromkeys(["false", "no", "0", "f", "n"], False)
_PRIVATE_FLAGS = ("private", "is private", "internal", "is internal", "is note", "private note", "internal note")
_PUBLIC_FLAGS = ("public", "is public", "comment public")
_GONE_FLAGS = ("deleted", "content attributes deleted", "redacted", "is unsent", "is draft")
_KIND_FIELDS = ("type", "kind", "message type", "part type", "comment type", "visibility", "sender type", "state")
_NOTICES = {
    *("activity", "template", "event", "lineitem", "line item", "trigger", "draft", "voice comment"),
    *("system event message", "chat event", "unknown future value"),
}
# Slack and Intercom keep adding kinds of event, so only those that are known to be speech are taken.
_SPEECH = {
    "subtype": {"", "bot message", "thread broadcast", "file share", "me message"},
    "part type": {"", "comment", "quick reply", "open", "close", "assignment", "away mode assignment"},
}
_DISCORD_SPEECH = {"", "Default", "Reply", "0", "19"}
TIME_FIELDS = ("ts", "timestamp", "timestamp ms", "created at", "created date time", "sent at", "date", "time")
_SHORTCODE = regex.compile(r"(?<!\w):[a-z+][\w+-]{0,40}+:")


def names_in(fields: Fields, keys: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(fields[key] for key in keys if fields.get(key)))


def role_labels(fields: Fields) -> tuple[str, ...]:
    """Return what the fields call the speaker's role, by which an agent can be named too."""
    return names_in(fields, _ROLE_FIELDS)


def stated_role(fields: Fields) -> str | None:
    """Return "agent" or "customer". The direction comes first, since Chatwoot's "user" is an agent."""
    for key, role in _ROLE_IF_TRUE.items():
        truth = _truth(fields, key)
        if truth is not None:
            other = "customer" if role == "agent" else "agent"
            return role if truth else other
    for key in ("message type", *_ROLE_FIELDS, "type"):
        value = _kind(fields, key)
        if value in _ROLE_BY_FIELD.get(key, {}):
            return _ROLE_BY_FIELD[key][value]
        if value and (is_only_a_role(value) or value == "end user" or key == "direction"):
            return role_of(value)
    return None


def left_out(fields: Fields) -> LeftOut | None:
    """Tell why a message is no part of the conversation, if it is none."""
    if any(_truth(fields, key) for key in _PRIVATE_FLAGS) or any(_truth(fields, key) is False for key in _PUBLIC_FLAGS):
        return LeftOut.NOTE
    for kind in filter(None, (_kind(fields, key) for key in (*_KIND_FIELDS, *_ROLE_FIELDS))):
        if kind.split()[0] == "note":
            return LeftOut.NOTE
        if kind in _NOTICES:
            return LeftOut.NOTICE
        if unheard(kind):
            return unheard(kind)
    kind = fields.get("type", "")
    is_notice = (
        any(_kind(fields, key) not in speech for key, speech in _SPEECH.items() if key != "subtype" or "ts" in fields)
        or ("author discriminator" in fields and kind not in _DISCORD_SPEECH)
        or (kind.startswith("chat.") and kind != "chat.msg")  # Zendesk Chat
        or any(_truth(fields, key) for key in _GONE_FLAGS)
        or bool(fields.get("deleted date time") or fields.get("forwarded from"))
    )
    return LeftOut.NOTICE if is_notice else None


def has_time(fields: Fields) -> bool:
    return any(key in fields for key in TIME_FIELDS)


def time_of(fields: Fields) -> float | None:
    written = next((fields[key] for key in TIME_FIELDS if fields.get(key)), "")
    with suppress(ValueError):
        return float(written)
    with suppress(ValueError):
        moment = datetime.fromisoformat(written)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return None


def as_typed(text: str, fields: Fields) -> str:
    """Undo what Slack does to emoji, and what Messenger and Instagram do to all that is not ASCII."""
    if "ts" in fields:
        return _SHORTCODE.sub(_emoji, text).strip()
    if "timestamp ms" in fields:
        with suppress(UnicodeError):
            return text.encode("latin-1").decode()
    return text


def _emoji(code: regex.Match[str]) -> str:
    emoji = Emoji.replace(code[0])
    return "" if emoji == code[0] else emoji  # a workspace's own picture


def _kind(fields: Fields, key: str) -> str:
    value = fields.get(key)
    if not value:
        return ""
    if key == "message type" and "content" in fields:
        value = _CHATWOOT_TYPES.get(value.removesuffix(".0"), value)
    return heading(value)


def _truth(fields: Fields, key: str) -> bool | None:
    return _TRUTH.get(fields.get(key, "").lower().removesuffix(".0"))
