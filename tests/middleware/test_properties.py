import importlib
import pkgutil
import re
import time
from collections import Counter

import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from intone import middleware, persona_store
from intone.middleware.engines.local.sampling import SamplingEngine
from intone.middleware.inference.layout import Fault
from intone.middleware.inference.reader import Comparison
from intone.middleware.pipeline import Pipeline
from intone.middleware.text.cued import CuedPattern
from intone.middleware.types import Candidate, Options, Reply, Status
from scripted import with_engine

FACTS = ["$4.50", "3 March", "{name}", "Priya", "https://example.com/a", "2 days", "AB-1234", "$45"]
RUNS = [
    *"a1A .,-'\"([{<*_`\n\\:@/!#&",
    "a ",
    "A ",
    "1 ",
    "1,",
    "1.",
    "a.",
    "a-",
    "a'",
    "a@",
    ". ",
    "{a",
    "<a ",
    "[a](",
    "Aa ",
    "😊",
]


class Credulous:
    """A reader that passes everything, so that only the exact rules stand guard."""

    def can_compare(self, original, rewrite):
        return True

    def compare(self, original, rewrite):
        return Comparison(1, 1, {Fault.NONE: 1, Fault.GRAMMAR: 0, Fault.TONE: 0})


class Careless(SamplingEngine):
    """It loses, repeats, swaps and invents words and placeholders."""

    def propose(self, request, passage):
        proposals = []
        for _ in range(6):
            words = ["Please note that", *passage.text.split()]
            for _ in range(self.chance.randrange(3)):
                stray = self.chance.choice([*words, *FACTS, "⟦money2⟧", "", ""])
                words[(at := self.chance.randrange(len(words))) : at + self.chance.randrange(2)] = [stray]
            proposals.append(Candidate(" ".join(filter(None, words))))
        return proposals


def test_no_outgoing_text_has_lost_or_gained_a_fact(store, model):
    engine, statuses = Careless(None, Credulous(), "careless"), Counter()
    pipeline = Pipeline(store, with_engine(model, engine))

    @settings(max_examples=60)
    @given(st.lists(st.sampled_from(FACTS), min_size=1, max_size=3), st.randoms(use_true_random=True), st.integers())
    def holds(facts, chance, seed):
        engine.chance, reply = chance, f"{{team}} has a note of {' and '.join(facts)} for you."
        result = pipeline.restyle(Reply(reply, "concierge"), Options(seed=seed))
        statuses[result.status] += 1
        assert [result.text.count(fact) for fact in FACTS] == [reply.count(fact) for fact in FACTS]

    holds()
    assert statuses[Status.RESTYLED] > 20


def patterns():
    found = {}
    for package in (middleware, persona_store):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            for name, value in vars(importlib.import_module(module.name)).items():
                found |= dict.fromkeys(patterns_in(value), f"{module.name}.{name}")
    return found


def patterns_in(value):
    if isinstance(value, re.Pattern | regex.Pattern):
        yield value
    elif isinstance(value, CuedPattern):
        yield value.compiled
    elif isinstance(value, list | tuple | dict):
        for part in value.items() if isinstance(value, dict) else value:
            yield from patterns_in(part)


def cost(pattern, run, length):
    text = run * (length // len(run)) + "\x01"
    started = time.thread_time()
    for _ in pattern.finditer(text if isinstance(pattern.pattern, str) else text.encode()):
        pass
    return time.thread_time() - started


def test_no_pattern_takes_more_than_linear_time():
    """Growth in CPU time, never a speed: 16 times the text costs a quadratic pattern 256 times as much."""

    def grows(pattern, run, length):
        return all(cost(pattern, run, 16 * length) > 80 * cost(pattern, run, length) + 0.002 for _ in range(3))

    found = patterns()
    assert len(found) > 100
    for length in (6, 250):  # the short one first, so that a far worse pattern fails before it can hang
        assert [(name, run) for pattern, name in found.items() for run in RUNS if grows(pattern, run, length)] == []
