"""The exact rules that every English rewrite must pass. To add a check, write its function and list it here."""

from collections.abc import Callable, Iterator

from intone.middleware.languages.en.checks import commitment, meaning, wording
from intone.middleware.languages.en.checks.analysis import Analysis
from intone.middleware.languages.en.checks.facts import facts

Rule = Callable[[Analysis, Analysis], Iterator[str]]

RULES: tuple[Rule, ...] = (
    facts,
    meaning.negation,
    meaning.roles,
    commitment.modality,
    meaning.direction,
    meaning.subject,
    meaning.question,
    commitment.additions,
    wording.repetition,
    wording.grammar,
)


def broken_rules(original: Analysis, rewrite: Analysis) -> list[str]:
    return [f"{rule.__name__}: {fault}" for rule in RULES for fault in dict.fromkeys(rule(original, rewrite))]
