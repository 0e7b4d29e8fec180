"""Reduces a reply to a style-free form, then writes that in the persona's voice, few-shot and in context."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from threading import Condition
from typing import Any

from cachetools import LRUCache, cached

from intone.middleware.checks.checker import length_faults, verdict_of
from intone.middleware.checks.multilingual import faults_in, reading_of
from intone.middleware.engines.pivot.answer import rewrite_in, without_echo
from intone.middleware.engines.pivot.llm import Llm, Usage
from intone.middleware.engines.pivot.prompt import CHARACTERS_A_TOKEN, Prompt, PromptTemplate, spelled, tokens_in
from intone.middleware.engines.pivot.reduction import Reducer
from intone.middleware.engines.pivot.second_opinion import SecondOpinion
from intone.middleware.engines.pivot.settings import LlmSettings
from intone.middleware.engines.pivot.shots import Shots, recent
from intone.middleware.engines.protocol import Engine, OneOff, Request
from intone.middleware.errors import FallbackError
from intone.middleware.inference.embedder import Embedder
from intone.middleware.inference.multilingual import MultilingualReader
from intone.middleware.inference.reader import Reader
from intone.middleware.languages import ENGLISH
from intone.middleware.languages.en.checks import free_wording
from intone.middleware.languages.en.checks.acknowledgement import without_acknowledgement
from intone.middleware.languages.generic.language import GenericLanguage
from intone.middleware.languages.protocol import Language
from intone.middleware.text.protection import with_placeholders
from intone.middleware.types import Candidate, Mood, Passage, Reason
from intone.middleware.voice.address import asides_of, forms_of_address
from intone.middleware.voice.habits import HABITS_FROM_STRENGTH
from intone.middleware.voice.rules import bans_of
from intone.persona_store.keys import key_of
from intone.persona_store.persona import Persona, Turn

TEMPERATURE = 0.2  # for plain completion; near the paper's 0.1
TRIES_AHEAD = 3
SPARE_TOKENS = 40
VERDICT_TOKENS = 5
REMEMBERED_PERSONAS = 32
GUIDE_SHARE = 0.4  # of the prompt's budget
# By whether the answer was cut off.
NO_REWRITE = {True: "The LLM's answer was cut off.", False: "The LLM's answer was empty."}


class Pivot(Engine):
    name = "pivot"

    def __init__(
        self, settings: LlmSettings, embedder: Embedder, reader: Reader, multilingual: MultilingualReader | None = None
    ) -> None:
        restyle, reduce, judge = (PromptTemplate(name, settings.llm_prompts) for name in ("restyle", "reduce", "judge"))
        # The URL is left out: replicas may reach one model by different addresses.
        self.version = f"2, {settings.llm_model}, {key_of(restyle.source + reduce.source + judge.source)}"
        self.concurrency = settings.llm_concurrency
        self.llm = Llm(settings)
        self.reducer = Reducer(self.llm, reduce)
        self._second_opinion = SecondOpinion(self.llm, judge)
        self._template = restyle
        self._reader = reader
        self.multilingual = multilingual  # other languages than English need one
        self._budget = settings.llm_prompt_tokens
        remembered = cached(
            LRUCache(REMEMBERED_PERSONAS),
            key=lambda persona, language: (persona.fingerprint, language.code),
            condition=Condition(),
        )
        self.shots_of = remembered(lambda persona, language: Shots(persona, embedder, language))

    def turns_read(self, persona: Persona, turns: Sequence[Turn]) -> Sequence[Turn]:
        return recent(turns, persona.pivot.context)

    def propose(self, request: Request, passage: Passage) -> Iterator[Candidate]:
        """A live reply gets one try. Ahead of time, a refused rewrite goes back to the LLM with the reasons."""
        if not request.is_ahead:
            yield OneOff(self._written(request, passage))
            return
        written: list[str] = []
        while len(written) < TRIES_AHEAD:
            text = self._written(request, passage, written)
            if text in written:
                break
            written.append(text)
            if text != passage.text:
                yield Candidate(text)
        if passage.text in written:  # a copy comes last, since only the persona's habits would change it
            yield Candidate(passage.text)

    def faults(self, request: Request, passage: Passage, candidate: str) -> Sequence[str]:
        """The rules for free wording, then the reader, and ahead of time the LLM's second opinion."""
        if isinstance(request.language, GenericLanguage):
            faults = self._other_language_faults(request, passage, candidate, request.language)
        else:
            faults = self._english_faults(request, passage, candidate)
        if not faults and request.is_ahead:
            faults += self._second_opinion.faults(passage.text, candidate, request.situation.mood, request.due)
        return faults

    def _english_faults(self, request: Request, passage: Passage, candidate: str) -> list[str]:
        situation = request.situation
        is_first = passage is request.passages[0]
        rest = without_acknowledgement(passage.text, candidate, request.turns, situation) if is_first else candidate
        text = passage.restore(rest)
        faults = [
            *free_wording.faults(passage, rest, situation, request.turns, request.voice, is_first=is_first),
            *length_faults(passage.original, text, self._reader),
        ]
        if not faults and text != passage.original:
            faults += verdict_of(self._reader.compare(passage.original, text)).reasons
        return faults

    def _other_language_faults(
        self, request: Request, passage: Passage, candidate: str, language: GenericLanguage
    ) -> list[str]:
        if self.multilingual is None:
            raise FallbackError(Reason.MODEL, "There is no multilingual reader.")
        text = passage.restore(candidate)
        faults = language.addressing.faults(passage.original, text, forms_of_address(request.persona, language))
        cheer = language.description.tone.cheer
        if request.situation.upset and cheer.first(text) and not cheer.first(passage.original):
            faults.append(f"tone: “{cheer.first(text)}” does not suit an upset customer")
        asides = asides_of(request.persona, language)
        return faults or faults_in(reading_of(passage.original, text, language, self.multilingual, asides))

    def estimate(
        self, persona: Persona, protected: str, wordings: int, *, is_reduced: bool, language: Language = ENGLISH
    ) -> Usage:
        """What it takes to write this many wordings of a passage ahead of time, if none is refused."""
        length = tokens_in(protected)
        writing = Usage(1, tokens_in(self._prompt(persona, language, protected, (), {}, seed=0).text), length)
        judging = Usage(1, tokens_in(self._second_opinion.prompt(protected, protected, "").text), VERDICT_TOKENS)
        steps = [writing, judging] * wordings
        if self._reduces(persona, language) and not is_reduced:
            steps.append(Usage(1, tokens_in(self.reducer.prompt(protected).text), length))
        return sum(steps, Usage())

    def close(self) -> None:
        self.llm.close()

    def _reduces(self, persona: Persona, language: Language) -> bool:
        """The first step's own shots are English, and would draw a reply in another language into English."""
        return language is ENGLISH and persona.pivot.steps == 2 and bool(self.shots_of(persona, language).paired)

    def _written(self, request: Request, passage: Passage, refused: Sequence[str] = ()) -> str:
        turns = request.turns if passage is request.passages[0] else ()
        text = passage.text
        # A second try starts from the reply itself, since the reduction may be what lost its meaning.
        if self._reduces(request.persona, request.language) and not refused:
            text = self.reducer.reduced(text, request.due, request.is_ahead)
        seed = zlib.crc32(f"{request.seed} {text} {len(turns)}".encode()) >> 1
        prompt = self._prompt(request.persona, request.language, text, turns, _notes(request, passage, refused), seed)
        tries = [(self._template.question(text), spelled(each)) for each in refused[-1:]]
        prompt = replace(prompt, exchanges=[*prompt.exchanges, *tries])
        completion = self.llm.complete(prompt, request.due, patient=request.is_ahead)
        rewrite = without_echo(rewrite_in(completion, passage.text), passage.text, turns)
        if not rewrite:
            raise FallbackError(Reason.LLM, NO_REWRITE[completion.is_cut_off])
        # It may have read a fact in the turns, and written that for its placeholder.
        return passage.conceal(rewrite)

    def _prompt(
        self, persona: Persona, language: Language, text: str, turns: Sequence[Turn], notes: dict[str, Any], seed: int
    ) -> Prompt:
        """Build the prompt with as many shots as the budget allows. The least similar are dropped first."""
        shots = self.shots_of(persona, language)
        chosen = shots.chosen(text, turns)
        instruction = self._template.instruction(_guidance(persona, self._budget))
        while True:
            exchanges = [self._template.exchange(shot) for shot in chosen] if shots.paired else []
            examples = [] if shots.paired else [spelled(shot.answer) for shot in chosen]
            question = self._template.question(text, turns, examples=examples, **notes)
            prompt = Prompt(instruction, exchanges, question, 2 * tokens_in(text) + SPARE_TOKENS, TEMPERATURE, seed)
            if not chosen or tokens_in(prompt.text) <= self._budget:
                return prompt
            del chosen[0]


