"""A candidate must hold each of its passage's placeholders once, and no other fact."""

import regex

from intone.middleware.text.protection import without_placeholders
from intone.middleware.types import PLACEHOLDER

# A figure, a slot, markup or an address.
_PART_OF_A_FACT = regex.compile(r"[\d{}<>@\p{Sc}]|://")


def placeholder_faults(source: str, candidate: str) -> list[str]:
    before, after = (_PART_OF_A_FACT.findall(without_placeholders(text)) for text in (source, candidate))
    has_each_once = sorted(PLACEHOLDER.findall(source)) == sorted(PLACEHOLDER.findall(candidate))
    if has_each_once and len(after) <= len(before) and _keep_their_roles(source, candidate):
        return []
    return ["facts: one was lost, repeated, invented or swapped with another"]


def _keep_their_roles(source: str, candidate: str) -> bool:
    """Placeholders of one kind may change their order only if each keeps a neighbour that the others lack.

    Otherwise "from" and "to" could change places unseen.
    """
    for kind in {kind for kind, _ in PLACEHOLDER.findall(source)}:
        before = _neighbours(source, kind)
        after = _neighbours(candidate, kind)
        if list(before) == list(after):
            continue
        for name, own in before.items():
            shared = set().union(*(each for other, each in before.items() if other != name))
            if after[name].isdisjoint(own - shared):
                return False
    return True


def _neighbours(text: str, kind: str) -> dict[str, set[str]]:
    """The words on either side of each placeholder of this kind, as "from _" and "_ to"."""
    found = {}
    for match in PLACEHOLDER.finditer(text):
        if match[1] == kind:
            left = [f"{word} _" for word in text[: match.start()].lower().split()[-1:] if word.isalpha()]
            right = [f"_ {word}" for word in text[match.end() :].lower().split()[:1] if word.isalpha()]
            found[match[0]] = {*left, *right}
    return found
