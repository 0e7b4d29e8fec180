"""The operator's rules for what may go out: preferred terms, banned phrases, a length cap and the SMS alphabet."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

import regex

from intone.middleware.text import sms
from intone.middleware.text.words import STRAIGHT_QUOTES
from intone.persona_store.persona import Persona

_VOWEL_SOUND = regex.compile(r"(?i)(?!uni|use|eu|one)[aeiou]|hour|hono|hones")


def is_excluded(persona: Persona, response: str | None, text: str) -> bool:
    return any(entry == text or fnmatchcase(response or "", entry) for entry in persona.excluded_responses)


def in_house_style(protected: str, persona: Persona) -> str:
    """While the facts are placeholders, so that a term in a name or a link stays as it is."""
    if persona.sms_safe:
        protected = protected.translate(sms.PLAIN_MARKS)
    preferred = {avoided.lower(): term for avoided, term in persona.preferred_terms.items()}

    def swapped(match: regex.Match[str]) -> str:
        text = preferred.get(match["term"].lower(), match["term"])
        if match["article"]:
            text = f"{'an' if _VOWEL_SOUND.match(text) else 'a'} {text}"
        return text[0].upper() + text[1:] if match[0][0].isupper() else text

    pattern = r"(?i)(?<![\w⟦-])(?P<article>an? )?(?P<term>\L<terms>)(?![\w⟧-])"
    return regex.sub(pattern, swapped, protected, terms=list(preferred)) if preferred else protected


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
