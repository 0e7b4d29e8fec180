"""What a language's YAML file says. docs/languages.md explains each part, and the shorthands in its lists."""

from functools import cached_property
from pathlib import Path
from typing import Annotated

import regex
from pydantic import BaseModel, ConfigDict, PlainValidator

from intone.persona_store.yaml_text import read_yaml

FOLDER = Path(__file__).parents[1]
_SHORTHANDS = {
    "*": r"\pL{0,30}",
    "^": r"""(?<=(?:\A|[.!?…,;:—–¿¡(\n]| -)[\s¿¡"]{0,3})""",
    "$": r"(?=\s{0,2}(?:[.!?…,;:—–)\n]|- |\Z))",
    " … ": r"(?:,? [^\s.!?]{1,30}){0,8}?,? ",
}
_SHORTHAND = regex.compile(r"[*^$]| … ")
# Each is replaced by one character, so that positions stay as they are.
PLAIN_MARKS = str.maketrans("‘’\xa0\u202f\u2009", "''   ")


class Words:
    """A list of words and phrases, written with commas between. An entry without a capital matches in any case."""

    def __init__(self, written: str = "") -> None:
        self.entries = [" ".join(entry.split()) for entry in written.split(",") if entry.strip()]

    @cached_property
    def source(self) -> str:
        """A pattern for one entry, as whole words. The longest entry is tried first."""
        entries = sorted(self.entries, key=len, reverse=True)
        cased = [entry if entry != entry.lower() else f"(?i:{entry})" for entry in entries]
        choices = _SHORTHAND.sub(lambda shorthand: _SHORTHANDS[shorthand[0]], "|".join(cased)) or "(?!)"
        return rf"(?:(?<!\w)(?:{choices})(?!(?<=\w)\w))"

    @cached_property
    def pattern(self) -> regex.Pattern[str]:
        return regex.compile(self.source)

    def first(self, text: str) -> str | None:
        match = self.pattern.search(text.translate(PLAIN_MARKS))
        return match[0] if match else None

    def every(self, text: str) -> list[str]:
        return [match[0] for match in self.pattern.finditer(text.translate(PLAIN_MARKS))]

    def has(self, phrase: str) -> bool:
        return self.pattern.fullmatch(phrase.translate(PLAIN_MARKS)) is not None

    def removed_from(self, text: str) -> str:
        return self.pattern.sub("", text.translate(PLAIN_MARKS))


Listed = Annotated[Words, PlainValidator(Words)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", validate_default=False)


class Facts(_Part):
    months: Listed = Words()
    weekdays: Listed = Words()
    date_joiners: Listed = Words()
    clock: Listed = Words()
    currencies: Listed = Words()
    units: Listed = Words()
    titles: Listed = Words()
    exact_words: Listed = Words()
    to_type: Listed = Words()
    not_names: Listed = Words()
    names_after: Listed | None = None  # only in a language that capitalises its nouns


class Address(_Part):
    sure: Listed
    likely: Listed = Words()  # these could also be about someone else


class Meaning(_Part):
    small_talk: Listed = Words()
    fillers: Listed = Words()
    asking: Listed = Words()
    yes: Listed = Words()
    no: Listed = Words()
    assent: Listed = Words()
    tags: Listed = Words()
    request: Listed = Words()
    kept: dict[str, Listed] = {}
    kept_in_statements: dict[str, Listed] = {}
    negation: Listed = Words()
    never_lost: tuple[Listed, ...] = ()
    never_added: tuple[Listed, ...] = ()
    opposites: tuple[tuple[Listed, ...], ...] = ()


class Tone(_Part):
    grave: Listed = Words()
    bad_news: Listed = Words()
    good_news: Listed = Words()
    cheer: Listed = Words()
    regret: Listed = Words()
    complaints: Listed = Words()


class Grammar(_Part):
    linking_words: Listed = Words()
    abbreviations: Listed = Words()
    droppable: Listed = Words()
    verb_comes_second: bool = False
    genders: tuple[Listed, ...] = ()
    agreeing_before: Listed = Words()
    agreeing_after: Listed = Words()
    elides: Listed = Words()


class Description(_Part):
    name: str
    other_names: Listed = Words()
    measured: bool = False  # its checks reach the bar on its test cases, so an LLM's wording may go out unread
    facts: Facts = Facts()
    address: dict[str, Address] = {}  # from the least formal to the most
    meaning: Meaning = Meaning()
    tone: Tone = Tone()
    grammar: Grammar = Grammar()


def read_description(path: Path) -> Description:
    return Description.model_validate(read_yaml(path.read_text(encoding="utf-8"), path.name))
