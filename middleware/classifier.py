"""Tells a customer's mood, a reply's news, and whether a reply is sensitive."""

from collections.abc import Sequence

from intone.middleware.inference.reader import Reader
from intone.middleware.types import UPSET, Mood, News, Passage

LONGEST_TEXT = 600
SENSITIVE_FROM = 0.55
# Being too sober costs less than being cheerful at the wrong moment, so these are low.
UPSET_FROM, BAD_FROM, DELICATE_FROM = 0.4, 0.35, 0.1


class Classifier:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def mood(self, customer_turn: str) -> Mood:
        chances = self._reader.mood(customer_turn[:LONGEST_TEXT])
        is_upset = sum(chances[mood] for mood in UPSET) >= UPSET_FROM
        return max(UPSET if is_upset else Mood, key=chances.__getitem__)

    def news(self, text: str) -> News:
        """Good or bad only where that is clear, and otherwise neutral."""
        chances = self._reader.news(text)
        return News.BAD if chances[News.BAD] >= BAD_FROM else max(News.NEUTRAL, News.GOOD, key=chances.__getitem__)

    def is_delicate(self, text: str) -> bool:
        """Whether it may be bad news, or is close to sensitive."""
        chances = self._reader.news(text)
        return chances[News.BAD] >= BAD_FROM or chances[News.SENSITIVE] >= DELICATE_FROM

    def sensitive_words(self, reply: str, passages: Sequence[Passage]) -> str | None:
        """The words that make a reply sensitive, if it is. A list can make the whole so when no passage is."""
        stretches = [reply[start : start + LONGEST_TEXT] for start in range(0, len(reply), LONGEST_TEXT)]
        texts = [*(passage.original for passage in passages), *stretches]
        return next((text for text in texts if self._reader.news(text)[News.SENSITIVE] >= SENSITIVE_FROM), None)
