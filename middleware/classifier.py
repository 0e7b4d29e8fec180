"""Tells a customer's mood, a reply's news, and whether a reply is sensitive.

`training/situations/README.md` says what each label means and how the thresholds were chosen.
"""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import regex

from intone.middleware.inference.embedder import Embedder
from intone.middleware.inference.heads import load_head
from intone.middleware.types import UPSET, Mood, News, Passage

WEIGHTS = Path(__file__).parent / "languages" / "en" / "situations.npz"
TURN_HEAD = "turns"
REPLY_HEAD = "replies"
# The reply head's one label beyond `News`: a cancellation, an apology, or other news that could be either.
UNCLEAR = "unclear"

# Being too sober costs less than being cheerful at the wrong moment, so these two are low.
UPSET_FROM = 0.3
DELICATE_FROM = 0.15
COMPLAINT_FROM = 0.85  # it licenses "I understand", which is odd to a calm customer
# Thanks end an upset, and news licenses "Good news!" or "Unfortunately,", so these three are high.
PLEASED_FROM = 0.8
GOOD_FROM = 0.95
BAD_FROM = 0.95
# A missed warning costs more than a reply that goes out plain.
SENSITIVE_FROM = 0.4

LONGEST_TEXT = 600
MOST_SENTENCES = 40
TELLING_WORDS = 5
REMEMBERED_TEXTS = 8192

_SENTENCE_GAP = regex.compile(r"(?<=[.!?…][\"'’”)*_]{0,2})\s++|[\r\n]++")
_BLOCK_TAG = regex.compile(r"</?(?:br|p|li|div)\b[^<>]{0,500}+>", regex.IGNORECASE)
# Words in angle brackets are a tag only if there is one of them, or an attribute follows.
_TAG = regex.compile(r"</?[a-zA-Z][\w:-]{0,30}+(?:\s++[\w:-]{1,40}+\s*+=[^<>]{0,2000}+|\s*+/?)>")
_LABELLED_LINK = regex.compile(
    r"""(?|!?\[([^\[\]\n]{0,300}+)\]\((?:[^\s()]|\([^\s()]{0,200}+\)){0,2000}+(?: "[^"\n]{0,200}+")?\)"""
    r"|<https?://[^\s<>|]{1,2000}+\|([^<>\n]{0,300}+)>)"
)
_LETTER = regex.compile(r"\pL")

Chances = Mapping[str, float]


class _Reading(NamedTuple):
    as_turn: Chances
    as_reply: Chances


class Classifier:
    """Safe to share between threads. A text that was read lately is not embedded again."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._turn_head = load_head(WEIGHTS, TURN_HEAD)
        self._reply_head = load_head(WEIGHTS, REPLY_HEAD)
        self._remembered = lru_cache(REMEMBERED_TEXTS)(self._read_afresh)

    def forget(self) -> None:
        self._remembered.cache_clear()

    def mood(self, customer_turn: str) -> Mood:
        """Tell how the customer feels. A plain report of a problem is neutral, and so is a curt answer."""
        return mood_from(self._read(customer_turn).as_turn)

    def is_complaint(self, customer_turn: str) -> bool:
        """Tell whether the customer is so clearly upset that a reply may say so."""
        chances = self._read(customer_turn).as_turn
        return sum(chances[mood] for mood in UPSET) >= COMPLAINT_FROM

    def news(self, text: str) -> News:
        """Tell good or bad news where that is clear. All else is neutral."""
        return news_from(self._read(text).as_reply)

    def is_delicate(self, text: str) -> bool:
        """Tell whether the text may be bad news, or is close to sensitive."""
        return is_delicate_from(self._read(text).as_reply)

    def sensitive_words(self, reply: str, passages: Sequence[Passage]) -> str | None:
        """Return the few words that do most to make a reply sensitive, or None if it is not."""
        for part in parts_of(reply, passages):
            if self._read(part).as_reply[News.SENSITIVE] >= SENSITIVE_FROM:
                return self._reply_head.telling_words(part, News.SENSITIVE, TELLING_WORDS).strip(" .,;:!?")
        return None

    def _read(self, text: str) -> _Reading:
        if len(text) > LONGEST_TEXT:
            # People show their feelings as they begin and as they end.
            text = f"{text[: LONGEST_TEXT // 2]} {text[-LONGEST_TEXT // 2 :]}"
        return self._remembered(text)

    def _read_afresh(self, text: str) -> _Reading:
        states = self._embedder.token_states([text])[0]
        return _Reading(self._turn_head.chances(text, states), self._reply_head.chances(text, states))


def mood_from(chances: Chances) -> Mood:
    if sum(chances[mood] for mood in UPSET) >= UPSET_FROM:
        return max(UPSET, key=chances.__getitem__)
    return Mood.PLEASED if chances[Mood.PLEASED] >= PLEASED_FROM else Mood.NEUTRAL


def news_from(chances: Chances) -> News:
    if chances[News.BAD] >= BAD_FROM:
        return News.BAD
    if chances[News.GOOD] >= GOOD_FROM:
        return News.GOOD
    return News.NEUTRAL


def is_delicate_from(chances: Chances) -> bool:
    return chances[News.BAD] + chances[UNCLEAR] + chances[News.SENSITIVE] >= DELICATE_FROM


def parts_of(reply: str, passages: Sequence[Passage]) -> list[str]:
    """Return the texts to screen. One sentence can get lost in a reply, and a list can be grave only as a whole."""
    reply = _as_shown(reply)
    sentences = [sentence.strip() for sentence in _SENTENCE_GAP.split(reply) if _LETTER.search(sentence)]
    if not sentences:
        return []
    # Each text costs a run of the embedder, so the lines of a very long list are read a few at a time.
    size = math.ceil(len(sentences) / MOST_SENTENCES)
    groups = [" ".join(sentences[start : start + size]) for start in range(0, len(sentences), size)]
    return list(dict.fromkeys([*groups, *(_as_shown(passage.original) for passage in passages), reply]))


def _as_shown(text: str) -> str:
    """Drop tags and link targets. The customer does not read them, and their odd words raise false alarms."""
    return _TAG.sub(" ", _BLOCK_TAG.sub("\n", _LABELLED_LINK.sub(r"\1", text))).strip()
