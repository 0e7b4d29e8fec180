"""Swaps in a brand's preferred terms, in the form that the sentence needs."""

from collections.abc import Iterator
from functools import lru_cache

import regex

from intone.middleware.languages.en.rules.context import Context, cased_like
from intone.middleware.languages.en.rules.forms import ANY, Swap, swaps_of
from intone.middleware.languages.en.rules.grammar import NOUN, likely_tags
from intone.middleware.languages.en.words import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, PRONOUNS
from intone.middleware.text.prose import Breach, Edit, Role, phrase_pattern
from intone.middleware.text.words import word_set

# In these a word has another sense than the one that a brand means.
_IDIOMS = regex.compile(
    r"(?i)\b(?:in order (?:to|for|that|of)|in order(?=[.,])|out of order|(?:money|court|standing|postal) orders?"
    r"|in (?:\w++ )?(?:this|that|any|alphabetical|date|reverse|working|good|the (?:right|same|following|correct)) order"
    r"|in (?:any|that|this|which) case|in case|(?:upper|lower) case|into account|on account of|accounts? for"
    r"|in charge|free of charge|feel free|in store for|no problem|(?:date|country|place) of issue|of course"
    r"|by the way|right away|as well|in touch|at all|user ?name|sold out)\b"
)
_HYPHEN = regex.compile(r"(?<=\w)-\w")
_HAS_AFTER = word_set("been got gone come left arrived shipped expired failed changed started ended had")
_IS_AFTER = word_set("ready due late complete available free open active valid safe fine good set sent paid done")
_ADVERBS = word_set("just now already also finally still all")
_HISSES = ("s", "x", "z", "ch", "sh", "se", "ce", "ge", "ze")
_PARTICLES = word_set("in out up down off back away over")
_BEFORE_INFINITIVE = word_set("start begin want wish try attempt choose opt")
_DEFINITE = word_set("the your our my their")


def breaches(context: Context, preferred_terms: tuple[tuple[str, str], ...]) -> Iterator[Breach]:
    swaps = swaps_of(preferred_terms)
    avoided, preferred = _patterns(preferred_terms)
    matches = list(avoided.finditer(context.text))
    if not matches:
        return
    # With "order = purchase order", the preferred term holds the avoided one.
    longer = [match.span() for pattern in (preferred, _IDIOMS) for match in pattern.finditer(context.text)]
    exempt = {position: end - start for start, end in longer for position in range(start, end)}
    for match in matches:
        swap = swaps.get(" ".join(match[0].lower().split()))
        if swap is None or exempt.get(match.start(), 0) > len(match[0]) or context.is_literal(*match.span()):
            continue
        if breach := _breach(context, match, swap):
            yield breach


@lru_cache(256)
def _patterns(preferred_terms: tuple[tuple[str, str], ...]) -> tuple[regex.Pattern[str], regex.Pattern[str]]:
    """One for every form of the terms to avoid, and one for those of the terms to use."""

    def any_form(forms: set[str]) -> regex.Pattern[str]:
        choices = "|".join(map(phrase_pattern, sorted(forms, key=lambda form: (-len(form), form))))
        return regex.compile(rf"(?i)(?<!\w|\w')(?:{choices})(?!\w|'t)")

    swaps = swaps_of(preferred_terms)
    return any_form(set(swaps)), any_form({form for swap in swaps.values() for form in swap.replacements.values()})


