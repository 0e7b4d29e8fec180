import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.torch import load_file

from intone.export.checkpoints import style_encoder_of
from intone.export.trained import STYLER_ADAPTER
from intone.middleware.voice.lexicon import Lexicon
from intone.persona_store.errors import IntoneError
from intone.training import measures
from intone.training.config import BUNDLED_CONFIGS, Config, Transfer
from intone.training.journal import journalled
from intone.training.paraphrases import Paraphraser
from intone.training.transfers import Transferrer, TransferTask

CHATS = "Agent: hey, your parcel is on its way\nAgent: ugh, that one's sold out\nAgent: want me to check that for you?"


def write_config(folder, **config):
    (folder / "config.yml").write_text(json.dumps(config))


def test_the_three_stages_run_on_unpaired_logs_and_resume(
    intone, quick_model, tiny_bases, tiny_style_encoder, tmp_path, monkeypatch
):
    learning, t5 = {"epochs": 1, "learning_rate": 0.01}, str(tiny_bases["styler"][0])
    reconstruct = learning | {"paraphraser": t5, "texts": 3}
    stages = {"reconstruct": reconstruct, "transfer": {"count": 3, "candidates": 1}, "distil": learning}
    write_config(tmp_path, base=t5, rank=2, style_encoder=str(tiny_style_encoder), **stages)
    (tmp_path / "chats.txt").write_text(CHATS)
    command = ["train", "run", "--config", "config.yml", "--logs", "chats.txt"]
    # Random weights write nothing that passes, so what they write is replaced after they have run.
    best, tried = Transferrer.best, []
    monkeypatch.setattr(
        Transferrer, "best", lambda self, task: tried.append(best(self, task)) or f"{task.source} cheers"
    )
    paraphrase = Paraphraser.__call__
    monkeypatch.setattr(Paraphraser, "__call__", lambda self, texts: ["it is so" for _ in paraphrase(self, texts)])
    monkeypatch.setattr("intone.training.paraphrases.MOST_TOKENS", 5)

    assert intone(*command) == (0, ["run"])
    assert tried == [None] * 3
    first, last, final = (
        load_file(tmp_path / "run" / stage / STYLER_ADAPTER) for stage in ("reconstruct", "distil", "")
    )
    assert first["style_projection.weight"].shape == (32, 16)
    assert not first["edit_level"].equal(last["edit_level"])
    assert final["edit_level"].equal(last["edit_level"])
    assert style_encoder_of(tmp_path / "run" / STYLER_ADAPTER) == str(tiny_style_encoder)
    assert intone(*command) == (0, ["run"])
    assert len(tried) == 3
    assert "other settings" in intone(*command, "--seed", "1")[0]


def test_a_teams_own_pairs_train_the_styler_and_join_the_lexicon(
    intone, quick_model, tiny_bases, tmp_path, monkeypatch
):
    (tmp_path / "corpus").mkdir()
    for name, row in {"labels": "a\tneutral\tneutral", "replies-a": "a\t-\tHello.", "voices-a": "a\tHi!"}.items():
        (tmp_path / f"corpus/{name}.tsv").write_text(row)
    write_config(
        tmp_path, base=str(tiny_bases["styler"][0]), corpus="corpus", pairs={"epochs": 1, "learning_rate": 0.1}
    )
    (tmp_path / "pairs.csv").write_text(
        "plain;styled\nIt is ready.;zowie, it's ready\nIt is late.;zowie, it's late\nIt is sent.;sent to Priya"
    )
    (tmp_path / "chats.txt").write_text(CHATS)
    assert "no pairs" in intone("train", "run", "--config", "config.yml", "--logs", "chats.txt")[0]
    assert intone("train", "run", "--config", "config.yml", "--logs", "pairs.csv")[0] == 0
    lexicon = Lexicon.read(tmp_path / "run/lexicon.json")
    assert (lexicon.phrases["zowie"], "priya" in lexicon.added_words) == (2, False)


def test_the_filter_keeps_a_faithful_step_toward_the_target(model, styler):
    examples = ["hey, that's all sorted", "ugh, can't do that one", "wanna try again?"]
    task = TransferTask("We cannot find your order. Do you want to try again?", 0, examples)
    centre = styler.style_of([task.source, *examples]).vector[0] / 2
    loose, strict = (
        Transferrer(styler, centre, None, model, Transfer(count=1, away=away, towards=0.01)) for away in (0.1, 1)
    )
    good = "ugh, can't find your order. wanna try again?"
    assert loose.score(task, good) > 0
    assert strict.score(task, good) == 0
    for bad in (task.source, "hey, that's all sorted", f"{good} see https://example.com"):
        assert loose.score(task, bad) == 0


def test_a_journal_resumes_after_a_line_was_cut_short(tmp_path):
    worked = []

    def doubled(numbers):
        worked.extend(numbers)
        return [2 * number for number in numbers]

    journalled(tmp_path / "work", [1, 2, 3], 2, "settings", doubled)
    [file] = tmp_path.glob("work.*")
    file.write_bytes(file.read_bytes()[:-4])
    assert journalled(tmp_path / "work", [1, 2, 3], 2, "settings", doubled) == [2, 4, 6]
    assert worked == [1, 2, 3, 3]


@pytest.mark.parametrize("name", BUNDLED_CONFIGS)
def test_each_bundled_config_has_something_to_learn(name):
    config = Config.read(name, {})
    assert config.pairs or config.distil


def test_a_stage_without_the_one_before_is_named(tmp_path):
    write_config(tmp_path, distil={"epochs": 1, "learning_rate": 1})
    with pytest.raises(IntoneError, match="distil learns from what transfer keeps"):
        Config.read("config.yml", {})


@given(st.floats(0.1, 1.5), st.floats(0, 1))
def test_on_the_arc_from_source_to_target_away_and_towards_are_the_share_gone(span, share):
    points = [np.array([math.cos(angle), math.sin(angle)]) for angle in (0, span, span * share)]
    assert (measures.away(*points), measures.towards(*points)) == pytest.approx((share, share), abs=1e-5)


def test_joint_is_the_papers_nested_geometric_mean_and_never_divides_by_zero():
    same = np.ones(2)
    assert measures.joint(0.81, 0.04, measures.sim(0.6, 0.2)) == pytest.approx(0.3)
    assert (measures.away(same, same, -same), measures.towards(same, same, same), measures.sim(1, 1)) == (0, 0, 0)
