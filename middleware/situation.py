"""The circumstances of a reply that its rewrite depends on."""

from dataclasses import dataclass
from enum import StrEnum


class Mood(StrEnum):
    NEUTRAL = "neutral"
    ANNOYED = "annoyed"
    WORRIED = "worried"
    SAD = "sad"
    PLEASED = "pleased"


UPSET = (Mood.ANNOYED, Mood.WORRIED, Mood.SAD)


class News(StrEnum):
    NEUTRAL = "neutral"
    GOOD = "good"
    BAD = "bad"
    SENSITIVE = "sensitive"


@dataclass(frozen=True)
class Situation:
    mood: Mood = Mood.NEUTRAL
    news: News = News.NEUTRAL
    delicate: bool = False  # close to sensitive, or beside bad news
    opens: bool = False  # it is known to be the bot's first reply

    @property
    def upset(self) -> bool:
        return self.mood in UPSET

    @property
    def sober(self) -> bool:
        """Whether anything cheerful would be out of place."""
        return self.upset or self.delicate or self.news == News.BAD
