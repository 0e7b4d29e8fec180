import json

import pytest
import yaml

from intone.training.evaluation import tasks

SOURCES = ["Your order is ready.", "The shop closes at 6 pm."]
EXAMPLES = ["Kindly note that the lift is closed.", "Please note that we have moved."]
NLU = """\
version: "3.1"
nlu:
  # Bookings
  - intent: book
    examples: |
      - Your table for [two](people) is in [Paris]{"entity": "city", "role": "to"}.
      - Your booking is ready.
  - synonym: Paris
    examples: |
      - City of Light
  - intent: pay
    examples:
      - text: Your bill is due.
        metadata: {sentiment: neutral}
"""


def test_authorship_scores_baselines_published_outputs_and_a_sweep(intone, quick_model, jsonl, tmp_path):
    (tmp_path / "split.json").write_text(
        json.dumps({"source_authors": {"a": SOURCES}, "target_authors": {"b": EXAMPLES}})
    )
    theirs = jsonl(
        *(
            {"target_author": "b", "source_text": one, "output": other}
            for one, other in zip(SOURCES, EXAMPLES, strict=True)
        )
    )
    code, lines = intone("evaluate", "authorship", "--data", "split.json", "--compare", theirs, "--sweep", "--json")
    means = {name: {key: cell[0] for key, cell in row.items()} for name, row in json.loads(lines[0])["systems"].items()}
    assert code == 0
    assert [means["copy"][key] for key in ("away", "towards", "sim", "joint", "facts")] == [0, 0, 1, 0, 1]
    # The paper's other bound: the target's own texts.
    assert [means["lines"][key] for key in ("away", "towards", "sim", "joint", "facts")] == [1, 1, 0, 0, 0.5]
    assert means["intone"]["joint"] > 0
    assert {"stock phrase", "no reranking", "intone at 0.5"} <= means.keys()
    assert "in place of LUAR" in (tmp_path / "runs/authorship/report.md").read_text()
    assert (tmp_path / "runs/authorship/strength.png").read_bytes().startswith(b"\x89PNG")


def test_no_text_of_a_direction_trains_its_classifier(shared):
    from intone import read_dialogues

    teams = {"chipotle": read_dialogues(shared / "data/brands/ChipotleTweets.jsonl")}
    bot = read_dialogues(shared / "data/brands/VerizonSupport.jsonl")
    for direction in [*tasks.brands(teams, bot, 2, 8), *tasks.formality(shared / "data/formality.jsonl", 2, 8)]:
        assert len(direction.texts) == 8
        assert {*direction.texts, *direction.examples}.isdisjoint(direction.source_pool + direction.target_pool)


def test_augment_adds_rewrites_and_keeps_entities_comments_and_all_else(intone, quick_model, tmp_path):
    (tmp_path / "nlu.yml").write_text(NLU)
    command = ["augment", "nlu.yml", "--persona", "concierge", "--output", "more.yml", "--test", "nlu.yml", "--json"]
    figures, written = json.loads(intone(*command)[1][0]), (tmp_path / "more.yml").read_text()
    assert (figures["examples"], figures["added"], figures["f1_with"]) == (3, 3, 1)
    assert [line for line in written.splitlines() if line in NLU.splitlines()] == NLU.splitlines()
    book, _, pay = yaml.safe_load(written)["nlu"]
    assert (
        book["examples"]
        .splitlines()[2]
        .endswith('your table for [two](people) is in [Paris]{"entity": "city", "role": "to"}.')
    )
    assert pay["examples"][1]["text"].endswith("your bill is due.")
    assert "must be a new file" in intone(*command)[0]


@pytest.mark.parametrize(("text", "cause"), [("responses: {}", "not a Rasa NLU file"), ("nlu: []", "no example")])
def test_a_file_without_intents_is_named(intone, tmp_path, text, cause):
    (tmp_path / "nlu.yml").write_text(text)
    assert cause in intone("augment", "nlu.yml", "--persona", "sunny", "--output", "more.yml")[0]
