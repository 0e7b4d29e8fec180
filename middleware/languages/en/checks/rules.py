"""The exact rules that every English rewrite must pass. To add a check, write its function and list it here."""

from collections.abc import Callable, Iterator

from intone.middleware.languages.en.checks import commitment, conditions, meaning, negation, wording
from intone.middleware.languages.en.checks.analysis import Analysis
from intone.middleware.languages.en.checks.facts import facts
from intone.middleware.languages.en.checks.tense import tense

Rule = Callable[[Analysis, Analysis], Iterator[str]]

RULES: tuple[Rule, ...] = (
    facts,
    negation.negation,
    negation.answer,
    meaning.roles,
    commitment.modality,
    commitment.hedge,
    conditions.condition,
    conditions.duty,
    tense,
    meaning.direction,
    meaning.subject,
    meaning.question,
    commitment.additions,
    wording.repetition,
    wording.grammar,
)


def broken_rules(original: Analysis, rewrite: Analysis) -> list[str]:
    return [f"{rule.__name__}: {fault}" for rule in RULES for fault in dict.fromkeys(rule(original, rewrite))]
