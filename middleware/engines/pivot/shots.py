"""A persona's examples as shots for a prompt, and the choice among them."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from intone.middleware.engines.pivot.prompt import Shot
from intone.middleware.inference.embedder import Embedder
from intone.middleware.languages import language_of
from intone.middleware.languages.en.examples import bare
from intone.middleware.languages.protocol import Language
from intone.middleware.text.protection import with_placeholders
from intone.middleware.types import PLACEHOLDER, Passage
from intone.middleware.voice.habits import MOST_EXAMPLES, sampled_replies
from intone.persona_store.languages import UNDETERMINED
from intone.persona_store.persona import Context, Persona, Turn

EARLIER_TURNS = {Context.UTTERANCE: 0, Context.TWO_TURNS: 1, Context.LONG: 4}
SHOTS = {Context.UTTERANCE: 10, Context.TWO_TURNS: 10, Context.LONG: 8}


def recent(turns: Sequence[Turn], context: Context) -> tuple[Turn, ...]:
    return tuple(turns[max(0, len(turns) - EARLIER_TURNS[context]) :])


class Shots:
    """A persona's shots in one language, which are embedded once, when this is made."""

    def __init__(self, persona: Persona, embedder: Embedder, language: Language) -> None:
        self._embedder = embedder
        self._persona = persona
        self.paired = list(_paired(persona, language))[:MOST_EXAMPLES]
        examples = dict.fromkeys(map(bare, sampled_replies(persona, language.code)))
        unpaired = (Shot((), text, text) for text in examples if text)
        self._shots = self.paired or list(unpaired)
        self._embeddings = np.array([embedder.embed(_agents_words(shot.turns, shot.given)) for shot in self._shots])

    def chosen(self, text: str, turns: Sequence[Turn]) -> list[Shot]:
        """The most similar comes last, next to the question. The random baseline is one draw for each persona."""
        options = self._persona.pivot
        count = min(options.shots or SHOTS[options.context], len(self._shots))
        if options.selection == "random" or not count:
            return random.Random(0).sample(self._shots, count)
        similarity = self._embeddings @ self._embedder.embed(_agents_words(turns, text))
        return [self._shots[at] for at in np.argsort(similarity, kind="stable")[-count:]]


def _paired(persona: Persona, language: Language) -> Iterator[Shot]:
    before = {turn.text: each.turns[:at] for each in persona.examples for at, turn in enumerate(each.turns)}
    # Later entries replace earlier ones, so the operator's pairs win.
    plain_of = {pair.styled: pair.plain for pair in sorted(persona.pairs, key=lambda pair: not pair.derived)}
    codes = {reply: code for code, replies in persona.replies_by_language.items() for reply in replies}
    commonest = next(iter(persona.replies_by_language))
    for styled, plain in plain_of.items():
        if styled not in codes:
            found = language_of(styled, persona=persona).code
            codes[styled] = commonest if found == UNDETERMINED else found
        if codes[styled] != language.code:
            continue
        source = with_placeholders(bare(plain), language.find_facts(bare(plain), persona.protected_terms))
        answer = source.conceal(bare(styled))
        lost = {name: fact for name, fact in source.facts.items() if name not in answer}
        given = Passage(source.text, lost).restore(source.text)
        turns = recent(before.get(styled, ()), persona.pivot.context)
        yield Shot(tuple(Turn(speaker=turn.speaker, text=bare(turn.text)) for turn in turns), given, answer)


def _agents_words(turns: Sequence[Turn], text: str) -> str:
    """The paper compares conversations by one party's turns, joined."""
    return " ".join([*(turn.text for turn in turns if turn.speaker == "agent"), PLACEHOLDER.sub(r"\1", text)])
