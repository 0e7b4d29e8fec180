"""Decides whether a rewrite says what its original says, in good language."""

from dataclasses import dataclass

from intone.middleware.checks.multilingual import faults_in, reading_of
from intone.middleware.inference.layout import Fault
from intone.middleware.inference.multilingual import MultilingualReader
from intone.middleware.inference.reader import Comparison, Reader
from intone.middleware.languages import ENGLISH, LONGEST_TEXT, language_of
from intone.middleware.languages.generic.language import GenericLanguage
from intone.persona_store.languages import UNDETERMINED
from intone.persona_store.persona import Turn

# Stored wordings are keyed on this. Raise it with any change that would refuse a wording that passed before.
CHECKS_VERSION = 3
LEAST_SAME_MEANING = 0.2
# The reader learned its grammar from a small model's slips, and doubts dialect and formal prose too.
MOST_FAULT = {Fault.GRAMMAR: 0.9, Fault.TONE: 0.75}
_EMPTY = "length: one side is empty"


@dataclass(frozen=True)
class Verdict:
    """Each reason starts with the name of its check. `fitness` is the chance that the rewrite is fit to send."""

    ok: bool
    reasons: tuple[str, ...]
    fitness: float

    @classmethod
    def refused(cls, *reasons: str) -> "Verdict":
        return cls(ok=False, reasons=reasons, fitness=0)


def check(
    original: str,
    rewrite: str,
    reader: Reader,
    language: str | None = None,
    multilingual: MultilingualReader | None = None,
) -> Verdict:
    """Run the rules first, because they are exact and cheap, and then the entailment model in both directions.

    The `language` is detected, unless given. Without a `multilingual` reader, other languages get the rules only.
    """
    if original == rewrite:
        return Verdict(ok=True, reasons=(), fitness=1)
    # A short original leans on the rewrite, as a reply does on its conversation.
    found = language_of(original, language, [Turn.model_construct(speaker="agent", text=rewrite)])
    # What no detector can place is most often English jargon.
    if isinstance(found, GenericLanguage) and found.code != UNDETERMINED:
        return _check_other_language(original, rewrite, found, multilingual)
    reasons = length_faults(original, rewrite, reader) or ENGLISH.faults(original, rewrite)
    return Verdict.refused(*reasons) if reasons else verdict_of(reader.compare(original, rewrite))


def _check_other_language(
    original: str, rewrite: str, language: GenericLanguage, reader: MultilingualReader | None
) -> Verdict:
    if not original.strip() or not rewrite.strip():
        return Verdict.refused(_EMPTY)
    if max(len(original), len(rewrite)) > LONGEST_TEXT:
        return Verdict.refused(*faults_in(None))
    reasons = language.faults(original, rewrite)
    if reasons:
        return Verdict.refused(*reasons)
    if reader is None:
        return Verdict(ok=True, reasons=(), fitness=0)
    if not language.description.measured:
        return Verdict.refused(f"language: the checks have not been measured for {language.name}")
    reading = reading_of(original, rewrite, language, reader)
    reasons = faults_in(reading)
    fitness = round(reading.adds_nothing * reading.drops_nothing, 4) if reading else 0
    return Verdict(not reasons, tuple(reasons), fitness)


def length_faults(original: str, rewrite: str, reader: Reader) -> list[str]:
    if not original.strip() or not rewrite.strip():
        return [_EMPTY]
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
