"""Finds the stretches of a reply that must survive character for character."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import regex

from intone.middleware.languages.en import patterns
from intone.middleware.languages.en.words import FUNCTION_WORDS, GREETINGS, INSTRUCTIONS, is_common
from intone.middleware.text.patterns import CODE, LINK, MARKUP, PHONE, QUOTED, SLOT, UNWRITABLE
from intone.middleware.text.protection import Kind, Span, placeholder, with_placeholders
from intone.middleware.text.words import word_set
from intone.middleware.types import PLACEHOLDER, Passage

# Where two patterns match the same stretch, the earlier one names its kind.
PATTERNS = (
    (Kind.SLOT, SLOT),
    (Kind.LINK, LINK),
    (Kind.LINK, PHONE),
    (Kind.TERM, MARKUP),
    (Kind.TERM, QUOTED),
    (Kind.TERM, patterns.MENU_PATH),
    (Kind.TERM, patterns.BUTTON_LABEL),
    (Kind.TERM, patterns.WORD_TO_TYPE),
    (Kind.TIME, patterns.TIME),
    (Kind.DATE, patterns.DATE),
    (Kind.MONEY, patterns.MONEY),
    (Kind.PLURAL, patterns.QUANTITY),
    (Kind.NUMBER, patterns.NUMBER),
    (Kind.NAME, patterns.NUMBERED_THING),
    (Kind.NAME, patterns.ABBREVIATED_NAME),
    (Kind.TERM, CODE),
    (Kind.TERM, patterns.COMMAND),
    (Kind.TERM, UNWRITABLE),
)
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
GLUED_BEFORE = regex.compile(r"(?r)[^\s(—][^\s—]{0,200}|")
GLUED_AFTER = regex.compile(r"(?!['’](?:s|ll)\b)[^\s—]{0,200}[^\s.,;:!?)…—]|")
MODEL_NUMBER = regex.compile(r" \d{1,5} (?:is|has|was|costs|comes|includes)\b")
RANGE_JOINER = regex.compile(r" (?:to|through|for|x|[-–&/+]) ")
NAME_JOINER = regex.compile(r" (?:of|of the|the|for|de|van|von|&) |, ")


def find_facts(text: str, protected_terms: Iterable[str] = ()) -> list[Span]:
    """Facts in reading order. They never overlap, and each is a run of whole words."""
    found = [Span(*match.span(), kind) for kind, pattern in PATTERNS for match in pattern.finditer(text)]
    found += _names(text)
    for term in protected_terms:
        found += (Span(*m.span(), Kind.NAME) for m in regex.finditer(rf"(?i)(?<!\w){regex.escape(term)}(?!\w)", text))
    whole = sorted((_whole_words(text, span) for span in found), key=lambda span: (span.start, -span.end))
    return [_with_grammatical_number(text, span) for span in _merged(text, whole)]


def protect(text: str, protected_terms: Iterable[str] = ()) -> Passage:
    return with_placeholders(text, find_facts(text, protected_terms))


def blank_facts(text: str) -> str:
    """Replace each fact by number 0 of its kind, which no rewrite may use."""
    return PLACEHOLDER.sub(lambda match: placeholder(Kind(match[1]), 0), protect(text).text)


def starts_sentence(text: str, position: int) -> bool:
    return SENTENCE_START.match(text, position) is not None


def _names(text: str) -> Iterator[Span]:
    for match in CAPITALISED.finditer(text):
        if match[0] in NOT_NAMES or STRAY_CAPITAL.match(text, match.start()):
            continue
        if not starts_sentence(text, match.start()) or _opener_is_name(text, match):
            yield Span(*match.span(), Kind.NAME)


def _opener_is_name(text: str, match: regex.Match[str]) -> bool:
    """A sentence's first word has a capital anyway, so other signs must decide."""
    word = match[0]
    if word[1:] != word[1:].lower() or not is_common(word):
        return True
    if word.lower() in FUNCTION_WORDS | INSTRUCTIONS | GREETINGS or word.endswith("ly"):
        return False
    following = CAPITALISED.match(text, match.end() + 1)
    in_longer_name = following is not None and text[match.end()] == " " and following[0] not in NOT_NAMES
    return in_longer_name or word.lower() in LIKELY_NAMES or MODEL_NUMBER.match(text, match.end()) is not None


def _whole_words(text: str, span: Span) -> Span:
    before = GLUED_BEFORE.match(text, endpos=span.start)
    after = GLUED_AFTER.match(text, span.end)
    return replace(span, start=before.start() if before else span.start, end=after.end() if after else span.end)


def _merged(text: str, spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in spans:
        if merged and _belong_together(text, merged[-1], span):
            merged[-1] = replace(merged[-1], end=max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged


def _belong_together(text: str, first: Span, second: Span) -> bool:
    gap = text[first.end : second.start]
    if gap in {"", " "}:
        return True
    if second.kind == Kind.NAME and first.kind in {Kind.NAME, Kind.TERM, Kind.NUMBER}:
        return NAME_JOINER.fullmatch(gap) is not None or (gap == " to " and first.kind == Kind.TERM)
    if first.kind == second.kind == Kind.NUMBER and gap == " and ":
        return True
    is_range = first.kind == Kind.NUMBER or first.kind == second.kind in {Kind.DATE, Kind.TIME, Kind.MONEY}
    return is_range and RANGE_JOINER.fullmatch(gap) is not None


def _with_grammatical_number(text: str, span: Span) -> Span:
    fact = text[span.start : span.end]
    if span.kind not in {Kind.NUMBER, Kind.PLURAL} or not fact[-1].isalpha() or not regex.search(r"[ -]", fact):
        return span
    is_singular = regex.match(r"(?i)(?:1|one) |\w+-\pL+(?: |$)", fact)
    return replace(span, kind=Kind.SINGULAR if is_singular else Kind.PLURAL)
