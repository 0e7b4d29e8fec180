"""A persona, and the dialogues that it is learned from."""

import hashlib
import re
from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError, field_validator, model_validator

from intone.persona_store.errors import IntoneError, setting_fault
from intone.persona_store.languages import sorted_by_language

LONGEST_DEADLINE = 60
LONGEST_GUIDE = 20_000
MINED = "auto"  # as a habit's value in an edit, this returns it to what the examples show
SPEAKERS = {
    **dict.fromkeys(["customer", "user", "human", "client", "visitor", "guest", "caller"], "customer"),
    **dict.fromkeys(["agent", "bot", "assistant", "chatbot", "support", "operator", "advisor", "rep", "ai"], "agent"),
}
_SHAPES_NO_WORDING = {"name", "version", "excluded_responses", "approved_only", "rotates", "deadline", "engines"}

Strength = Annotated[float, Field(ge=0, le=1)]
Term = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
LanguageCode = Annotated[str, StringConstraints(pattern=r"^[a-z]{2,3}$")]


class Record(BaseModel):
    """One object in a user's file. Its keys may be in any case, and unknown ones are ignored."""

    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _lower_keys(cls, record: Any) -> Any:
        return (
            {str(key).strip().lower(): value for key, value in record.items()} if isinstance(record, dict) else record
        )


class Turn(Record):
    speaker: Literal["customer", "agent"]
    text: str

    @field_validator("speaker", mode="before")
    @classmethod
    def _known_speaker(cls, speaker: Any) -> Any:
        name = str(speaker).strip().lower()
        return SPEAKERS.get(name, name)


class Dialogue(Record):
    turns: tuple[Turn, ...]

    @classmethod
    def of_reply(cls, reply: str) -> "Dialogue":
        return cls(turns=(Turn(speaker="agent", text=reply),))


class Habits(BaseModel):
    """The mechanical side of a voice. None leaves that part of the wording as it is."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    lower_case: bool = False
    contractions: bool | None = None
    exclamations: bool = True
    final_full_stop: bool = True
    curly_apostrophes: bool = False
    speaks_as: Literal["I", "we"] | None = None
    spelling: Literal["british", "american"] | None = None
    emoji: tuple[Term, ...] = ()
    emoji_share: Strength = 0
    sign_off: str = ""
    signs_off: bool = False


class Pair(BaseModel):
    """An example reply beside its style-free form, for the pivot engine to learn from."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    plain: Term
    styled: Term
    derived: bool = False  # by a model; the operator's own pairs are never replaced

    @classmethod
    def of(cls, plain: str, styled: str) -> "Pair":
        if not plain.strip() or not styled.strip():
            raise IntoneError("A pair needs both its plain and its styled text.")
        return cls(plain=plain, styled=styled)


class PhraseUse(StrEnum):
    """When a phrase may be added to a reply. docs/phrasebook.md has an example of each."""

    GREETING = "greeting"
    FILLER = "filler"
    ACKNOWLEDGEMENT = "acknowledgement"
    ASSENT = "assent"
    GOOD_NEWS = "good news"
    DONE = "done"
    BAD_NEWS = "bad news"
    MISHAP = "mishap"
    CAVEAT = "caveat"
    INFORMATION = "information"
    QUESTION = "question"
    CHECK = "check"
    INSTRUCTION = "instruction"
    EMPATHY = "empathy"
    ADDRESS = "address"
    AFTER_REQUEST = "after request"
    AFTER_DONE = "after done"
    AFTER_BAD_NEWS = "after bad news"
    AFTER_CAVEAT = "after caveat"
    SWAP = "swap"
    NEVER = "never"


class Phrase(BaseModel):
    """An entry that the operator adds to the phrasebook, or with the use `never` takes out of it."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    text: Annotated[str, StringConstraints(strip_whitespace=True, max_length=60, pattern=r"^\pL[\pL '’,.:!?…—-]*$")]
    use: PhraseUse
    instead_of: Term | None = None

    @model_validator(mode="after")
    def _is_complete(self) -> "Phrase":
        if (self.use == PhraseUse.SWAP) != (self.instead_of is not None):
            raise ValueError("a swap needs the words that it replaces, and no other use takes any")
        return self


class EngineName(StrEnum):
    TINYSTYLER = "tinystyler"
    PIVOT = "pivot"


class Context(StrEnum):
    UTTERANCE = "utterance"
    TWO_TURNS = "two-turns"
    LONG = "long"


class PivotOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    steps: int = Field(default=2, ge=1, le=2)
    context: Context = Context.TWO_TURNS
    selection: Literal["dynamic", "random"] = "dynamic"
    shots: int | None = Field(default=None, ge=1, le=50)  # None is the paper's count for the context
    guidance: str = Field(default="", max_length=2000)


class LanguageRules(BaseModel):
    """What holds for a persona's replies in one language only."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    address: Term | None = None  # such as tú or usted; None is what the examples show
    banned_phrases: tuple[Term, ...] = ()
    preferred_terms: dict[Term, Term] = {}


