"""Drafts a round of corrections: `python -m intone.training.drafts MODEL REPLIES OUTPUT`.

It writes what a prepared model does to a file of replies, for a reader to label and correct.
`training/corrections/README.md` describes the files.
"""

import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from intone.middleware.bootstrap import Model
from intone.middleware.context import history_of, situation_of
from intone.middleware.engines.local.critic import opinions_of
from intone.middleware.engines.local.engine import MOST_DOUBT
from intone.middleware.engines.local.options import place_of, promising_edits, speaker_of
from intone.middleware.engines.protocol import Request
from intone.middleware.inference.devices import Device
from intone.middleware.inference.folder import ModelFolder
from intone.middleware.languages import ENGLISH
from intone.middleware.languages.en.licences.additions import Place, additions_in
from intone.middleware.languages.en.licences.edits import Edit, applied
from intone.middleware.languages.en.licences.sentences import Trait, sentences_of
from intone.middleware.languages.en.licences.swapping import swaps_in
from intone.middleware.parsing import passages_of
from intone.middleware.types import Reply, Situation
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import Dialogue, Persona, Turn
from intone.training.corpus import BUNDLED_CORPUS, Corpus, read_corpus, rows
from intone.training.corrections import UNREAD

VOICES = 60
VOICES_A_REPLY = 6
EDITS_A_VOICE = 2
MISPLACED_EDITS = 2
SAMPLES_A_VOICE = 24


class Drafter:
    def __init__(self, model: Model, corpus: Corpus, seed: int = 0) -> None:
        self._model = model
        self._chance = random.Random(seed)
        voices = self._chance.sample(corpus.voices, min(VOICES, len(corpus.voices)))
        self.personas = [_persona_of([pair.styled for pair in voice]) for voice in voices]
        sentences = (sentence for reply in corpus.replies for sentence in sentences_of(reply.text, reply.situation))
        self._traits = [sentence.traits for sentence in sentences if Trait.SOCIAL not in sentence.traits]

    def situation(self, customer: str, text: str) -> Situation:
        """Return the live path's view of a reply in the middle of a conversation."""
        turns = [Turn(speaker="agent", text="Hello."), Turn(speaker="customer", text=customer)] if customer else []
        reply = Reply(text, "", turns)
        reply = replace(reply, history=history_of(reply, self._model.classifier))
        return situation_of(reply, passages_of(text, ENGLISH), ENGLISH, self._model.classifier)

    def edits(self, text: str, situation: Situation) -> list[str]:
        """Return the reply with one edit each, of those that the styler lets through for several personas."""
        personas = self._chance.choices(self.personas, k=VOICES_A_REPLY)
        requests = [self._request(text, situation, persona) for persona in personas]
        [passage] = requests[0].passages
        misplaced = list(self._misplaced(requests[0]))
        edits = self._chance.sample(misplaced, min(MISPLACED_EDITS, len(misplaced)))
        for request in requests:
            edits += [*promising_edits(request, passage, place_of(request, passage), speaker_of(request))][
                :EDITS_A_VOICE
            ]
        if not edits or not self._model.styler.can_read(passage.text):
            return []
        opinions = opinions_of(edits, self._model.styler, requests[0], passage)
        trusted = (edit for edit, opinion in zip(edits, opinions, strict=True) if opinion.doubt <= MOST_DOUBT)
        return list(dict.fromkeys(passage.restore(applied(passage.text, [edit])) for edit in trusted))

    def sample(self, text: str, situation: Situation, persona: Persona) -> str:
        """Return the free wording that the styler likes best, unchecked."""
        request = self._request(text, situation, persona)
        [passage] = request.passages
        candidates = self._model.sampler.propose(request, passage)
        return passage.restore(candidates[0].text) if candidates else text

    def _request(self, text: str, situation: Situation, persona: Persona) -> Request:
        voice = self._model.voice_of(persona)
        return Request(text, passages_of(text, ENGLISH), ENGLISH, situation, persona, voice)

    def _misplaced(self, request: Request) -> Iterator[Edit]:
        """The edits that would be licensed if each sentence were taken for another kind, as the rules at times do."""
        text, phrasebook, person = request.passages[0].text, request.voice.phrasebook, speaker_of(request)
        sentences = [
            replace(sentence, traits=self._chance.choice(self._traits))
            for sentence in sentences_of(text, request.situation)
        ]
        place = Place(frozenset().union(*(sentence.traits for sentence in sentences)), is_first=True, is_last=True)
        yield from swaps_in(text, sentences, [swap for swap in phrasebook.swaps if swap.needs], person)
        yield from additions_in(
            text, sentences, [*phrasebook.own, *phrasebook.common], request.situation, place, person
        )


def write_drafts(drafter: Drafter, replies: Path, output: Path) -> None:
    """Replies of more than one passage get no drafts."""
    files = [output / f"{kind}-{replies.name.removeprefix('replies-')}" for kind in ("labels", "edits", "samples")]
    for file in files:
        if file.exists():
            raise IntoneError(f"{file} exists already, and may hold a reader's work.")
    labels, drafted = [], []
    edits: list[list[str]] = []
    for key, customer, text in rows(replies.parent, replies.name, 3):
        situation = drafter.situation("" if customer == "-" else customer, text)
        labels.append([key, situation.mood, situation.news])
        if [passage.original for passage in passages_of(text, ENGLISH)] == [text]:
            edits += ([key, UNREAD, edited] for edited in drafter.edits(text, situation))
            drafted.append((key, text, situation))

    samples = []
    random.Random(0).shuffle(drafted)
    for start, persona in zip(range(0, len(drafted), SAMPLES_A_VOICE), drafter.personas, strict=False):
        samples.append([f"# {' | '.join(example.turns[0].text for example in persona.examples[:3])}"])
        for key, text, situation in drafted[start : start + SAMPLES_A_VOICE]:
            samples.append([key, drafter.sample(text, situation, persona), UNREAD])

    output.mkdir(parents=True, exist_ok=True)
    for file, table in zip(files, (labels, edits, samples), strict=True):
        _write(file, table)


def _persona_of(replies: Sequence[str]) -> Persona:
    examples = tuple(Dialogue(turns=(Turn(speaker="agent", text=reply),)) for reply in replies)
    return Persona(name="drafts", examples=examples)


def _write(path: Path, table: Sequence[Sequence[str]]) -> None:
    path.write_text("".join("\t".join(row) + "\n" for row in table), "utf-8")


if __name__ == "__main__":
    folder, replies_file, output_folder = map(Path, sys.argv[1:])
    prepared = Model.load(ModelFolder.open(folder), Device.CPU)
    write_drafts(Drafter(prepared, read_corpus(BUNDLED_CORPUS)), replies_file, output_folder)
