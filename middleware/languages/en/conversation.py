"""How an English reply sits among the turns around it."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import pairwise

import regex

from intone.middleware.languages.en.contractions import expanded
from intone.middleware.languages.en.licences.person import normalised
from intone.middleware.languages.en.words import FUNCTION_WORDS, NOTICED_TWICE
from intone.middleware.text.words import STRAIGHT_QUOTES, spaced, word_set, words_of
from intone.middleware.types import Cue
from intone.persona_store.persona import Turn

_LEAD = r"(?i)(?:^|[.,!?] )(?:(?:hi|hey|hello|ok|okay|also|and|so|actually|um)[, ]{1,2}){0,2}"
_REQUEST = regex.compile(
    _LEAD + r"(?:(?:(?:i|we)(?:'?d| would) (?:just )?like|(?:(?:i|we) )?(?:just )?(?:want|wanna|need)) (?!to know\b)"
    r"|(?:can|could|would|will) (?:you|u) "
    r"(?!tell\b|explain\b)|(?:please|pls|help me|book|cancel|change|send|show|give|add|update|reset|renew|track) )"
)
_QUESTION = regex.compile(
    _LEAD + r"(?:what|when|where|which|who|why|how|is|are|am|do|does|did|can|could|will|should|has)(?:'?s)? |\?"
)
_OFFERS_HELP = regex.compile(r"(?i)\b(?:help|assist|assistance|do for you|else)\b[\w ]{0,30}\?")
_IS_NO_ANSWER = regex.compile(
    r"(?i)\b(?:sec|second|moment|(?:hang|hold) on|wait|let me|lemme|not sure|no idea|dunno|(?:do not|don'?t) know)\b"
)
_REPORTS_TROUBLE = regex.compile(
    r"(?i)\b(?:(?:wo|ca|is|does|has)n'?t(?! wait| matter)|cannot|not work\w*|stopped working|broken?|lost|missing|wrong"
    r"|errors?|fail\w*|stuck|locked out|crash\w*|damaged|faulty|leak\w*|too (?:small|big|tight|large|slow))\b"
)
_OPENER_OR_TAG = regex.compile(r"^\w++(?=[,.!])|(?<=, )\w++(?=[.?!]|$)")
_PERSONS = {"I": word_set("i me my"), "we": word_set("we us our")}
LONGEST_ANSWER = 8


def cue_of(turns: Sequence[Turn]) -> Cue:
    if turns[-1].speaker == "agent":
        return Cue.OWN_REPLY
    said = turns[-1].text[:600].translate(STRAIGHT_QUOTES).strip()
    if "complain" in said.lower():  # "No problem!" is no answer to that
        return Cue.UNKNOWN
    if _REQUEST.search(said):
        return Cue.REQUEST
    if _QUESTION.search(said):
        return Cue.QUESTION
    if _REPORTS_TROUBLE.search(said):
        return Cue.TROUBLE
    asked = turns[-2].text[-600:] if len(turns) > 1 and turns[-2].speaker == "agent" else ""
    was_asked = "?" in asked and not _OFFERS_HELP.search(asked)
    is_an_answer = len(said.split()) <= LONGEST_ANSWER and not _IS_NO_ANSWER.search(said)
    return Cue.ANSWER if was_asked and is_an_answer else Cue.UNKNOWN


def added_phrases(original: str, rewrite: str) -> list[str]:
    """Insertions, and replacements of several words. One word for another is the persona's vocabulary, not a tic."""
    before, after = _words(original), _words(rewrite)
    noticed = _noticed_words(rewrite)
    phrases = []
    opcodes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    changes = [(change, start, end) for change, _, _, start, end in opcodes if change in {"insert", "replace"}]
    for change, start, end in changes:
        words = after[start:end]
        stands_out = change == "insert" or len(words) > 1
        if stands_out and (not FUNCTION_WORDS.issuperset(words) or start == 0):
            phrases.append(" ".join(words))
        else:
            phrases += [word for word in words if word in noticed]
    # "Do you wish" for "would you like" is one phrase, although its middle word stays.
    for (_, start, first_end), (_, second_start, end) in pairwise(changes):
        if after[first_end:second_start] == ["you"]:
            phrases.append(" ".join(after[start:end]))
    return list(dict.fromkeys(phrases))


def person_of(text: str) -> str | None:
    """ "I" or "we", if the text speaks as only one of them."""
    words = _words(text)
    persons = [person for person, pronouns in _PERSONS.items() if not pronouns.isdisjoint(words)]
    return persons[0] if len(persons) == 1 else None


def clash(original: str, rewrite: str, earlier: Sequence[str]) -> str | None:
    if not earlier:
        return None
    said = " ".join(earlier)
    phrases_said = _comparable(said)
    noticed = _noticed_words(rewrite)
    for phrase in added_phrases(original, rewrite):
        pairs = [" ".join(pair) for pair in pairwise(phrase.split()) if _is_noticed(pair)]
        opener = set(phrase.split()[:1]) - FUNCTION_WORDS if rewrite.lower().startswith(phrase.split()[0]) else ()
        singles = noticed.intersection(phrase.split())
        if any(_comparable(words) in phrases_said for words in [phrase, *pairs, *opener, *singles]):
            return f"“{phrase}” was said already"
    person = person_of(rewrite)
    if person and _PERSONS[person].isdisjoint(_words(original)) and person_of(said) not in {None, person}:
        return f"the conversation does not say “{person}”"
    return None


def _noticed_words(text: str) -> frozenset[str]:
    return NOTICED_TWICE.union(_OPENER_OR_TAG.findall(text.lower()))


def _is_noticed(pair: tuple[str, str]) -> bool:
    return not FUNCTION_WORDS.issuperset(pair) or pair in {("can", "you"), ("could", "you")}


def _comparable(text: str) -> str:
    """With a space around each word, and one form for "I" and "we", and for "ok" and "okay"."""
    return spaced(normalised(text)).replace(" okay ", " ok ")


def _words(text: str) -> list[str]:
    return words_of(expanded(text.translate(STRAIGHT_QUOTES)))
