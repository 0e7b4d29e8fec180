"""The types that a reply passes through. `Reply` and `Options` go into the pipeline, and a `Result` comes out."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any

import regex

from intone.middleware.slots import filled
from intone.persona_store.persona import Turn

PLACEHOLDER = regex.compile(r"⟦([a-z]+)(\d+)⟧")


class Mood(StrEnum):
    NEUTRAL = "neutral"
    ANNOYED = "annoyed"
    WORRIED = "worried"
    SAD = "sad"
    PLEASED = "pleased"


UPSET = (Mood.ANNOYED, Mood.WORRIED, Mood.SAD)


class News(StrEnum):
    NEUTRAL = "neutral"
    GOOD = "good"
    BAD = "bad"
    SENSITIVE = "sensitive"


class Cue(StrEnum):
    """What the reply responds to."""

    UNKNOWN = "unknown"
    REQUEST = "request"  # the customer asked for something to be done
    QUESTION = "question"
    ANSWER = "answer"  # the customer answered the bot's question
    TROUBLE = "trouble"  # the customer said what is wrong, perhaps calmly
    COMPLAINT = "complaint"  # the customer's last turn was the first that was clearly upset
    OWN_REPLY = "own reply"  # the bot spoke last


@dataclass(frozen=True)
class Part:
    """Where a text stands in a streamed answer. A whole reply has nothing before it and nothing after."""

    said: tuple[str, ...] = ()  # the answer's latest pieces, as they went out
    goes_on: bool = False


@dataclass(frozen=True)
class Situation:
    """The circumstances that a rewrite must suit."""

    mood: Mood = Mood.NEUTRAL
    news: News = News.NEUTRAL
    delicate: bool = False  # it may be bad news, or is close to sensitive
    opens: bool = False  # it is known to be the bot's first reply
    cue: Cue = Cue.UNKNOWN
    spoken: bool = False  # it will be read aloud
    part: Part = Part()

    @property
    def upset(self) -> bool:
        return self.mood in UPSET

    @property
    def sober(self) -> bool:
        """Whether anything cheerful would be out of place."""
        return self.upset or self.delicate or self.news == News.BAD or self.cue == Cue.TROUBLE


@dataclass(frozen=True)
class History:
    """What a conversation's earlier turns mean for the next reply."""

    mood: Mood = Mood.NEUTRAL
    sent: tuple[str, ...] = ()  # a digest of each recent reply, oldest first
    # The last few replies. In the store, only the phrases that the voice added to each.
    phrases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reply:
    """What the bot is about to say, and what is known about it."""

    text: str
    persona: str
    turns: Sequence[Turn] = ()
    # The text before its slots were filled. If it is given, it is what gets rewritten, approved and stored.
    template: str | None = None
    slots: Mapping[str, Any] = field(default_factory=dict)
    response: str | None = None  # its name in the bot's domain
    rephrase: bool = True
    conversation: str | None = None
    history: History = History()  # of the conversation before `turns`
    mood: Mood | None = None  # if the caller knows it
    language: str | None = None  # likewise
    channel: str | None = None
    part: Part = Part()

    def __post_init__(self) -> None:
        if self.template is not None and filled(self.template, self.slots) != self.text:
            object.__setattr__(self, "template", None)

    @property
    def source(self) -> str:
        return self.text if self.template is None else self.template

    def fill(self, wording: str) -> str:
        return wording if self.template is None else filled(wording, self.slots)


@dataclass(frozen=True)
class Options:
    """How to restyle one reply."""

    strength: float | None = None  # None is the persona's own
    seed: int = 0
    engine: str | None = None  # None is the persona's chain of engines
    due: float = math.inf  # by the monotonic clock
    variant: int | None = None  # which of a reply's wordings; None is the one that suits the conversation
    for_review: bool = False  # no customer waits for it, and reviewers' decisions are ignored
    free_wording: bool = False  # the local engine may go beyond licensed edits, so a person must read the result


@dataclass(frozen=True)
class Passage:
    """A few sentences of a reply, with typed placeholders such as ⟦date1⟧ in place of their facts."""

    text: str
    facts: dict[str, str]  # by placeholder
    start: int = 0  # where it stands in the reply
    end: int = 0

    @cached_property
    def original(self) -> str:
        return self.restore(self.text)

    def conceal(self, text: str) -> str:
        """Put this passage's placeholders into another wording of the same facts."""
        for name, fact in sorted(self.facts.items(), key=lambda item: -len(item[1])):
            if name not in text:
                text = regex.sub(rf"(?<![\w⟦]){regex.escape(fact)}(?![\w⟧])", name, text, count=1)
        return text

    def restore(self, text: str) -> str:
        """Put the facts back into a wording of this passage."""
        for name, fact in self.facts.items():
            if fact.endswith(".") and f"{name}." not in self.text:  # "9 a.m." brings its own full stop
                text = text.replace(f"{name}.", name)
        return PLACEHOLDER.sub(lambda match: self.facts.get(match[0], match[0]), text)


@dataclass(frozen=True)
class Candidate:
    """An engine's wording of a passage, with the same placeholders."""

    text: str
    cached: bool = False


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
    UPSET = "customer is upset"
    SHADOW = "shadow mode"
    CONTROL = "plain control"
    NO_CANDIDATE = "no candidate passed the checks"
    DEADLINE = "deadline passed"
    OVERLOADED = "overloaded"
    UNKNOWN_PERSONA = "unknown persona"
    STORE = "store unavailable"
    MODEL = "model unavailable"
    LLM = "LLM failed"
    BAD_REQUEST = "bad request"
    ERROR = "error"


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
    violations: tuple[str, ...] = ()  # the persona's rules that `text` still breaks
