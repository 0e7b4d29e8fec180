import logging
import random
import re
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file

from intone.export.adapter import merged_reader, merged_styler
from intone.export.trained import BUILT_IN, READER_ADAPTER, STYLER_ADAPTER
from intone.persona_store.errors import IntoneError
from intone.training import reader, run, styler
from intone.training.batches import entries_of, epoch
from intone.training.corpus import BUNDLED_CORPUS, Corpus, read_corpus
from intone.training.judgements import corpus_judgements, written_judgements
from intone.training.run import Recipe


@pytest.fixture(scope="module")
def corpus():
    voices = read_corpus(BUNDLED_CORPUS).voices[:3]
    return Corpus([pair.reply for voice in voices for pair in voice], voices)


@pytest.fixture
def lessons(corpus):
    return list(map(styler.Lessons, corpus.voices))


@pytest.fixture
def recipe(tiny_bases, monkeypatch):
    monkeypatch.setattr(run, "CHECKPOINT_EVERY", 6)
    monkeypatch.setattr(run, "WARM_UP_STEPS", 1)
    return Recipe(str(tiny_bases["styler"][0]), epochs=3, rank=2, learning_rate=0.02)


def losses(caplog):
    return [float(loss) for loss in re.findall(r"loss ([\d.]+),", caplog.text)]


def test_the_styler_learns_and_its_adapter_merges(lessons, recipe, tmp_path, caplog):
    with caplog.at_level(logging.INFO):
        styler.train_styler(lessons, tmp_path / STYLER_ADAPTER, recipe, {})
    assert losses(caplog)[-1] < losses(caplog)[0]
    assert merged_styler(tmp_path / STYLER_ADAPTER).edit_level.any()


def test_a_stopped_run_resumes_to_the_same_weights(lessons, recipe, tmp_path, monkeypatch):
    styler.train_styler(lessons, tmp_path / "whole" / STYLER_ADAPTER, recipe, {})
    calls, batch_loss = [], styler.batch_loss

    def stopping_once(*arguments):
        calls.append(None)
        if len(calls) == 9:
            raise KeyboardInterrupt
        return batch_loss(*arguments)

    monkeypatch.setattr(styler, "batch_loss", stopping_once)
    with pytest.raises(KeyboardInterrupt):
        styler.train_styler(lessons, tmp_path / "stopped" / STYLER_ADAPTER, recipe, {})
    styler.train_styler(lessons, tmp_path / "stopped" / STYLER_ADAPTER, recipe, {})
    assert len(calls) == 9 + 12
    weights = [load_file(tmp_path / name / STYLER_ADAPTER) for name in ("whole", "stopped")]
    torch.testing.assert_close(*weights, atol=0.02, rtol=0)
    with pytest.raises(IntoneError, match="another corpus"):
        styler.train_styler(lessons[::-1], tmp_path / "stopped" / STYLER_ADAPTER, recipe, {})
    with pytest.raises(IntoneError, match="other settings"):
        styler.train_styler(lessons, tmp_path / "stopped" / STYLER_ADAPTER, replace(recipe, seed=1), {})


def test_the_reader_learns_and_its_adapter_merges(corpus, recipe, tiny_bases, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(reader, "written_judgements", lambda: list(written_judgements())[::200])
    with caplog.at_level(logging.INFO):
        reader.train_reader(corpus, tmp_path, replace(recipe, base=str(tiny_bases["reader"][0])))
    assert losses(caplog)[-2] < losses(caplog)[0]
    assert merged_reader(tmp_path / READER_ADAPTER).faults.weight.any()


def test_no_lesson_is_among_its_own_examples(corpus, styler):
    voices = [entries_of(voice, styler.vocabulary) for voice in corpus.voices]
    example_of = {id(entry.lesson): entry.example for voice in voices for entry in voice}
    batches = epoch(voices, random.Random(0))
    assert sum(len(batch.lessons) for batch in batches) == sum(
        bool(entry.lesson) for voice in voices for entry in voice
    )
    assert not any(example_of[id(lesson)] in batch.examples for batch in batches for lesson in batch.lessons)


def test_spoiled_rewrites_are_never_the_corpus_own(corpus):
    faithful = {pair.styled for voice in corpus.voices for pair in voice}
    spoiled = [each.rewrite for each in corpus_judgements(corpus, random.Random(0)) if not each.same_meaning]
    assert len(spoiled) > 50
    assert faithful.isdisjoint(spoiled)


def test_a_broken_corpus_line_is_named(tmp_path):
    (tmp_path / "labels.tsv").write_text("a1\tneutral\tneutral\n\na2 neutral\n")
    with pytest.raises(IntoneError, match=r"labels\.tsv, line 3"):
        read_corpus(tmp_path)


def test_the_shipped_adapters_stay_under_20_mb():
    assert 0 < sum(path.stat().st_size for path in BUILT_IN.glob("*.safetensors")) < 20e6
