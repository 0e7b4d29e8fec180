"""The words by which a guide forbids something, or makes a rule depend on the occasion."""

import regex

from intone.middleware.languages.en.guides.statements import Statement

NEGATIVE = regex.compile(
    r"(?i)\b(?:no|none|never|avoid\w{0,3}|(?:do|does|should|must|is|are|will) not|(?:don|doesn|shouldn|mustn)'t(?= \w)"
    r"(?! (?:and|or)\b)|(?:isn|aren)'t (?:allowed|permitted|used)|ban(?:ned|s)?|forbidden|prohibited|off[- ]limits"
    r"|skip|drop|ditch|steer clear|stay away|leave out|without)\b"
)
_NEGATIVE_HEADING = regex.compile(rf"{NEGATIVE.pattern}|\bdon'?ts?\b|\bnot\b|\bblock ?list\b")
_BOTH_SIDES = regex.compile(r"(?i)\b(?:do'?s?|use|say|always) (?:and|&|/|vs)")
_CONDITION = regex.compile(
    r"(?i)\b(?:unless|except\w{0,3}|if|when\w{0,4}|where|while|until|only|sparingly|overus\w{1,3}"
    r"|too (?:often|much|many)|more than|multiple|several|twice|once|sometimes|rarely|usually|may be"
    r"|it's (?:fine|ok)|one is"
    r"|(?:start|begin|open|end|close)\w{0,4} (?:\w{1,12} ){0,3}with|at the (?:start|end)|as an? (?:verb|noun|adjective)"
    r"|(?:to|with|for) (?:an? )?(?:upset|angry|new|business|bad|good)|without (?:\w{1,20}ing|an?|the)"
    r"|(?:in|on|for|about|during) (?:an? |the )?(?:apolog|complaint|error|subject|head|title|button|sms|e-?mail|social"
    r"|legal|formal|serious|marketing|push|greeting|refus)\w{0,9})\b"
)
_REASON = regex.compile(r"(?i)\b(?:because|since|so that|so (?:we|it|you))\b")
_EMPHATIC = regex.compile(r"(?i)\b(?:even (?:if|when|where|once|in|for|with|on)|only (?:use|say|write))\b")


def is_conditional(statement: Statement) -> bool:
    """Whether it holds only at times, by its own words or by its heading."""
    return has_condition(statement.outline) or has_condition(statement.heading)


def has_condition(clause: str) -> bool:
    return _CONDITION.search(_EMPHATIC.sub("", clause)) is not None


def forbids(heading: str) -> bool:
    """Whether all that stands under this heading, or in this column, is to be avoided."""
    return _NEGATIVE_HEADING.search(heading) is not None and not _BOTH_SIDES.search(heading)


def without_reason(words: str) -> str:
    return _REASON.split(words, maxsplit=1)[0]
