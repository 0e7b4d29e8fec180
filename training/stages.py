"""Runs a config's stages in order. Each works in a folder of its own, and goes on from the one before."""

import logging
import random
import shutil
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from accelerate import PartialState

from intone.export.build import TorchModel, write_plain_files
from intone.export.checkpoints import base_of, style_encoder_of
from intone.export.hub import fetch
from intone.export.trained import BUILT_IN, PARTS, READER_ADAPTER, STYLER_ADAPTER, Trained
from intone.middleware.bootstrap import Model
from intone.middleware.inference.folder import LEXICON
from intone.middleware.inference.styler import Styler
from intone.middleware.inference.vocabulary import Vocabulary
from intone.middleware.languages.en.facts import find_facts
from intone.middleware.text.protection import without_placeholders
from intone.persona_store.errors import IntoneError
from intone.training.authors import Author, Text, authors_in, authors_of, drawn
from intone.training.config import Config, Correction, Learning, Pairs, Reconstruction, Transfer
from intone.training.corpus import Corpus, PlainReply, TrainingPair, read_corpus
from intone.training.corrections import Corrections, Verdict, read_corrections
from intone.training.journal import journalled
from intone.training.lexicon import count_lexicon
from intone.training.paraphrases import Paraphraser
from intone.training.reader import train_reader
from intone.training.run import Recipe
from intone.training.styler import Lessons, train_styler
from intone.training.transfers import Transferrer, tasks_for

log = logging.getLogger(__name__)

PARAPHRASED_AT_ONCE = 32
TRANSFERRED_AT_ONCE = 8
MOST_EXAMPLES = 32


