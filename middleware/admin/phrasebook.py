"""Shows a persona's phrasebook with where each entry came from, and edits it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import regex
from pydantic import ValidationError

from intone.middleware.voice.lessons import Lessons, lessons_of
from intone.middleware.voice.lexicon import Lexicon
from intone.middleware.voice.phrasebook import Phrasebook, phrase_key
from intone.middleware.voice.rules import broken_bans
from intone.persona_store.errors import IntoneError
from intone.persona_store.persona import Persona, Phrase, PhraseUse
from intone.persona_store.store import PersonaStore

WHEN = {
    PhraseUse.GREETING: "Opens the first reply of a conversation",
    PhraseUse.FILLER: "Opens a reply that moves things on",
    PhraseUse.ACKNOWLEDGEMENT: "Opens the reply to a customer's answer",
    PhraseUse.ASSENT: "Opens a reply that does what the customer asked",
    PhraseUse.GOOD_NEWS: "Before good news",
    PhraseUse.DONE: "Before saying that something welcome is done",
    PhraseUse.BAD_NEWS: "Before a refusal or other bad news",
    PhraseUse.MISHAP: "Before saying that something went wrong",
    PhraseUse.CAVEAT: "Before a limit or a condition",
    PhraseUse.INFORMATION: "Before a plain fact, such as a time or a price",
    PhraseUse.QUESTION: "Before a simple question",
    PhraseUse.CHECK: "Before checking that the bot has understood",
    PhraseUse.INSTRUCTION: "Before an easy step for the customer",
    PhraseUse.EMPATHY: "Opens the reply to a complaint",
    PhraseUse.ADDRESS: "What the customer is called, at the end of a short sentence",
    PhraseUse.AFTER_REQUEST: "After asking for a detail",
    PhraseUse.AFTER_DONE: "After saying that something welcome is done",
    PhraseUse.AFTER_BAD_NEWS: "After a refusal or other bad news",
    PhraseUse.AFTER_CAVEAT: "At the end of a limit that follows a statement",
    PhraseUse.SWAP: "In place of other words",
    PhraseUse.NEVER: "Taken out, and never added",
}
_NOT_OF_A_PHRASE = regex.compile(r"\A\PL++|[^\pL '’,.:!?—-]")


class Origin(StrEnum):
    EDITOR = "added by an editor"
    EXAMPLES = "from the examples"
    APPROVALS = "from approved wordings"
    LLM = "from the LLM's rewrites"
    REMOVED = "removed by an editor"


@dataclass(frozen=True)
class Entry:
    text: str
    use: PhraseUse
    when: str
    instead_of: str | None
    origin: Origin


def entries_of(persona: Persona, store: PersonaStore, lexicon: Lexicon) -> list[Entry]:
    """What is particular to the persona, in the order of the uses. It needs none of the model's graphs."""
    lessons = lessons_of(persona.name, store)
    approvals = {(each.original, each.wording) for each in store.decisions(persona.name).values()}
    unedited = persona.changed(phrasebook=[each for each in persona.phrasebook if each.use == PhraseUse.NEVER])

    def learned(taught: Lessons) -> list[tuple[str, str, str]]:
        return Phrasebook.of(unedited, lexicon, taught).entries()

    from_examples = set(learned(()))
    from_approvals = set(learned(tuple(lesson for lesson in lessons if lesson in approvals)))
    entries = [_entry(phrase) for phrase in persona.phrasebook]
    for found in learned(lessons):
        origin = Origin.APPROVALS if found in from_approvals else Origin.LLM
        if found in from_examples:
            origin = Origin.EXAMPLES
        use = PhraseUse(found[0])
        replaced = found[2] if found[2].strip("…") else None
        entries.append(Entry(found[1].removeprefix(", "), use, WHEN[use], replaced, origin))
    distinct = {(each.use, phrase_key(each.text), each.instead_of): each for each in reversed(entries)}
    return sorted(distinct.values(), key=lambda each: (list(PhraseUse).index(each.use), each.text.casefold()))


def phrase_of(text: str, use: str, instead_of: str | None = None) -> Phrase:
    """Make a phrase of what a person typed, or say what is wrong with it."""
    named = " ".join(use.lower().replace("-", " ").replace("_", " ").split())
    if named not in WHEN:
        raise IntoneError(f"“{use}” is not a use. The uses are: {', '.join(WHEN)}.")
    replaced = " ".join((instead_of or "").split()) or None
    if named == PhraseUse.SWAP and not any(map(str.isalpha, replaced or "")):
        raise IntoneError("A swap needs the words that it replaces.")
    if named != PhraseUse.SWAP and replaced:
        raise IntoneError("Only a swap replaces other words. Choose that use, or leave them out.")
    try:
        return Phrase(text=" ".join(text.lstrip(", ").split()), use=PhraseUse(named), instead_of=replaced)
    except ValidationError as error:
        raise IntoneError(
            f"“{text}” cannot be a phrase. It takes 1 to 60 letters, spaces and punctuation marks, and starts with a "
            "letter. It has no figures, slots or emoji."
        ) from error


def with_phrase(persona: Persona, phrase: Phrase) -> Persona:
    """Add a phrase. It replaces the same words in the same use, and a `never` and other uses exclude each other."""
    is_never = phrase.use == PhraseUse.NEVER
    bans = broken_bans(phrase.text, persona)
    if bans and not is_never:
        raise IntoneError(f"“{phrase.text}” would never go out, because {bans[0]}.")

    def gives_way(other: Phrase) -> bool:
        is_same_use = (other.use, other.instead_of) == (phrase.use, phrase.instead_of)
        return _same(other.text, phrase.text) and (is_same_use or is_never or other.use == PhraseUse.NEVER)

    if phrase in persona.phrasebook:
        return persona
    return persona.changed(phrasebook=[*(each for each in persona.phrasebook if not gives_way(each)), phrase])


def without_phrase(persona: Persona, text: str, store: PersonaStore, lexicon: Lexicon) -> Persona:
    """Take an entry out in all its uses. One that was learned is marked `never`, or it would be learned again."""
    if not _has(entries_of(persona, store, lexicon), text):
        raise IntoneError(f"“{text}” is not in the phrasebook. To keep any phrase from being added, mark it “never”.")
    kept = [each for each in persona.phrasebook if each.use == PhraseUse.NEVER or not _same(each.text, text)]
    edited = persona.changed(phrasebook=kept)
    left = [each for each in entries_of(edited, store, lexicon) if each.use != PhraseUse.NEVER]
    if not _has(left, text):
        return edited
    return with_phrase(edited, phrase_of(_NOT_OF_A_PHRASE.sub(" ", text), PhraseUse.NEVER))


def with_restored(persona: Persona, text: str) -> Persona:
    kept = [each for each in persona.phrasebook if each.use != PhraseUse.NEVER or not _same(each.text, text)]
    if len(kept) == len(persona.phrasebook):
        raise IntoneError(f"“{text}” is not among the phrases that were taken out.")
    return persona.changed(phrasebook=kept)


def _entry(phrase: Phrase) -> Entry:
    origin = Origin.REMOVED if phrase.use == PhraseUse.NEVER else Origin.EDITOR
    return Entry(phrase.text, phrase.use, WHEN[phrase.use], phrase.instead_of, origin)


def _has(entries: Sequence[Entry], text: str) -> bool:
    return any(_same(entry.text, text) for entry in entries)


def _same(text: str, other: str) -> bool:
    return phrase_key(text) == phrase_key(other)
