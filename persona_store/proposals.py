"""What is taken from a tone-of-voice guide, and what accepting it does to a persona."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from intone.persona_store.persona import Dialogue, Pair, Persona, Term

LONGEST_TEXT = 1000
NOT_WITH_BAD_NEWS = "not with bad news"


class Kind(StrEnum):
    SPEAKS_AS = "speaks_as"
    CONTRACTIONS = "contractions"
    SPELLING = "spelling"
    EMOJI = "emoji"
    EXCLAMATIONS = "exclamations"
    MAX_LENGTH = "max_length"
    BAN = "ban"
    TERM = "term"
    NAME = "name"
    PAIR = "pair"
    EXAMPLE = "example"


# Each habit's choices, in words and as the habits that they set.
HABITS: dict[Kind, dict[str, tuple[str, dict[str, Any]]]] = {
    Kind.SPEAKS_AS: {"I": ("Speak as “I”", {"speaks_as": "I"}), "we": ("Speak as “we”", {"speaks_as": "we"})},
    Kind.CONTRACTIONS: {
        "yes": ("Use contractions", {"contractions": True}),
        "no": ("Use no contractions", {"contractions": False}),
    },
    Kind.SPELLING: {
        "british": ("Use British spelling", {"spelling": "british"}),
        "american": ("Use American spelling", {"spelling": "american"}),
    },
    Kind.EMOJI: {"no": ("Add no emoji", {"emoji": ()})},
    Kind.EXCLAMATIONS: {
        "no": ("Use no exclamation marks", {"exclamations": False}),
        NOT_WITH_BAD_NEWS: ("Use no exclamation mark with bad news", {}),  # no persona does
    },
}


class Proposal(BaseModel):
    """A rule or an example, which has no effect until a person accepts it."""

    model_config = ConfigDict(frozen=True, extra="ignore")

    kind: Kind
    text: Term = Field(max_length=LONGEST_TEXT)
    instead_of: Term | None = Field(default=None, max_length=LONGEST_TEXT)  # the term to avoid, or a pair's plain side
    quote: str = ""  # the guide's own words for it
    by: Literal["reading", "llm"] = "reading"

    @model_validator(mode="after")
    def _is_complete(self) -> "Proposal":
        if (self.kind in {Kind.TERM, Kind.PAIR}) != (self.instead_of is not None):
            raise ValueError("a term or a pair needs `instead_of`, and no other kind takes it")
        if self.kind in HABITS and self.text not in HABITS[self.kind]:
            raise ValueError(f"{self.kind} must be {' or '.join(map(repr, HABITS[self.kind]))}")
        if self.kind == Kind.MAX_LENGTH and not (self.text.isdecimal() and int(self.text) > 0):
            raise ValueError("max_length must be a whole number")
        return self

    @property
    def is_reply(self) -> bool:
        return self.kind in {Kind.PAIR, Kind.EXAMPLE}

    @property
    def subject(self) -> tuple[str, str]:
        """What it decides. Two proposals with one subject either repeat or contradict each other."""
        if self.kind in HABITS or self.kind == Kind.MAX_LENGTH:
            return self.kind, ""
        if self.is_reply:
            return Kind.EXAMPLE, self.text.casefold()
        return self.kind, (self.instead_of or self.text).casefold()

    def __str__(self) -> str:
        if self.kind in HABITS:
            return HABITS[self.kind][self.text][0]
        return {
            Kind.MAX_LENGTH: f"Keep to {self.text} characters",
            Kind.BAN: f"Ban “{self.text}”",
            Kind.TERM: f"Say “{self.text}” for “{self.instead_of}”",
            Kind.NAME: f"Keep the name “{self.text}” as it is",
            Kind.PAIR: f"Example: “{self.text}”, for the plain “{self.instead_of}”",
            Kind.EXAMPLE: f"Example: “{self.text}”",
        }[self.kind]


def with_proposals(fields: Mapping[str, Any], accepted: Sequence[Proposal]) -> dict[str, Any]:
    """Add the proposals to a persona's fields, as `Persona.content` gives them. Lists keep what they have."""
    content = dict(fields)

    def add(field: str, entry: Any) -> None:
        if entry not in content.get(field, ()):
            content[field] = [*content.get(field, ()), entry]

    for each in accepted:
        if each.kind in HABITS and HABITS[each.kind][each.text][1]:
            content["habits"] = content.get("habits", {}) | HABITS[each.kind][each.text][1]
        elif each.kind == Kind.MAX_LENGTH:
            content["max_length"] = int(each.text)
        elif each.kind == Kind.BAN:
            add("banned_phrases", each.text)
        elif each.kind == Kind.NAME:
            add("protected_terms", each.text)
        elif each.kind == Kind.TERM:
            content["preferred_terms"] = content.get("preferred_terms", {}) | {each.instead_of: each.text}
        elif each.is_reply:
            add("examples", Dialogue.of_reply(each.text).model_dump(mode="json"))
        if each.kind == Kind.PAIR and all(pair["styled"] != each.text for pair in content.get("pairs", ())):
            add("pairs", Pair.of(each.instead_of or "", each.text).model_dump(mode="json"))
    return content


def is_in_force(proposal: Proposal, persona: Persona) -> bool:
    """Whether accepting it would change nothing."""
    if proposal.kind in HABITS:
        chosen = persona.habits.model_dump(exclude_unset=True)
        return HABITS[proposal.kind][proposal.text][1].items() <= chosen.items()
    text = proposal.text.casefold()
    match proposal.kind:
        case Kind.MAX_LENGTH:
            return persona.max_length == int(text)
        case Kind.BAN:
            return text in map(str.casefold, persona.banned_phrases)
        case Kind.NAME:
            return proposal.text in persona.protected_terms
        case Kind.TERM:
            return persona.preferred_terms.get(proposal.instead_of or "") == proposal.text
        case Kind.PAIR:
            return any(pair.styled == proposal.text for pair in persona.pairs)
    return proposal.text in persona.replies
