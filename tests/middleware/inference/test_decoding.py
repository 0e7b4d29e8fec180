import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from intone.middleware.inference.decoding import cautious, nucleus, sample
from intone.middleware.inference.tree import EncodedSource, Padding
from intone.middleware.inference.vocabulary import END, FIRST_PLACEHOLDER
from intone.middleware.types import Situation


def source_with(placeholders):
    writable, cache = np.array([END, 10, 11, *placeholders]), [np.zeros((1, 1, 8, 1))]
    return EncodedSource([10, 11, 10, END], writable, writable, [], np.zeros(1), cache, 200, Padding(slots=8))


def random_model(tokens, edit_levels, slots, positions, mask, head, bias, cache):
    """Its logits depend on exactly the tokens that the mask shows."""
    cache[0, 0, slots, 0] = tokens
    seeds = (
        zlib.crc32(cache[0, 0, row == 0, 0].tobytes()) + edit_level
        for row, edit_level in zip(mask, edit_levels, strict=True)
    )
    return [np.array([np.random.default_rng(seed).normal(size=len(head)) for seed in seeds]), cache]


@settings(max_examples=40)
@given(st.integers(0, 4), st.integers(0, 1000))
def test_even_a_random_model_writes_each_placeholder_once_and_drafts_change_nothing(count, seed):
    placeholders = [FIRST_PLACEHOLDER + offset for offset in range(count)]
    drafted, plain = (
        sample(random_model, source_with(placeholders), [0, 0, 1, 1, 2], seed, cautious, n) for n in (4, 0)
    )
    assert drafted == plain
    assert len(drafted) == 5
    for each in drafted:
        assert sorted(token for token in each.tokens if token >= FIRST_PLACEHOLDER) == placeholders


def test_a_sample_that_never_ends_is_dropped():
    def step(tokens, *others):
        return [np.tile([-50.0, 0, 0], (len(tokens), 1)), others[-1]]

    assert sample(step, source_with([]), [0, 1], 0, cautious) == []


def test_the_nucleus_is_the_fewest_tokens_that_hold_four_fifths():
    tokens, weights = nucleus(np.log([0.1, 0.5, 0.05, 0.35, *[1e-9] * 60]), position=0)
    assert tokens[weights > 0].tolist() == [1, 3]


def test_the_seed_alone_decides_the_real_models_samples(styler):
    style = styler.style_of(["Yay, all done!"])

    def samples(seed):
        return styler.sample(styler.encode("Your order ships on ⟦date1⟧.", style, Situation(), 1), [3] * 6, seed)

    with ThreadPoolExecutor(2) as pool:
        again, other = pool.map(samples, (1, 2))
    assert samples(1) == again != other


def test_placeholders_survive_the_tokenizer(styler):
    text = "Hi ⟦slot1⟧, it's ⟦money1⟧ (⟦plural2⟧) at ⟦name1⟧'s shop."
    assert styler.vocabulary.decode(styler.vocabulary.encode(text)) == text
