"""A candidate must hold each of its passage's placeholders once, and no other fact."""

import regex

from intone.middleware.text.protection import without_placeholders
from intone.middleware.types import PLACEHOLDER

# A figure, a slot, markup or an address.
_PART_OF_A_FACT = regex.compile(r"[\d{}<>@\p{Sc}]|://")


def placeholder_faults(source: str, candidate: str) -> list[str]:
    before, after = (_PART_OF_A_FACT.findall(without_placeholders(text)) for text in (source, candidate))
    if _by_kind(candidate) == _by_kind(source) and len(after) <= len(before):
        return []
    return ["facts: one was lost, repeated, invented or swapped with another"]


def _by_kind(text: str) -> list[tuple[str, str]]:
    """Placeholders of one kind keep their order, or "from" and "to" could change places unseen."""
    return sorted(PLACEHOLDER.findall(text), key=lambda placeholder: placeholder[0])
