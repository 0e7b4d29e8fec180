"""Rewrites a domain's responses ahead of time, into the store."""

from collections.abc import Iterable, Sequence

from intone.middleware.engines.chain import VARIANTS
from intone.middleware.rasa.domain import Responses, templates_of
from intone.middleware.service.request import RestyleRequest
from intone.middleware.service.settings import ServiceSettings
from intone.middleware.types import Mood, Options, Reply
from intone.persona_store.persona import EngineName
from intone.persona_store.records import Template
from intone.persona_store.store import PersonaStore


def warming_jobs(
    responses: Responses, personas: Sequence[str], moods: Iterable[Mood], settings: ServiceSettings, store: PersonaStore
) -> list[tuple[Reply, Options]]:
    """Mood by mood, so that the commonest is ready first. Only the local engine's rewrites can be made ahead."""
    wanted: dict[tuple[str, Template], None] = {}
    for template, metadata in templates_of(responses):
        for name in personas:
            ask = RestyleRequest(text=template.text, persona=name, response=template.response, metadata=metadata)
            if ask.may_rephrase(settings):
                wanted[ask.chosen_persona(settings) or name, template] = None
    variants = {name: VARIANTS if store.get(name).rotates else 1 for name in {name for name, _ in wanted}}
    return [
        (
            Reply(each.text, name, template=each.text, response=each.response, mood=mood),
            Options(engine=EngineName.TINYSTYLER, variant=variant),
        )
        for mood in moods
        for name, each in wanted
        for variant in range(variants[name])
    ]
