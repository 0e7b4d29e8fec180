"""Turns a reply that came without a template into one, so that one approval covers it whatever its facts."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import regex

from intone.middleware.text.patterns import EMOJI
from intone.middleware.text.protection import Kind, Span
from intone.persona_store.masking import MASKS

_MASK = regex.compile(rf"\[({'|'.join(mask[1:-1] for mask in MASKS)}|link|key|secret)\]")
_SLOT = regex.compile(r"\{[a-z]{1,20}\d{1,4}\}")
_MARKUP = regex.compile(
    r"</?[a-z]{1,10}+(?: [^<>\n]{0,500}+)?/?>|(?<!\w)[*~]{1,3}+|[*~]{1,3}+(?!\w)"
    r"|\[(?=[^\[\]\n]{0,300}+\]\()|\](?=\()"  # the brackets around a link's label
    f"|{EMOJI.pattern}"
)
_AFTER_LINK = regex.compile(r'["<>]|\)?[.,;:!?]{0,3}+\Z')  # masking takes all up to the next space
_NAMES = {Kind.PLURAL: "amount", Kind.SINGULAR: "unit"}

_Stretch = tuple[int, int, str]  # its start, its end, and the kind of slot that takes its place


@dataclass(frozen=True)
class LiveText:
    template: str  # with slots such as {email1} and {date1}
    facts: dict[str, str]  # by slot

    def fill(self, wording: str) -> str:
        return _SLOT.sub(lambda slot: self.facts.get(slot[0], slot[0]), wording)


def as_template(text: str, find_facts: Callable[[str], Iterable[Span]], hidings: Iterable[str]) -> LiveText:
    """Put a slot in place of each fact, and of whatever is masked in one of the `hidings` of the text."""
    # Words in markup are no fact here, since a reviewer must be able to read them.
    facts = find_facts(_MARKUP.sub(lambda markup: " " * len(markup[0]), text))
    stretches = [
        *(stretch for hidden in hidings for stretch in _masked_stretches(text, hidden)),
        *((span.start, span.end, _NAMES.get(span.kind, span.kind)) for span in facts if _says_something(text, span)),
        *((*match.span(), Kind.SLOT) for match in _SLOT.finditer(text)),
    ]
    seen = Counter[str]()
    values = {}
    pieces = []
    position = 0
    for start, end, kind in _merged(stretches):
        seen[kind] += 1
        slot = f"{{{kind}{seen[kind]}}}"
        values[slot] = text[start:end]
        pieces += [text[position:start], slot]
        position = end
    return LiveText("".join(pieces) + text[position:], values)


def _says_something(text: str, span: Span) -> bool:
    return any(map(str.isalnum, text[span.start : span.end]))


def _masked_stretches(text: str, hidden: str) -> Iterator[_Stretch]:
    """Find what masking hides, from the pieces of text that it leaves between its masks."""
    if hidden == text:
        return
    first, *rest = _MASK.split(hidden)
    start = len(first)
    for number, (mask, following) in enumerate(zip(rest[::2], rest[1::2], strict=True), 1):
        is_last = 2 * number == len(rest)
        end = len(text) - len(following) if is_last else text.find(following, start + 1)
        if end <= start:
            end = len(text)
        markup = _AFTER_LINK.search(text, start, end) if mask == "link" else None
        if start < end:
            yield start, markup.start() if markup else end, mask
        start = end + len(following)


def _merged(stretches: Iterable[_Stretch]) -> list[_Stretch]:
    """Join those that overlap. Of two that start together, the one listed first names the kind."""
    merged: list[_Stretch] = []
    for start, end, kind in sorted(stretches, key=lambda stretch: stretch[0]):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]), merged[-1][2])
        else:
            merged.append((start, end, kind))
    return merged
