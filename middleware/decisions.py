"""Looks up what reviewers decided about a reply."""

from intone.middleware.errors import SkipError
from intone.middleware.types import Reason, Reply
from intone.persona_store.persona import Persona
from intone.persona_store.store import PersonaStore


def approved_wording(reply: Reply, persona: Persona, store: PersonaStore) -> str | None:
    """The approved wording, with its slots filled. Raises `SkipError` if the reply was rejected."""
    for original in dict.fromkeys([reply.source, reply.text]):
        decision = store.decision(persona.name, original)
        if decision is None:
            continue
        if decision.wording is None:
            raise SkipError(Reason.REJECTED)
        return reply.fill(decision.wording) if original == reply.source else decision.wording
    return None
