"""Reads what a guide says of I or we, contractions, spelling, emoji, exclamation marks and length."""

from collections.abc import Iterator

import regex

from intone.middleware.languages.en.guides.cues import NEGATIVE, forbids, has_condition, without_reason
from intone.middleware.languages.en.guides.statements import QUOTE, Statement
from intone.middleware.text.words import word_set, words_of
from intone.persona_store.proposals import NOT_WITH_BAD_NEWS, Kind

TOPICS = {
    Kind.SPEAKS_AS: regex.compile(r"(?i)<(?:I|we)>|\bfirst[- ]person\b|\b(?:say|as|use|always) (?:I|we)(?=[,.;]|$)"),
    Kind.CONTRACTIONS: regex.compile(r"(?i)\bcontract(?:ions?|ing|ed forms?| (?:words|verbs))\b"),
    Kind.SPELLING: regex.compile(r"(?i)\b(?:spell\w{0,4}|English)\b"),
    Kind.EMOJI: regex.compile(r"(?i)\b(?:emojis?|emoticons?|smile?ys?|smilies)\b"),
    Kind.EXCLAMATIONS: regex.compile(r"(?i)\b(?:exclamations?(?: (?:mark|point)s?)?|exclaim)\b"),
    Kind.MAX_LENGTH: regex.compile(r"(?i)\bchar(?:acter)?s?\b"),
}
_CLAUSE_GAP = regex.compile(
    r"(?i)[;.](?<!\b[a-z]\.|max\.) |,? (?:but|though)\b"
    r"|(?:,| and) (?=(?:use|avoid|never|no|don't|do|keep|skip)\b)(?!\w+ <)"
)
_WANTED = regex.compile(
    r"(?i)\b(?:use|using|always|yes|please|fine|good|great|ok|okay|welcome|encouraged|prefer\w{0,3}|love|like)\b"
)
_BEFORE_ALL = word_set(
    "no never use uses using used avoid avoids avoiding any all an the of from and or nor add adding include send skip "
    "drop ditch out ban always prefer love like want do not don't than with without on to natural common everyday"
)
_NARROWED = regex.compile(r"(?i) (?:to|as|that|which|instead|in place|in a row)\b")
_NOT_FORBIDDING = regex.compile(
    r"(?i)\b(?:don't|do not|never) (?:be (?:afraid|shy)|hesitate|avoid|ban|mind|shy|forget)\b"
)
_PASSED_OVER = regex.compile(
    r"(?i)(?:\bnot|\bnever|rather than|instead of|\bavoid|n't)(?: (?:say|use|as|write|in))? \Z"
)
_PRONOUN = regex.compile(
    r"(?i)<(?P<word>I|we)>|(?<=\b(?:say|as|use|always|not|never) )(?P<word>I|we)(?=[,.;]|$)"
    r"|first[- ]person (?P<word>singular|plural)"
)
_VARIETY = regex.compile(r"\b(?:(?P<british>(?i:British)|UK|U\.K|en-GB)|(?P<american>(?i:American)|US|U\.S|en-US))\b")
_BAD_NEWS = regex.compile(r"(?i)\b(?:bad news|apolog\w{1,6}|goes wrong|gone wrong|upset)\b")
_CHARACTERS = regex.compile(
    r"(?i)\b(?P<count>\d{1,2},\d{3}|\d{2,5})[- ]char(?:acter)?s?\b"
    r"|\bcharacter (?:limit|count)\D{1,12}(?P<count>\d{2,5})"
)
_LIMIT = regex.compile(
    r"(?i)\b(?:under|below|within|most|max\w{0,4}|limit\w{0,2}|exceed|more than|longer than|over|up to|fewer|less|keep"
    r"|cap\w{0,3})\b"
)
_NOT_OF_A_REPLY = regex.compile(r"(?i)\b(?:least|(?:button|title|subject|heading|label|sentence|line|sms|push)s?)\b")


