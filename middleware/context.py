"""Reads a reply's situation: the customer's mood, and the kind of news that the reply brings."""

from collections.abc import Sequence

import regex

from intone.middleware.runtime.reader import Reader
from intone.middleware.situation import UPSET, Mood, News, Situation
from intone.persona_store.persona import Turn

RECENT_TURNS, LONGEST_TEXT = 3, 600
SENSITIVE_FROM = 0.55
# Being too sober costs less than being cheerful at the wrong moment, so these are low.
UPSET_FROM, BAD_FROM, DELICATE_FROM = 0.4, 0.35, 0.1
# Wording that is too grave to leave to a classifier.
_ALWAYS_SENSITIVE = regex.compile(
    r"(?i)\b(?:(?:call|dial|ring|phone) (?:911|999|112|000)|emergency (?:services?|room|department)|ambulance"
    r"|suicid\w+|self-harm|overdos\w+|anaphyla\w+|evacuate|legal advice"
    r"|dos(?:e|es|age)|(?:take|give) [^.!?]{0,30}(?:tablets?|pills?|capsules?|\d ?m[gl])"
    r"|(?:never|not|don['’]t) (?:share|give|tell) [^.!?]{0,40}(?:code|pin|password)s?)\b"
)


def is_sensitive(reply: str, passages: Sequence[str], reader: Reader) -> bool:
    """A list or a link can make the whole sensitive when no passage is."""
    stretches = [reply[start : start + LONGEST_TEXT] for start in range(0, len(reply), LONGEST_TEXT)]
    chances = (reader.news(text)[News.SENSITIVE] for text in [*stretches, *passages])
    return is_grave(reply) or max(chances) >= SENSITIVE_FROM


def is_grave(text: str) -> bool:
    return _ALWAYS_SENSITIVE.search(text) is not None


def situations_of(passages: Sequence[str], mood: Mood, reader: Reader, opens: bool = False) -> list[Situation]:
    """One passage of bad or nearly sensitive news makes the whole reply sober."""
    chances = list(map(reader.news, passages))
    delicate = any(each[News.BAD] >= BAD_FROM or each[News.SENSITIVE] >= DELICATE_FROM for each in chances)
    return [Situation(mood, _news(each), delicate, opens) for each in chances]


def is_opening(turns: Sequence[Turn]) -> bool:
    """Without any turns, the reply could stand anywhere."""
    return bool(turns) and all(turn.speaker == "customer" for turn in turns)


def mood_of(turns: Sequence[Turn], reader: Reader) -> Mood:
    """The latest mood that the customer showed. A neutral "It's 10442" does not end a complaint."""
    said = [turn.text for turn in turns if turn.speaker == "customer" and turn.text.strip()]
    for text in reversed(said[-RECENT_TURNS:]):
        chances = reader.mood(text[:LONGEST_TEXT])
        is_upset = sum(chances[mood] for mood in UPSET) >= UPSET_FROM
        mood = max(UPSET if is_upset else Mood, key=chances.__getitem__)
        if mood != Mood.NEUTRAL:
            return mood
    return Mood.NEUTRAL


def _news(chances: dict[News, float]) -> News:
    return News.BAD if chances[News.BAD] >= BAD_FROM else max(News.NEUTRAL, News.GOOD, key=chances.__getitem__)
