import json
import math
import random

import pytest

from intone.export.build import TorchModel, write_plain_files
from intone.export.trained import Trained
from intone.middleware.engines.local.critic import EDIT_LEVEL
from intone.middleware.inference.styler import Scoring, Styler
from intone.middleware.inference.vocabulary import ASK, FIT, UNFIT
from intone.persona_store.errors import IntoneError
from intone.training import drafts, run
from intone.training.corpus import BUNDLED_CORPUS, Corpus, read_corpus
from intone.training.corrections import CORRECTIONS, Verdict, read_corrections
from intone.training.verdicts import verdict_epoch

FILES = {
    "labels": "a\tneutral\tneutral\nb\tannoyed\tbad",
    "replies-a": "a\t-\tIt is sent.\nb\tWhere is it?!\tIt is late.",
    "edits-a": "a\tfit\tGood, it is sent.\nb\ttone\tYay, it is late.",
    "samples-a": "# a voice\na\tit is sent\tit is sent\nb\tit is early\tit is late",
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "corrections").mkdir()
    for name, text in FILES.items():
        (tmp_path / f"corrections/{name}.tsv").write_text(text)
    return tmp_path / "corrections"


def test_a_corrected_sample_is_a_lesson_and_a_verdict_each_way(folder):
    corrections = read_corrections(folder)
    [[sent, late]] = corrections.voices
    assert (sent.styled, late.styled) == ("it is sent", "it is late")
    assert corrections.verdicts == {
        sent.reply: [Verdict("It is sent.", "Good, it is sent.", True)],
        late.reply: [
            Verdict("It is late.", "Yay, it is late.", False),
            Verdict("it is late", "it is early", False),
            Verdict("it is early", "it is late", True),
        ],
    }


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("a\t?\tIt is sent!", "reply a still has"),
        ("z\tfit\tHello!", "reply 'z' lacks a row"),
        ("a\tFit\tIt is sent!", "the label 'Fit'"),
    ],
)
def test_an_unread_or_stray_row_is_named(folder, row, fault):
    (folder / "edits-b.tsv").write_text(row)
    with pytest.raises(IntoneError, match=fault):
        read_corrections(folder)


def test_what_training_teaches_is_what_the_live_path_reads(intone, folder, tiny_bases, tmp_path, monkeypatch):
    monkeypatch.setattr(run, "WARM_UP_STEPS", 1)
    monkeypatch.setattr("intone.training.verdicts.LOWER_CASE_SHARE", 0)
    stage = {"epochs": 120, "learning_rate": 0.01, "folder": str(folder)}
    (tmp_path / "config.yml").write_text(json.dumps({"base": str(tiny_bases["styler"][0]), "corrections": stage}))
    assert intone("train", "run", "--config", "config.yml") == (0, ["run"])

    model = TorchModel.load(Trained(tmp_path / "run"))
    write_plain_files(Trained(tmp_path / "run"), model, tmp_path)
    styler = Styler(tmp_path, model.graphs())
    [batch] = verdict_epoch(read_corrections(folder).verdicts, [[]], styler.vocabulary, random.Random(0))
    for judged in batch.replies:
        for asked, answer in judged.answers.items():
            assert asked[-1] == ASK
            source, questions = styler.vocabulary.decode(judged.source), [[*asked, FIT], [*asked, UNFIT]]
            fit, unfit = styler.score(Scoring(source, questions, ("it is sent",), judged.situation, EDIT_LEVEL))
            assert math.copysign(1, fit - unfit) == (1 if answer == FIT else -1)


def test_drafts_are_read_back_once_they_are_labelled(model, tmp_path):
    voices = read_corpus(BUNDLED_CORPUS, "voices-a-1.tsv").voices[:2]
    drafter = drafts.Drafter(model, Corpus([pair.reply for pair in voices[0]], voices))
    replies = tmp_path / "replies-x.tsv"
    replies.write_text("x1\tThis is useless!\tWe cannot refund $5. Please try again.")
    drafts.write_drafts(drafter, replies, tmp_path)
    with pytest.raises(IntoneError, match="exists already"):
        drafts.write_drafts(drafter, replies, tmp_path)
    with pytest.raises(IntoneError, match="reply x1 still has"):
        read_corrections(tmp_path)

    for name, answer in (("edits", "fit"), ("samples", "Sorry, we cannot refund $5. Please try again.")):
        file = tmp_path / f"{name}-x.tsv"
        file.write_text(file.read_text().replace("\t?\t", f"\t{answer}\t").replace("\t?\n", f"\t{answer}\n"))
    [(reply, verdicts)] = read_corrections(tmp_path).verdicts.items()
    assert reply.situation.upset
    assert all("$5" in verdict.after and verdict.after != reply.text for verdict in verdicts)


def test_the_bundled_corrections_are_all_read_and_hold_both_verdicts():
    corrections = read_corrections(CORRECTIONS)
    assert {verdict.is_fit for each in corrections.verdicts.values() for verdict in each} == {True, False}
    assert all(corrections.voices)
