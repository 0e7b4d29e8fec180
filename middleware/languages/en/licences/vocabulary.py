"""Finds which swaps a persona may make: those whose words its replies show, and those that were made for it before."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

import regex

from intone.middleware.languages.en.facts import protect
from intone.middleware.languages.en.licences.inventory import Swap, inventory, swap_pattern
from intone.middleware.languages.en.licences.person import normalised
from intone.middleware.languages.en.words import FUNCTION_WORDS, INSTRUCTIONS
from intone.middleware.text.words import STRAIGHT_QUOTES, spaced, word_set, words_of
from intone.persona_store.persona import Habits

LONGEST_LEARNED = 3
# Among hundreds of replies, almost anything occurs once.
LEAST_SHARE_OF_A_HABIT, LEAST_SHARE_OF_A_WORDING = 0.06, 0.008
_EVERYDAY = INSTRUCTIONS - {"pop", "ring", "drop", "head"} | word_set(
    "go ahead going good right well know time like want need able sure happy glad way see all set sound sounds care "
    "work nice one got hand day free looking come comes over say long due line down out open ready point thing "
    "account bear bit catch chance charge cost course doors enough event fine kind means minute offer order result "
    "sitting stage trouble word"
)
# A swap that was learned from a few rewrites must leave these alone.
_DECISIVE = FUNCTION_WORDS - word_set("a an the your my our please just to for of it that this") | {"never"}
_FILLED_IN = regex.compile(r"\{\w\}[\w']{0,9}")


def usable_swaps(replies: Sequence[str]) -> list[Swap]:
    """The inventory's swaps, each with only the wordings that this persona may use."""
    texts = [reply.translate(STRAIGHT_QUOTES).lower() for reply in replies]
    said = [spaced(normalised(text)) for text in texts]
    all_said = "".join(said)

    def is_a_habit(pattern: regex.Pattern[str]) -> bool:
        return sum(pattern.search(text) is not None for text in texts) >= max(1, len(texts) * LEAST_SHARE_OF_A_HABIT)

    def is_said(wording: str, swap: Swap) -> bool:
        signs = _signs_of(wording, swap)
        if not all(sign in all_said for sign in signs):
            return False
        return sum(all(sign in reply for sign in signs) for reply in said) >= len(said) * LEAST_SHARE_OF_A_WORDING

    usable = []
    for swap in inventory().swaps:
        if swap.unless and is_a_habit(swap.unless):
            continue
        is_shown = swap.shown is None or is_a_habit(swap.shown)
        own = tuple(each for each in swap.own if is_shown and is_said(each, swap))
        common = swap.common if is_shown or swap.own else ()
        if common or own:
            usable.append(replace(swap, common=common + own, own=own))
    return usable


def out_of_register(replies: Sequence[str], habits: Habits) -> list[str]:
    """The wordings that are open to every persona, but that would be too casual or too formal for this one."""
    jarring = inventory().formal if habits.lower_case else inventory().casual if habits.contractions is False else ()
    said = spaced(normalised(" ".join(replies))) if jarring else ""
    return [wording for wording in jarring if spaced(normalised(wording)) not in said]


def learned_swaps(pairs: Iterable[tuple[str, str]]) -> list[Swap]:
    """Swaps that were made in two replies or more. Each is licensed only between the neighbours that it had."""
    contexts: defaultdict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for plain, styled in set(pairs):
        passage = protect(plain)
        before, after = (words_of(normalised(text)) for text in (passage.text, passage.conceal(styled)))
        for change, start, end, first, last in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
            old, new = before[start:end], after[first:last]
            is_small = change == "replace" and start > 0 and max(len(old), len(new)) <= LONGEST_LEARNED
            if is_small and all(word.isalpha() and word not in _DECISIVE for word in old + new):
                preceding = rf"(?<!\w){regex.escape(before[start - 1])} "
                following = rf" {regex.escape(before[end])}(?!\w)" if end < len(before) else "$"
                contexts[" ".join(old), " ".join(new)].append((preceding, following))
    return [
        Swap(swap_pattern([old], preceding, following), (new,), own=(new,), replaces=old)
        for (old, new), seen in sorted(contexts.items())
        if len(seen) > 1
        for preceding, following in sorted(set(seen))
    ]


def _signs_of(wording: str, swap: Swap) -> list[str]:
    """The words that one reply must have, to show that the persona would use this wording."""
    words = words_of(normalised(_FILLED_IN.sub(" ", wording)))
    content = [word for word in words if word not in FUNCTION_WORDS]
    everyday = _EVERYDAY.union(*map(words_of, swap.common))
    if not everyday.issuperset(content) or (swap.shown and len(words) < 2):
        return [f" {word} " for word in content if word not in everyday]
    # Everyday words prove nothing apart, so the reply must have the first of them between its neighbours.
    first = words.index(content[0]) if content else 0
    start = max(0, min(first - 1, len(words) - 2))
    return [f" {' '.join(words[start : start + 3])} "]
