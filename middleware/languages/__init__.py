"""Finds a reply's language. English has code of its own under `en/`, and each other language is one YAML file."""

from collections.abc import Sequence
from functools import cache, lru_cache

import regex

from intone.middleware.languages.en.detection import has_only_english_words, is_foreign
from intone.middleware.languages.en.english import English
from intone.middleware.languages.generic.description import FOLDER, Description, read_description
from intone.middleware.languages.generic.language import GenericLanguage
from intone.middleware.languages.protocol import Language
from intone.persona_store.languages import LONGEST_SAMPLE, UNDETERMINED, english_lead, likeliest
from intone.persona_store.persona import Persona, Turn

ENGLISH: Language = English()

LONGEST_TEXT = 4000  # characters that are read of a reply
TURNS_READ = 4
REMEMBERED_REPLIES = 2048
# How much likelier a language is taken to be for each of these. They settle only what a few words leave open.
DESCRIBED_WEIGHT = 3
PERSONA_WEIGHT = 4
CONVERSATION_WEIGHT = 4

_FIRST_SUBTAG = regex.compile(r"\pL*+")
_CODE = regex.compile(r"[a-z]{2,3}")


def language_of(
    reply: str, stated: str | None = None, turns: Sequence[Turn] = (), persona: Persona | None = None
) -> Language:
    """The `stated` language, such as es or en-GB, or else the one that the reply is in.

    A short reply leans on the conversation's turns and on the languages that the persona has. Where all are English,
    nothing is loaded for any other language.
    """
    if stated and stated.strip().lower() not in {"", "auto", UNDETERMINED}:
        return named_language(stated)
    known = (*persona.replies_by_language, *persona.languages) if persona else None
    spoken = _turns_text(turns) if is_foreign_conversation(turns) else ""
    return _detected(reply[:LONGEST_TEXT], known, likeliest(spoken, _weights(known or ())) if spoken else None)


@lru_cache(256)
def named_language(tag: str) -> Language:
    """The language with this code or name. One that has no file gets only the rules that hold in any language."""
    subtag = _FIRST_SUBTAG.match(tag.strip().lower())
    name = subtag[0] if subtag else ""
    if name in {"en", "eng", "english"}:
        return ENGLISH
    for code, language in described_languages().items():
        if name == code or language.description.other_names.has(name):
            return language
    code = name if _CODE.fullmatch(name) else UNDETERMINED
    return GenericLanguage(code, Description(name=f"the language “{code}”"))


@cache
def described_languages() -> dict[str, GenericLanguage]:
    """Every language that has a file, by its code."""
    return {path.stem: GenericLanguage(path.stem, read_description(path)) for path in sorted(FOLDER.glob("*.yml"))}


def is_foreign_conversation(turns: Sequence[Turn]) -> bool:
    return bool(turns) and english_lead(_turns_text(turns)) < 0


def _turns_text(turns: Sequence[Turn]) -> str:
    return " ".join(turn.text[: LONGEST_SAMPLE // TURNS_READ] for turn in turns[-TURNS_READ:])


@lru_cache(REMEMBERED_REPLIES)
def _detected(reply: str, known: tuple[str, ...] | None, conversations: str | None) -> Language:
    """`known` are the persona's languages, if there is a persona, and `conversations` is that of foreign turns."""
    lead = english_lead(reply)
    expects_other = conversations is not None or any(code != ENGLISH.code for code in known or ())
    # This alone lets much German pass, because it takes each noun for a name.
    passes_for_english = not is_foreign(reply)
    if passes_for_english and lead > 0:
        return ENGLISH
    if passes_for_english and lead == 0 and (not expects_other or has_only_english_words(reply)):
        return ENGLISH
    # Jargon is no cause to load the detector.
    if not passes_for_english and not expects_other and (lead > 0 or (lead == 0 and known is not None)):
        return named_language(UNDETERMINED)

    weights = _weights(known or (ENGLISH.code,))
    if conversations:
        weights[conversations] = weights.get(conversations, 1) * CONVERSATION_WEIGHT
    code = likeliest(reply, weights)
    if passes_for_english and (code == ENGLISH.code or code not in weights):
        return ENGLISH
    # English that the English checks cannot read must not be restyled either.
    return named_language(UNDETERMINED if code == ENGLISH.code else code)


def _weights(known: Sequence[str]) -> dict[str, float]:
    weights: dict[str, float] = dict.fromkeys([ENGLISH.code, *described_languages()], DESCRIBED_WEIGHT)
    for code in set(known):
        weights[code] = weights.get(code, 1) * PERSONA_WEIGHT
    return weights
