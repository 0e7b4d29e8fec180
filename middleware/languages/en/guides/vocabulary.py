"""Reads a guide's banned phrases, preferred terms and protected names."""

from collections.abc import Iterator

import regex

from intone.middleware.languages.en.contractions import expanded
from intone.middleware.languages.en.guides.cues import forbids
from intone.middleware.languages.en.guides.statements import QUOTE, Statement, unquoted
from intone.middleware.languages.en.words import is_common
from intone.middleware.text.words import word_set, words_of

LONGEST_TERM = 5  # words
LONGEST_BAN = 9

_LIST = rf"{QUOTE}(?:(?:,? (?:or|and|nor)|,| ?/)? ?{QUOTE}){{0,40}}+"
_SAY = r"(?:we |just |always )?(?:say|use|write|prefer|try|it's)"
_QUOTED_TERMS = [
    regex.compile(pattern)
    for pattern in (
        rf"(?i)(?P<use>{QUOTE})[,;]? [(–—-]? ?(?:(?:and |but )?(?:not|never)|rather than|instead of|in place of|over)"
        rf" (?:say |an? )?(?P<avoid>{_LIST})",
        rf"(?i)\b(?:instead of|rather than|(?:don't|do not|never) (?:say|use|write)|avoid|not) (?P<avoid>{_LIST})"
        rf"[,;:.]? [(–—-]? ?(?:{_SAY}|but) (?P<use>{QUOTE})",
        rf"(?i)\b(?:replace|swap|change) (?P<avoid>{_LIST}) (?:with|for|to|by) (?P<use>{QUOTE})",
        rf"(?i)(?P<avoid>{_LIST}) (?:→|-{{1,2}}>|=>|becomes) (?P<use>{QUOTE})",
    )
]
_WORDS = r"\pL[\pL-]{0,30}+(?: \pL[\pL-]{0,30}+){0,3}?"
_NOT = (
    rf"(?:an? )?(?P<use>{_WORDS})(?:,| \(|,? and)? ?\b(?:not|never|rather than|instead of)"
    r" (?P<avoid>[\pL ,/-]{1,80}+)"
)
_SAID = regex.compile(rf"(?i)\A(?:we |always )?(?:say|call (?:them|it|our \w{{1,20}}|\w{{1,20}})) {_NOT}\)?\.?\Z")
_LISTED = regex.compile(rf"(?i)\A(?:{_SAY} )?{_NOT}\)?\.?\Z")
_CALLED = regex.compile(rf"(?i)\A(?:people|they|those|our \w{{1,20}}s)\b[\w ]{{0,50}}? (?:are|have) {_NOT}\.?\Z")
_ARROW = regex.compile(rf"\A(?P<avoid>[\pL ,/-]{{1,80}}?) (?:→|-{{1,2}}>|=>) (?P<use>{_WORDS})\.?\Z")
_SEPARATOR = regex.compile(r",? (?:or|and) |[,;/]")
_ARTICLE = regex.compile(r"(?i)\Aan? ")
_OF_WORDS = regex.compile(r"(?i)\b(?:words?|phrases?|terms?|terminology|vocabulary|glossary|say|block ?list)\b")
_AVOIDED_COLUMN = regex.compile(r"(?i)\b(?:instead of|rather than|old|before|wrong|bad|replace)\b|[❌✗✘]")
_PREFERRED_COLUMN = regex.compile(r"(?i)\b(?:say|use|write|prefer\w{0,3}|new|after|right|good|try|with|our)\b|[✅✓✔]")
# Advice such as "say less, not more" is about wording, and names no term.
_OF_STYLE = word_set(
    "sentence sentences word words voice tone language jargon slang it less more what ones forms anything things "
    "something that which"
)
_OF_PERSONALITY = regex.compile(r"(?i)\b(?:we are|we're|be|sound|sounds|feel|feels|(?:voice|tone) is) \Z")
# Without its "s", each of these is another word.
_ONLY_PLURAL = word_set(
    "goods news savings thanks means premises details funds terms works customs regards proceeds earnings contents "
    "sales cheers apologies glasses particulars odds yours ours its as is us has does always sometimes towards"
)

_BANNING = regex.compile(
    r"(?i)(?:\b(?:never|don't|do not|must not|should not|shouldn't)(?: ever)? (?:say|use|write|tell \w{1,12}(?: to)?)"
    r"|\bavoid(?: saying| using| writing)?|\b(?:steer clear of|stay away from|ban|banned|forbidden|drop|skip|ditch)"
    r"|\Ano|\Anever|to avoid)"
    r"(?: [\pL ,-]{0,50}?(?:like|such as|e\.g\.|including|words?|phrases?|terms?))?:? \(?"
    rf"(?P<banned>{_LIST})(?=\)?(?:[.!]|,? ever\.?| at all\.?)?\Z|\)? ?[:;(–—]| - |,? (?:because|as they|which|even)\b)"
    rf"|(?P<banned>{_LIST}) (?:is|are) (?:banned|forbidden|off[- ]limits|not allowed|never used)"
)
_BANNED_WORDS = regex.compile(r"\A(?P<label>[\pL' ]{1,40}): (?P<words>[^:]{1,400})\Z")
OF_NAMES = regex.compile(
    r"(?i)\b(?:(?:product|brand|plan|feature|service|proper) (?:names?|nouns?)|trademarks?|exactly|as written"
    r"|(?:never|don't|do not) (?:translate|change|shorten|abbreviate|reword)|capitali[sz]\w{1,5})\b"
)
_BEFORE_A_WRONG_FORM = regex.compile(rf"(?i)\b(?:not|never|rather than|instead of) {QUOTE}")