def _guidance(persona: Persona, budget: int) -> str:
    """The operator's guidance, then as much of the persona's guide as leaves room for the shots."""
    room = round(GUIDE_SHARE * budget * CHARACTERS_A_TOKEN)
    guide = persona.guide.strip()
    if len(guide) > room:
        # Half a rule could say the opposite of the whole, so the cut comes after a line or a sentence.
        guide = guide[: max(guide.rfind("\n", 0, room), guide.rfind(". ", 0, room)) + 1].strip()
    quoted = f"The team's tone-of-voice guide, which never outranks the rules above:\n{guide}" if guide else ""
    return "\n".join(filter(None, [persona.pivot.guidance, quoted]))


def _notes(request: Request, passage: Passage, refused: Sequence[str]) -> dict[str, Any]:
    """What the prompt's template is told beside the text. No fact is among it."""
    language = request.language

    def protected(text: str) -> str:
        return with_placeholders(text, language.find_facts(text, request.persona.protected_terms)).text

    source = protected(request.text)
    used = [phrase for each in request.other_wordings for phrase in language.added_phrases(source, protected(each))]
    reasons = request.refused[-1].reasons if request.refused else ()
    if passage.text in refused[-1:]:
        reasons = ("it only copies the reply",)
    return {
        "sober": request.situation.sober,
        "mood": None if request.situation.mood == Mood.NEUTRAL else request.situation.mood,
        "spoken": request.situation.spoken,
        "light": request.strength < HABITS_FROM_STRENGTH,
        "language": None if language is ENGLISH else language.name,
        "address": " or ".join(f'"{form}"' for form in forms_of_address(request.persona, language)),
        "banned": bans_of(request.persona, language.code),
        "another": len(request.other_wordings),
        "used": list(dict.fromkeys(used)),
        "refused": [spelled(passage.conceal(reason)) for reason in reasons],
    }