def habits_in(statement: Statement) -> Iterator[tuple[Kind, str]]:
    for clause in clauses_of(statement):
        is_general = not has_condition(clause) and not has_condition(statement.heading)
        choices = {
            Kind.SPEAKS_AS: is_general and _speaker(clause),
            Kind.CONTRACTIONS: is_general and _stance(clause, Kind.CONTRACTIONS),
            Kind.SPELLING: is_general and _spelling(clause),
            Kind.EMOJI: is_general and _stance(clause, Kind.EMOJI) == "no" and "no",
            Kind.EXCLAMATIONS: _exclamations(clause, is_general=is_general),
            Kind.MAX_LENGTH: _length(clause),
        }
        yield from ((kind, choice) for kind, choice in choices.items() if choice)


def clauses_of(statement: Statement) -> list[str]:
    """The statement's clauses, with what its heading implies. Of its quotations only <I> and <we> are kept."""
    words = statement.outline.replace(" | ", ": ")
    for quotation in statement.quotations:
        pronoun = quotation.strip(",.")
        words = words.replace(QUOTE, f"<{pronoun}>" if pronoun.lower() in {"i", "we"} else "…", 1)
    if statement.cells and any(forbids(column) for column, _ in statement.cells):
        return [f"Never {cell}" if forbids(column) else f"Always {cell}" for column, cell in statement.cells]
    has_topic = any(topic.search(words) for topic in TOPICS.values())
    if statement.is_item and forbids(statement.heading) and not NEGATIVE.search(words):
        words = f"Never {words}"
    elif not has_topic and any(topic.fullmatch(statement.heading) for topic in TOPICS.values()):
        words = f"{statement.heading}: {words}"
    # An exception belongs to the rule before it.
    if regex.search(r"(?i)[.;,] (?:unless|except|only|one is|the (?:only |one )?exception)", words):
        return [words]
    return [without_reason(clause) for clause in _CLAUSE_GAP.split(words)]


def is_qualified(clause: str, kind: Kind) -> bool:
    """Whether it speaks only of some contractions, emoji or exclamation marks, as in "avoid awkward contractions"."""
    topic = TOPICS[kind].search(clause)
    if not topic or kind not in {Kind.CONTRACTIONS, Kind.EMOJI, Kind.EXCLAMATIONS}:
        return False
    before = words_of(clause[: topic.start()].rpartition(",")[2])[-1:]
    return not _BEFORE_ALL.issuperset(before) or _NARROWED.match(clause, topic.end()) is not None


def _stance(clause: str, kind: Kind) -> str | None:
    topic = TOPICS[kind].search(clause)
    if not topic or is_qualified(clause, kind):
        return None
    if _NOT_FORBIDDING.search(clause):
        return "yes"
    if NEGATIVE.search(clause) or _PASSED_OVER.search(clause[: topic.start()]):
        return "no"
    return "yes" if _WANTED.search(clause) else None


def _speaker(clause: str) -> str | None:
    wanted = set()
    for match in _PRONOUN.finditer(clause):
        is_singular = match["word"].lower() in {"i", "singular"}
        is_avoided = _PASSED_OVER.search(clause[: match.start()]) or NEGATIVE.match(clause)
        wanted.add("we" if is_singular == bool(is_avoided) else "I")
    return wanted.pop() if len(wanted) == 1 else None


def _spelling(clause: str) -> str | None:
    if not TOPICS[Kind.SPELLING].search(clause):
        return None
    for match in _VARIETY.finditer(clause):
        before = clause[: match.start()]
        if not NEGATIVE.search(before) and not _PASSED_OVER.search(before):
            return match.lastgroup
    return None


def _exclamations(clause: str, *, is_general: bool) -> str | None:
    if _stance(clause, Kind.EXCLAMATIONS) != "no":
        return None
    if _BAD_NEWS.search(clause) and not regex.search(r"(?i)\b(?:even|especially)\b", clause):
        return NOT_WITH_BAD_NEWS
    return "no" if is_general else None


def _length(clause: str) -> str | None:
    counts = [match["count"].replace(",", "") for match in _CHARACTERS.finditer(clause)]
    is_a_limit = _LIMIT.search(clause) and not _NOT_OF_A_REPLY.search(clause)
    is_general = not has_condition(clause.replace("more than", ""))
    return counts[0] if len(counts) == 1 and int(counts[0]) and is_a_limit and is_general else None
