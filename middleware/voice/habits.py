"""Mines the mechanical side of a voice from its examples: casing, contractions, emoji, I or we, spelling and more."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import mean
from threading import Lock
from typing import Literal

import regex
from cachetools import LRUCache, cached

from intone.middleware.languages.en.contractions import contracted, expanded
from intone.middleware.languages.en.examples import body_of, manner_of, split_sign_off
from intone.middleware.languages.en.rules.spelling import count_spellings
from intone.middleware.text.patterns import EMOJI
from intone.middleware.text.words import words_of
from intone.persona_store.languages import ENGLISH
from intone.persona_store.persona import Habits, Persona

MOST_EXAMPLES = 400
REMEMBERED_PERSONAS = 256
NEARLY_ALWAYS = 0.8
HABITS_FROM_STRENGTH = 0.5
CHOSEN_EMOJI_SHARE = 0.3
FRIENDLY_EMOJI = set("😊🙂😀😃😄😁☺🤗😉✨👍💛💙💚💜🧡❤💖💕🌟⭐:")
FESTIVE_EMOJI = set("🎉🥳🙌🎊👏✅")
_NOT_ENGLISH = dict.fromkeys(["contractions", "speaks_as", "spelling"])
_FACE = regex.compile(r"[\U0001f600-\U0001f64f\U0001f910-\U0001f97f☹💔❌⚠]")


def sampled_replies(persona: Persona, language: str = ENGLISH) -> list[str]:
    """An even spread of the persona's examples in one language. There may be none."""
    replies = persona.replies_by_language.get(language, [])
    return replies[:: math.ceil(len(replies) / MOST_EXAMPLES) or 1]


@cached(
    LRUCache(REMEMBERED_PERSONAS), key=lambda persona, language=ENGLISH: (persona.fingerprint, language), lock=Lock()
)
def habits_of(persona: Persona, language: str = ENGLISH) -> Habits:
    """What the examples in this language show, with the operator's choices on top."""
    replies = sampled_replies(persona, language)
    mined = mine(replies, language) if replies else Habits()
    chosen = persona.habits.model_dump(exclude_unset=True)
    if chosen.get("emoji") and not mined.emoji_share:
        chosen.setdefault("emoji_share", CHOSEN_EMOJI_SHARE)
    return mined.model_copy(update=chosen)


def mine(replies: Sequence[str], language: str = ENGLISH) -> Habits:
    """Contractions, spelling, and I or we are habits of English only."""
    # English would take each German noun, and each word with an accent, for a fact.
    reduced = manner_of if language == ENGLISH else body_of
    manners = [manner for manner in map(reduced, replies) if manner] or [""]
    words = Counter(word.partition("'")[0] for manner in manners for word in words_of(manner))

    def count(test: Callable[[str], bool]) -> int:
        return sum(map(test, manners))

    # A reply that ends in a link or a signature has no stop for other reasons.
    endings = [reduced(reply)[-1:] for reply in replies if split_sign_off(reply)[0] == reply.rstrip()]
    emoji = _signature_emoji(replies)
    sign_off, uses = max(
        Counter(split_sign_off(reply)[1] for reply in replies).items(), key=lambda item: item[1] * bool(item[0])
    )
    habits = Habits(
        lower_case=count(str.islower) >= NEARLY_ALWAYS * len(manners),
        contractions=_leaning(count(lambda text: expanded(text) != text), count(lambda text: contracted(text) != text)),
        exclamations=len(manners) < 8 or count(lambda text: "!" in text) > 0,
        final_full_stop=sum(map(str.isalpha, endings)) < max(len(replies) / 3, 4 * endings.count(".")),
        curly_apostrophes=sum("’" in reply for reply in replies) > sum("'" in reply for reply in replies),
        speaks_as=_person(words),
        spelling=_spelling(words),
        emoji=emoji,
        emoji_share=round(mean(any(each in reply for each in emoji) for reply in replies), 2),
        sign_off=sign_off if uses > 1 else "",
    )
    return habits if language == ENGLISH else habits.model_copy(update=_NOT_ENGLISH)


def _person(words: Counter[str]) -> Literal["I", "we"] | None:
    is_singular = _leaning(words["i"] + words["me"] + words["my"], words["we"] + words["us"] + words["our"])
    if is_singular is None:
        return None
    return "I" if is_singular else "we"


def _spelling(words: Counter[str]) -> Literal["british", "american"] | None:
    # Few words show a spelling, and a writer seldom uses the other one by chance, so two are enough.
    is_british = _leaning(*count_spellings(list(words.elements())), fewest=2)
    if is_british is None:
        return None
    return "british" if is_british else "american"


def _leaning(in_favour: int, against: int, fewest: int = 3) -> bool | None:
    """None if the examples are mixed, or too few to tell."""
    if max(in_favour, against) < max(fewest, NEARLY_ALWAYS * (in_favour + against)):
        return None
    return in_favour > against


def _signature_emoji(replies: Sequence[str]) -> tuple[str, ...]:
    """Those that suit any pleasant reply. One that is used once, or pulls a face, belongs to its own example."""
    used = Counter(each for reply in replies for each in dict.fromkeys(EMOJI.findall(reply)) if each[-1] != "(")
    return tuple(
        each
        for each, uses in used.most_common()
        if each[0] in FRIENDLY_EMOJI | FESTIVE_EMOJI or (uses >= max(3, len(replies) / 5) and not _FACE.search(each))
    )[:4]
