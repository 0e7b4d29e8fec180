"""Writes a replay as one HTML page, which has no script and loads nothing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from intone.middleware.admin.replay import Flag, Replayed, ReplayedTurn, results_of
from intone.middleware.admin.review import word_diff
from intone.middleware.types import Result
from intone.persona_store.persona import Persona

Stretches = list[tuple[str, bool]]  # a text in parts, and whether each is marked


@dataclass(frozen=True)
class Summary:
    """How one persona did over all the conversations."""

    version: int
    replies: int
    changed: int
    reasons: list[tuple[str, int]]  # why the others stayed plain, the commonest first


def summary_of(conversations: Sequence[Replayed], name: str, persona: Persona) -> Summary:
    results = results_of(conversations, name)
    changed = sum(result.text != result.original for result in results)
    reasons = Counter(str(result.reason) for result in results if result.reason)
    return Summary(persona.version, len(results), changed, reasons.most_common())


def page_of(conversations: Sequence[Replayed], personas: Mapping[str, Persona]) -> str:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    flags = Counter(flag for each in conversations for flag in each.flags)
    return templates.get_template("replay.html").render(
        conversations=conversations,
        summaries={name: summary_of(conversations, name, persona) for name, persona in personas.items()},
        flags={flag: flags[flag] for flag in Flag if flags[flag]},
        removed=_removed,
        added=_added,
        differs=_differs,
    )


def _removed(turn: ReplayedTurn) -> Stretches:
    """Split the plain reply, and mark what any of the personas took out."""
    marked: set[int] = set()
    for voiced in turn.voices.values():
        start = 0
        for old, _, is_changed in _diff(voiced.result):
            if is_changed and old.strip():
                marked.update(range(start, start + len(old)))
            start += len(old)
    cuts = sorted({0, len(turn.text)} | (marked ^ {place + 1 for place in marked}))
    return [(turn.text[start:end], start in marked) for start, end in pairwise(cuts)]


def _added(result: Result) -> Stretches:
    return [(new, is_changed and bool(new.strip())) for _, new, is_changed in _diff(result)]


def _diff(result: Result) -> list[tuple[str, str, bool]]:
    """A reply that was too long to restyle would also take long to compare."""
    if result.text == result.original:
        return [(result.text, result.text, False)]
    return word_diff(result.original, result.text)


def _differs(turn: ReplayedTurn) -> bool:
    return len({voiced.result.text for voiced in turn.voices.values()}) > 1
