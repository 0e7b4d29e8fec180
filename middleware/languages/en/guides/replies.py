"""Finds the replies that a guide quotes as examples. A rule or a table row is never one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex

from intone.middleware.languages.en.guides.cues import forbids
from intone.middleware.languages.en.guides.statements import EXAMPLE_LABEL, Statement, unquoted

FEWEST_WORDS = 3
# These also label rules, as in "Do: keep it short", so what follows them must be in quotation marks.
_ALSO_FOR_RULES = {"do", "don't", "avoid", "yes", "no", "right", "wrong", "try", "write", "bot", "agent", "assistant"}
_OF_EXAMPLES = regex.compile(r"(?i)\b(?:examples?|samples?|sounds? like|in practice|in action)\b")
_OF_BAD_EXAMPLES = regex.compile(r"(?i)\b(?:bad|poor|wrong|customers?|users?)\b")
_ENDS_A_SENTENCE = regex.compile(r"[.!?](?: ?[^\w\s]{1,4})?\Z")


@dataclass(frozen=True)
class QuotedReply:
    text: str
    is_good: bool
    statement: Statement


def replies_in(statements: Sequence[Statement]) -> Iterator[tuple[QuotedReply, QuotedReply | None]]:
    """Each good example, with the bad one that stands beside it, if any."""
    replies = [quoted_reply(statement) for statement in statements]
    index = 0
    while index < len(replies):
        first = replies[index]
        second = replies[index + 1] if index + 1 < len(replies) else None
        index += 1
        if first and second and first.is_good != second.is_good and _opens_a_pair(first):
            index += 1
            yield (first, second) if first.is_good else (second, first)
        elif first and first.is_good:
            yield first, None


def quoted_reply(statement: Statement) -> QuotedReply | None:
    if statement.cells or statement.is_heading:
        return None
    label = EXAMPLE_LABEL.match(statement.text)
    written = statement.text[label.end() :].strip() if label else statement.text
    text = unquoted(written)
    is_quoted = text != written
    if len(text.split()) < FEWEST_WORDS or not _ENDS_A_SENTENCE.search(text):
        return None
    if label and (is_quoted or (label[0].strip(": ").lower() not in _ALSO_FOR_RULES and '"' not in text)):
        return QuotedReply(text, label["good"] is not None, statement)
    if not label and is_quoted and _OF_EXAMPLES.search(statement.heading):
        is_bad = forbids(statement.heading) or _OF_BAD_EXAMPLES.search(statement.heading)
        return QuotedReply(text, not is_bad, statement)
    return None


def _opens_a_pair(first: QuotedReply) -> bool:
    """Whether its label is one of two, as "Before" is and "Example" is not."""
    opening = first.statement.text.lower()
    return bool(EXAMPLE_LABEL.match(opening)) and "example" not in opening.partition(":")[0]
