"""Works out, for each form of a term to avoid, the same form of the term to use."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from intone.middleware.languages.en.words import PREPOSITIONS
from intone.middleware.text.words import word_set

ANY = "any"  # the tag of a term that is swapped as it stands

# Two nouns that mean the same rarely do as verbs: a store is a shop, but to store is not to shop. These do.
_SAME_AS_VERBS = [
    word_set("order purchase buy"),
    word_set("mail post ship dispatch send deliver"),
    word_set("call phone ring telephone"),
    word_set("help assist support aid"),
    word_set("change amend update edit alter"),
    word_set("email e-mail message text"),
    word_set("check review verify"),
    word_set("refund reimburse repay"),
    word_set("rent hire lease"),
    word_set("click tap press"),
    word_set("bill invoice charge"),
]
# Dictionaries list these as nouns too, but a brand that names one means the verb.
_MAINLY_VERBS = word_set("reserve assist reach buy get send ship pick find give take make show go try tell say begin")
_UNCOUNTABLE = word_set(
    "advice assistance baggage content data equipment evidence feedback furniture guidance help info information "
    "luggage mail merchandise money news personnel software staff stock stuff support trouble work"
)
_IRREGULAR = {("person", "NNS"): "people", ("get", "VBN"): "got"}


@dataclass(frozen=True)
class Swap:
    """What one form of an avoided term becomes, by its tag. A tag that it can have, but is not listed, stays."""

    avoided: str
    preferred: str
    replacements: dict[str, str] = field(default_factory=dict)
    other_tags: frozenset[str] = frozenset()
    changes_number: bool = False  # as from "bags" to "luggage"


@lru_cache(256)
def swaps_of(preferred_terms: tuple[tuple[str, str], ...]) -> dict[str, Swap]:
    """By each form, in lower case. A form that the operator gave outranks one that was worked out."""
    derived: dict[str, Swap] = {}
    given: dict[str, Swap] = {}
    for avoided, preferred in preferred_terms:
        term = " ".join(avoided.lower().replace("’", "'").split())
        forms: dict[str, dict[str, str]] = {}
        for form, tag, replacement in _forms(term, preferred):
            forms.setdefault(form, {})[tag] = replacement
        changes_number = _number_of(term) != _number_of(preferred) and _is_noun(term) and _is_noun(preferred)
        for form, replacements in ({term: {ANY: preferred}} | forms).items():
            swap = Swap(avoided, preferred, replacements, _tags_of(form) - replacements.keys(), changes_number)
            (given if form == term else derived)[form] = swap
    return derived | given


def _forms(avoided: str, preferred: str) -> Iterator[tuple[str, str, str]]:
    """Each form of the avoided term, with its tag and the preferred term in that form."""
    pair = {avoided, preferred.lower()}
    can_be_verbs = _is_verb(avoided) and _is_verb(preferred)
    are_only_verbs = can_be_verbs and (bool(pair & _MAINLY_VERBS) or pair == {"call", "phone"})
    are_nouns = _is_noun(avoided) and _is_noun(preferred) and not are_only_verbs
    if are_nouns:
        yield from _noun_forms(avoided, preferred)
    if can_be_verbs and (not are_nouns or any(pair <= group for group in _SAME_AS_VERBS)):
        for tag in ("VB", "VBZ", "VBD", "VBN", "VBG"):
            yield from ((form, tag, _verb(preferred, tag)[0]) for form in _verb(avoided, tag))


def _noun_forms(avoided: str, preferred: str) -> Iterator[tuple[str, str, str]]:
    if _number_of(avoided) != _number_of(preferred):
        yield avoided, "NNS" if _number_of(avoided) == "plural" else "NN", preferred
        if _number_of(avoided) == "singular":
            yield _plural(avoided), "NNS", preferred
    elif _number_of(avoided) == "plural":
        yield avoided, "NNS", preferred
        yield _singular(avoided), "NN", _singular(preferred)
    else:
        yield avoided, "NN", preferred
        if _number_of(avoided) == "singular" and _plural(avoided) != avoided:
            yield _plural(avoided), "NNS", _plural(preferred)


def _lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """The word's dictionary forms, by part of speech. The dictionary is only loaded for a persona that needs it."""
    import lemminflect

    return dict(lemminflect.getAllLemmas(word.lower()))


def _inflections(lemma: str, tag: str) -> tuple[str, ...]:
    import lemminflect

    return (_IRREGULAR[lemma, tag],) if (lemma, tag) in _IRREGULAR else tuple(lemminflect.getInflection(lemma, tag))


def _is_phrasal(term: str) -> bool:
    return not PREPOSITIONS.isdisjoint(term.split()[1:2]) and term.split()[1] != "of"


def _head_of(term: str) -> str:
    """The word of a noun phrase that takes the plural: "card" in "gift card", and "proof" in "proof of age"."""
    return term.partition(" of ")[0].split()[-1]


def _with_head(term: str, head: str) -> str:
    phrase, of, rest = term.partition(" of ")
    return phrase.removesuffix(_head_of(term)) + head + of + rest


def _is_noun(term: str) -> bool:
    """A word that the dictionary lacks, such as "helpdesk", is taken for one."""
    lemmas = _lemmas(_head_of(term))
    is_word = _head_of(term).replace("-", "").isalpha()
    return is_word and not _is_phrasal(term) and term.split()[0] != "to" and ("NOUN" in lemmas or not lemmas)


def _is_verb(term: str) -> bool:
    first = term.split()[0]
    return (first == term or _is_phrasal(term)) and first in _lemmas(first).get("VERB", ())


def _number_of(term: str) -> str:
    head = _head_of(term)
    if head.lower() in _UNCOUNTABLE:
        return "uncountable"
    return "singular" if head.isupper() or _singular(head.lower()) == head.lower() else "plural"


def _singular(term: str) -> str:
    head = _head_of(term)
    if head == "people":
        return _with_head(term, "person")
    lemmas = _lemmas(head).get("NOUN") or (head if head.endswith(("ss", "us", "is")) else head.removesuffix("s"),)
    return _with_head(term, lemmas[0].capitalize() if head.istitle() else lemmas[0])


def _plural(term: str) -> str:
    head = _head_of(term)
    has_own_capitals = not head.islower() and not head.istitle()
    return _with_head(term, f"{head}s" if has_own_capitals else _inflections(head, "NNS")[0])


def _verb(term: str, tag: str) -> list[str]:
    first, space, rest = term.partition(" ")
    return [form + space + rest for form in _inflections(first, tag)]


def _tags_of(form: str) -> frozenset[str]:
    """The noun and verb tags that a single word can have."""
    lemmas = _lemmas(form)
    tags = {"NN" if form in lemmas["NOUN"] else "NNS"} if "NOUN" in lemmas else set()
    for lemma in lemmas.get("VERB", ()):
        tags |= {tag for tag in ("VB", "VBZ", "VBD", "VBN", "VBG") if form in _inflections(lemma, tag)}
    return frozenset(tags)
