"""Swaps a brand's preferred terms into English prose."""

from collections.abc import Mapping

import regex

_VOWEL_SOUND = regex.compile(r"(?i)(?!uni|use|eu|one)[aeiou]|hour|hono|hones")


def with_terms(passage: str, preferred_terms: Mapping[str, str]) -> str:
    """While the facts are placeholders, so that a term in a name or a link stays as it is."""
    preferred = {avoided.lower(): term for avoided, term in preferred_terms.items()}

    def swapped(match: regex.Match[str]) -> str:
        text = preferred.get(match["term"].lower(), match["term"])
        if match["article"]:
            text = f"{'an' if _VOWEL_SOUND.match(text) else 'a'} {text}"
        return text[0].upper() + text[1:] if match[0][0].isupper() else text

    pattern = r"(?i)(?<![\w⟦-])(?P<article>an? )?(?P<term>\L<terms>)(?![\w⟧-])"
    return regex.sub(pattern, swapped, passage, terms=list(preferred)) if preferred else passage
