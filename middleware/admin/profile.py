"""Explains a persona by the conversation paper's measures, and warns of examples that will not give a clear voice."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import mean

import numpy as np
import regex

from intone.middleware.languages import named_language
from intone.middleware.languages.en.contractions import contracted, expanded
from intone.middleware.languages.en.examples import body_of, manner_of
from intone.middleware.languages.en.words import FUNCTION_WORDS
from intone.middleware.languages.generic.language import GenericLanguage
from intone.middleware.text.patterns import EMOJI
from intone.middleware.text.words import words_of
from intone.middleware.types import PLACEHOLDER
from intone.middleware.voice.address import forms_of_address
from intone.middleware.voice.habits import sampled_replies
from intone.middleware.voice.lexicon import Lexicon
from intone.persona_store.languages import ENGLISH
from intone.persona_store.persona import EngineName, Persona

ENOUGH_REPLIES = 8
WORDS_SHOWN = 12
ALIKE_FROM = 0.6
MOST_ALIKE_SHARE = 0.5
MIXED_FROM = 1.55  # how much more the marks of style must go together than they do when shuffled
SMALLEST_VOICE = 0.25  # the least share of the examples that counts as a second voice
SHUFFLES = 20
_FORMAL = regex.compile(r"(?i)\b(?:kindly|regret|shall|assist\w*|apologi\w+|advis\w+|inform|wish|require\w*|provide)\b")
_CASUAL = regex.compile(r"(?i)\b(?:hey|yep|yeah|nope|oops|ugh|cool|awesome|gonna|wanna|ya|yer|ye|just|got|worries)\b")
_MARKS: tuple[Callable[[str], object], ...] = (
    lambda reply: reply[0].islower(),
    lambda reply: "!" in reply,
    lambda reply: reply.endswith("."),
    lambda reply: expanded(reply) != reply,
    lambda reply: contracted(reply) != reply,
    EMOJI.search,
    _FORMAL.search,
    _CASUAL.search,
)


@dataclass(frozen=True)
class Profile:
    replies: int
    words_per_turn: float
    vocabulary_size: int
    characteristic_words: dict[str, float]  # with their pointwise mutual information, in bits
    warnings: list[str]
    languages: dict[str, int]  # how many examples each has, by its code
    address: dict[str, str]  # the form that rewrites are held to, in each language that has one


def profile_of(persona: Persona, lexicon: Lexicon) -> Profile:
    """The figures are of the English examples, or else the commonest language's. A large set is judged by a sample."""
    counts = {code: len(replies) for code, replies in persona.replies_by_language.items()}
    is_english = ENGLISH in counts
    replies = [reply.strip() for reply in sampled_replies(persona, ENGLISH if is_english else next(iter(counts)))]
    words = [words_of(PLACEHOLDER.sub(" ", manner_of(reply) if is_english else body_of(reply))) for reply in replies]
    uses = Counter(word for each in words for word in set(each))
    forms = {code: forms_of_address(persona, named_language(code)) for code in counts}
    return Profile(
        replies=len(persona.replies),
        words_per_turn=round(mean(len(reply.split()) for reply in replies), 1),
        vocabulary_size=len(uses),
        # The corpus that they are compared with is English.
        characteristic_words=_characteristic(uses, len(replies), lexicon) if is_english else {},
        warnings=[*_warnings(replies, list(map(set, words))), *_language_warnings(persona, counts)],
        languages=counts,
        address={code: " or ".join(names) for code, names in forms.items() if names},
    )


def _language_warnings(persona: Persona, counts: dict[str, int]) -> Iterator[str]:
    others = [language for language in map(named_language, counts) if isinstance(language, GenericLanguage)]
    if others and EngineName.PIVOT not in persona.engines:
        names = ", ".join(language.name for language in others)
        yield f"The examples in {names} are not used, because only an LLM writes other languages. Add the engine pivot."
        return
    for language in others:
        if not language.description.measured:
            yield f"Wordings in {language.name} go out only once approved, because its checks have not been measured."
        elif counts[language.code] < ENOUGH_REPLIES and len(counts) > 1:
            yield f"There are only {counts[language.code]} examples in {language.name}. About 16 work well."
        if language.addressing.names and not forms_of_address(persona, language):
            yield (
                f"The examples in {language.name} keep to no one form of address, so each reply keeps its own. "
                f"To choose one, set languages.{language.code}.address to {' or '.join(language.addressing.names)}."
            )


def _characteristic(uses: Counter[str], replies: int, lexicon: Lexicon) -> dict[str, float]:
    """Against the training corpus's voices. A word that is used once, or names a topic, says nothing of style."""
    information = {
        word: math.log2(count / replies * (lexicon.rewrites + replies) / (lexicon.phrases.get(word, 0) + count))
        for word, count in uses.items()
        if count > 1 and len(word) > 1 and word not in FUNCTION_WORDS
        if lexicon.is_manner(word) or not lexicon.is_plain(word)
    }
    best = sorted(information, key=lambda word: (-information[word], word))[:WORDS_SHOWN]
    return {word: round(information[word], 1) for word in best if information[word] > 1}


def _warnings(replies: Sequence[str], words: Sequence[set[str]]) -> list[str]:
    warnings = []
    if len(replies) < ENOUGH_REPLIES:
        warnings.append("There are too few examples, so the voice will be faint. About 16 work well.")
    echoes = sum(
        any(len(one & other) >= ALIKE_FROM * len(one | other) for other in words[:at]) for at, one in enumerate(words)
    )
    if echoes >= MOST_ALIKE_SHARE * len(replies):
        warnings.append("The examples are too alike. Add good news, bad news, questions and instructions.")
    elif len(replies) >= ENOUGH_REPLIES and (poles := _two_voices(replies)):
        warnings.append(f"The examples seem to mix two voices, as in “{poles[0]}” and “{poles[1]}”. Keep to one.")
    return warnings


def _two_voices(replies: Sequence[str]) -> tuple[str, str] | None:
    """In one voice the marks of style come and go independently. In two, they come and go together."""
    marks = np.array([[bool(mark(reply)) for mark in _MARKS] for reply in replies], float)
    marks -= marks.mean(0)
    sides, spread, _ = np.linalg.svd(marks, full_matrices=False)
    chance = np.random.default_rng(0)
    shuffled = mean(float(np.linalg.norm(chance.permuted(marks, axis=0), 2)) ** 2 for _ in range(SHUFFLES))
    # The excess that one voice shows grows with its examples, because their chance share shrinks.
    needed = MIXED_FROM + 0.1 * math.log2(len(replies) / 16)
    side = sides[:, 0]
    if spread[0] ** 2 <= needed * shuffled or not SMALLEST_VOICE <= np.mean(side > 0) <= 1 - SMALLEST_VOICE:
        return None
    return replies[int(side.argmin())], replies[int(side.argmax())]