class Persona(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    version: int = 1
    strength: Strength = 1
    protected_terms: tuple[Term, ...] = ()
    banned_phrases: tuple[Term, ...] = ()
    preferred_terms: dict[Term, Term] = {}  # from the term to avoid, to the one to use
    languages: dict[LanguageCode, LanguageRules] = {}
    excluded_responses: tuple[Term, ...] = ()  # names, with * for any letters
    max_length: int | None = Field(default=None, ge=1)
    sms_safe: bool = False
    approved_only: bool = False
    rotates: bool = True
    deadline: float | None = Field(default=None, gt=0, le=LONGEST_DEADLINE)  # None is the service's
    engines: tuple[EngineName, ...] = Field(default=(EngineName.TINYSTYLER,), min_length=1)
    pivot: PivotOptions = PivotOptions()
    # The operator's choices, which override what is mined from the examples.
    habits: Habits = Habits()
    examples: tuple[Dialogue, ...]
    pairs: tuple[Pair, ...] = ()
    phrasebook: tuple[Phrase, ...] = ()
    guide: str = Field(default="", max_length=LONGEST_GUIDE)  # the team's tone-of-voice guide, for the LLM

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> "Persona":
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise IntoneError(f"Persona {fields.get('name')!r}: {setting_fault(error)}.") from error

    @property
    def content(self) -> dict[str, Any]:
        """What was chosen for it, as JSON. Defaults are left out, so that an unchosen habit stays mined."""
        return self.model_dump(mode="json", exclude={"name", "version"}, exclude_unset=True)

    def changed(self, /, **changes: Any) -> "Persona":
        """A copy with these fields replaced. Of `habits`, `pivot` and `languages`, only the given parts are."""
        content = self.content
        for group in {"habits", "pivot"} & changes.keys():
            given = changes[group]
            parts = given.model_dump(exclude_unset=True) if isinstance(given, BaseModel) else given
            if isinstance(parts, dict):
                changes[group] = {key: part for key, part in (content.get(group, {}) | parts).items() if part != MINED}
        if isinstance(changes.get("languages"), dict):
            changes["languages"] = _merged_languages(content.get("languages", {}), changes["languages"])
        return self.of(content | changes | {"name": self.name, "version": self.version})

    @cached_property
    def replies(self) -> list[str]:
        turns = (turn for dialogue in self.examples for turn in dialogue.turns)
        return [turn.text for turn in turns if turn.speaker == "agent" and turn.text.strip()]

    @cached_property
    def replies_by_language(self) -> dict[str, list[str]]:
        """The example replies under their languages' codes, with the commonest language first."""
        spoken = [[turn.text for turn in each.turns if turn.speaker == "agent"] for each in self.examples]
        return sorted_by_language([list(filter(str.strip, replies)) for replies in spoken])

    @cached_property
    def fingerprint(self) -> str:
        """A digest that is equal for two personas that word a reply alike."""
        content = self.model_dump_json(exclude=_SHAPES_NO_WORDING) + self.habits.model_dump_json(exclude_unset=True)
        return hashlib.sha256(content.encode()).hexdigest()

    @field_validator("name")
    @classmethod
    def _usable_name(cls, name: str) -> str:
        if not re.fullmatch(r"\w[\w .'’&()-]{0,63}", name):
            raise ValueError(
                "it takes 1 to 64 letters, digits, spaces and . ' & ( ) - _, and starts with a letter or digit"
            )
        return name

    @model_validator(mode="after")
    def _has_examples(self) -> "Persona":
        if not any(character.isalpha() for reply in self.replies for character in reply):
            raise ValueError("a persona needs examples, and no turn here is an agent's reply in words")
        self.fingerprint  # noqa: B018 - fails on text that is not valid Unicode, which could be stored but never used
        return self


def _merged_languages(languages: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A language that is left with no rule is dropped."""
    merged = dict(languages)
    for code, given in changes.items():
        parts = given.model_dump(exclude_unset=True) if isinstance(given, BaseModel) else given
        if isinstance(parts, dict):
            parts = {key: part for key, part in (merged.get(code, {}) | parts).items() if part and part != MINED}
        merged[code] = parts
    return {code: rules for code, rules in merged.items() if rules}
