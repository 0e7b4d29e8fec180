"""Cross-validates the classifier's decisions, at the thresholds that it serves with."""

import zlib
from collections.abc import Callable, Iterator, Mapping

from intone.middleware import classifier
from intone.middleware.classifier import UNCLEAR, Chances
from intone.middleware.inference.heads import Head
from intone.middleware.inference.sessions import Array
from intone.middleware.languages.en.sensitive import ALWAYS_SENSITIVE
from intone.middleware.types import UPSET, Mood, News

FOLDS = 5


def held_out_heads(
    labelled: Mapping[str, str], train: Callable[[Mapping[str, str]], Head]
) -> Iterator[tuple[str, Head]]:
    """Pair each text with a head that was trained without it."""
    folds = {text: zlib.crc32(text.lower().strip(".!?").encode()) % FOLDS for text in labelled}
    for fold in range(FOLDS):
        head = train({text: label for text, label in labelled.items() if folds[text] != fold})
        yield from ((text, head) for text in labelled if folds[text] == fold)


def sensitivity(reply: str, head: Head, states: Mapping[str, Array]) -> float:
    parts = classifier.parts_of(reply, [])
    return max((head.chances(part, states[part])[News.SENSITIVE] for part in parts), default=0)


def turn_report(turns: Mapping[str, str], chances: Mapping[str, Chances]) -> Iterator[str]:
    moods = {text: classifier.mood_from(chances[text]) for text in turns}
    upset = {text for text in turns if turns[text] in UPSET}
    pleased = {text for text in turns if moods[text] == Mood.PLEASED}
    yield _line("upset", {text for text in turns if moods[text] in UPSET}, upset, len(turns))
    yield _line("pleased", pleased, _having(turns, Mood.PLEASED), len(turns))
    yield f"upset turns read as pleased: {len(upset & pleased)} of {len(upset)}"


def reply_report(
    replies: Mapping[str, str], chances: Mapping[str, Chances], sensitivities: Mapping[str, float]
) -> Iterator[str]:
    flagged = {
        text for text in replies if sensitivities[text] >= classifier.SENSITIVE_FROM or ALWAYS_SENSITIVE.search(text)
    }
    yield _line("sensitive", flagged, _having(replies, News.SENSITIVE), len(replies))

    # The pipeline asks for the news of only those replies that were not flagged.
    rest = {text: label for text, label in replies.items() if text not in flagged}
    for news in (News.GOOD, News.BAD):
        found = {text for text in rest if classifier.news_from(chances[text]) == news}
        yield _line(f"{news} news", found, _having(rest, news), len(rest))
    delicate = {text for text in rest if classifier.is_delicate_from(chances[text])}
    yield _line("delicate", delicate, _having(rest, News.BAD, UNCLEAR, News.SENSITIVE), len(rest))


def _having(labelled: Mapping[str, str], *labels: str) -> set[str]:
    return {text for text, label in labelled.items() if label in labels}


def _line(name: str, found: set[str], wanted: set[str], total: int) -> str:
    right = len(found & wanted)
    return (
        f"{name}: recall {right / len(wanted):.1%} of {len(wanted)}, precision {right / max(len(found), 1):.1%}, "
        f"false alarms {len(found - wanted) / (total - len(wanted)):.1%} of {total - len(wanted)}"
    )
