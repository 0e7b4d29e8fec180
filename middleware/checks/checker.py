"""Decides whether a rewrite says what its original says, in good English."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from intone.middleware.checks import commitment, meaning, wording
from intone.middleware.checks.facts import facts
from intone.middleware.checks.reading import Reading
from intone.middleware.runtime.layout import Fault
from intone.middleware.runtime.reader import Comparison, Reader

Rule = Callable[[Reading, Reading], Iterator[str]]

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
LEAST_SAME_MEANING, MOST_FAULT = 0.3, 0.6


@dataclass(frozen=True)
class Verdict:
    """Each reason starts with the name of its check. `fitness` is the chance that the rewrite is fit to send."""

    ok: bool
    reasons: tuple[str, ...]
    fitness: float

    @classmethod
    def refused(cls, *reasons: str) -> "Verdict":
        return cls(ok=False, reasons=reasons, fitness=0)


def broken_rules(original: Reading, rewrite: Reading) -> list[str]:
    return [f"{rule.__name__}: {fault}" for rule in RULES for fault in dict.fromkeys(rule(original, rewrite))]


def check(original: str, rewrite: str, reader: Reader) -> Verdict:
    """The rules first, because they are exact and cheap; then the entailment model, in both directions."""
    if original == rewrite:
        return Verdict(ok=True, reasons=(), fitness=1)
    reasons = length_faults(original, rewrite, reader) or broken_rules(Reading(original), Reading(rewrite))
    return Verdict.refused(*reasons) if reasons else verdict_of(reader.compare(original, rewrite))


def length_faults(original: str, rewrite: str, reader: Reader) -> list[str]:
    if not original.strip() or not rewrite.strip():
        return ["length: one side is empty"]
    if not reader.can_compare(original, rewrite):
        return ["length: too long to check at once; give it a few sentences at a time"]
    return []


def verdict_of(comparison: Comparison) -> Verdict:
    reasons = []
    if comparison.same_meaning < LEAST_SAME_MEANING:
        adds = comparison.adds_nothing < comparison.drops_nothing
        reasons.append(f"entailment: it {'says what the original does not' if adds else 'loses part of the original'}")
    for fault, reason in ((Fault.GRAMMAR, "it is not good English"), (Fault.TONE, "it does not suit what is said")):
        if comparison.faults[fault] > MOST_FAULT:
            reasons.append(f"{fault}: {reason}")
    return Verdict(not reasons, tuple(reasons), round(comparison.same_meaning * comparison.faults[Fault.NONE], 4))
