"""The operator's rules for what may go out: preferred terms, banned phrases, a length cap and the SMS alphabet."""

from collections.abc import Iterator

import regex

from intone.middleware.languages.protocol import Language
from intone.middleware.parsing import passages_of, replaced
from intone.middleware.text import sms
from intone.middleware.text.words import STRAIGHT_QUOTES
from intone.persona_store.persona import Persona


def enforce(text: str, persona: Persona, language: Language) -> tuple[str, list[str]]:
    """The text with the persona's rules applied to its prose, and the rules that it still breaks."""
    if persona.preferred_terms:
        passages = passages_of(text, language, persona.protected_terms)
        mended = [each.restore(language.with_terms(each.text, persona.preferred_terms)) for each in passages]
        text = replaced(text, passages, mended)
    return text, broken_bans(text, persona)


def violations(text: str, persona: Persona, language: Language) -> list[str]:
    """Every rule of the persona's that the text breaks, whether `enforce` could mend it or not."""
    prose = [passage.text for passage in passages_of(text, language, persona.protected_terms)]
    avoided = [
        f"“{term}” should be “{preferred}”"
        for term, preferred in persona.preferred_terms.items()
        if any(language.with_terms(each, {term: preferred}) != each for each in prose)
    ]
    return broken_bans(text, persona) + avoided


def broken_bans(text: str, persona: Persona) -> list[str]:
    straight = text.translate(STRAIGHT_QUOTES)
    return [
        f"“{phrase}” is banned"
        for phrase in persona.banned_phrases
        if regex.search(rf"(?i)(?<!\w){regex.escape(phrase.translate(STRAIGHT_QUOTES))}(?!\w)", straight)
    ]


def breaches(original: str, outgoing: str, persona: Persona) -> Iterator[str]:
    """Only what the rewrite made worse, because the plain reply is the alternative."""
    yield from (fault for fault in broken_bans(outgoing, persona) if fault not in broken_bans(original, persona))
    if persona.max_length and len(outgoing) > max(persona.max_length, len(original)):
        yield f"it is over {persona.max_length} characters"
    if persona.sms_safe:
        if unsafe := set(outgoing) - set(original) - sms.ALPHABET:
            yield f"“{min(unsafe)}” is not in the SMS alphabet"
        if sms.segments(outgoing) > sms.segments(original):
            yield "it takes another SMS segment"
