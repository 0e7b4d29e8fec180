"""Finds how a persona addresses its customers in other languages: with tú or usted, and with which pet names."""

from threading import Lock

from cachetools import LRUCache, cached

from intone.middleware.languages.generic.language import GenericLanguage
from intone.middleware.languages.protocol import Language
from intone.middleware.voice.habits import REMEMBERED_PERSONAS, sampled_replies
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import Persona


@cached(LRUCache(REMEMBERED_PERSONAS), key=lambda persona, language: (persona.fingerprint, language.code), lock=Lock())
def forms_of_address(persona: Persona, language: Language) -> tuple[str, ...]:
    """The form that the operator chose, or else those that the examples keep to. There may be none."""
    if not isinstance(language, GenericLanguage):
        return ()
    rules = persona.languages.get(language.code)
    if rules and rules.address:
        return (named_form(language, rules.address),)
    return language.addressing.used_in(sampled_replies(persona, language.code))


@cached(LRUCache(REMEMBERED_PERSONAS), key=lambda persona, language: (persona.fingerprint, language.code), lock=Lock())
def asides_of(persona: Persona, language: GenericLanguage) -> frozenset[str]:
    return language.meaning.asides_in(sampled_replies(persona, language.code))


def named_form(language: Language, typed: str) -> str:
    """The form of address that an operator means by this name."""
    if not isinstance(language, GenericLanguage) or not language.addressing.names:
        raise IntoneError(f"Intone knows no forms of address in {language.name}.")
    form = language.addressing.named(typed)
    if form is None:
        forms = " or ".join(language.addressing.names)
        raise IntoneError(f"“{typed}” is no form of address in {language.name}. Choose {forms}.")
    return form
