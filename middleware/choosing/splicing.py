"""More candidates at no cost: the good parts of the engine's own, without their bad parts.

A slip usually spoils one sentence or one opener, and leaves the rest of its candidate sound.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product

import regex

from intone.middleware.engines.protocol import Proposal
from intone.middleware.text.words import CONJUNCTIONS, FUNCTION_WORDS, word_set, words_of

KEPT_HALVES, LONGEST_OPENER, SHORTEST_REST = 2, 3, 3
_ENDS_SENTENCE, _ENDS_OPENER = regex.compile(r"[.!?]$"), regex.compile(r"[,.!:]$")
_LINKS = CONJUNCTIONS | {"as", "for"}
_POINTING_BACK = word_set("it it's it'll they they're they'll them")

# Each word as it is written, with its log probability.
Words = tuple[tuple[str, float], ...]


def spliced(source: str, proposals: Sequence[Proposal], appeal: Callable[[Proposal], float]) -> list[Proposal]:
    plain: Words = tuple((word, 0.0) for word in source.split())
    whole = [tuple(zip(each.text.split(), each.by_word, strict=True)) for each in proposals if each.by_word]
    bare = [rest for words in whole if (rest := _without_opener(plain, words))]
    crossed = [words for cut in _sentence_starts(plain) for words in _crossed(plain, cut, whole + bare, appeal)]
    return [_proposal(words) for words in (*bare, *crossed)]


def _without_opener(plain: Words, words: Words) -> Words:
    """Empty if it has none of its own, or if the rest leans on it."""
    own = _counted(plain)
    for end in range(1, min(LONGEST_OPENER, len(words) - SHORTEST_REST) + 1):
        if _ENDS_OPENER.search(words[end - 1][0]):
            is_added = own & _counted(words[end:]) == own & _counted(words)
            leans = _LINKS & (_counted(words[end : end + 1]) - _counted(plain[:1])).keys()
            return words[end:] if is_added and not leans else ()
    return ()


def _crossed(
    plain: Words, cut: int, candidates: Sequence[Words], appeal: Callable[[Proposal], float]
) -> Iterator[Words]:
    """The best beginnings with the best endings, each also with the source's own."""
    head, tail = plain[:cut], plain[cut:]
    halves = [(words[:at], words[at:]) for words in candidates if (at := _same_cut(head, tail, words))]
    standing = [each for _, each in halves if _POINTING_BACK.isdisjoint(_counted(each) - _counted(tail))]
    heads = _best([each for each, _ in halves], head, lambda each: appeal(_proposal(each + tail)))
    tails = _best(standing, tail, lambda each: appeal(_proposal(head + each)))
    for one, other in product([*heads, head], [*tails, tail]):
        added_twice = (_counted(one) - _counted(head)) & (_counted(other) - _counted(tail))
        if one + other != plain and FUNCTION_WORDS.issuperset(added_twice):
            yield one + other


def _best(halves: Sequence[Words], own: Words, appeal: Callable[[Words], float]) -> list[Words]:
    changed = [half for half in {_text(half): half for half in halves}.values() if _counted(half) != _counted(own)]
    return sorted(changed, key=appeal, reverse=True)[:KEPT_HALVES]


def _same_cut(head: Words, tail: Words, words: Words) -> int | None:
    """The one start of a sentence that none of the source's words has crossed, with some of them on each side."""
    shared = (_counted(head + tail) & _counted(words)).total()
    sides = {
        at: ((_counted(head) & _counted(words[:at])).total(), (_counted(tail) & _counted(words[at:])).total())
        for at in _sentence_starts(words)
    }
    cuts = [at for at, kept in sides.items() if all(kept) and sum(kept) == shared]
    return cuts[0] if len(cuts) == 1 else None


def _sentence_starts(words: Words) -> list[int]:
    return [at for at in range(1, len(words)) if _ENDS_SENTENCE.search(words[at - 1][0])]


def _counted(words: Words) -> Counter[str]:
    return Counter(words_of(_text(words)))


def _text(words: Words) -> str:
    return " ".join(word for word, _ in words)


def _proposal(words: Words) -> Proposal:
    return Proposal(_text(words), sum(log_probability for _, log_probability in words))
