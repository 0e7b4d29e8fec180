"""Collects what a persona's phrasebook learns from: its approved wordings, and those that an LLM wrote ahead."""

from threading import Lock

from cachetools import TTLCache, cached

from intone.persona_store.persona import EngineName
from intone.persona_store.store import PersonaStore

# Plain replies, each beside a wording of it in the persona's voice.
Lessons = tuple[tuple[str, str], ...]

MOST_LESSONS = 400
REWRITES_READ = 2000
REMEMBERED_PERSONAS, REFRESH_SECONDS = 64, 60


def lessons_of(persona: str, store: PersonaStore) -> Lessons:
    approved = [(each.original, each.wording) for each in store.decisions(persona).values() if each.wording]
    written = {
        content["source"]: content["text"]
        for content in store.records.rewrites_of(persona, REWRITES_READ)
        if content["engine"] == EngineName.PIVOT and content["text"]
    }
    return (*approved, *sorted(written.items()))[:MOST_LESSONS]


class RecentLessons:
    """Reads each persona's lessons once a minute at most."""

    def __init__(self, store: PersonaStore) -> None:
        remembered = cached(TTLCache(REMEMBERED_PERSONAS, REFRESH_SECONDS), lock=Lock())
        self.of = remembered(lambda persona: lessons_of(persona, store))
