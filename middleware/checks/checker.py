"""Decides whether a rewrite says what its original says, in good English."""

from dataclasses import dataclass

from intone.middleware.inference.layout import Fault
from intone.middleware.inference.reader import Comparison, Reader
from intone.middleware.languages import ENGLISH
from intone.middleware.languages.protocol import Language

# Stored wordings are keyed on this. Raise it with any change that would refuse a wording that passed before.
CHECKS_VERSION = 3
LEAST_SAME_MEANING = 0.2
# The reader learned its grammar from a small model's slips, and doubts dialect and formal prose too.
MOST_FAULT = {Fault.GRAMMAR: 0.9, Fault.TONE: 0.75}


@dataclass(frozen=True)
class Verdict:
    """Each reason starts with the name of its check. `fitness` is the chance that the rewrite is fit to send."""

    ok: bool
    reasons: tuple[str, ...]
    fitness: float

    @classmethod
    def refused(cls, *reasons: str) -> "Verdict":
        return cls(ok=False, reasons=reasons, fitness=0)


def check(original: str, rewrite: str, reader: Reader, language: Language = ENGLISH) -> Verdict:
    """Run the rules first, because they are exact and cheap, and then the entailment model in both directions."""
    if original == rewrite:
        return Verdict(ok=True, reasons=(), fitness=1)
    reasons = length_faults(original, rewrite, reader) or language.faults(original, rewrite)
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
        if comparison.faults[fault] > MOST_FAULT[fault]:
            reasons.append(f"{fault}: {reason}")
    return Verdict(not reasons, tuple(reasons), round(comparison.same_meaning * comparison.faults[Fault.NONE], 4))
