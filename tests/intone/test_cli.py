import json

import pytest

from intone.settings import Settings


def test_a_persona_is_added_listed_and_shown(intone, jsonl, dialogues):
    examples = dialogues("hey there", "all done")
    assert intone("persona", "add", "shop", jsonl(*examples), "--protect", "green card")[0] == 0
    assert "shop: version 1, 2 example replies" in intone("persona", "list")[1]
    shown = json.loads(intone("persona", "show", "shop", "--json")[1][0])
    assert (shown["examples"], shown["protected_terms"], shown["habits"]["lower_case"]) == (
        examples,
        ["green card"],
        True,
    )


def test_a_habit_is_edited_and_published(intone):
    def sign_off():
        return json.loads(intone("persona", "show", "sunny", "--json")[1][0])["habits"]["sign_off"]

    intone("persona", "edit", "sunny", "--habit", "sign_off=^AB", "--habit", "signs_off=yes")
    assert sign_off() == ""
    intone("persona", "publish", "sunny")
    assert sign_off() == "^AB"


def test_an_approved_wording_goes_out_until_withdrawn(intone, quick_model):
    intone("persona", "approve", "sunny", "Merci", "Merci bien !", "--force")
    assert intone("restyle", "--persona", "sunny", "Merci") == (0, ["Merci bien !"])
    intone("persona", "withdraw", "sunny", "Merci")
    assert intone("restyle", "--persona", "sunny", "Merci") == (0, ["Merci"])


def test_one_bad_line_does_not_lose_the_others(intone, jsonl, model_folder):
    path = jsonl({"text": "We could not take your payment."}, "{oops", {"text": "Wait here.", "turns": 3}, {"text": ""})
    path.write_bytes(path.read_bytes() + b'{"text": "caf\xe9"}\n{"text": "caf\xc3\xa9"}')
    message, lines = intone("restyle", "--persona", "concierge", "--json", "--input", path)
    results = [json.loads(line) for line in lines]
    assert [each["original"] for each in results] == [
        "We could not take your payment.",
        "",
        "Wait here.",
        "",
        "",
        "café",
    ]
    assert [each["status"] for each in results] == [
        "restyled",
        "fallback",
        "fallback",
        "skipped",
        "fallback",
        "skipped",
    ]
    assert all(cause in message for cause in ("line 2: Invalid JSON", "line 3: turns", "line 5: the text is not UTF-8"))


def test_check_answers_each_line(intone, jsonl, model_folder):
    pairs = [{"original": "It costs $5.", "rewrite": rewrite} for rewrite in ("That'll be $5!", "That'll be $6!")]
    code, lines = intone("check", "--json", "--input", jsonl(*pairs))
    assert (code, [json.loads(line)["ok"] for line in lines]) == (0, [True, False])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["restyle", "--persona", "nobody", "Hello."], "no persona 'nobody'"),
        (["restyle", "--persona", "sunny"], "either"),
        (["restyle", "--persona", "sunny", "--input", "missing.jsonl"], "missing.jsonl"),
        (["restyle", "--persona", "sunny", "--model", "nothing", "Hello."], "no model 'nothing'"),
        (["persona", "add", "shop", "lines.jsonl"], "needs examples"),
        (["persona", "edit", "sunny", "--habit", "loud"], "NAME=VALUE"),
        (["train", "--corpus", "."], "labels*.tsv"),
        (["train", "--config", "lines.jsonl"], "no settings"),
        (["train", "--config", "small", "--base", "t5"], "its own base"),
        (["evaluate", "formality"], "--data"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(intone, jsonl, words, cause):
    jsonl()
    message, lines = intone(*words)
    assert cause in message
    assert "\n" not in message
    assert lines == []


def test_flags_beat_variables_which_beat_the_file(tmp_path, monkeypatch):
    (tmp_path / "intone.yml").write_text("threads: 1\n")
    assert Settings.load().threads == 1
    monkeypatch.setenv("INTONE_THREADS", "2")
    assert (Settings.load().threads, Settings.load(threads=3).threads) == (2, 3)


@pytest.mark.parametrize(
    ("text", "cause"), [("thraeds: 1", "thraeds"), ("device: tpu", "device"), ("a: [", "intone.yml")]
)
def test_a_bad_settings_file_is_named(intone, tmp_path, text, cause):
    (tmp_path / "intone.yml").write_text(text)
    assert cause in intone("persona", "list")[0]


def test_the_operations_benchmark_runs_against_the_real_service(intone, model_folder, monkeypatch):
    monkeypatch.setattr("intone.export.benchmarks.operations.IMPORTS", 1)
    monkeypatch.setattr("intone.export.benchmarks.operations.MADE_UP_VARIATIONS", 30)
    figures = json.loads(intone("bench", "--suite", "operations", "--json")[1][0])
    assert figures["review_rows"] == 30
    assert figures["import_ratio"] == pytest.approx(figures["import_10000_ms"] / figures["import_1000_ms"], 0.01)
