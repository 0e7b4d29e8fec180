"""A persona's phrasebook: the phrases that the local engine may add for it, and the swaps that it may make."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import regex

from intone.middleware.languages.en.examples import bare
from intone.middleware.languages.en.licences import mining, vocabulary
from intone.middleware.languages.en.licences.additions import Addition
from intone.middleware.languages.en.licences.inventory import Swap, swap_pattern
from intone.middleware.languages.en.licences.person import normalised
from intone.middleware.text.words import words_of
from intone.middleware.voice.habits import habits_of, sampled_replies
from intone.middleware.voice.lessons import Lessons
from intone.middleware.voice.lexicon import Lexicon
from intone.persona_store.persona import Persona, Phrase, PhraseUse

EXCLAIMING_SHARE = 0.6


@dataclass(frozen=True)
class Phrasebook:
    own: Mapping[Addition, float]  # with the share of its replies that have each
    common: Sequence[Addition]
    swaps: Sequence[Swap]
    chosen: frozenset[str]  # the wordings that the operator added
    exclaims: bool  # most of its replies do

    @classmethod
    def of(cls, persona: Persona, lexicon: Lexicon, lessons: Lessons = ()) -> "Phrasebook":
        replies = [bare(reply) for reply in [*sampled_replies(persona), *(styled for _, styled in lessons)]]
        pairs = [*lessons, *((pair.plain, pair.styled) for pair in persona.pairs if not pair.derived)]
        own = mining.additions_of(replies, lexicon.is_topic)
        swaps = [*vocabulary.usable_swaps(replies), *vocabulary.learned_swaps(pairs)]
        for phrase in persona.phrasebook:
            if phrase.instead_of:
                swaps.append(_swap_of(phrase.instead_of, phrase.text))
            elif phrase.use != PhraseUse.NEVER:
                own[_addition_of(phrase)] += 1
        never = {phrase_key(phrase.text) for phrase in persona.phrasebook if phrase.use == PhraseUse.NEVER}
        chosen = {phrase_key(phrase.text) for phrase in persona.phrasebook} - never
        never |= set(map(phrase_key, vocabulary.out_of_register(replies, habits_of(persona)))) - chosen
        return cls(
            own={each: uses / max(1, len(replies)) for each, uses in own.items() if phrase_key(each.text) not in never},
            common=[addition for addition in mining.common_additions() if phrase_key(addition.text) not in never],
            swaps=[_without(swap, never) for swap in swaps] if never else swaps,
            chosen=frozenset(chosen),
            exclaims=sum("!" in reply for reply in replies) > EXCLAIMING_SHARE * len(replies),
        )

    def is_chosen(self, wording: str) -> bool:
        return bool(self.chosen) and phrase_key(wording) in self.chosen

    def entries(self) -> list[tuple[str, str, str]]:
        """What is particular to this persona, for people to read: each wording's use, itself, and what it replaces."""
        phrases = [(str(addition.use), addition.text, "") for addition in self.own]
        swaps = [
            (str(PhraseUse.SWAP), regex.sub(r"\{\w\}", "…", wording), swap.replaces)
            for swap in self.swaps
            for wording in swap.own
        ]
        return sorted(set(phrases)) + sorted(set(swaps))


def phrase_key(wording: str) -> str:
    """Case, punctuation, contractions and I or we make no other phrase."""
    return " ".join(words_of(normalised(regex.sub(r"\{\w\}", "", wording))))


def _swap_of(replaced: str, wording: str) -> Swap:
    return Swap(swap_pattern([regex.escape(replaced)]), (wording,), own=(wording,), replaces=replaced)


def _addition_of(phrase: Phrase) -> Addition:
    """A phrase that was typed without punctuation gets the usual one for its place."""
    text = phrase.text
    if phrase.use in {PhraseUse.ADDRESS, PhraseUse.AFTER_CAVEAT}:
        text = f", {text}"
    elif text[-1].isalpha() and not mining.is_lead(text):
        text += "." if phrase.use in mining.AFTER_A_SENTENCE else ","
    return Addition(text, phrase.use, is_serious=phrase.use == PhraseUse.EMPATHY)


def _without(swap: Swap, never: set[str]) -> Swap:
    common, own = (
        tuple(each for each in wordings if phrase_key(each) not in never) for wordings in (swap.common, swap.own)
    )
    return replace(swap, common=common, own=own)
