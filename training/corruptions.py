"""Spoils faithful rewrites in the ways that a small model does, to give the reader cheap negative examples."""

import random
import re
from collections.abc import Callable, Sequence

from intone.middleware.languages.en.words import FUNCTION_WORDS
from intone.middleware.text.words import words_of

# Takes an original, its faithful rewrite and other replies to borrow from. Gives None where it does not apply.
Corruption = Callable[[str, str, Sequence[str], random.Random], str | None]

_CLAUSE_START = re.compile(r"(?<=[.!?]) |(?<!,)(?=,? (?:but|and|if|unless|until|because|so|or) )")
_SWAPS = [
    (r"n't\b(?<!can't)(?<!won't)| not\b", ""),
    (r"\bcan(?:'t|not)\b", "can"),
    (r"\bwon't\b", "will"),
    (r"\b(is|are|was|will|has)\b(?! not|'|.*\?)", r"\1 not"),
    (r"(?<!you )\b(?:may|might)\b(?! I\b| we\b| you\b)", "will"),
    (r"\bwill\b", "might"),
    (r"\b(?:has|have) been(?= \w+ed\b)", "will be"),
    (r"\bwill be(?= \w+ed\b)", "was"),
    (r"\b(?:[Ww]e|I)(?=(?:'ll| will| can| have|'ve) (?!help|say|confirm))", "you"),
    (r"\b[Yy]ou(?=(?:'ll| will| can| must| need) )", "we"),
    (r"\b[Pp]lease (?!note|be |accept|do )", "we'll "),
]


def _shared_words(original: str, rewrite: str) -> list[str]:
    return [word for word in words_of(rewrite) if word in set(words_of(original)) - FUNCTION_WORDS and len(word) > 3]


def drop_clause(original: str, rewrite: str, others: Sequence[str], chance: random.Random) -> str | None:
    clauses = [clause for clause in _CLAUSE_START.split(rewrite) if clause.strip(", ")]
    telling = [clause for clause in clauses if len(_shared_words(original, clause)) > 1]
    droppable = [clause for clause in telling if clause[0] in ", " or clause[-1] in ".!?"]
    if len(telling) < 2 or not droppable:
        return None
    dropped = chance.choice(droppable)
    ending = dropped[-1] if dropped[0] in ", " and dropped[-1] in ".!?" else ""
    return " ".join(rewrite.replace(dropped, ending, 1).split()).lstrip(", ")


def add_sentence(original: str, rewrite: str, others: Sequence[str], chance: random.Random) -> str | None:
    added = re.split(r"(?<=[.!?]) ", chance.choice(others))[-1]
    return f"{rewrite} {added.lower() if rewrite.islower() else added}" if len(added.split()) > 5 else None


def swap_word(original: str, rewrite: str, others: Sequence[str], chance: random.Random) -> str | None:
    noun = re.compile(r"(?<=\bthe )[a-z]{4,}|(?<=\byour )[a-z]{4,}")
    own = [word for word in noun.findall(rewrite) if word in original]
    foreign = noun.findall(chance.choice(others))
    return rewrite.replace(chance.choice(own), chance.choice(foreign), 1) if own and foreign else None


def swap_small_word(original: str, rewrite: str, others: Sequence[str], chance: random.Random) -> str | None:
    found = [
        (pattern, swap) for pattern, swap in _SWAPS if re.search(pattern, rewrite) and re.search(pattern, original)
    ]
    return re.sub(*chance.choice(found), rewrite, count=1) if found else None


def garble(original: str, rewrite: str, others: Sequence[str], chance: random.Random) -> str | None:
    words = rewrite.split()
    if len(words) < 5:
        return None
    at = chance.randrange(1, len(words) - 2)
    stray = chance.choice(words_of(chance.choice(others)) or ["the"])
    words[at : at + 2] = chance.choice([[words[at + 1], words[at]], [words[at], stray, words[at + 1]]])
    return " ".join(words)


MEANING_CORRUPTIONS: tuple[Corruption, ...] = (drop_clause, add_sentence, swap_word, swap_small_word, swap_small_word)