class Training:
    def __init__(self, config: Config, output: Path, load_judge: Callable[[], Model]) -> None:
        """The judge is a prepared model. It labels logs and filters transfers."""
        self._config = config
        self._output = output
        self._load_judge = load_judge
        self._start = Trained.named(config.start) if config.start else None
        if config.start and (not self._start or self._start.checkpoint):
            raise IntoneError(f"Cannot start from {config.start}: it is not a folder that `intone train` wrote.")
        self._styler = self._start.part(STYLER_ADAPTER) if self._start else None
        self._corpus = read_corpus(config.corpus)
        self._logged_authors = authors_in(config.logs) if config.logs else []
        self._learned: list[Lessons] = []  # by the latest stage

    def run(self) -> None:
        config = self._config
        corrections = read_corrections(config.corrections.folder) if config.corrections else None
        self._inherit()
        if config.pairs:
            self._learn_pairs(config.pairs)
        if config.reconstruct:
            authors = drawn(self._logged_authors or authors_of(self._corpus), config.reconstruct.texts, config.seed)
            paraphraser = Paraphraser(config.reconstruct)
            self._learn("reconstruct", config.reconstruct, self._paraphrased(authors, paraphraser, config.reconstruct))
            if config.transfer:
                kept = self._transferred(authors, paraphraser, config.transfer)
                if config.distil:
                    self._learn("distil", config.distil, kept)
        if config.corrections and corrections:
            self._learn_corrections(config.corrections, corrections)
        if config.reader:
            start = self._start.part(READER_ADAPTER) if self._start else None
            recipe = self._recipe(config.reader, config.reader.base, config.reader.rank, start)
            train_reader(self._corpus, self._output, recipe)

    def _inherit(self) -> None:
        """Copy the start's parts, since a part that is not trained anew would otherwise be the built-in one."""
        if self._start and self._start.folder != BUILT_IN and PartialState().is_main_process:
            self._output.mkdir(parents=True, exist_ok=True)
            for name in PARTS:
                if not (self._output / name).exists():
                    shutil.copyfile(self._start.part(name), self._output / name)

    @cached_property
    def _judge(self) -> Model:
        return self._load_judge()

    def _learn_pairs(self, stage: Pairs) -> None:
        if self._config.logs:
            voices = [self._paired([(text, text.plain or "") for text in author]) for author in self._logged_authors]
            if not any(voices):
                raise IntoneError("The logs hold no pairs. For unpaired text, use a config such as `small`.")
            counted = Corpus(self._corpus.replies, self._corpus.voices + voices)
        else:
            voices = read_corpus(self._config.corpus, stage.voices).voices
            counted = self._corpus
        adapter = self._learn("pairs", stage, [Lessons(voice) for voice in voices])
        if PartialState().is_main_process:
            lexicon = count_lexicon(counted, Vocabulary(fetch(base_of(adapter)) / "tokenizer.json"))
            (self._output / LEXICON).write_text(lexicon.model_dump_json(), "utf-8")

    def _learn_corrections(self, stage: Correction, corrections: Corrections) -> None:
        voices = self._learned or list(map(Lessons, self._corpus.voices))
        rehearsed = random.Random(self._config.seed).sample(voices, min(stage.rehearsed_voices, len(voices)))
        self._learn("corrections", stage, [*map(Lessons, corrections.voices), *rehearsed], corrections.verdicts)

    def _paraphrased(self, authors: list[Author], paraphraser: Paraphraser, stage: Reconstruction) -> list[Lessons]:
        texts = [text.styled for author in authors for text in author]
        settings = (stage, self._config.seed)
        path = self._output / "reconstruct/paraphrases"
        plain = iter(journalled(path, texts, PARAPHRASED_AT_ONCE, settings, paraphraser))
        return [Lessons(self._paired([(text, next(plain)) for text in author])) for author in authors]

    def _transferred(self, authors: list[Author], paraphraser: Paraphraser, stage: Transfer) -> list[Lessons]:
        tasks = tasks_for(authors, [reply.text for reply in self._corpus.replies], stage.count, self._config.seed)
        with tempfile.TemporaryDirectory() as scratch:
            model = TorchModel.load(Trained(self._output / "reconstruct")).to(PartialState().device)
            write_plain_files(Trained(self._output), model, Path(scratch))
            styler = Styler(Path(scratch), model.graphs())
        transferrer = Transferrer(styler, model.styler.style_centre.numpy(force=True), paraphraser, self._judge, stage)
        path = self._output / "transfer/transfers"
        best = journalled(path, tasks, TRANSFERRED_AT_ONCE, stage, lambda some: list(map(transferrer.best, some)))
        kept: dict[int, list[tuple[Text, str]]] = {}
        for task, output in zip(tasks, best, strict=True):
            if output:
                kept.setdefault(task.author, []).append((Text(output), task.source))
        log.info("Kept %d of %d transfers", sum(map(len, kept.values())), len(tasks))
        if not kept:
            raise IntoneError("No transfer passed the filters. Raise transfer.count, or lower its thresholds.")
        return [
            Lessons(self._paired(found), [text.styled for text in authors[at][:MOST_EXAMPLES]])
            for at, found in kept.items()
        ]

    def _paired(self, texts: list[tuple[Text, str]]) -> list[TrainingPair]:
        """Pair the texts, leaving out any whose styled side has a fact of its own.

        That fact may be a customer's, and the model would learn it by heart.
        """
        pairs = (text.paired_with(plain, self._judge.classifier) for text, plain in texts if plain)
        kept = []
        for pair in pairs:
            sides = pair.protected()
            if sides and not find_facts(without_placeholders(sides[1])):
                kept.append(pair)
        return kept

    def _learn(
        self,
        name: str,
        stage: Learning,
        voices: list[Lessons],
        verdicts: Mapping[PlainReply, list[Verdict]] | None = None,
    ) -> Path:
        log.info("Stage %s: %d pairs in %d voices", name, sum(len(voice.pairs) for voice in voices), len(voices))
        recipe = self._recipe(stage, self._config.base, self._config.rank, self._styler)
        encoder = style_encoder_of(self._styler) if self._styler else self._config.style_encoder
        adapter = self._output / name / STYLER_ADAPTER
        self._styler = adapter
        self._learned = voices
        train_styler(voices, adapter, replace(recipe, style_encoder=encoder or None), verdicts or {})
        if PartialState().is_main_process:
            shutil.copyfile(adapter, self._output / STYLER_ADAPTER)
        return adapter

    def _recipe(self, stage: Learning, base: str, rank: int, start: Path | None) -> Recipe:
        recipe = Recipe(base, stage.epochs, rank, stage.learning_rate, self._config.seed)
        return replace(recipe, base=base_of(start), start=str(start.resolve())) if start else recipe
