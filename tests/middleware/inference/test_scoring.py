from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from intone.middleware.inference.batching import Batcher
from intone.middleware.inference.devices import Device
from intone.middleware.inference.forest import Forest
from intone.middleware.inference.sessions import GraphName
from intone.middleware.inference.styler import Scoring, Styler
from intone.middleware.inference.vocabulary import START
from intone.middleware.types import Mood, Situation

EXAMPLES = ("Yay, all done!", "Oh no, that one's sold out.")
REWRITES = st.lists(st.lists(st.integers(0, 3), min_size=1, max_size=5), min_size=1, max_size=4)


@given(st.lists(REWRITES, min_size=1, max_size=3))
def test_a_node_sees_just_the_beginning_of_its_own_rewrite(rewrites_by_source):
    forest = Forest.of(rewrites_by_source)
    rewrites = [(source, tokens) for source, each in enumerate(rewrites_by_source) for tokens in each]
    for (source, tokens), path in zip(rewrites, forest.paths, strict=True):
        for position, node in enumerate(path):
            assert forest.tokens[forest.mask[node] == 0].tolist() == [START, *tokens[:position]]
            assert (forest.sources[node], forest.positions[node]) == (source, position)
    beginnings = {(source, *tokens[:end]) for source, tokens in rewrites for end in range(len(tokens))}
    assert len(forest.tokens) == len(beginnings)


def scoring_of(styler, source, mood=Mood.NEUTRAL):
    rewrites = [styler.vocabulary.encode(text) for text in (source, f"Yay, {source.lower()}")]
    return Scoring(source, rewrites, EXAMPLES, Situation(mood), edit_level=2)


def test_the_scorer_agrees_with_the_graphs_of_a_folder_that_has_none(styler, model_folder, graphs):
    without = Styler(model_folder.path, {name: graph for name, graph in graphs.items() if name != GraphName.SCORER})
    scoring = scoring_of(styler, "Your order ships on ⟦date1⟧.")
    np.testing.assert_allclose(styler.score(scoring), without.score(scoring), atol=0.5)


def test_callers_of_a_gpu_share_runs_and_get_what_they_would_alone(styler, model_folder, graphs):
    sources, has_begun, may_run = [], Event(), Event()

    def scorer(*inputs):
        has_begun.set()
        may_run.wait()
        sources.append(len(inputs[4]))
        return graphs[GraphName.SCORER](*inputs)

    batching = Styler(model_folder.path, graphs | {GraphName.SCORER: scorer}, Device.CUDA)
    texts = ["Your ⟦name1⟧ is booked.", "Which xylophone do you want?", "We cannot refund ⟦money1⟧.", "Enter the code."]
    scorings = [scoring_of(styler, text, mood) for text, mood in zip(texts, Mood, strict=False)]
    with ThreadPoolExecutor(len(scorings)) as callers:
        first = callers.submit(batching.score, scorings[0])
        has_begun.wait()
        later = [callers.submit(batching.score, scoring) for scoring in scorings[1:]]
        while len(batching._batcher._waiting) < len(later):
            assert not first.done()
        may_run.set()
    assert sources == [1, 3]
    np.testing.assert_allclose([each.result() for each in (first, *later)], list(map(styler.score, scorings)), atol=0.5)


def test_a_batch_holds_one_group_and_its_fault_reaches_only_its_callers():
    batches, has_begun, may_run = [], Event(), Event()

    def run(jobs):
        has_begun.set()
        may_run.wait()
        batches.append(sorted(jobs))
        return [12 // job for job in jobs]

    batcher = Batcher(run, most=2)
    with ThreadPoolExecutor(6) as callers:
        futures = {1: callers.submit(batcher, "odd", 1)}
        has_begun.wait()
        for waiting, job in enumerate((0, 3, 2, 4), 1):
            futures[job] = callers.submit(batcher, "odd" if job % 2 else "even", job)
            while len(batcher._waiting) < waiting:
                assert not futures[job].done()
        may_run.set()
    assert batches == [[1], [0, 2], [3], [4]]
    assert [futures[job].result() for job in (1, 3, 4)] == [12, 4, 3]
    for job in (0, 2):
        with pytest.raises(ZeroDivisionError):
            futures[job].result()
