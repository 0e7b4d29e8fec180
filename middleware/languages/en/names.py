"""Finds names. Inside a sentence a capital shows one, but at its start other signs must decide."""

from collections.abc import Iterator

import regex

from intone.middleware.languages.en.patterns import any_of
from intone.middleware.languages.en.words import FUNCTION_WORDS, GREETINGS, INSTRUCTIONS, is_common
from intone.middleware.text.protection import Kind, Span
from intone.middleware.text.words import word_set

CAPITALISED = regex.compile(r"(?<![\w'’-])\p{Lu}[\w-]*+(?:['’]\p{Lu}\w*)?")
SENTENCE_START = regex.compile(r"""(?<=(?:^|[.!?…:\n]["'’”)]?\s|\n|\p{Extended_Pictographic}\s)[^\w]{0,8})""")
NOT_NAMES = word_set("I OK FYI BTW")
# As in "Hi, How can I help?".
STRAY_CAPITAL = regex.compile(
    r"(?<=, )(?:How|What|Which|When|Where|Why|Please|Can|Could|Would|Do|Did|Is|Are|We|You|Your|Our|This|That|There|Here"
    r"|Let|Thanks?|Welcome|Sorry)(?:['’]\p{Ll}+)? (?!and |or )(?:\p{Ll}|I\b)"
)
# Ordinary words that more often name a plan, a product or a person when a sentence starts with them.
LIKELY_NAMES = word_set(
    "apple chase excel faith grace mark nest outlook pat ray rob rose shell skype "
    "slack square steam stripe sue teams uber visa windows word zoom "
    "basic bronze business classic diamond elite enterprise essential flex gold lite max platinum plus premier "
    "premium prime pro saver silver standard starter ultra unlimited"
)
# These are names only as the subject of a verb: "Hope will call you", but not "Hope that helps".
NAMES_AS_SUBJECTS = word_set(
    "amber art autumn bill bob brook buck carol chip cliff crystal daisy dawn dean drew duke earl fern frank gene "
    "ginger glen grant guy hazel heather holly hope hunter iris ivy jack jade jasmine joy lance lily mason may miles "
    "nick olive pearl penny poppy reed rich river robin ruby sage sandy scarlet sky summer violet wade will willow "
    "bolt boots chrome discord echo edge kindle mint notion orange safari signal target wise"
)
_PREFIX = regex.compile(r"^(?:non|re|pre|self)-")
_MODEL_NUMBER = regex.compile(r" \d{1,5} (?:is|has|was|costs|comes|includes)\b")
_REFERENCES = word_set("order ticket invoice booking case claim request item parcel account payment issue")
_VERB = any_of("is has was will can does says sends needs lets offers charges uses works supports handles takes")
_AS_SUBJECT = regex.compile(rf" (?:{_VERB}|(?:isn|hasn|wasn|won|doesn)['’]t)")
# What is said of a person or a product, and hardly of anything else.
_SAID_OF_A_NAME = regex.compile(
    r" (?:will (?:call|meet|ring|phone|see|greet|visit|email|contact|be with|look after|get back to) you"
    r"|will be (?:in touch|your)|is your (?!responsibility|choice|best|only)|is (?:an?|our) (?:\w++ )?"
    r"(?:app|plan|product|partner|tool|service|courier|driver)\b|from (?:our|the) (?:\w++ ){0,2}(?:team|desk)\b"
    r"|(?:has )?(?:replied|asked|said|wrote|invited)\b|and (?:his|her) |and I\b|lets you\b)"
)
_LOWER_CASE_WORD = regex.compile(r"(?<![\w'’-])\p{Ll}++(?= )")
_CAPITALISED_SENTENCE = regex.compile(r"(?:^|[.!?] )\p{Lu}\p{Ll}")
_EVERYDAY_OPENERS = FUNCTION_WORDS | INSTRUCTIONS | GREETINGS


def starts_sentence(text: str, position: int) -> bool:
    return SENTENCE_START.match(text, position) is not None


def is_ordinary(word: str) -> bool:
    """Whether nothing but its capital suggests that the word is a name."""
    return is_common(word) and word[1:] == word[1:].lower() and word.lower() not in LIKELY_NAMES


def names(text: str) -> Iterator[Span]:
    words = [
        match
        for match in CAPITALISED.finditer(text)
        if match[0] not in NOT_NAMES and not STRAY_CAPITAL.match(text, match.start())
    ]
    # The first word of a longer name, as in "Hotel Information", is no name by itself.
    known = {
        match[0]
        for match in words
        if not starts_sentence(text, match.start())
        and not CAPITALISED.match(text, match.end() + 1)
        and match[0].lower() not in _EVERYDAY_OPENERS
    }
    for match in words:
        if match[0] in known or not starts_sentence(text, match.start()) or _opener_is_name(text, match):
            yield Span(*match.span(), Kind.NAME)
    yield from _lower_case_names(text)


def _opener_is_name(text: str, match: regex.Match[str]) -> bool:
    word = match[0].lower()
    if match[0][1:] != word[1:] or not is_common(_PREFIX.sub("", word)):
        return True
    if word in NAMES_AS_SUBJECTS and (_AS_SUBJECT.match(text, match.end()) or _SAID_OF_A_NAME.match(text, match.end())):
        return True
    if word in _EVERYDAY_OPENERS or word.endswith("ly"):
        return False
    following = CAPITALISED.match(text, match.end() + 1)
    in_longer_name = following is not None and text[match.end()] == " " and following[0] not in NOT_NAMES
    is_model = word not in _REFERENCES and _MODEL_NUMBER.match(text, match.end()) is not None
    return in_longer_name or is_model or word in LIKELY_NAMES or _SAID_OF_A_NAME.match(text, match.end()) is not None


def _lower_case_names(text: str) -> Iterator[Span]:
    """A subject that opens its sentence without a capital, if it is no English word or other sentences have one."""
    uses_capitals = _CAPITALISED_SENTENCE.search(text) is not None
    for match in _LOWER_CASE_WORD.finditer(text):
        if match[0] in _EVERYDAY_OPENERS or not starts_sentence(text, match.start()):
            continue
        follows_colon = text.endswith(": ", 0, match.start())
        is_subject = _AS_SUBJECT.match(text, match.end()) or _SAID_OF_A_NAME.match(text, match.end())
        if is_subject and (not is_common(match[0]) or (uses_capitals and not follows_colon)):
            yield Span(*match.span(), Kind.NAME)
