"""Picks one passage's rewrite from an engine's proposals: of those that are fit to send, the best in voice."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from intone.middleware.checks import free_wording, suitability
from intone.middleware.checks.checker import broken_rules, length_faults, verdict_of
from intone.middleware.checks.reading import Reading
from intone.middleware.choosing.fitness import Fitness
from intone.middleware.choosing.ranking import Candidate, best_first
from intone.middleware.controls import broken_bans, in_house_style
from intone.middleware.engines.protocol import Proposal, Request
from intone.middleware.result import Rejection
from intone.middleware.runtime.reader import Reader
from intone.middleware.text.protection import PLACEHOLDER, Protected
from intone.middleware.text.words import STRAIGHT_QUOTES, added_phrases

# For the local engine, by the fitness check; and for an LLM, whose wording that check never saw, by the reader alone.
LEAST_FITNESS, LEAST_READERS_FITNESS = 0.75, 0.78
# Almost no candidate with a lower prior chance passes, so the reader is spared them.
HOPELESS = math.log(0.2)
DOUBTFUL = "fitness: too doubtful"


@dataclass(frozen=True)
class Choice:
    text: str | None
    rejected: list[Rejection]


@dataclass(frozen=True)
class Chooser:
    source: Protected
    request: Request
    writes_freely: bool
    said: str  # the reply's earlier passages, as they will go out
    breaches: Callable[[str], Iterable[str]]  # of the operator's controls, by the reply with this text in it
    reader: Reader
    fitness: Fitness

    def choose(self, proposals: Sequence[Proposal], take: int) -> Choice:
        """The best candidate for take 0, the next best for take 1, and so on, as far as there are any."""
        passed, rejected = list[str](), list[Rejection]()
        faults_of = self._faults_of_llm if self.writes_freely else self._faults_of_styler
        for candidate in self._ranked(proposals):
            text = self.source.restore(in_house_style(candidate.text, self.request.voice.persona))
            if reasons := self._against_controls(text) or faults_of(candidate):
                rejected.append(Rejection(text, tuple(reasons)))
            else:
                passed.append(text)
            if len(passed) > take:
                break
        return Choice(passed[-1] if passed else None, rejected)

    def _ranked(self, proposals: Sequence[Proposal]) -> list[Candidate]:
        if self.writes_freely:  # it may have read a fact in the turns, and written that for its placeholder
            concealed = [replace(proposal, text=self.source.conceal(proposal.text)) for proposal in proposals]
            return best_first(self.source, self.request, concealed, [], self.fitness)
        habits_alone = Proposal(self.source.text.translate(STRAIGHT_QUOTES), log_probability=0)
        return best_first(self.source, self.request, proposals, [habits_alone], self.fitness)

    def _against_controls(self, text: str) -> tuple[str, ...]:
        banned = broken_bans(text, self.request.voice.persona)
        return tuple(f"controls: {fault}" for fault in dict.fromkeys([*banned, *self.breaches(text)]))

    def _faults_of_styler(self, candidate: Candidate) -> Sequence[str]:
        text = candidate.text
        if reasons := self._broken_rules(text, leak=suitability.leak(self.source.text, text, self.request.voice)):
            return reasons
        if self.fitness.log_chance(candidate.prior) < HOPELESS:
            return [DOUBTFUL]
        comparison = self.reader.compare(self.source.original, self.source.restore(text))
        is_fit = self.fitness.chance(candidate.prior, comparison) >= LEAST_FITNESS
        return verdict_of(comparison).reasons or ([] if is_fit else [DOUBTFUL])

    def _faults_of_llm(self, candidate: Candidate) -> Sequence[str]:
        source = self.source.text
        text = candidate.text if self.said else free_wording.without_acknowledgement(candidate.text, self.request)
        leak = free_wording.leak(source, text, self.request)
        omission = free_wording.omission(source, text)
        if (reasons := self._broken_rules(text, leak=leak, entailment=omission)) or text == source:
            return reasons
        verdict = verdict_of(self.reader.compare(self.source.original, self.source.restore(text)))
        return verdict.reasons or ([] if verdict.fitness >= LEAST_READERS_FITNESS else [DOUBTFUL])

    def _broken_rules(self, candidate: str, **engines_own: Iterable[str]) -> list[str]:
        source, request = self.source, self.request
        if _by_kind(candidate) != _by_kind(source.text):
            return ["facts: one was lost, repeated, invented or swapped with another"]
        original, rewrite = Reading(source.original), Reading(source.restore(candidate))
        if reasons := length_faults(original.text, rewrite.text, self.reader):
            return reasons
        echoed = added_phrases(original.text, rewrite.text) & added_phrases(original.text, self.said)
        faults = {
            "facts": suitability.jargon(source.text, candidate),
            **engines_own,
            "tone": suitability.tone(original, rewrite, request.situation),
            "grammar": suitability.placement(source, candidate, request.habits.lower_case),
            "structure": suitability.structure(source.text, candidate, follows_another=bool(self.said)),
            "greeting": suitability.greeting(original, rewrite, may_greet=request.situation.opens and not self.said),
            "repetition": (f"“{' '.join(phrase)}” was said already" for phrase in sorted(echoed)[:1]),
        }
        unsuitable = [f"{name}: {fault}" for name, found in faults.items() for fault in found]
        return broken_rules(original, rewrite) + unsuitable


def _by_kind(text: str) -> list[tuple[str, str]]:
    """The placeholders. Those of one kind keep their order, or "from" and "to" could change places unseen."""
    return sorted(PLACEHOLDER.findall(text), key=lambda placeholder: placeholder[0])
