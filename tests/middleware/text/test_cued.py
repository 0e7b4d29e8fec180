"""A cue may only save work. It must never hide a match."""

import pytest

from intone.middleware.languages.en.facts import PATTERNS, protect
from intone.middleware.languages.en.licences.inventory import inventory
from intone.middleware.text.cued import CuedPattern, cue_of
from intone.persona_store.store import bundled_personas


@pytest.mark.parametrize(
    ("source", "cue"),
    [
        ("How can I help", "how can i help"),
        ("(?:I am|I'm) sorry", " sorry"),
        ("colou?r", "colo"),
        ("no{1,3} way", " way"),
        ("(a (?:much|far) longer group)? one", " one"),
        (r"ok[)|abcdef]\b", "ok"),
        (r"\(a\) \p{Letter}\w+ing", "ing"),
        ("yes|certainly", ""),
    ],
)
def test_a_cue_is_what_every_match_has(source, cue):
    assert cue_of(source) == cue


def test_a_pattern_is_compiled_only_once_a_text_shows_its_cue():
    pattern = CuedPattern("(?i)click", ["click"])
    assert not list(pattern.finditer("Tap it."))
    assert "compiled" not in vars(pattern)
    assert [match[0] for match in pattern.finditer("CLİCK it.")] == ["CLİCK"]


def hidden(patterns, texts):
    return [text for each in patterns for text in texts if each.compiled.search(text) and not any(each.finditer(text))]


def test_no_cue_hides_a_fact():
    texts = [
        *(f"Open Settings {arrow} Billing." for arrow in (">", "->", "→", "›", "»")),
        *("TAP Save.", "Use Cancel or Try again.", "Find the Pay button.", "You said: hello", "Run git pull."),
        *("Reply stop to end.", "Is it maybe or no if not?", "Send stop to 80080.", "Enter none as the code."),
    ]
    cued = [pattern for _, pattern in PATTERNS if isinstance(pattern, CuedPattern)]
    assert all(any(pattern.compiled.search(text) for pattern in cued) for text in texts)
    assert not hidden(cued, texts)


def test_no_cue_hides_a_swap():
    swaps = inventory().swaps
    replies = [protect(reply).text for persona in bundled_personas().values() for reply in persona.replies]
    wordings = {wording for swap in swaps for wording in (*swap.common, swap.replaces)}
    assert not hidden([swap.pattern for swap in swaps], [*replies, *wordings])
