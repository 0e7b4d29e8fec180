"""Makes a domain's lock file, and tells where one no longer matches the domain, the personas or the decisions."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from intone.middleware import screening
from intone.middleware.decisions import approved_wording
from intone.middleware.engines.chain import VARIANTS
from intone.middleware.errors import SkipError
from intone.middleware.languages import language_of
from intone.middleware.locked.file import (
    Entry,
    Key,
    Lock,
    LockedPersona,
    Origin,
    Wordings,
    entry_of,
    plain_origin,
    wordings_for,
)
from intone.middleware.pipeline import Pipeline
from intone.middleware.rasa.domain import Responses, is_template
from intone.middleware.rasa.intone_rasa import stated_language, steering
from intone.middleware.rendering import RULES_ENGINE
from intone.middleware.service.request import RestyleRequest
from intone.middleware.service.settings import ServiceSettings
from intone.middleware.types import History, Mood, Options, Reason, Reply, Status
from intone.middleware.voice.rules import violations
from intone.persona_store.errors import IntoneError
from intone.persona_store.keys import key_of
from intone.persona_store.persona import EngineName, Persona
from intone.persona_store.store import PersonaStore

_SWITCHED_OFF = {plain_origin(reason) for reason in (Reason.NO_REPHRASE, Reason.ZERO_STRENGTH, Reason.EXCLUDED)}
# The origins that people's choices give, with no model.
_CHOSEN = {Origin.APPROVED, plain_origin(Reason.REJECTED), plain_origin(Reason.NOT_APPROVED), *_SWITCHED_OFF}
_NOT_IN_DIGEST = {"name", "version", "deadline", "excluded_responses", "approved_only", "habits"}


class Kind(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    GONE = "gone"
    AGAINST_RULES = "against the rules"


@dataclass(frozen=True, order=True)
class Difference:
    persona: str
    response: str  # empty where it concerns the whole persona
    kind: Kind
    detail: str


class Locker:
    """Compares what a lock file should hold with what the `old` one holds. Only `write` needs a model."""

    def __init__(
        self,
        responses: Responses,
        personas: Sequence[str],
        settings: ServiceSettings,
        store: PersonaStore,
        old: Lock | None,
    ) -> None:
        self._store = store
        self._default = personas[0]
        self._replies = _replies_of(responses, personas, settings)
        self._personas = {name: store.get(name) for name in sorted({*personas, *(key[0] for key in self._replies)})}
        self._digests = {name: persona_digest(persona) for name, persona in self._personas.items()}
        self._decided = {name: store.decisions(name).keys() for name in self._personas}
        self._old = old or Lock(default=self._default, personas={})
        self.kept = {
            key: entry
            for key, entry in self._old.entries().items()
            if key in self._replies and not self._is_edited(key[0]) and self._follows_choices(key, entry)
        }

    @property
    def keys(self) -> list[Key]:
        return list(self._replies)

    def differences(self) -> list[Difference]:
        """What is new, changed or gone, as one line for each response."""
        found = []
        if self._old.default != self._default:
            found.append(Difference(self._default, "", Kind.CHANGED, f"the default was {self._old.default}"))
        locked = _by_response(self._old.entries())
        wanted = _by_response(self._replies)
        edited = set(filter(self._is_edited, self._personas))
        found += [Difference(name, "", Kind.CHANGED, "it was edited, so every wording is due") for name in edited]
        for name, response in locked.keys() | wanted.keys():
            before = locked.get((name, response), set())
            after = wanted.get((name, response), set())
            undone = {source for source in after if (name, response, source) not in self.kept}
            if not before:
                found.append(Difference(name, response, Kind.NEW, _quoted(after)))
            elif not after:
                found.append(Difference(name, response, Kind.GONE, _quoted(before)))
            elif before != after:
                found.append(Difference(name, response, Kind.CHANGED, _edit(before, after)))
            elif undone and name not in edited:
                detail = f"a decision or a setting has changed for {_quoted(undone)}"
                found.append(Difference(name, response, Kind.CHANGED, detail))
        return sorted(found)

    def broken_rules(self, entries: Mapping[Key, Entry]) -> Iterator[Difference]:
        """The wordings that break the personas' present rules, but for those whose restyling is switched off."""
        # Reading every wording again would take far longer than the rest of a check.
        checked = set(self._old.checked)
        for key, entry in entries.items():
            if key not in self._replies or self._entry_digest(key, entry) in checked:
                continue
            name, response, source = key
            persona = self._personas[name]
            language = language_of(source, persona=persona)
            origins = {wording: origin for wordings in entry.values() for wording, origin in wordings.items()}
            for wording, origin in origins.items():
                broken = [] if origin in _SWITCHED_OFF else violations(wording, persona, language)
                if broken:
                    yield Difference(name, response, Kind.AGAINST_RULES, f"{_quoted([wording])}: {'; '.join(broken)}")

    def write(self, key: Key, pipeline: Pipeline) -> Entry:
        """Every wording of one text, in each mood."""
        reply = self._replies[key]
        persona = self._personas[reply.persona]
        chosen = self._chosen(key)
        return entry_of(chosen or {mood: _written(replace(reply, mood=mood), persona, pipeline) for mood in Mood})

    def lock_of(self, entries: Mapping[Key, Entry], broken: Iterable[Difference]) -> Lock:
        """The file's content. `broken` is what `broken_rules` found in these entries."""
        personas = {name: LockedPersona(digest=digest, responses={}) for name, digest in self._digests.items()}
        for (name, response, source), entry in sorted(entries.items()):
            personas[name].responses.setdefault(response, {})[source] = entry
        unsound = {(each.persona, each.response) for each in broken}
        checked = {self._entry_digest(key, entry) for key, entry in entries.items() if key[:2] not in unsound}
        return Lock(default=self._default, personas=personas, checked=sorted(checked))

    def _entry_digest(self, key: Key, entry: Entry) -> str:
        return key_of(self._digests[key[0]] + json.dumps(entry))[:12]

    def _is_edited(self, name: str) -> bool:
        return name in self._old.personas and self._old.personas[name].digest != self._digests[name]

    def _follows_choices(self, key: Key, entry: Entry) -> bool:
        chosen = self._chosen(key)
        if chosen:
            return all(wordings_for(entry, mood) == wordings for mood, wordings in chosen.items())
        return all(_CHOSEN.isdisjoint(wordings.values()) for wordings in entry.values())

    def _chosen(self, key: Key) -> dict[Mood, Wordings]:
        """What settings and reviewers have fixed for a text, by mood. It is empty if they leave it to the engines."""
        reply = self._replies[key]
        chosen: dict[Mood, Wordings] = {}
        for mood in Mood:
            try:
                wording = self._approved(reply, mood)
            except SkipError as skip:
                chosen[mood] = {reply.source: plain_origin(skip.reason)}
                continue
            if wording is None:
                return {}
            chosen[mood] = {wording: Origin.APPROVED.value}
        return chosen

    def _approved(self, reply: Reply, mood: Mood) -> str | None:
        """The pipeline's first steps, without queueing anything for review."""
        persona = self._personas[reply.persona]
        screening.screen_settings(reply, persona, persona.strength)
        if reply.source in self._decided[persona.name]:
            return approved_wording(replace(reply, history=History(mood)), persona, self._store)
        if persona.approved_only:
            raise SkipError(Reason.NOT_APPROVED)
        return None


