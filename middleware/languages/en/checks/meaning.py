"""Exact rules for what entailment models overlook: roles, direction, the subject and questions."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from intone.middleware.languages.en.checks.analysis import Analysis, any_phrase, stem
from intone.middleware.languages.en.checks.negation import FILLERS, NEGATORS
from intone.middleware.languages.en.words import AUXILIARIES, DETERMINERS, FUNCTION_WORDS
from intone.middleware.text.words import word_set

_PARTIES = {"i": "the bot", "we": "the bot", "you": "the customer"}
_PASSIVE = regex.compile(r"(\w+) (can|may|must|should) be \w+ed\b")
_AFTER_PLEASE = regex.compile(r"\bplease (?!note\b|be\b|do\b)(\w+)")
_DONE_TO_CUSTOMER = regex.compile(r"\b(?:will|can|has|have) (\w+) you\b")
_DONE_BY_CUSTOMER = regex.compile(r"\byou (?:will |can |have )?(\w+) (?:the|your|us|me|them)\b")
_NOT_DEEDS = FUNCTION_WORDS | word_set(
    "need want like get got see know going sure able welcome sorry happy glad help ask"
)


def roles(original: Analysis, rewrite: Analysis) -> Iterator[str]:
    yield from _passive_made_active(original, rewrite)
    yield from _object_made_subject(original, rewrite)
    before = _doers(original)
    after = _doers(rewrite)
    for deed in sorted(before.keys() & after.keys()):
        if before[deed].isdisjoint(after[deed]):
            yield f"“{deed}” moved from {min(before[deed])} to {min(after[deed])}"


def _passive_made_active(original: Analysis, rewrite: Analysis) -> Iterator[str]:
    for subject, modal in _PASSIVE.findall(original.plain):
        if subject not in _PARTIES and regex.search(rf"\b{subject} {modal} (?!be\b|get\b|\w+ be\b)", rewrite.plain):
            yield f"“{subject}” now does what was done to it"


def _object_made_subject(original: Analysis, rewrite: Analysis) -> Iterator[str]:
    """The change from "the driver will call you" to "you will call the driver", or back."""
    for one, other in ((original, rewrite), (rewrite, original)):
        done_to = _deeds(_DONE_TO_CUSTOMER, one) - _deeds(_DONE_TO_CUSTOMER, other)
        done_by = _deeds(_DONE_BY_CUSTOMER, other) - _deeds(_DONE_BY_CUSTOMER, one)
        for deed in sorted(done_to & done_by):
            yield f"the customer changed sides in “{deed}”"


def _deeds(pattern: regex.Pattern[str], side: Analysis) -> set[str]:
    return {stem(word) for word in pattern.findall(side.plain) if word not in _NOT_DEEDS}


def _doers(side: Analysis) -> dict[str, set[str]]:
    """Who is the subject of each active verb."""
    doers = {stem(verb): {_PARTIES["you"]} for verb in _AFTER_PLEASE.findall(side.plain)}
    for clause in side.clauses:
        for at, word in enumerate(clause):
            if word not in _PARTIES or (word == "you" and at and clause[at - 1] not in FUNCTION_WORDS):
                continue
            for end in range(at + 1, len(clause)):
                if clause[end] in FILLERS - DETERMINERS or clause[end] in {"not", "need", "please", "kindly"}:
                    continue
                is_passive = not {"be", "been", "are", "were", "am"}.isdisjoint(clause[at - 1 if at else 0 : end])
                if clause[end] not in _NOT_DEEDS and (not is_passive or clause[end].endswith("ing")):
                    doers.setdefault(stem(clause[end]), set()).add(_PARTIES[word])
                break
    return doers


_PERIOD = "(?:week|month|year)"
_OPPOSITES = [
    (any_phrase(one), any_phrase(other))
    for one, other in [
        ("before|prior to|ahead of", "after"),
        ("earlier|earliest", "later|latest"),
        (
            "(?<!no )more than|over(?= \\W?\\d)|above|at least|minimum",
            "(?<!no )(?:less|fewer) than|under(?= \\W?\\d)|below|at most|maximum",
        ),
        (r"increas\w+|higher|raised", r"decreas\w+|lower\w*|reduc\w+"),
        (r"upgrad\w+", r"downgrad\w+"),
        (r"enabl\w+|(?:turn|switch)\w* on", r"disabl\w+|(?:turn|switch)\w* off"),
        ("(?:the|your|swipe|turn) left|left of", "(?:the|your|swipe|turn) right|right of"),
        ("cheaper|less expensive|costs? less", "dearer|pricier|more (?:expensive|costly)|costs? more"),
        ("early|ahead of schedule", "late|delayed|behind schedule"),
        (r"overcharg\w+|overpa\w+", r"undercharg\w+|underpa\w+"),
        (r"(?:sign|log|check)\w* in", r"(?:sign|log|check)\w* out"),
        ("added", "removed|deducted"),
        ("first", "last"),
        (f"this {_PERIOD}", f"(?:next|last) {_PERIOD}"),
        (f"next {_PERIOD}", f"last {_PERIOD}"),
    ]
]


def direction(original: Analysis, rewrite: Analysis) -> Iterator[str]:
    if NEGATORS.isdisjoint(original.words) != NEGATORS.isdisjoint(rewrite.words):
        return
    for pair in _OPPOSITES:
        for one, other in (pair, pair[::-1]):
            was = original.find(one)
            became = rewrite.find(other)
            if was and became and not original.find(other) and not rewrite.find(one):
                yield f"“{was}” became “{became}”"


def subject(original: Analysis, rewrite: Analysis) -> Iterator[str]:
    """The last noun of a compound says what is spoken of: "the room rate is" cannot become "the room is"."""
    kept_pairs = set(pairwise(rewrite.words))
    for clause in original.clauses:
        for modifier, noun, verb in zip(clause, clause[1:], clause[2:], strict=False):
            is_compound = FUNCTION_WORDS.isdisjoint((modifier, noun)) and modifier not in {"many", "much"}
            if (
                is_compound
                and verb in AUXILIARIES
                and (modifier, verb) in kept_pairs
                and stem(noun) not in rewrite.stems
            ):
                yield f"“{modifier} {noun}” became “{modifier}”"


_QUESTION = regex.compile(r"\?(?!\w)")
_REQUEST = any_phrase(
    r"please|kindly|pls|tell|let (?:me|us) know|confirm|advise|(?:i|we) (?:\w+ ){0,2}need|need(?:ed)?(?= your|[:.])"
    r"|wonder\w*|indicate|whether|curious|specify|lmk|to know|appreciate|ask|love to hear|requested|required"
    # These ask for something only as an instruction.
    r"|(?<=^|[,.:;!—–-] ?|\b(?:just|now|so|and|then|do|\w+ly|go ahead and|to) )"
    r"(?:say|share|give|send|state|pick|choose|provide|drop|pop|enter|name|select|type|need|report|describe)"
)
_YES_OR_NO = regex.compile(
    r"(?:^|[.!?] )(?:do|does|did|is|are|was|have|has|will) (?:you|your|it|the|this|that|we|i)\b[^.!?]*\?"
)


def question(original: Analysis, rewrite: Analysis) -> Iterator[str]:
    """A request may be put as a question or as an instruction, but not as a plain statement."""
    if original.find(_QUESTION) and not rewrite.find(_QUESTION) and not rewrite.find(_REQUEST):
        yield "a question became a statement"
    if (
        rewrite.find(_YES_OR_NO)
        and not original.find(_QUESTION)
        and not original.find(_REQUEST)
        and "if" not in original.words
    ):
        yield "a statement became a question"
