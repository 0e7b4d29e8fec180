"""The operator's rules for what may go out: bans, terms, I or we, spelling, a length cap and the SMS alphabet."""

import html
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from intone.middleware.languages import language_of
from intone.middleware.languages.protocol import Language
from intone.middleware.parsing import views_of
from intone.middleware.parsing.escapes import escapes_of
from intone.middleware.text import sms
from intone.middleware.text.prose import Breach, Edit, Rules, ban_message, edited, whole_phrase
from intone.middleware.voice.habits import HABITS_FROM_STRENGTH, habits_of
from intone.persona_store.languages import ENGLISH
from intone.persona_store.persona import LanguageRules, Persona

REMEMBERED_TEXTS = 4096
MOST_PASSES = 3  # of two breaches side by side, as in "Oops, unfortunately", one pass mends only the first
_NO_RULES = LanguageRules()


def enforce(text: str, persona: Persona, language: Language, strength: float | None = None) -> tuple[str, list[str]]:
    """The text with the persona's rules applied to its prose, and the rules that it still breaks.

    `strength` is the persona's own, unless given. It decides only whether mined habits apply.
    """
    text = mended(text, persona, language, strength)
    return text, violations(text, persona, language, strength)


def mended(text: str, persona: Persona, language: Language, strength: float | None = None) -> str:
    rules = _rules_of(persona, language, strength)
    return _mended(text, rules, language) if _steps(rules) else text


def violations(text: str, persona: Persona, language: Language, strength: float | None = None) -> list[str]:
    """Every rule of the persona's that the text breaks, whether `enforce` could mend it or not."""
    rules = _rules_of(persona, language, strength)
    return list(_broken(text, rules, language)) if _steps(rules) else []


def broken_bans(text: str, persona: Persona, language: str | None = None) -> list[str]:
    """The bans that the text breaks anywhere, even in its code and addresses. The language is detected if need be."""
    if language is None:
        language = language_of(text, persona=persona).code if persona.languages else ENGLISH
    return [ban_message(phrase) for phrase in bans_of(persona, language) if _holds(text, phrase)]


def breaches(original: str, outgoing: str, persona: Persona, language: str | None = None) -> Iterator[str]:
    """Only what the rewrite made worse, because the plain reply is the alternative."""
    broken = broken_bans(outgoing, persona, language)
    yield from (fault for fault in broken if fault not in broken_bans(original, persona, language))
    if persona.max_length and len(outgoing) > max(persona.max_length, len(original)):
        yield f"it is over {persona.max_length} characters"
    if persona.sms_safe:
        if unsafe := set(outgoing) - set(original) - sms.ALPHABET:
            yield f"“{min(unsafe)}” is not in the SMS alphabet"
        if sms.segments(outgoing) > sms.segments(original):
            yield "it takes another SMS segment"


def bans_of(persona: Persona, language: str) -> tuple[str, ...]:
    """The bans that name this language, and those that name none."""
    return (*persona.banned_phrases, *persona.languages.get(language, _NO_RULES).banned_phrases)


def _terms_of(persona: Persona, language: str) -> tuple[tuple[str, str], ...]:
    """Terms that name no language are English, or in that of most examples. "gift = present" must spare "Gift"."""
    is_meant = language == ENGLISH or language == next(iter(persona.replies_by_language))
    general = persona.preferred_terms if is_meant else {}
    return tuple((general | persona.languages.get(language, _NO_RULES).preferred_terms).items())


def _rules_of(persona: Persona, language: Language, strength: float | None) -> Rules:
    bans = bans_of(persona, language.code)
    terms = _terms_of(persona, language.code)
    if language.code != ENGLISH:
        return Rules(bans, terms, protected_terms=persona.protected_terms)
    uses_mined = (persona.strength if strength is None else strength) >= HABITS_FROM_STRENGTH
    habits = habits_of(persona) if uses_mined else persona.habits
    is_mined = persona.habits.speaks_as is None
    # Examples that say "I" do not ask for it where the company speaks, as in "we will see you". Only the operator can.
    speaks_as = None if is_mined and habits.speaks_as == "I" else habits.speaks_as
    return Rules(bans, terms, speaks_as, habits.spelling, persona.protected_terms, is_mined)


def _steps(rules: Rules) -> list[Rules]:
    """Each kind of rule by itself. Terms come first, because a preferred term may take a banned one's place."""
    nothing = Rules(protected_terms=rules.protected_terms)
    steps = []
    if rules.preferred_terms:
        steps.append(replace(nothing, preferred_terms=rules.preferred_terms))
    if rules.banned_phrases:
        steps.append(replace(nothing, banned_phrases=rules.banned_phrases))
    if rules.speaks_as:
        steps.append(replace(nothing, speaks_as=rules.speaks_as, speaks_as_is_mined=rules.speaks_as_is_mined))
    if rules.spelling:
        steps.append(replace(nothing, spelling=rules.spelling, preferred_terms=rules.preferred_terms))
    return steps


@lru_cache(REMEMBERED_TEXTS)
def _broken(text: str, rules: Rules, language: Language) -> tuple[str, ...]:
    return tuple(dict.fromkeys(breach.rule for breach in _breaches_in(text, rules, language)))


@lru_cache(REMEMBERED_TEXTS)
def _mended(text: str, rules: Rules, language: Language) -> str:
    if not _broken(text, rules, language):
        return text
    for step in _steps(rules):
        for _ in range(MOST_PASSES):
            edits = _safe_edits(list(_breaches_in(text, step, language)), rules)
            if not edits:
                break
            text = edited(text, edits)
    return text


def _breaches_in(text: str, rules: Rules, language: Language) -> Iterator[Breach]:
    """With edits to the text itself. A breach whose edits would touch markup has none."""
    escapes = escapes_of(text)
    for view in views_of(text, language):
        for breach in language.breaches(view.prose, rules):
            edits = [view.in_reply(edit, escapes) for edit in breach.edits]
            yield replace(breach, edits=() if None in edits else tuple(filter(None, edits)))


def _safe_edits(found: list[Breach], rules: Rules) -> list[Edit]:
    """The edits that bring in no banned word, do not overlap, and leave no rule half applied."""

    def is_mendable(breach: Breach) -> bool:
        return bool(breach.edits) and not any(
            _holds(edit.text, phrase) for edit in breach.edits for phrase in rules.banned_phrases
        )

    blocked = {breach.rule for breach in found if breach.all_or_none and not is_mendable(breach)}
    edits: list[Edit] = []
    taken: set[int] = set()
    for breach in found:
        # With the character after each edit, since what is safe depends on the neighbours.
        touched = {position for edit in breach.edits for position in range(edit.start, edit.end + 1)}
        if is_mendable(breach) and breach.rule not in blocked and taken.isdisjoint(touched):
            edits += breach.edits
            taken |= touched
    return edits


def _holds(text: str, phrase: str) -> bool:
    return whole_phrase(phrase).search(html.unescape(text)) is not None
