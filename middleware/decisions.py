"""Looks up what reviewers decided about a reply, and queues it for them if they have not."""

from functools import lru_cache

from intone.middleware.errors import SkipError
from intone.middleware.languages import language_of
from intone.middleware.languages.en.private import without_secrets
from intone.middleware.text.live_text import LiveText, as_template
from intone.middleware.types import UPSET, Reason, Reply
from intone.persona_store.decisions import fault_of
from intone.persona_store.masking import masked, without_keys
from intone.persona_store.persona import Persona
from intone.persona_store.records import Records, Template
from intone.persona_store.store import PersonaStore

LONGEST_LIVE_TEXT = 4000  # a longer one is not searched for facts, and so is never queued
REMEMBERED_TEXTS = 2048


def approved_wording(reply: Reply, persona: Persona, store: PersonaStore) -> str | None:
    """The approved wording for the customer's mood, with its slots filled. None if nobody has decided.

    Raises `SkipError` if the decision means that the plain reply goes out.
    """
    live = live_text(reply.text, reply.language) if reply.template is None else None
    originals = [reply.source, live.template if live else reply.text]
    decision = store.decision(persona.name, *originals)
    if decision is None:
        return None
    if decision.wording is None:
        raise SkipError(Reason.REJECTED)
    if fault_of(decision):  # earlier releases stored some decisions unchecked
        raise SkipError(Reason.NOT_APPROVED, "The approved wording does not have the reply's slots. Approve another.")
    wording = decision.upset_wording if reply.history.mood in UPSET else decision.wording
    if wording is None:
        raise SkipError(Reason.UPSET)
    if decision.original == reply.text:
        return wording
    text = live.fill(wording) if live else reply.fill(wording)
    if text == wording:
        raise SkipError(Reason.NOT_APPROVED, "The approved wording's slots could not be filled.")
    return text


def queue_for_review(reply: Reply, persona: Persona, records: Records) -> None:
    """Queue a template as it is, and any other text with slots in place of its facts."""
    if reply.template is not None:
        conversation = None if reply.response else reply.conversation
        records.enqueue(persona.name, [Template(reply.template, reply.response)], conversation, protected=True)
        return
    live = live_text(reply.text, reply.language)
    if live:
        records.enqueue(persona.name, [Template(live.template)], reply.conversation, protected=True)


@lru_cache(REMEMBERED_TEXTS)
def live_text(text: str, stated_language: str | None = None) -> LiveText | None:
    """The form in which a reply without a template is reviewed.

    It does not depend on the persona's protected terms, because an approval must outlive edits to those.
    """
    if len(text) > LONGEST_LIVE_TEXT:
        return None
    hidings = [masked(without_keys(text)), without_secrets(text)]
    return as_template(text, language_of(text, stated_language).find_facts, hidings)
