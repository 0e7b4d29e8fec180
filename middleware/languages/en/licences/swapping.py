"""Finds where a passage's words may be swapped for others that say the same."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from intone.middleware.languages.en.contractions import contracted
from intone.middleware.languages.en.conversation import person_of
from intone.middleware.languages.en.licences.edits import Change, Edit, applied, capitalised, lowered
from intone.middleware.languages.en.licences.inventory import Swap
from intone.middleware.languages.en.licences.person import in_person, normalised
from intone.middleware.languages.en.licences.sentences import Sentence, Trait, sentences_of
from intone.middleware.languages.en.words import FUNCTION_WORDS, NOTICED_TWICE
from intone.middleware.text.words import words_of
from intone.middleware.types import Situation
from intone.persona_store.persona import PhraseUse

SHORT_WORD = 4  # letters; nobody notices "like" or "need" twice
_GLAD = ({Trait.WELCOME, Trait.SIMPLE}, {Trait.SOCIAL, Trait.SIMPLE}, {Trait.GOOD, Trait.ASSERTION, Trait.SIMPLE})
_PLAIN = ({Trait.ASSERTION, Trait.SIMPLE, Trait.OBLIGING},)
_BREEZY = regex.compile(
    r"(?i)\b(?:pop|grab|snag|drop|shoot|hit|punch|fancy|wanna|gonna|gotta|totally|super|sec|ahead and)\b"
)
_NEVER_EXCLAIMS = {
    Trait.ASKS,
    Trait.APOLOGY,
    Trait.NEGATED,
    Trait.CAVEAT,
    Trait.DUTY,
    Trait.REFUSAL,
    Trait.COST,
    Trait.OBSERVES,
}


def swaps_in(passage: str, sentences: Sequence[Sentence], swaps: Sequence[Swap], person: str | None) -> list[Edit]:
    """`swaps` are a persona's, whose `common` wordings are all that it may use."""
    return [
        Edit(changes, PhraseUse.SWAP, wording)
        for sentence in sentences
        for swap in swaps
        if swap.needs <= sentence.traits and not swap.forbids & sentence.traits
        for wording, changes in _changes(passage, sentence, swap, person)
        if wording not in swap.own or _suits(wording, sentence)
    ]


def in_dialect(passage: str, swaps: Sequence[Swap]) -> str:
    """A spelling such as "ye" is used wherever it can be, or one reply would be in two."""
    for swap in swaps:
        edits = swaps_in(passage, sentences_of(passage, Situation()), [swap], None)
        passage = applied(passage, [edit for edit in edits if edit.wording == swap.common[0]])
    return passage


def exclamations_in(sentences: Sequence[Sentence], *, everywhere: bool) -> Iterator[Edit]:
    """Glad sentences may take one. For a persona that exclaims `everywhere`, so may obliging ones."""
    kinds = _GLAD + _PLAIN if everywhere else _GLAD
    for index, sentence in enumerate(sentences):
        traits = sentence.traits - {Trait.GOOD} if index else sentence.traits
        fits = Trait.CALM in traits and any(kind <= traits for kind in kinds) and traits.isdisjoint(_NEVER_EXCLAIMS)
        is_unwelcome = Trait.DONE in traits and traits.isdisjoint({Trait.WELCOME, Trait.GOOD})
        if sentence.mark == "." and fits and not is_unwelcome:
            yield Edit((Change(sentence.end, sentence.end + 1, "!"),), PhraseUse.SWAP, "!")


def _suits(own_wording: str, sentence: Sentence) -> bool:
    if Trait.GRAVE in sentence.traits:
        return False
    return Trait.UPSET not in sentence.traits or not _BREEZY.search(own_wording)


def _changes(
    passage: str, sentence: Sentence, swap: Swap, person: str | None
) -> Iterator[tuple[str, tuple[Change, ...]]]:
    if swap.ends and sentence.mark not in {".", "?", "!", ""}:
        return
    for start, match in _matches(passage, sentence, swap):
        groups = {name: lowered(text) for name, text in match.groupdict().items() if text}
        for wording in swap.common:
            spoken = in_person(wording, person_of(match[0]) or person)
            if spoken is None:
                continue
            text = (contracted(spoken) if "'" in match[0] else spoken).format_map(groups)
            if words_of(normalised(text)) == words_of(normalised(match[0])):
                continue
            doubles = words_of(text)[-1:] == words_of(match.string[match.end() :])[:1]
            if doubles or _repeats_a_word(text, match[0], passage):
                continue
            opens = start + match.start() == sentence.start and match[0][0].isupper()
            changes = [Change(start + match.start(), start + match.end(), capitalised(text) if opens else text)]
            if swap.ends and swap.ends != sentence.mark:
                changes.append(Change(sentence.end, sentence.end + len(sentence.mark), swap.ends))
            yield wording, tuple(changes)


def _repeats_a_word(wording: str, replaced: str, passage: str) -> bool:
    new = set(words_of(wording)) - set(words_of(replaced))
    content = new - FUNCTION_WORDS
    noticed = {word for word in content if len(word) > SHORT_WORD} | (new & NOTICED_TWICE)
    said = words_of(passage)
    pairs = {pair for pair in pairwise(words_of(wording)) if pair[1] in content}
    return not noticed.isdisjoint(said) or not pairs.isdisjoint(pairwise(said))


def _matches(passage: str, sentence: Sentence, swap: Swap) -> Iterator[tuple[int, regex.Match[str]]]:
    """Each with where its text starts. An opener such as "Okay," is searched apart from the rest."""
    if sentence.start < sentence.body and not swap.ends:
        opener = passage[sentence.start : sentence.body].rstrip(", ")
        yield from ((sentence.start, match) for match in swap.pattern.finditer(opener))
    yield from (
        (sentence.body, match) for match in swap.pattern.finditer(passage[sentence.body : sentence.end].rstrip())
    )
