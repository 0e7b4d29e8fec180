"""Checks a wording before it is approved, and keeps approved wordings in step with the persona's rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import regex

from intone.middleware.admin.explanations import fault_in_words
from intone.middleware.checks.checker import check
from intone.middleware.inference.reader import Reader
from intone.middleware.languages import ENGLISH, language_of
from intone.middleware.text.patterns import LINK, SLOT
from intone.middleware.voice.rules import breaches, enforce, violations
from intone.persona_store.decisions import Decision, fault_of, slot_fault, stamp_of
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import Persona
from intone.persona_store.store import PersonaStore

_LINE_END = regex.compile(r"\r\n?|\n")


class DoubtfulWordingError(IntoneError):
    """The checks refuse it, and a reviewer may overrule them."""


@dataclass(frozen=True)
class Breach:
    """An approved wording that breaks the persona's rules."""

    original: str
    wording: str
    violations: tuple[str, ...]


@dataclass(frozen=True)
class Replacement:
    before: Decision
    after: Decision

    @property
    def stamp(self) -> str:
        return stamp_of(self.before)

    @property
    def wordings(self) -> list[tuple[str, str]]:
        """Each wording that changes, before and after."""
        pairs = [(self.before.wording, self.after.wording), (self.before.upset_wording, self.after.upset_wording)]
        return [(old, new) for old, new in pairs if old and new and old != new]


def approval(standing: Decision | None, plain: str, response: str | None, typed: str, *, upset: bool) -> Decision:
    """The decision that approves a typed wording. It keeps the wording that stands for the other mood."""
    if not typed.strip():
        raise IntoneError("An approved wording cannot be empty.")
    wording = _laid_out_like(plain, typed)
    fault = slot_fault(plain, wording)
    if fault:
        raise IntoneError(fault)
    if standing is None or standing.wording is None:
        if upset:
            raise IntoneError("Approve a wording for calm customers first.")
        return Decision(original=plain, wording=wording, response=response)
    changes = {"upset_wording" if upset else "wording": wording, "response": response or standing.response}
    return standing.model_copy(update=changes)


def require_sound(plain: str, wording: str, persona: Persona, reader: Reader | None) -> None:
    """Raise `DoubtfulWordingError` if a wording breaks the persona's rules or, by the `reader`, the checks.

    An engine's own suggestion needs no reader: it passed the checks when it was written.
    """
    wording = _laid_out_like(plain, wording)
    broken = dict.fromkeys([*broken_rules(persona, wording), *breaches(plain, wording, persona)])
    faults = [f"controls: {rule}" for rule in broken]
    if reader:
        faults += check(_LINE_END.sub("\n", plain), _LINE_END.sub("\n", wording), reader).reasons
    if faults:
        raise DoubtfulWordingError(f"This wording was not saved. {' '.join(map(fault_in_words, faults))}")


def same_wording(one: str, other: str) -> bool:
    """Whether two wordings differ only in what browsers and spreadsheets change."""
    return _LINE_END.sub("\n", one).strip() == _LINE_END.sub("\n", other).strip()


def broken_rules(persona: Persona, *wordings: str | None) -> tuple[str, ...]:
    """The rules that the operator chose and these wordings break. A person's wording outranks a mined habit."""
    broken = []
    for wording in filter(None, wordings):
        broken += violations(wording, persona, language_of(wording, persona=persona), strength=0)
    return tuple(dict.fromkeys(broken))


def breaches_in(decisions: Iterable[Decision], persona: Persona, since: Persona | None = None) -> list[Breach]:
    """The approved wordings that break this version's rules, less what they already broke in version `since`."""
    found = []
    for decision in decisions:
        for wording in dict.fromkeys(filter(None, [decision.wording, decision.upset_wording])):
            broken = broken_rules(persona, wording)
            known = broken_rules(since, wording) if since and broken else ()
            new = tuple(rule for rule in broken if rule not in known)
            if new:
                found.append(Breach(decision.original, wording, new))
    return found


def replacements(decisions: Iterable[Decision], persona: Persona, find: str, use: str) -> list[Replacement]:
    """How approved wordings would read with `use` in place of the words `find`. An empty `use` takes them out."""
    find = find.strip()
    use = use.strip()
    if not find:
        raise IntoneError("Say which words to find.")
    # A persona with this one rule, so that plurals, a/an, capitals and commas are mended as in a live reply.
    rule = {"preferred_terms": {find: use} if use else {}, "banned_phrases": [] if use else [find]}
    editor = persona.changed(**rule, habits={"speaks_as": None, "spelling": None})
    words = regex.escape(find).replace("’", "'").replace("'", "['’]")
    pattern = regex.compile(rf"(?:{SLOT.pattern}|{LINK.pattern})(*SKIP)(*FAIL)|(?<!\w)(?i:{words})(?!\w)", LINK.flags)

    def replaced(wording: str | None) -> str | None:
        if wording is None:
            return None
        mended, _ = enforce(wording, editor, ENGLISH)
        return mended if mended != wording else _literally(pattern, wording, use)

    found = []
    for before in decisions:
        changes = {"wording": replaced(before.wording), "upset_wording": replaced(before.upset_wording)}
        after = before.model_copy(update=changes)
        if after != before and not fault_of(after):
            found.append(Replacement(before, after))
    return found


def apply_replacements(found: Sequence[Replacement], name: str, store: PersonaStore, author: str) -> None:
    seen = {each.before.original: each.stamp for each in found}
    store.decide(name, [each.after for each in found], seen, author)


def _literally(pattern: regex.Pattern[str], wording: str, use: str) -> str:
    """Replace words that the rules leave alone, such as a name. A wording that would have none left stays."""
    for match in reversed(list(pattern.finditer(wording))):
        before = wording[: match.start()]
        after = wording[match.end() :]
        if use:
            rest = use + after
        elif not before.strip() or before.rstrip()[-1] in ".!?":
            rest = after.lstrip(",.!: ")
        else:
            before = before.rstrip(", ")
            rest = after
        starts_sentence = not before.strip() or before.rstrip()[-1] in ".!?"
        if starts_sentence and match[0][0].isupper():
            rest = rest[:1].upper() + rest[1:]
        if any(map(str.isalnum, before + rest)):
            wording = before + rest if rest else before.rstrip()
    return wording


def _laid_out_like(plain: str, wording: str) -> str:
    """Give a wording the plain reply's line endings and outer spaces, which browsers and spreadsheets change."""
    line_end = _LINE_END.search(plain)
    start = plain[: len(plain) - len(plain.lstrip())]
    end = plain[len(plain.rstrip()) :]
    return start + _LINE_END.sub(line_end[0] if line_end else "\n", wording.strip()) + end