def _breach(context: Context, match: regex.Match[str], swap: Swap) -> Breach | None:
    unmended = Breach(f"“{swap.avoided}” should be “{swap.preferred}”")
    start, end = match.span()
    if context.is_fact(start, end):
        # It has a capital, and only the operator knows whether it is a name.
        return None if match[0] in swap.replacements.values() else unmended
    possible = swap.replacements.keys() | swap.other_tags
    tags = possible & likely_tags(context, start, end)
    if "VBG" in swap.replacements and "VBG" not in tags and "NN" in swap.other_tags:
        return None  # "Your booking" and "shipping costs" hold nouns of their own.
    if ANY in swap.replacements:
        is_verb = tags and not tags & NOUN and "VB" in tags and swap.other_tags & NOUN
        choices = {None if is_verb else swap.replacements[ANY]}
    else:
        choices = {swap.replacements.get(tag) for tag in (tags & swap.replacements.keys() if "VBG" in tags else tags)}
        choices = choices or {swap.replacements.get(tag) for tag in possible}
    replacement = choices.pop()
    if choices or replacement is None or _is_in_compound(context.text, start, end):
        return unmended
    if tags and not tags & NOUN and ANY not in swap.replacements and _has_own_construction(context, end, swap):
        return unmended
    if swap.changes_number and not _takes_any_number(context, start, end):
        return unmended
    is_title_case = context.prose.role == Role.TITLE and context.text.istitle() and len(context.text.split()) > 1
    replacement = replacement.title() if is_title_case and replacement.islower() else cased_like(match[0], replacement)
    if replacement == match[0]:
        return None
    edits = (Edit(start, end, replacement), *context.article_edits(start, replacement))
    return Breach(unmended.rule, edits + _apostrophe_edits(context, end, replacement))


def _is_in_compound(text: str, start: int, end: int) -> bool:
    """As in "pre-order", which may be a word of its own."""
    return _HYPHEN.match(text, max(start - 1, 0), start + 1) is not None or _HYPHEN.match(text, end) is not None


def _has_own_construction(context: Context, end: int, swap: Swap) -> bool:
    """Whether the next words go with this verb alone, as in "check out", "need to pay" and "help you find it"."""
    first, second, *_ = context.after(end)
    if first == "to":
        is_infinitive = second.isalpha() and second not in FUNCTION_WORDS - {"be", "do", "have"}
        return is_infinitive and not {swap.avoided.lower(), swap.preferred.lower()} <= _BEFORE_INFINITIVE
    if first in _PARTICLES and " " not in swap.avoided:
        return first != "in" or second not in DETERMINERS
    following = second if first in PRONOUNS else first
    is_verb = following.isalpha() and following not in FUNCTION_WORDS - {"be", "do", "have"}
    return swap.avoided.lower() in {"help", "let", "make"} and is_verb


def _takes_any_number(context: Context, start: int, end: int) -> bool:
    """Whether no article or verb has to agree with the noun: "collect your bags" or "collect your luggage"."""
    determiner, governor, *_ = context.before(start)
    following = context.after(end)[0]
    is_object = governor.isalpha() and governor not in AUXILIARIES | {"and", "but", "if", "when", "that", "once"}
    ends_phrase = not following.isalpha() or following in FUNCTION_WORDS - AUXILIARIES - {"that", "which"}
    return determiner in _DEFINITE and is_object and ends_phrase and following != "'"


def _apostrophe_edits(context: Context, end: int, replacement: str) -> tuple[Edit, ...]:
    """Spell out the "'s" of "order's shipped" where it cannot be said, as after "purchase". Keep possessives right."""
    if regex.match(r"'(?!\w)", context.text[end : end + 2]) and not replacement.endswith("s"):
        return (Edit(end, end + 1, context.prose.text[end] + "s"),) if context.text[end - 1] == "s" else ()
    if not regex.match(r"'s\b", context.text[end : end + 3]) or not replacement.endswith(_HISSES):
        return ()
    words = context.after(end + 2)
    word = words[1] if words[0] in _ADVERBS or words[0] == "not" else words[0]
    if word in _HAS_AFTER:
        return (Edit(end, end + 2, " has"),)
    is_possessive = word not in _IS_AFTER | FUNCTION_WORDS and not word.endswith(("ed", "ing"))
    modifies_noun = word.endswith(("ed", "ing")) and words[1].isalpha() and words[1] not in FUNCTION_WORDS
    return () if is_possessive or (modifies_noun and word == words[0]) else (Edit(end, end + 2, " is"),)
