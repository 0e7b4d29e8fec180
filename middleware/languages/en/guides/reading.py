"""Gathers what a guide's statements say into proposals, and tells which statements are left to an LLM."""

from collections.abc import Iterator, Sequence

from intone.middleware.languages.en.guides.cues import NEGATIVE, forbids, is_conditional
from intone.middleware.languages.en.guides.habits import TOPICS, habits_in
from intone.middleware.languages.en.guides.replies import quoted_reply, replies_in
from intone.middleware.languages.en.guides.statements import Statement
from intone.middleware.languages.en.guides.vocabulary import bans_in, names_in, terms_in
from intone.middleware.text.words import word_set, words_of
from intone.persona_store.proposals import HABITS, LONGEST_TEXT, Kind, Proposal

# A sentence that gives a rule and also has one of these asks for more than the rule.
_OF_MANNER = word_set(
    "humor humour jokes puns slang jargon sarcasm abbreviations acronyms capitals caps warm friendly calm polite brief "
    "formal casual playful gifs hashtags"
)


def stated_in(statements: Sequence[Statement]) -> Iterator[Proposal]:
    for statement in statements:
        if not quoted_reply(statement) and len(statement.text) <= LONGEST_TEXT:
            yield from _rules_in(statement)
    for good, bad in replies_in(statements):
        if max(len(good.text), len(bad.text) if bad else 0) <= LONGEST_TEXT:
            kind = Kind.PAIR if bad else Kind.EXAMPLE
            yield Proposal(kind=kind, text=good.text, instead_of=bad.text if bad else None, quote=good.statement.text)


def advice_in(statements: Sequence[Statement], proposals: Sequence[Proposal]) -> list[str]:
    """The statements that ask for something which none of the proposals enforces."""
    covered = {proposal.quote: proposal for proposal in proposals}
    advice = []
    for statement in statements:
        rule = covered.get(statement.text)
        asks_more = rule and rule.kind in HABITS and not _OF_MANNER.isdisjoint(words_of(statement.outline))
        if (not rule or asks_more) and not statement.is_heading and not quoted_reply(statement):
            advice.append(_in_full(statement))
    return list(dict.fromkeys(advice))


def _rules_in(statement: Statement) -> Iterator[Proposal]:
    quote = statement.text
    yield from (Proposal(kind=kind, text=choice, quote=quote) for kind, choice in habits_in(statement))
    if statement.is_heading or is_conditional(statement):
        return
    terms = dict(terms_in(statement))
    yield from (Proposal(kind=Kind.TERM, text=use, instead_of=avoid, quote=quote) for avoid, use in terms.items())
    if not terms:
        yield from (Proposal(kind=Kind.BAN, text=phrase, quote=quote) for phrase in bans_in(statement))
    yield from (Proposal(kind=Kind.NAME, text=name, quote=quote) for name in names_in(statement))


def _in_full(statement: Statement) -> str:
    """Out of its place, a row needs its columns' names, and an item such as "Make jokes" its heading."""
    if statement.cells:
        return "; ".join(f"{column}: {cell}" for column, cell in statement.cells if cell)
    is_forbidden = statement.is_item and forbids(statement.heading) and not NEGATIVE.search(statement.outline)
    has_topic = any(topic.fullmatch(statement.heading) for topic in TOPICS.values())
    return f"{statement.heading}: {statement.text}" if is_forbidden or has_topic else statement.text
