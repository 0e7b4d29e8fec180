"""Derives the style-free side of a persona's examples, which the paper had people write."""

from collections.abc import Iterator

from intone.middleware.checks.checker import check
from intone.middleware.engines.pivot.reduction import Reducer
from intone.middleware.inference.reader import Reader
from intone.middleware.languages import ENGLISH
from intone.middleware.languages.en.checks.analysis import Analysis
from intone.middleware.languages.en.examples import bare
from intone.middleware.languages.en.facts import protect
from intone.persona_store.persona import Pair, Persona

MOST_TRIED = 48
FEWEST_WORDS = 3
MOST_WORDS = 45


def derived_pairs(persona: Persona, reducer: Reducer, reader: Reader) -> Iterator[Pair]:
    """Derive pairs for an even spread of the English examples that have none yet.

    A plain form that means something else is dropped. So is one that only spells out contractions,
    which would teach the LLM to copy.
    """
    english = persona.replies_by_language.get(ENGLISH.code, [])
    usable = [reply for reply in dict.fromkeys(english) if FEWEST_WORDS <= len(reply.split()) <= MOST_WORDS]
    paired = {pair.styled for pair in persona.pairs}
    for example in usable[:: -(-len(usable) // MOST_TRIED) or 1]:
        if example not in paired and (styled := bare(example)):
            source = protect(styled, persona.protected_terms)
            plain = source.restore(reducer.reduced(source.text))
            if Analysis(plain).words != Analysis(styled).words and check(plain, styled, reader, ENGLISH.code).ok:
                yield Pair(plain=plain, styled=example, derived=True)
