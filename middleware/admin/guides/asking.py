"""Asks the LLM what a guide comes to, and reads its answer."""

from collections.abc import Iterator
from contextlib import closing
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field, StringConstraints, ValidationError

from intone.middleware.engines.pivot.answer import without_thoughts
from intone.middleware.engines.pivot.llm import Llm
from intone.middleware.engines.pivot.prompt import Prompt, PromptTemplate
from intone.middleware.engines.pivot.settings import LlmSettings
from intone.middleware.languages.en.guides.vocabulary import singular
from intone.persona_store.errors import IntoneError, first_fault
from intone.persona_store.proposals import LONGEST_TEXT, NOT_WITH_BAD_NEWS, Kind, Proposal

MOST_TOKENS = 3000
MOST_OF_A_KIND = 200

_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_TEXT)]
_NULL_AS_EMPTY = BeforeValidator(lambda entries: [] if entries is None else entries)
_LOWERED = BeforeValidator(lambda choice: choice.lower() if isinstance(choice, str) else choice)
_CAPPED = Field(max_length=MOST_OF_A_KIND)


class _Term(BaseModel):
    avoid: _Text
    use: _Text


class _Pair(BaseModel):
    plain: _Text
    styled: _Text


class _Answer(BaseModel):
    speaks_as: Annotated[Literal["i", "we"] | None, _LOWERED] = None
    contractions: bool | None = None
    spelling: Annotated[Literal["british", "american"] | None, _LOWERED] = None
    emoji: bool | None = None
    exclamations: Annotated[bool | Literal["not with bad news"] | None, _LOWERED] = None
    max_length: int | None = Field(default=None, ge=1, le=100_000)
    bans: Annotated[list[_Text], _CAPPED, _NULL_AS_EMPTY] = []
    terms: Annotated[list[_Term], _CAPPED, _NULL_AS_EMPTY] = []
    names: Annotated[list[_Text], _CAPPED, _NULL_AS_EMPTY] = []
    pairs: Annotated[list[_Pair], _CAPPED, _NULL_AS_EMPTY] = []
    examples: Annotated[list[_Text], _CAPPED, _NULL_AS_EMPTY]


def proposed_by_llm(guide: str, settings: LlmSettings) -> list[Proposal]:
    """Make one call. Raises `IntoneError` if it fails, or if any part of the answer is malformed."""
    template = PromptTemplate("guide", settings.llm_prompts)
    prompt = Prompt(template.instruction(), (), template.question(guide), MOST_TOKENS, temperature=0, seed=0)
    with closing(Llm(settings)) as llm:
        completion = llm.complete(prompt, patient=True)
    if completion.is_cut_off:
        raise IntoneError("Its answer was cut off.")
    # Straightened, these quotation marks would end a JSON string.
    text = without_thoughts(completion.text.replace("“", r"\u201c").replace("”", r"\u201d"))
    try:
        answer = _Answer.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
    except ValidationError as error:
        raise IntoneError(f"Its answer was not in the form asked for ({first_fault(error)}).") from error
    return [Proposal(kind=kind, text=text, instead_of=old, by="llm") for kind, text, old in _parts(answer)]


def _parts(answer: _Answer) -> Iterator[tuple[Kind, str, str | None]]:
    choices = {
        Kind.SPEAKS_AS: {"i": "I", "we": "we", None: None}[answer.speaks_as],
        Kind.CONTRACTIONS: {True: "yes", False: "no", None: None}[answer.contractions],
        Kind.SPELLING: answer.spelling,
        Kind.EMOJI: "no" if answer.emoji is False else None,
        Kind.EXCLAMATIONS: {False: "no", NOT_WITH_BAD_NEWS: NOT_WITH_BAD_NEWS, None: None}.get(answer.exclamations),
        Kind.MAX_LENGTH: str(answer.max_length) if answer.max_length else None,
    }
    yield from ((kind, choice, None) for kind, choice in choices.items() if choice)
    yield from ((Kind.BAN, phrase, None) for phrase in answer.bans)
    for term in answer.terms:
        avoided, preferred = singular(term.avoid, term.use)
        yield Kind.TERM, preferred, avoided
    yield from ((Kind.NAME, name, None) for name in answer.names)
    yield from ((Kind.PAIR, pair.styled, pair.plain) for pair in answer.pairs)
    yield from ((Kind.EXAMPLE, reply, None) for reply in answer.examples)
