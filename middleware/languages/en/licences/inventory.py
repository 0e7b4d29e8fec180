"""Reads the vetted swaps and phrases."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import regex

from intone.middleware.languages.en.licences.person import normalised
from intone.middleware.languages.en.licences.sentences import VERB, Trait
from intone.middleware.text.cued import CuedPattern, cue_of
from intone.persona_store.keys import key_of
from intone.persona_store.persona import PhraseUse
from intone.persona_store.yaml_text import read_own_yaml

# The other forms in which a reply may have a wording of the inventory.
_FORMS = {
    "I am": "I'm|we are|we're",
    "I have": "I've|we have|we've",
    "I will": "I'll|we will|we'll",
    "I would": "I'd|we would|we'd",
    "I was not": "I wasn't|we were not|we weren't",
    "I was": "we were",
    "I": "we",
    "me": "us",
    "my": "our",
    "cannot": "can't|can not",
    "you are": "you're",
    "you will": "you'll",
    "you would": "you'd",
    **{f"{word} is": f"{word}'s" for word in ("that", "there", "what")},
    **{f"{verb} not": f"{verb}n't" for verb in ("do", "did", "could", "is", "are")},
}
_HAS_FORMS = regex.compile(r"(?<![\w\\])\L<forms>(?![\w'\\])", forms=list(_FORMS))
_TERM = regex.compile(r"(?<!\?P)<(\w+)>")


@dataclass(frozen=True)
class Swap:
    """One entry of `swaps.yml`, which explains the fields."""

    pattern: CuedPattern
    common: tuple[str, ...]
    own: tuple[str, ...] = ()
    shown: regex.Pattern[str] | None = None
    unless: regex.Pattern[str] | None = None
    needs: frozenset[Trait] = frozenset()
    forbids: frozenset[Trait] = frozenset()
    ends: str | None = None
    is_dialect: bool = False
    replaces: str = ""  # one of the wordings that it matches, to show to people


@dataclass(frozen=True)
class Phrases:
    """One use's entry of `phrases.yml`. All but `common` are normalised."""

    common: tuple[str, ...]
    own: frozenset[str]
    leads: frozenset[str]
    serious: frozenset[str]


@dataclass(frozen=True)
class Inventory:
    swaps: tuple[Swap, ...]
    phrases: Mapping[PhraseUse, Phrases]
    casual: tuple[str, ...]
    formal: tuple[str, ...]
    digest: str  # of the content, so that a change of comments or layout leaves it as it is


@cache
def inventory() -> Inventory:
    swaps, phrases = _read("swaps.yml"), _read("phrases.yml")
    terms = swaps["terms"]
    return Inventory(
        swaps=tuple(_swap(entry, terms | {"verb": VERB}) for entry in swaps["swaps"]),
        phrases={PhraseUse(use): _phrases(entry) for use, entry in phrases.items()},
        casual=_listed(swaps["registers"], "casual"),
        formal=_listed(swaps["registers"], "formal"),
        digest=key_of(repr((swaps, phrases))),
    )


def swap_pattern(sources: list[str], before: str = "", after: str = "") -> CuedPattern:
    """Matches any of these regular expressions as whole words, in that context."""
    choices = "|".join(sorted(sources, key=len, reverse=True))
    whole = rf"(?i)(?<={before})(?<![\w'⟦-](?=\w))(?:{choices})(?![\w'⟧-])(?={after})"
    return CuedPattern(whole, map(cue_of, sources))


def _read(name: str) -> Any:
    return read_own_yaml(Path(__file__).with_name(name))


def _listed(entry: Mapping[str, Any], key: str) -> tuple[str, ...]:
    return tuple(filter(None, entry.get(key, "").split(" | ")))


def _swap(entry: Mapping[str, Any], terms: Mapping[str, str]) -> Swap:
    def with_terms(pattern: str) -> str:
        return _TERM.sub(lambda term: terms[term[1]], pattern)

    def with_forms(wording: str) -> str:
        return _HAS_FORMS.sub(lambda full: f"(?:{full[0]}|{_FORMS[full[0]]})", wording)

    sources = [*_listed(entry, "any"), *_listed(entry, "from")]
    before, after = (with_terms(entry.get(side, "").replace("_", " ")) for side in ("before", "after"))
    conditions = entry.get("when", "").split()
    return Swap(
        pattern=swap_pattern([with_terms(with_forms(source)) for source in sources], before, after),
        common=_listed(entry, "any") + _listed(entry, "into"),
        own=_listed(entry, "own"),
        shown=regex.compile(with_terms(entry["shown"])) if "shown" in entry else None,
        unless=regex.compile(entry["unless"]) if "unless" in entry else None,
        needs=frozenset(Trait(name) for name in conditions if not name.startswith("-")),
        forbids=frozenset(Trait(name[1:]) for name in conditions if name.startswith("-")),
        ends=entry.get("ends"),
        replaces=next((source for source in sources if source.replace(" ", "").isalpha()), "…"),
        is_dialect=entry.get("dialect", False),
    )


def _phrases(entry: Mapping[str, Any]) -> Phrases:
    common = _listed(entry, "any")
    own, leads, serious = (frozenset(map(normalised, _listed(entry, key))) for key in ("own", "leads", "serious"))
    return Phrases(common, own, leads, own | leads if entry.get("serious") == "*" else serious)
