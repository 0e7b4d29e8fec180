"""Decides what the store may keep of a reply, and gives it back to the next one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from intone.middleware.context import digest_of
from intone.middleware.languages.en.private import vocabulary_of, voice_in, without_secrets
from intone.middleware.screening import LONGEST_REPLY
from intone.middleware.slots import slots_in
from intone.middleware.types import History, Mood, Reply, Result
from intone.persona_store.conversation import Conversation
from intone.persona_store.persona import EngineName, Persona, Turn
from intone.persona_store.records import Shadow

TOO_LONG = "[too long]"
SHORTEST_DISTINCT_VALUE = 4  # a shorter one also occurs inside other words and figures
REMEMBERED_PERSONAS = 64
EXAMPLES_READ = 200
_TAKEN = "\uffff"


def continued(reply: Reply, earlier: Conversation) -> Reply:
    """Give a reply what is kept of its conversation."""
    # The pipeline adds the replies among the turns to the history itself.
    in_turns = sum(turn.speaker == "agent" for turn in earlier.turns)
    phrases = earlier.phrases[:-in_turns] if in_turns else earlier.phrases
    history = History(Mood(earlier.mood or Mood.NEUTRAL), earlier.sent, phrases)
    return replace(reply, turns=(*earlier.turns, *reply.turns), history=history)


def summary_of(
    reply: Reply, result: Result, persona: Persona | None, earlier: Conversation, *, with_turns: bool
) -> Conversation:
    """What a request and its result add to the `earlier` conversation. `reply` has only the request's own turns."""
    replies = [turn.text for turn in reply.turns if turn.speaker == "agent"]
    has_customer_spoken = len(replies) < len(reply.turns)
    return Conversation(
        mood=reply.mood or (result.mood if has_customer_spoken else None),
        sent=tuple(map(digest_of, [*replies, result.text])),
        phrases=(*(voice_in(text, text, set()) for text in replies), _voice(reply, result, persona)),
        turns=_turns(reply, result, earlier.turns) if with_turns else (),
    )


def shadow_of(reply: Reply, result: Result) -> Shadow:
    return Shadow(
        original=_bots_text(result.original, reply),
        text=_bots_text(result.text, reply),
        status=result.status,
        reason=result.reason,
        persona=None if result.version is None else result.persona,
        response=reply.response,
    )


def _voice(reply: Reply, result: Result, persona: Persona | None) -> str:
    """A reviewer or an LLM may have written anything, so of their words only those in the persona's examples stay."""
    original = _unfilled(result.original, reply)
    sent = _unfilled(result.text, reply)
    allowed = _vocabulary(persona) if persona else frozenset()
    if result.engine == EngineName.TINYSTYLER:
        allowed |= vocabulary_of([sent]) - vocabulary_of([original])
    return voice_in(original, sent, allowed)


@cached(LRUCache(REMEMBERED_PERSONAS), key=lambda persona: persona.fingerprint, lock=Lock())
def _vocabulary(persona: Persona) -> frozenset[str]:
    return vocabulary_of(reply[:LONGEST_REPLY] for reply in persona.replies[:EXAMPLES_READ])


def _turns(reply: Reply, result: Result, earlier: Sequence[Turn]) -> tuple[Turn, ...]:
    """The caller's copies of earlier replies are left out, since nothing tells which of their words filled a slot."""
    turns = []
    asked = next((turn.text for turn in reversed(earlier) if turn.speaker == "agent"), "")
    for turn in reply.turns:
        if turn.speaker == "agent":
            asked = turn.text
        else:
            turns.append(Turn(speaker="customer", text=without_secrets(_without_values(turn.text, reply.slots), asked)))
    return (*turns, Turn(speaker="agent", text=_bots_text(result.text, reply)))


def _bots_text(text: str, reply: Reply) -> str:
    """A template's own words are the operator's. Live text may state a secret that came from no slot."""
    unfilled = _unfilled(text, reply)
    return without_secrets(unfilled) if reply.template is None else unfilled


def _unfilled(text: str, reply: Reply) -> str:
    if len(reply.text) > LONGEST_REPLY:
        return TOO_LONG
    if reply.template is None:
        return _without_values(text, reply.slots)
    if text == reply.text:
        return reply.template
    return _without_values(text, {name: reply.slots.get(name) for name in slots_in(reply.template)})


def _without_values(text: str, slots: Mapping[str, Any]) -> str:
    """Put each slot's name where its value stands, the longest values first."""
    names = {str(value): name for name, value in slots.items() if value is not None and str(value).strip()}
    pieces = list(text)
    for value in sorted(names, key=len, reverse=True):
        start = text.find(value)
        while start >= 0:
            end = start + len(value)
            if len(value) >= SHORTEST_DISTINCT_VALUE or _stands_alone(text, start, end):
                pieces[start:end] = [f"{{{names[value]}}}", *[""] * (len(value) - 1)]
                text = text[:start] + _TAKEN * len(value) + text[end:]
            start = text.find(value, end)
    return "".join(pieces)


def _stands_alone(text: str, start: int, end: int) -> bool:
    is_same_kind = str.isdigit if text[start].isdigit() else str.isalpha
    return not is_same_kind(text[:start][-1:]) and not is_same_kind(text[end : end + 1])
