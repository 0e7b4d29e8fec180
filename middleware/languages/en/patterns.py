"""The shapes of facts in English. Every repeat is bounded or possessive, so matching time stays linear."""

from collections.abc import Iterable

import regex

from intone.middleware.languages.en.words import FUNCTION_WORDS, INSTRUCTIONS
from intone.middleware.text.cued import CuedPattern


def any_of(words: Iterable[str] | str) -> str:
    """A pattern for one whole word of these, in any case."""
    choices = words.split() if isinstance(words, str) else words
    return rf"(?i:\b(?:{'|'.join(sorted(choices, key=lambda word: (-len(word), word)))})\b)"


_FUNCTION_WORD = any_of(FUNCTION_WORDS)
_STATE = any_of("left remaining ago later earlier early late free long old available overdue due first last next")
_VERB = any_of(
    "applies costs ends expires includes covers arrives leaves starts opens closes means needs ships takes goes gets "
    "comes stays remains requires"
)
_CONTENT_WORD = rf"(?!{_FUNCTION_WORD}|{_VERB})\p{{Ll}}[\w-]{{0,30}}+"
SPELLED_NUMBER = any_of(
    "zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million dozen half twice"
)
_ORDINAL = any_of("first second third fourth fifth sixth seventh eighth ninth tenth")
_PERIOD = any_of("second minute hour day night week month year season person adult child guest user item")
_DIGITS = r"(?<![\w.,\p{Sc}])[-+−]?\d{1,20}+(?:[.,]\d{1,20}+){0,8}"
_RATE = rf"(?: (?:a|an|per|each) {_PERIOD})?"
_MONTH = (
    r"\b(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May(?! (?:I|we)\b)|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b"
)
_DAY = r"\b\d{1,2}(?:st|nd|rd|th)?\b"

