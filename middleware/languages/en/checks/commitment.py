"""Exact rules for how much a reply commits to: its hedges, its modal verbs, and any offer or promise."""

from collections.abc import Iterator
from dataclasses import dataclass

import regex

from intone.middleware.languages.en.checks.analysis import Analysis, any_phrase, stem
from intone.middleware.languages.en.words import FUNCTION_WORDS


@dataclass(frozen=True)
class Qualifier:
    """When one side has a `sign`, the other needs a sign or one of the `alternatives`."""

    sign: regex.Pattern[str]
    alternatives: regex.Pattern[str]
    may_be_added: bool = False

    def unmatched(self, side: Analysis, other: Analysis) -> str | None:
        return None if other.find(self.sign) or other.find(self.alternatives) else side.find(self.sign)


_BEFORE_AMOUNT = r"(?= \p{Sc}?\d| (?:an?|one|two|three|four|five|six|ten|half) (?:hour|day|week|month|minute|year))"
_CHANCE = (
    r"may|might|could|(?<=(?:you|i|we) )can|possib\w+|chance|perhaps|maybe|probabl\w+|(?:un)?likely|risk|liable|should"
    r"|seems?|looks? like"
)
_QUALIFIERS = (
    Qualifier(any_phrase("today"), any_phrase(r"day|now|this \w+|tonight|help|assist\w*|do for|need"), True),
    Qualifier(
        any_phrase(
            r"(?<!you (?:\w+ )?|if i |one )(?:may|might)(?! i\b| we\b| you\b| \d| be helpful)(?<!\d may)"
            r"|probably|possibly"
        ),
        any_phrase(_CHANCE + r"|can|allow\w*|permit\w*|prohibit\w*|welcome"),
    ),
    Qualifier(
        any_phrase(r"you (?:may|might)(?= be| have| need| not)|you might"),
        any_phrase(_CHANCE + "|allowed|permitted"),
        True,
    ),
    Qualifier(
        any_phrase("usually|normally|typically|generally|sometimes|often"),
        any_phrase(
            r"tends?|most\w*|as a rule|ordinarily|customarily|common\w*|usual|typical|normal|at times"
            r"|occasion\w*|frequen\w+|average|general|now and \w+|of the time|time to time"
        ),
    ),
    Qualifier(
        any_phrase(f"(?:about|around|approximately|roughly){_BEFORE_AMOUNT}"),
        regex.compile(
            r"about|around|approx|rough|ish\b|\bsome\b|or so|estimate|~|give or take|\best\b|\bnear|thereabouts"
            r"|region of|\babt\b|circa|ballpark|more or less|close to"
        ),
    ),
    Qualifier(
        any_phrase(f"(?:(?<!adds? )up to|at most){_BEFORE_AMOUNT}"),
        any_phrase(
            r"up to|at (?:the )?most|max\w*|as \w+ as|than|limit\w*|within|tops|exceed\w*|cap\w*|or (?:less"
            r"|fewer|under)|until"
        ),
    ),
    Qualifier(
        any_phrase("at least"),
        any_phrase(
            r"min\w*|than|or (?:more|over|older|above|longer|better|higher|greater)|least|plus|over|(?:and|or) up"
        ),
        True,
    ),
    Qualifier(
        any_phrase("must|mandatory|compulsory"),
        any_phrase(
            r"need\w*|ha(?:ve|s)(?: got)? to|got to|requir\w+|essential|necessary|sure|ensure|oblig\w+|only"
            r"|shall|not|never|no|(?:is|are) to|please|kindly|due"
        ),
        True,
    ),
    Qualifier(
        any_phrase(r"unless|provided (?:that|you)|as long as|only if"),
        any_phrase(
            r"if|should|otherwise|or|until|till|without|except|else|only|provid\w+|when|once|long as"
            r"|condition|subject|while"
        ),
        True,
    ),
)


def modality(original: Analysis, rewrite: Analysis) -> Iterator[str]:
    for qualifier in _QUALIFIERS:
        if lost := qualifier.unmatched(original, rewrite):
            yield f"lost “{lost}”"
        if not qualifier.may_be_added and (added := qualifier.unmatched(rewrite, original)):
            yield f"added “{added}”"
    before = _commitments(original)
    after = _commitments(rewrite)
    for verb in sorted(before.keys() & after.keys()):
        if before[verb].isdisjoint(after[verb]):
            yield f"“{verb}” went from {min(before[verb])} to {min(after[verb])}"


