"""Finds where prose breaks a brand's bans and preferred terms, and mends what needs no change of grammar."""

from collections.abc import Iterator

import regex

from intone.middleware.languages.generic.description import Description
from intone.middleware.languages.generic.facts import FactFinder
from intone.middleware.languages.generic.meaning import MeaningRules
from intone.middleware.text.prose import OPAQUE, Breach, Edit, Prose, Role, Rules, ban_message, whole_phrase
from intone.middleware.text.protection import Kind

_SENTENCE_START = regex.compile(r"(?r)(?:\A|(?<=[.!?…]\s))\s?(?P<marks>[¿¡]?)")
_SENTENCE_END = regex.compile(r"\s?[.!…]{1,9}+\s{0,9}+|\s{0,3}+\Z")
_LEAD_END = regex.compile(r"(?:\s?[,:;]|\s[—–-])\s(?P<next>[¿¡]?\pL?)")
_NEXT_LETTER = regex.compile(r"\s(?P<next>\pL)")
_COMMA_BEFORE = regex.compile(r"(?r),\s")
_CLAUSE_END = regex.compile(r"(?P<comma>,)|\s?[.!?…]|\Z")
_WORD_BEFORE = regex.compile(r"(?r)[\w'’]{1,30}\s?")
_REST_OF_SENTENCE = regex.compile(r"[^.!?]{0,60}")


class BrandRules:
    def __init__(self, description: Description, facts: FactFinder, meaning: MeaningRules) -> None:
        self._grammar = description.grammar
        self._facts = facts
        self._meaning = meaning

    def breaches(self, prose: Prose, rules: Rules) -> Iterator[Breach]:
        text = prose.text
        literals = self._facts.literals(text, rules.protected_terms)
        fixed = [span for span in literals if span.kind not in {Kind.NUMBER, Kind.PLURAL}]

        def is_fixed(match: regex.Match[str]) -> bool:
            return prose.role == Role.VERBATIM or any(s.start < match.end() and match.start() < s.end for s in fixed)

        for phrase in sorted(rules.banned_phrases, key=len, reverse=True):
            for match in whole_phrase(phrase).finditer(text):
                edit = None if is_fixed(match) else self._removal(text, match)
                yield Breach(ban_message(phrase), (edit,) if edit else ())

        taken = [match.span() for _, use in rules.preferred_terms for match in whole_phrase(use).finditer(text)]
        for avoid, use in sorted(rules.preferred_terms, key=lambda term: -len(term[0])):
            for match in whole_phrase(avoid).finditer(text):
                is_taken = any(start <= match.start() and match.end() <= end for start, end in taken)
                if is_fixed(match) or match[0] == use or (is_taken and avoid.lower() != use.lower()):
                    continue
                taken.append(match.span())
                edit = self._swap(text, match, avoid, use)
                yield Breach(f"“{avoid}” should be “{use}”", (edit,) if edit else ())

    def _removal(self, text: str, match: regex.Match[str]) -> Edit | None:
        """The edit that takes a banned phrase out, if it stands apart from its sentence and claims nothing."""
        start, end = match.span()
        is_droppable = self._grammar.droppable.has(match[0])
        if not is_droppable and not self._meaning.is_dispensable(match[0]):
            return None
        opening = _SENTENCE_START.match(text, endpos=start)
        if opening:
            return self._opening_removal(text, opening, end, is_droppable=is_droppable)
        comma = _COMMA_BEFORE.match(text, endpos=start)
        closing = _CLAUSE_END.match(text, end)
        if comma and closing:
            return Edit(comma.start(), end, "")
        return Edit(start - 1, end, "") if is_droppable and text[start - 1] == " " else None

    def _opening_removal(self, text: str, opening: regex.Match[str], end: int, *, is_droppable: bool) -> Edit | None:
        start = opening.start("marks")
        whole = _SENTENCE_END.match(text, end)
        if whole:
            rest = text[:start] + text[whole.end() :]
            if not any(map(str.isalpha, rest.replace(OPAQUE, ""))):
                return None
            return Edit(start if text[whole.end() :] else len(text[:start].rstrip()), whole.end(), "")
        following = _LEAD_END.match(text, end)
        # Without its first word, "Leider ist das …" would be a question.
        if not following and is_droppable and not self._grammar.verb_comes_second:
            following = _NEXT_LETTER.match(text, end)
        if not following:
            return None
        is_capital = text[opening.end()].isupper()
        return Edit(opening.end(), following.end(), following["next"].upper() if is_capital else following["next"])

    def _swap(self, text: str, match: regex.Match[str], avoid: str, use: str) -> Edit | None:
        """The edit that puts the preferred term in, unless the words around it would no longer agree with it."""
        grammar = self._grammar
        before = _WORD_BEFORE.match(text, endpos=match.start())
        lead = before[0].strip() if before else ""
        after = _REST_OF_SENTENCE.match(text, match.end())
        agrees = grammar.agreeing_before.has(lead) or grammar.agreeing_after.first(after[0] if after else "")
        has_own_article = grammar.agreeing_before.has(avoid.split()[0])
        if agrees and not has_own_article and self._gender_of(avoid) != self._gender_of(use):
            return None
        if grammar.elides.has(lead) and _starts_with_vowel(avoid) != _starts_with_vowel(use):
            return None
        if match[0].isupper() and len(match[0]) > 1 and not avoid.isupper():
            return Edit(*match.span(), use.upper())
        return Edit(*match.span(), use[0].upper() + use[1:] if match[0][0].isupper() else use)

    def _gender_of(self, term: str) -> int | None:
        """Which of the language's lists of endings the term's first word belongs to."""
        genders = self._grammar.genders
        return next((index for index, endings in enumerate(genders) if endings.has(term.split()[0])), None)


def _starts_with_vowel(term: str) -> bool:
    return term[0].lower() in "aeiouhàâéèêîô"