_LABEL_END = any_of(
    "to and then or in on from at if when for under button option tab menu link icon page screen so before after "
    "again below above is are will by with until instead first now"
)
_LABEL_TAIL = (
    r"to (?:cart|basket|bag|checkout|wishlist|list|favou?rites)|(?:in|on) with \w+|now|later|again"
    rf"|and (?:continue|exit|close|(?!{any_of(INSTRUCTIONS | FUNCTION_WORDS)})\p{{Ll}}+)"
)
_LABEL = rf"\p{{Lu}}[\w'’-]{{0,30}}+(?: (?!{_LABEL_END})[\w&'’-]{{1,30}}+){{0,4}}(?: (?:{_LABEL_TAIL})\b)?"
MENU_PATH = CuedPattern(
    rf"\b(?!{any_of('open select choose tap click use visit go check')} ){_LABEL}(?: (?:>|→|->|›|») {_LABEL}){{1,8}}",
    cues=(">", "→", "›", "»"),
)
_PRESS = "tap click press select choose hit tick untick under toggle enable switch"
_CONTROL = "button option tab menu link box field page screen"
BUTTON_LABEL = CuedPattern(
    rf"(?<={any_of(_PRESS)}(?: on| the)? )"
    rf"{_LABEL}(?: (?:in|on)(?= button\b| to\b|[.,]))?"
    rf"|(?<=\p{{Lu}}[\w ]{{1,30}} or )\p{{Lu}}\w+ (?:{_LABEL_TAIL})\b"
    rf"|(?<={any_of('the')} ){_LABEL}(?= {any_of(_CONTROL)})",
    cues=(*_PRESS.split(), *_CONTROL.split(), " or "),
)
_KEYWORD = rf"(?:{any_of('yes no back more')}|{_CONTENT_WORD}(?: my| over)?)"
_TYPE = "type reply say text answer"
_SEND = "send enter"
WORD_TO_TYPE = CuedPattern(
    rf"(?<={any_of(_TYPE)}(?: with)?(?: the word)? )(?<!(?:the|a|your|which|what|to say|by) \w+ )"
    rf"{_KEYWORD}(?: {_CONTENT_WORD})?(?:(?:, | or |, or ){_KEYWORD}){{0,6}}"
    r"(?=[.,!?]|$| (?:to|if|for|at|when|whenever|and)\b)"
    r"|(?<=\bor )(?:yes|no)(?= (?:to|if|for)\b)"
    rf"|(?<={any_of(_TYPE)}(?: \w+ like)?: )[^.!?\n]{{1,80}}+"
    rf"|(?<={any_of(_SEND)} ){_CONTENT_WORD}(?= to \d| as the\b)",
    cues=(*_TYPE.split(), *_SEND.split(), "or yes", "or no"),
)
_WRITING = any_of("message note text engraving inscription greeting comment review feedback answer question subject")
_READS_BACK = (
    rf"(?:{any_of('say says said read reads wrote typed entered asked')}(?: as follows)?"
    rf"|(?i:\b(?:your|the|this) )(?:\w{{1,20}}+ )?{_WRITING}(?: is| was| will be| you \w{{1,20}}+)?)"
)
# Where the customer's words end is not marked, so they run to the end of the line, or to the bot's closing question.
READ_BACK = CuedPattern(rf"(?m)(?<={_READS_BACK}: )\S(?:(?!(?<=[.!?]) [^.!?\n]{{1,200}}+\? *+$).)*+", cues=[": "])
READ_BACK_FOLLOWS = regex.compile(
    rf"(?:{_READS_BACK}|{any_of('type reply say ask saying asking typing')}(?: me| us| with)?"
    r"(?: (?:things|something|questions) (?:like|such as))?):[*_]{0,3}\Z"
)
TIME = regex.compile(
    r"(?i)\b\d{1,2}(?:[:.]\d\d){0,2} ?(?:[ap]m\b|[ap]\.m\.|o['’]clock)|\b\d{1,2}(?::\d\d){1,2}\b"
    r"|\b(?:noon|midday|midnight)\b"
)
DATE = regex.compile(
    rf"(?:{_DAY} (?:of )?{_MONTH}|{_MONTH}(?:\.? {_DAY})?)(?:,? \d{{4}}\b)?"
    r"|(?i:\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|tonight)\b)"
    r"|(?i:\b(?:the day (?:after|before) )?(?:tomorrow|yesterday)\b)"
    r"|\bthe \d{1,2}(?:st|nd|rd|th)\b|\b\d{1,4}([/.-])\d{1,2}\1\d{1,4}\b"
)
MONEY = regex.compile(rf"(?:[-+−]?\p{{Sc}} ?\d{{1,20}}+(?:[.,]\d{{1,20}}+){{0,8}}|{_DIGITS}(?: ?\p{{Sc}}|p\b)){_RATE}")
_ONE = r"(?i:(?<!\b(?:which|this|that|the|no|any|new|each|another|a \w+) )\bone(?! second| moment| sec\b| thing| more))"
QUANTITY = regex.compile(
    rf"(?:{_DIGITS}%?|{SPELLED_NUMBER}(?:-\w{{1,10}})?|{_ONE})"
    rf"(?: {_CONTENT_WORD}(?<![^s]s|ed)(?= {_CONTENT_WORD}(?<=s)| {_PERIOD})| more| free)?"
    rf" (?!{_STATE}|\w+(?:ed|ly)\b){_CONTENT_WORD}(?: old\b)?{_RATE}"
)
NUMBER = regex.compile(
    rf"{_DIGITS}%?(?!\w)|{SPELLED_NUMBER}|(?<=\b(?i:the|your) ){_ORDINAL} (?!name\b){_CONTENT_WORD}"
    rf"|{_ORDINAL} (?:floor|door|class|left|right|exit|row)\b"
)
NUMBERED_THING = regex.compile(
    any_of(
        "week day level tier gate platform room floor seat row step zone exit terminal version size stage band bay "
        "aisle unit grade page section option lane stand coach table line route bus track junction channel port "
        "clause season chapter episode"
    )
    + r" \d{1,5}\b"
)
ABBREVIATED_NAME = regex.compile(
    r"\b(?:Dr|Mr|Mrs|Ms|Prof|St|Mt|Rm|No(?=\. \d))\. (?:No\. )?[\p{Lu}\d][\w'’-]{0,40}+"
    r"|\b\p{Lu}\. \p{Lu}\p{Ll}{1,40}+(?<=(?:\b(?:to|by|from|with|for)|\b\p{Lu}\.) \p{Lu}\. \w{1,41})"
    rf"|\b(?:\p{{Lu}}\.){{2,6}}(?: {_CONTENT_WORD})?"
    r"|(?<=\p{Lu}\w{1,30})['’]s(?= \p{Lu})"
)
_PROGRAMS = "pip npm yarn git sudo docker kubectl curl brew apt"
COMMAND = CuedPattern(
    rf"\b(?:{_PROGRAMS.replace(' ', '|')})(?: (?!{_FUNCTION_WORD})[\w./=@-]{{0,60}}\w){{1,6}}",
    cues=_PROGRAMS.split(),
)
