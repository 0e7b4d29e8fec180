"""Holds each proposal against the guide, and each example against the rules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from intone.middleware.languages import ENGLISH
from intone.middleware.languages.en.contractions import contracted, expanded
from intone.middleware.languages.en.guides.grounds import Grounds, UngroundedError
from intone.middleware.languages.en.guides.statements import Statement
from intone.middleware.text.patterns import EMOJI
from intone.middleware.voice.rules import violations
from intone.persona_store.masking import masked
from intone.persona_store.persona import Dialogue, Persona
from intone.persona_store.proposals import Kind, Proposal, with_proposals

_RULE_FIELDS = {"habits", "max_length", "banned_phrases", "preferred_terms", "protected_terms"}


@dataclass(frozen=True)
class Refusal:
    proposal: Proposal
    why: str

    def __str__(self) -> str:
        return f"{self.proposal}: {self.why}"


def verified(
    proposals: Iterable[Proposal], statements: Sequence[Statement], fields: Mapping[str, Any]
) -> tuple[list[Proposal], list[Refusal]]:
    """The proposals that hold, each with its quotation, and the others. `fields` are those of the persona so far."""
    grounds = Grounds(statements)
    by_subject: dict[tuple[str, str], Proposal] = {}
    refused = []
    for proposal in proposals:
        try:
            quoted = proposal.model_copy(update={"quote": grounds.quote_for(proposal)})
        except UngroundedError as error:
            refused.append(Refusal(proposal, str(error)))
            continue
        first = by_subject.setdefault(proposal.subject, quoted)
        if first.text.casefold() != proposal.text.casefold():
            refused.append(Refusal(proposal, f"it goes against another rule ({first})"))

    kept = sorted(by_subject.values(), key=lambda proposal: list(Kind).index(proposal.kind))
    rules = [proposal for proposal in kept if not proposal.is_reply]
    content = with_proposals({field: fields[field] for field in _RULE_FIELDS & fields.keys()}, rules)
    ruled = Persona.of(content | {"name": "guide", "examples": [Dialogue.of_reply("Hello.")]})
    replies = []
    for proposal in kept[len(rules) :]:
        faults = list(_faults(proposal.text, ruled))
        if faults:
            refused.append(Refusal(proposal, "; ".join(faults)))
        else:
            replies.append(proposal)
    return rules + replies, refused


def _faults(reply: str, persona: Persona) -> Iterator[str]:
    """How the reply breaks the rules and habits that were chosen for the persona."""
    yield from violations(reply, persona, ENGLISH, strength=0)
    habits = persona.habits
    faults = {
        "it has a contraction": habits.contractions is False and expanded(reply) != reply,
        "it lacks a contraction": habits.contractions is True and contracted(reply) != reply,
        "it has an emoji": "emoji" in habits.model_fields_set and not habits.emoji and EMOJI.search(reply),
        "it has an exclamation mark": not habits.exclamations and "!" in reply,
        f"it is over {persona.max_length} characters": persona.max_length and len(reply) > persona.max_length,
        "it holds personal details": masked(reply) != reply,
        "it has no words": not any(map(str.isalpha, reply)),
    }
    yield from (fault for fault, is_found in faults.items() if is_found)
