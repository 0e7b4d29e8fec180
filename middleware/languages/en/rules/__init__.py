"""Finds where English prose breaks a brand's rules, and the edits that mend it without breaking its grammar."""

from collections.abc import Iterator

from intone.middleware.languages.en.rules import bans, person, spelling, terms
from intone.middleware.languages.en.rules.context import Context
from intone.middleware.text.prose import Breach, Prose, Rules


def breaches(prose: Prose, rules: Rules) -> Iterator[Breach]:
    context = Context(prose, rules.protected_terms)
    yield from bans.breaches(context, rules.banned_phrases)
    if rules.preferred_terms:
        yield from terms.breaches(context, rules.preferred_terms)
    if rules.speaks_as:
        yield from person.breaches(context, rules.speaks_as, rules.speaks_as_is_mined)
    if rules.spelling:
        yield from spelling.breaches(context, rules.spelling, [term for _, term in rules.preferred_terms])
