"""Exact rules for slips that spoil a rewrite whatever it means."""

from collections import Counter
from collections.abc import Iterator

import regex

from intone.middleware.languages.en.checks.analysis import Analysis
from intone.middleware.languages.en.words import FUNCTION_WORDS
from intone.middleware.text.words import words_of

_SLIPS = regex.compile(
    r"\b(?:a|an|the|your|our|my) (?:a|an|the|your|our|my)\b"
    r"|\ba (?!one|once|u[^nmp]|uni|eu)[aeiou]\p{Ll}{2,}|\ban (?!h)[b-df-hj-np-tv-z][aeiou]\p{Ll}*"
    r"|\b(?:the|an|your|our|my|and|or|but)[.!?](?:\s|$)"
    r"|[,;:] ?[,;:.!?]|(?:[!?]|(?<!\.)\.)\.(?!\.)|\pL [,;.!?](?:\s|$)|^[,;:.!?]|[,;]$"
    r"|\b(?:we|you|they) (?:am|is|has|does)\b(?<!(?:to|for|with|from|of|by|near|\w+ing) you \w+)"
    r"|\bi (?:is|are|has|does)\b"
    r"|\b(?:can|could|will|would|should|must|can't|won't) (?!indeed|need|proceed|exceed|feed|speed)\w{3,}ed\b"
    r"|(?<=[.!] )(?:unless|until(?! next| then)|because) [^,.!?]*[.!]"
    r"|\b(?!else)\w+(?:[sxz]|ch|sh|[cgs]e)'s\b|\bshould \w+ \w+n't\b"
    r"|\b(?:could|would|can|will|do) you (?:please |kindly )?(?:could|would|can|will)\b"
)
_LOWER_CASE_START = regex.compile(r"\w\w[.!?] \p{Ll}+ ")
_TERM_OF_ADDRESS = regex.compile(r"(?<=, )\pL+(?=[,.!?]|$)")


def repetition(original: Analysis, rewrite: Analysis) -> Iterator[str]:
    own_terms, terms = (Counter(_TERM_OF_ADDRESS.findall(side.plain)) for side in (original, rewrite))
    yield from (f"repeats “{term}”" for term, count in terms.items() if count > max(1, own_terms[term]))
    for size in (1, 2, 3):
        before = _repeats(original, size)
        after = _repeats(rewrite, size)
        if new := sorted(after - before):
            yield f"repeats “{' '.join(new[0])}”"
            return


def _repeats(side: Analysis, size: int) -> set[tuple[str, ...]]:
    """A word straight after itself, or a phrase with some content anywhere twice."""
    if size == 1:
        doubled = regex.findall(r"\b(\pL{2,}) \1\b", side.text.lower())
        return {(word,) for word in doubled if word not in {"aye", "that", "had", "no", "bye", "hey"}}
    words = words_of(side.text)
    counts = Counter(zip(*(words[start:] for start in range(size)), strict=False))
    fewest = 2 if size > 2 else 3
    return {phrase for phrase, count in counts.items() if count >= fewest and not FUNCTION_WORDS.issuperset(phrase)}


def grammar(original: Analysis, rewrite: Analysis) -> Iterator[str]:
    for slip in _SLIPS.findall(rewrite.text.lower()):
        if slip.strip() not in original.text.lower():
            yield f"“{slip.strip()}”"
    if (
        not rewrite.text[:1].islower()
        and _LOWER_CASE_START.search(rewrite.text)
        and not _LOWER_CASE_START.search(original.text)
    ):
        yield "a sentence lacks its capital"
    if _is_unbalanced(rewrite.text) and not _is_unbalanced(original.text):
        yield "a bracket or quotation is left open"


def _is_unbalanced(text: str) -> bool:
    return text.count("(") > text.count(")") or text.count('"') % 2 == 1