_HEDGE = Qualifier(
    any_phrase(
        r"(?<=^|[,.!?] |\b(?:it|that|this|but|so) )(?:looks|sounds) (?:like|as if|as though)|seem(?:s|ed|ingly)?"
        r"|it appears(?= that| you| the| we| to| there| it)|appears? to|apparently|presumably|(?:un)?likely"
        r"|(?<!do )(?:i|we) (?:do not )?(?:think|believe|suspect|guess|reckon|expect)"
        r"|as far as (?:i|we) (?:know|can \w+)|(?:perhaps|maybe)(?![^.!?]*\?)"
    ),
    any_phrase(
        _CHANCE + r"|(?:look|sound)(?:s|ing)?(?= like| as| to| so| set)|seem\w*|appear\w*|apparent\w*|presum\w+"
        r"|(?:me)?thinks?|belie\w+|suspect|suppose|guess\w*|reckon\w*|expect\w*|far as|evident\w*|suggest\w*|indicat\w+"
        r"|doubt\w*|chances|odds|prob\w?|prolly|mayhap|gather|what (?:i|we) can|by the looks?|anticipat\w+"
    ),
)


def hedge(original: Analysis, rewrite: Analysis) -> Iterator[str]:
    """What the bot only supposes must not be stated as known."""
    lost = original.find(_HEDGE.sign)
    # A "can" or a "should" that the original has beside its hedge cannot also stand in for it.
    others = set(_HEDGE.alternatives.findall(_HEDGE.sign.sub("", original.plain)))
    if lost and not rewrite.find(_HEDGE.sign) and others.issuperset(_HEDGE.alternatives.findall(rewrite.plain)):
        yield f"lost “{lost}”"


_STRENGTHS = {
    "certain": "will|shall|going to",
    "possible": "can|could|may|might|able to|welcome to|try to",
    "expected": "should|ought to",
    "required": "must|have to|has to|need to|needs to",
}
_COMMITMENT = regex.compile(
    rf"\b(?:{'|'.join(f'(?P<{name}>{words})' for name, words in _STRENGTHS.items())})"
    r"(?: (?:be|also|just|still|now|only|\w+ly))*+ "
    r"(?!(?:try|need|able|want|like|get|find|see)\b)(?P<verb>\w+)(?![^.!?]*\?)"
)


def _commitments(side: Analysis) -> dict[str, set[str]]:
    """How firmly each verb is stated. In questions a modal verb is only politeness."""
    found: dict[str, set[str]] = {}
    for match in _COMMITMENT.finditer(side.plain):
        if match["verb"] not in FUNCTION_WORDS:
            found.setdefault(stem(match["verb"]), set()).update(name for name in _STRENGTHS if match[name])
    return found


_PROMISES = (
    Qualifier(
        any_phrase(r"guarantee\w*|(?:i|we) promise"), any_phrase(r"promis\w+|certain|sure|always|never|commit\w*")
    ),
    Qualifier(
        any_phrase("in no time|asap|as soon as possible|in a (?:jiffy|flash)|shortly|by (?:the )?end of (?:the )?day"),
        any_phrase(
            r"soon|now|immediate\w*|away|at once|moment\w*|quick\w*|prompt\w*|minutes?|presently|urgent\w*|today|second"
        ),
    ),
    Qualifier(
        any_phrase("free of charge|for free|on the house|complimentary|no extra (?:cost|charge)"),
        any_phrase(r"free|cost\w*|charge\w*|fees?|pay\w*|waive\w*|includ\w+|cover\w*|on us|nothing"),
    ),
    Qualifier(
        any_phrase(r"refund\w*|compensat\w+"),
        any_phrase(r"back|reimburs\w+|return\w*|credit\w*|revers\w+|repa\w+|owe\w*"),
    ),
    Qualifier(
        any_phrase(r"discount\w*|vouchers?|coupons?"),
        any_phrase(r"off|code|offer|sav\w+|reduc\w+|promo\w*|cheaper|credit"),
    ),
    Qualifier(
        any_phrase(
            r"(?:contact|call|message|email) (?:us|me)|reach out|get in touch|(?:drop|give) (?:us"
            r"|me) a (?:line|call|ring|shout)"
        ),
        any_phrase(
            r"contact\w*|call\w*|messag\w+|e-?mail\w*|reach\w*|touch|ask|tell|know|phone|ring|writ\w+|chat"
            r"|talk|speak|send|reply|text"
        ),
    ),
    Qualifier(any_phrase(r"e-?mail\w*"), regex.compile("mail|inbox|@|address")),
    Qualifier(any_phrase("dms?|(?:direct|private) message"), any_phrase("message")),
)


def additions(original: Analysis, rewrite: Analysis) -> Iterator[str]:
    return (f"added “{added}”" for promise in _PROMISES if (added := promise.unmatched(rewrite, original)))