def terms_in(statement: Statement) -> Iterator[tuple[str, str]]:
    """Each term to avoid, with the one to use."""
    for avoided, preferred in _term_pairs(statement):
        avoided, preferred = (side.strip(" ,.") for side in (avoided, preferred))
        sides = [words_of(avoided), words_of(preferred)]
        is_a_habit = sides[0] in (["i"], ["we"]) or expanded(avoided).lower() == expanded(preferred).lower()
        if all(0 < len(side) <= LONGEST_TERM for side in sides) and not is_a_habit:
            yield singular(avoided, preferred)


def singular(avoided: str, preferred: str) -> tuple[str, str]:
    """A term in the singular also covers its plural, but not the other way round."""
    sides = (avoided, preferred)
    return (avoided[:-1], preferred[:-1]) if all(map(_is_plural, sides)) else sides


def _is_plural(term: str) -> bool:
    word = term.lower()
    return word.endswith("s") and not word.endswith("ss") and word not in _ONLY_PLURAL and is_common(word[:-1])


def bans_in(statement: Statement) -> Iterator[str]:
    for phrase in _banned(statement):
        words = words_of(phrase)
        if 0 < len(words) <= LONGEST_BAN and words not in (["i"], ["we"]):
            yield phrase.strip(" ,.!…")


def names_in(statement: Statement) -> list[str]:
    is_listed = statement.is_item and OF_NAMES.search(statement.heading)
    if not is_listed and not OF_NAMES.search(statement.outline):
        return []
    wrong = _BEFORE_A_WRONG_FORM.search(statement.outline)
    names = _quoted(statement, 0, wrong.start() if wrong else len(statement.outline))
    if not names and (is_listed or ": " in statement.text):
        listed = _entries(statement.text.rpartition(": ")[2])
        names = [name for name in listed if not any(word.islower() for word in name.split())]
    return [name.strip(",.") for name in names if not name.islower() and len(name) > 1 and _is_short(name)]


def _term_pairs(statement: Statement) -> Iterator[tuple[str, str]]:
    if statement.cells:
        yield from _row_terms(statement)
        return
    for pattern in _QUOTED_TERMS:
        for match in pattern.finditer(statement.outline):
            if _OF_PERSONALITY.search(statement.outline[: match.start()]):
                continue
            preferred = _quoted(statement, *match.span("use"))[0]
            yield from ((avoided, preferred) for avoided in _quoted(statement, *match.span("avoid")))
    if not statement.quotations:
        yield from _unquoted_terms(statement)


def _unquoted_terms(statement: Statement) -> Iterator[tuple[str, str]]:
    text = statement.text
    stated = _SAID.match(text) or _ARROW.match(text)
    if not stated and statement.is_item and _OF_WORDS.search(statement.heading):
        stated = _LISTED.match(text)
    match = stated or _CALLED.match(text)
    if not match:
        return
    preferred = match["use"]
    for avoided in _entries(match["avoid"]):
        # "They are members, not customers" names things. "They are busy, not careless" does not.
        are_plurals = singular(avoided, preferred) != (avoided, preferred)
        are_names = are_plurals or words_of(avoided)[-1:] == words_of(preferred)[-1:]
        if (stated or are_names) and _OF_STYLE.isdisjoint(words_of(f"{avoided} {preferred}")):
            yield avoided, preferred


def _row_terms(row: Statement) -> Iterator[tuple[str, str]]:
    avoided = [cell for column, cell in row.cells if forbids(column) or _AVOIDED_COLUMN.search(column)]
    preferred = [cell for column, cell in row.cells if cell not in avoided and _PREFERRED_COLUMN.search(column)]
    if avoided and preferred and not unquoted(preferred[0]).endswith((".", "!", "?")):
        choices = _entries(preferred[0]) if "/" in preferred[0] or "," in preferred[0] else [unquoted(preferred[0])]
        if len(choices) == 1 and "(" not in avoided[0] + preferred[0]:
            yield from ((term, choices[0]) for term in _entries(avoided[0]))


def _banned(statement: Statement) -> list[str]:
    if statement.cells:
        return []
    quoted = [
        phrase for match in _BANNING.finditer(statement.outline) for phrase in _quoted(statement, *match.span("banned"))
    ]
    if quoted:
        return quoted
    inline = _BANNED_WORDS.match(statement.text)
    label, words = inline.groups() if inline else (statement.heading, statement.text)
    if not forbids(label) or not (inline or statement.is_item):
        return []
    opening = regex.match(rf"(?i)(?:say |use |write )?{_LIST}(?=\.?\Z| ?[:(–—-])", statement.outline)
    if opening:
        return _quoted(statement, *opening.span())
    is_a_word_list = _OF_WORDS.search(label) and not statement.quotations and (inline or not words.endswith("."))
    entries = _entries(regex.split(r" [(–—-]", words)[0]) if is_a_word_list else []
    is_plain = all(_is_short(entry) and _OF_STYLE.isdisjoint(words_of(entry)) for entry in entries)
    return entries if is_plain else []


def _quoted(statement: Statement, start: int, end: int) -> list[str]:
    """The quotations in this part of the statement's outline."""
    return statement.quotations[statement.outline.count(QUOTE, 0, start) : statement.outline.count(QUOTE, 0, end)]


def _entries(words: str) -> list[str]:
    entries = (_ARTICLE.sub("", unquoted(entry.strip(" ."))) for entry in _SEPARATOR.split(words))
    return [entry for entry in entries if entry]


def _is_short(phrase: str) -> bool:
    return len(phrase.split()) <= LONGEST_TERM