def persona_digest(persona: Persona) -> str:
    """A digest of what its owners chose. An upgrade may add defaults or revise a bundled persona, and leaves it be."""
    if persona.version == 0:
        return "bundled"
    chosen = persona.model_dump(mode="json", exclude=_NOT_IN_DIGEST, exclude_defaults=True)
    habits = persona.habits.model_dump(mode="json", exclude_unset=True)
    return key_of(json.dumps([chosen, habits], sort_keys=True))[:16]


def _replies_of(responses: Responses, personas: Sequence[str], settings: ServiceSettings) -> dict[Key, Reply]:
    """Each text and translation, for each persona that may say it."""
    replies: dict[Key, Reply] = {}
    for response, variations in responses.items():
        for variation in variations:
            metadata = steering(variation.get("metadata"))
            rephrase = RestyleRequest(text="", response=response, metadata=metadata).may_rephrase(settings)
            translations = variation.get("translation") or {}
            languages: dict[str, str | None] = {text: stated_language(str(code)) for code, text in translations.items()}
            languages[variation.get("text") or ""] = metadata.get("language")
            for text, language in languages.items():
                if not is_template(text, variation):
                    continue
                for name in [metadata["persona"]] if metadata.get("persona") else personas:
                    # Of two variations with one text, the one that may be restyled needs the wordings.
                    if rephrase or (name, response, text) not in replies:
                        replies[name, response, text] = Reply(
                            text, name, template=text, response=response, rephrase=rephrase, language=language
                        )
    return replies


def _written(reply: Reply, persona: Persona, pipeline: Pipeline) -> Wordings:
    """The engines' wordings for one mood, in the order in which they go out."""
    wordings: Wordings = {}
    for variant in range(VARIANTS if persona.rotates else 1):
        result = pipeline.restyle(reply, Options(variant=variant), persona)
        # Locking the next engine's wording would turn an LLM's brief outage into a lasting one.
        is_stand_in = result.engine and result.detail and not result.detail.endswith(Reason.NO_CANDIDATE)
        if is_stand_in or (result.status == Status.FALLBACK and result.reason != Reason.NO_CANDIDATE):
            cause = result.detail or result.reason
            raise IntoneError(f"Locking stopped at {reply.response}, and the file is unchanged: {cause}")
        if result.status != Status.RESTYLED:
            return wordings or {reply.source: plain_origin(result.reason or Reason.NO_CANDIDATE)}
        if wordings and result.engine == RULES_ENGINE:  # the engine has no more
            break
        origin = Origin.LLM if result.engine == EngineName.PIVOT else Origin.LOCAL
        wordings.setdefault(result.text, origin.value)
    return wordings


def _by_response(keys: Iterable[Key]) -> dict[tuple[str, str], set[str]]:
    sources: dict[tuple[str, str], set[str]] = {}
    for name, response, source in keys:
        sources.setdefault((name, response), set()).add(source)
    return sources


def _edit(before: set[str], after: set[str]) -> str:
    sides = {"now": after - before, "no longer": before - after}
    return "; ".join(f"{label} {_quoted(sources)}" for label, sources in sides.items() if sources)


def _quoted(texts: Iterable[str]) -> str:
    return ", ".join(json.dumps(text, ensure_ascii=False) for text in sorted(texts))
