"""What the models' training, export and serving must agree on."""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from intone.middleware.types import Mood, News, Situation

PREFIX_LENGTH = 3  # style, mood and news stand ahead of the source
PUBLISHED_PREFIX_LENGTH = 1
HIDDEN = -1e9  # as a bias of attention
MEMORY_BIAS = -3.0  # keeps hundreds of example tokens from drowning a short source
MEMORY_EXAMPLES = 16
EXAMPLE_TOKENS = 48

# The decoder is told what share of the source's words to replace: up to each bound, or more than the last.
EDIT_LEVEL_BOUNDS = (0.08, 0.22, 0.42)
EDIT_LEVELS = len(EDIT_LEVEL_BOUNDS) + 1

READER_TOKENS = 384
ENTAILED = 1  # the entailment model's labels are contradiction, entailment and neutral


class Fault(StrEnum):
    """What can be wrong with a rewrite that keeps its meaning."""

    NONE = "fit"
    GRAMMAR = "grammar"
    TONE = "tone"


def packed(texts: Sequence[Sequence[int]]) -> NDArray[np.int64]:
    """Return three rows: the texts' tokens end to end, the position of each, and its text."""
    return np.array([(token, position, row) for row, text in enumerate(texts) for position, token in enumerate(text)]).T


def situation_ids(situations: Sequence[Situation]) -> NDArray[np.int64]:
    """Return two rows: each situation's mood and its news, as the styler's tables number them."""
    moods = [list(Mood).index(situation.mood) for situation in situations]
    news = [list(News).index(situation.news) for situation in situations]
    return np.array([moods, news])
