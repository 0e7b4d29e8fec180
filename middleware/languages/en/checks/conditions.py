"""Exact rules for what a reply makes depend on something, and for what it leaves to the customer's choice."""

from collections.abc import Iterator

import regex

from intone.middleware.languages.en.checks.analysis import Analysis, any_phrase
from intone.middleware.languages.en.words import INSTRUCTIONS

_COURTESY = (
    r"if (?:you (?:would |should |so )?(?:like|wish|want|prefer|fancy|please|will|would|could|can|do not mind)"
    r"|i may|i can|possible|need(?:ed| be)|that is (?:ok|okay|all right|alright))(?=[,.!?]|$)"
)
_CONDITION = any_phrase(
    rf"(?<!(?:know|check|see|ask|sure|sorry|wonder\w{{0,3}}|even|tell \w{{2}}|confirm|okay|ok|help) )(?!{_COURTESY})if"
)
_ANY_CONDITION = regex.compile(
    rf"\b(?:(?!{_COURTESY})if|unless|should|when(?:ever)?|once|where|while|in case|event|provid(?:ed|ing)|long as"
    r"|otherwise|else|or|were|had|without|with|who(?:ever)?|those|any\w*|whether|subject to|assuming|upon|until"
    r"|then|given|condition|means?|requires?|needs?)\b|[?:]|, and |(?:^|[.!] )for |\bto \w+"
    r"|\band (?:\w+ ){1,4}(?:will|can|may|should|is|are|get)\b"
)
_RESTRICTION = any_phrase(r"only(?= (?:in|on|at|for|with|when|during|after|until|to) )")
_ANY_RESTRICTION = regex.compile(
    r"\b(?:just|sole\w*|exclusive\w*|alone|limited|restricted|reserved|strictly|only|not|no|\w*(?:thing|body)|if|when"
    r"|must|needs?|ha(?:ve|s) to|provided|long as|confined)\b"
)
_CONSEQUENCE = any_phrase(r"otherwise|or else|or(?= (?:\w+ ){1,4}(?:will|may|might|could) )(?![^.!?]*\?)")
_ANY_CONSEQUENCE = regex.compile(
    r"\b(?:or|otherwise|else|if|unless|lest|fail\w*|should|without|after|past|miss|before|beyond|avoid|prevent"
    r"|so (?:that )?(?:\w+ ){1,4}not)\b|\?"
)

_CHOICE = any_phrase(
    r"if you (?:would |should |so )?(?:like|wish|want(?: to)?|prefer|fancy(?: it)?|feel like it|care to)(?=[,.!?]|$)"
    r"|should you (?:so )?(?:wish|like|prefer)(?=[,.!?]|$)|feel free|(?:welcome|free) to(?! (?:you|the|our|your)\b)"
    r"|up to you|optional\w*|no pressure|(?:may|might) (?:want|like|wish) to|why not|no need to"
)
_ANY_CHOICE = any_phrase(
    r"can|could|may|might|if|able|welcome|free|whenever|any ?time|like|want|wish|option\w*|choice|allowed"
    r"|permitted|or|no need|not (?:need|have to|required|necessary)"
)
_DUTY = any_phrase(r"must|needs? to|ha(?:ve|s) to|required|mandatory|compulsory")
_ADVICE = any_phrase(r"recommend\w*|suggest\w*|advis(?:e|able)|best to|good idea|encourag\w+")
_OFFERED_DEED = regex.compile(
    r"(?<!if )\byou (?:can|could|may|might) (?:just |also |always |simply )?(\w+)(?![^.!?]*\?)"
)
_AFTER_PLEASE = regex.compile(r"\bplease (?!note\b)(\w+)")
_LEADS_AN_INSTRUCTION = {"please", "kindly", "just", "now", "then", "first", "next", "and", "so", "but"}


def condition(original: Analysis, rewrite: Analysis) -> Iterator[str]:
    """What holds only in some case must not be stated outright."""
    kinds = {_CONDITION: _ANY_CONDITION, _RESTRICTION: _ANY_RESTRICTION, _CONSEQUENCE: _ANY_CONSEQUENCE}
    for sign, equivalents in kinds.items():
        word = original.find(sign)
        # A word that the original has for another purpose cannot also stand in for the condition.
        others = equivalents.findall(sign.sub("", original.plain))
        kept = equivalents.findall(rewrite.plain)
        if word and not rewrite.find(sign) and all(kept.count(each) <= others.count(each) for each in kept):
            yield f"lost “{word}”"


def duty(original: Analysis, rewrite: Analysis) -> Iterator[str]:
    """An instruction must not become something that the customer may leave undone, nor advice a duty."""
    asked = _instructions(original)
    choice = rewrite.find(_CHOICE)
    if choice and (asked or original.find(_DUTY)) and not original.find(_ANY_CHOICE):
        yield f"“{choice}” makes it a choice"
    demand = rewrite.find(_DUTY)
    is_only_advice = original.find(_ADVICE) and not asked and not original.find(_DUTY)
    if demand and is_only_advice and not rewrite.find(_ADVICE):
        yield f"“{demand}” makes advice a duty"
    offered = set(_OFFERED_DEED.findall(rewrite.plain)) - set(_OFFERED_DEED.findall(original.plain))
    for verb in sorted(offered & asked - _instructions(rewrite)):
        yield f"“{verb}” was an instruction, and is now a choice"


def _instructions(side: Analysis) -> set[str]:
    """The verbs with which it tells the customer to do something."""
    first_words = (next((word for word in each if word not in _LEADS_AN_INSTRUCTION), "") for each in side.clauses)
    verbs = {word for word in first_words if word in INSTRUCTIONS and f"{word}-" not in side.plain}
    return {*verbs, *_AFTER_PLEASE.findall(side.plain)}
