"""Finds a persona's own openers, tags and terms of address in its replies."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import regex

from intone.middleware.languages.en.licences.additions import Addition
from intone.middleware.languages.en.licences.edits import capitalised
from intone.middleware.languages.en.licences.inventory import inventory
from intone.middleware.languages.en.licences.person import normalised
from intone.middleware.languages.en.licences.sentences import Trait, traits_of
from intone.middleware.languages.en.licences.vocabulary import LEAST_SHARE_OF_A_WORDING
from intone.middleware.languages.en.words import FUNCTION_WORDS, is_common
from intone.middleware.text.words import word_set, words_of
from intone.persona_store.persona import PhraseUse

AFTER_A_SENTENCE = (PhraseUse.AFTER_REQUEST, PhraseUse.AFTER_DONE, PhraseUse.AFTER_BAD_NEWS, PhraseUse.AFTER_CAVEAT)
LONGEST_LEAD, LONGEST_UNVETTED = 9, 3  # in words
LEAST_SHARE_ADDRESSED = 0.1
LONGEST_REST = 1000
_CLAUSE = regex.compile(r"(?P<words>[^ ,.!?:;…—–][^,.!?:;…—–]*+)(?P<mark>[,.!?:;…]++|[—–]|$)")
_SENTENCE_ENDS = {".", "!", "?"}
_GRAMMAR = word_set("a the of my oh by and here's here is up")
_GENDERED = word_set("sir madam ma'am miss mister man bro dude lad lass laddie lassie girl boy guys sis son lady")
# What an unvetted phrase is taken to be for, by the sentence that follows it.
_USES_BY_TRAIT = {
    Trait.MISHAP: PhraseUse.MISHAP,
    Trait.REFUSAL: PhraseUse.BAD_NEWS,
    Trait.WELCOME: PhraseUse.DONE,
    Trait.CAVEAT: PhraseUse.CAVEAT,
    Trait.COMMAND: PhraseUse.INSTRUCTION,
}

IsTopic = Callable[[str], bool]  # tells words of content from words of manner


@dataclass(frozen=True)
class _Clause:
    words: str
    mark: str
    previous_mark: str
    rest: str  # the reply from here on
    opens: bool  # it starts a sentence, or follows only listed phrases

    @property
    def is_last(self) -> bool:
        return len(self.rest.rstrip()) <= len(self.words) + len(self.mark)


def additions_of(replies: Sequence[str], is_topic: IsTopic) -> Counter[Addition]:
    """Each phrase that the replies show, with how often.

    One that the inventory does not list is taken only if it names no thing, act or person.
    """
    found = Counter[Addition]()
    terms_of_address = Counter[str]()
    for reply in replies:
        clauses = list(_clauses(reply.replace(" - ", " — ")))
        found.update(addition for clause in clauses for addition in _vetted(clause))
        if len(clauses) > 1:
            found.update(_unvetted_opener(clauses[0], clauses[1], is_topic))
        terms_of_address.update(clause.words for clause in clauses if _may_be_address(clause, is_topic))
    for term, count in terms_of_address.items():
        found[Addition(f", {term}", PhraseUse.ADDRESS, is_vetted=False)] = count
    # A term of address that is rare in the examples was meant for those customers, and is no habit.
    least = {PhraseUse.ADDRESS: max(2, len(replies) * LEAST_SHARE_ADDRESSED)}
    otherwise = len(replies) * LEAST_SHARE_OF_A_WORDING
    return Counter({each: uses for each, uses in found.items() if uses >= least.get(each.use, otherwise)})


def common_additions() -> list[Addition]:
    return [
        Addition(text, use, normalised(text).rstrip(",.!") in phrases.serious)
        for use, phrases in inventory().phrases.items()
        for text in phrases.common
    ]


def is_lead(phrase: str) -> bool:
    """Whether it runs straight into a sentence, as "Please note that" does."""
    key = normalised(phrase)
    return key.endswith(" that") or any(key in phrases.leads for phrases in inventory().phrases.values())


def _clauses(reply: str) -> Iterator[_Clause]:
    previous_mark = "."
    opens = True
    for match in _CLAUSE.finditer(reply):
        words = match["words"].strip()
        mark = match["words"][len(words) :] + match["mark"]  # with the space before a dash
        yield _Clause(words, mark, previous_mark, reply[match.start() : match.start() + LONGEST_REST], opens)
        previous_mark = mark
        opens = previous_mark[:1] in _SENTENCE_ENDS or (opens and _is_listed(words))


def _vetted(clause: _Clause) -> Iterator[Addition]:
    key = normalised(clause.words)
    is_tag = clause.previous_mark == "," and clause.mark[:1] in {"", *_SENTENCE_ENDS}
    spelled = clause.rest.split()[: LONGEST_LEAD + 1] if clause.opens else []
    heads = {normalised(head): head for head in (" ".join(spelled[:size]) for size in range(len(spelled) - 1, 0, -1))}
    for use, phrases in inventory().phrases.items():
        lead = next((head for head in heads if head in phrases.leads), None)
        if use == PhraseUse.ADDRESS:
            if key in phrases.own and clause.previous_mark == "," and clause.words.islower():
                yield Addition(f", {clause.words}", use)
        elif use in AFTER_A_SENTENCE:
            if is_tag and f", {key}" in phrases.own:
                yield Addition(f", {clause.words}", use, f", {key}" in phrases.serious)
            elif clause.is_last and clause.previous_mark[:1] in _SENTENCE_ENDS and key in phrases.own:
                yield Addition(capitalised(clause.words) + (clause.mark[:1] or "."), use, key in phrases.serious)
        elif use == PhraseUse.NEVER or not clause.opens:
            continue
        elif lead:
            yield Addition(capitalised(heads[lead]), use, lead in phrases.serious)
        elif key in phrases.own and clause.mark[:1] not in {"", "?", ";"}:
            yield Addition(_punctuated(clause, use), use, key in phrases.serious)


def _punctuated(clause: _Clause, use: PhraseUse) -> str:
    mark = clause.mark[0] if clause.mark[0] in _SENTENCE_ENDS else clause.mark
    greets_or_thanks = use == PhraseUse.GREETING or "thank" in words_of(clause.words)
    # Empathy that is joined to the reply seems to speak of that. The others' comma was for the customer's name.
    if use == PhraseUse.EMPATHY or (greets_or_thanks and mark == ","):
        mark = "."
    elif mark == "!" and use in {PhraseUse.BAD_NEWS, PhraseUse.MISHAP}:  # bad news takes no exclamation mark
        mark = ","
    return capitalised(clause.words) + mark


def _unvetted_opener(first: _Clause, second: _Clause, is_topic: IsTopic) -> Iterator[Addition]:
    may_be_a_name = first.mark == "," and not any(map(is_common, first.words.split()))
    if first.mark[:1] not in {",", ".", "!", ":"} or may_be_a_name or not _is_only_manner(first.words, is_topic):
        return
    traits = traits_of(second.words, second.mark)
    use = next((use for trait, use in _USES_BY_TRAIT.items() if trait in traits), None)
    # Before a command, anything but a heading may have answered the customer, as "Good." does.
    if use and (use != PhraseUse.INSTRUCTION or first.mark == ":"):
        yield Addition(_punctuated(first, use), use, is_vetted=False)


def _may_be_address(clause: _Clause, is_topic: IsTopic) -> bool:
    """Only "my …" or a word of the persona's own making. An ordinary word there is usually a tag, such as "period"."""
    return (
        clause.previous_mark == ","
        and clause.mark[:1] in _SENTENCE_ENDS
        and clause.words.islower()
        and (clause.words.startswith("my ") or not any(map(is_common, words_of(clause.words))))
        and _is_only_manner(clause.words, is_topic)
    )


def _is_listed(phrase: str) -> bool:
    key = normalised(phrase)
    return any(key in phrases.own or f", {key}" in phrases.own for phrases in inventory().phrases.values())


def _is_only_manner(phrase: str, is_topic: IsTopic) -> bool:
    words = words_of(phrase)
    content = [word for word in words if word not in _GRAMMAR]
    forbidden = FUNCTION_WORDS | _GENDERED | inventory().phrases[PhraseUse.NEVER].own
    return (
        0 < len(content) <= len(words) <= LONGEST_UNVETTED
        and phrase[1:] == phrase[1:].lower()
        and all(word.isalpha() and not word.endswith(("ed", "ing", "ly")) for word in content)
        and not any(word in forbidden or is_topic(word) for word in content)
        and not _is_listed(phrase)
    )
