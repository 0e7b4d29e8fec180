"""Splits a passage into sentences, and tells what each one does. Where that is unclear, a trait is left out."""

from dataclasses import dataclass
from enum import StrEnum

import regex

from intone.middleware.languages.en.checks.analysis import Analysis, any_phrase
from intone.middleware.languages.en.words import INSTRUCTIONS
from intone.middleware.types import Cue, News, Situation


class Trait(StrEnum):
    ASKS = "asks"  # it ends in a question mark
    STATEMENT = "statement"  # it does not
    QUESTION = "question"  # it asks, and is built as a question
    ADDRESSED = "addressed"  # it is put to the customer, and is no question that they are invited to ask
    ASSERTION = "assertion"  # it states, and opens with its subject
    COMMAND = "command"
    OFFER = "offer"
    CHECK = "check"  # it asks whether something was understood rightly
    SOCIAL = "social"  # a greeting, thanks, small talk, or the bot on itself
    APOLOGY = "apology"
    DONE = "done"  # it reports a finished act
    WELCOME = "welcome"  # and that act is one that people are glad of
    SETTLED = "settled"  # and it usually ends the customer's task
    PROMISE = "promise"
    OBLIGING = "obliging"  # it says that something can be had
    REFUSAL = "refusal"
    MISFORTUNE = "misfortune"  # a refusal that is bad luck, and not the company's own rule
    MISHAP = "mishap"
    CAVEAT = "caveat"
    NEGATED = "negated"
    COST = "cost"  # it speaks of money that the customer may have to pay
    ALTERNATIVES = "alternatives"
    SIMPLE = "simple"  # it has one clause
    # These come from the whole passage, and from its situation.
    FOLLOWED = "followed"  # by another sentence, so a question may be rhetorical or quoted
    DUTY = "duty"  # there is a deadline, a condition or a consequence
    CALM = "calm"
    LIGHT = "light"  # calm, and without a duty
    GOOD = "good"
    BAD = "bad"
    DELICATE = "delicate"  # it is bad news, or may be
    GRAVE = "grave"  # it touches on death, illness, crime or the law
    UPSET = "upset"
    OBSERVES = "observes"  # as "I see that…" does, which is no news and nothing to be glad of
    ANSWER = "answer"  # the customer has just asked a question, or it opens with a yes or no


VERB = "(?:{})".format("|".join(sorted(INSTRUCTIONS - {"enjoy", "let", "note", "meet", "welcome", "stop", "see"})))
_ABBREVIATION = (
    r"\b(?:\pL|e\.g|i\.e|etc|vs|(?i:approx|dept|ext|ft|incl|max|min|oz|ref|rs|dr|mr|mrs|st)(?=\. )|[Nn]o(?=\. ⟦))"
)
_SENTENCE_END = regex.compile(rf"(?<![.!?…]|{_ABBREVIATION}(?=\.))(?P<mark>[.!?…]++)(?: ++|$)|(?P<mark>:?)$")
_OPENER = regex.compile(
    r"(?i)(?:(?:ok(?:ay)?|alright|all right|sure|great|perfect|awesome|cool|yes|no|sorry|i(?: am|'m) sorry|thanks"
    r"|thank you|hi|hello|hey|now|so|well|oh|hmm+|also|first|next|finally|and|but|then|of course|got it), ){1,2}+"
    r"|(?:and|but|so) (?=(?:what|which|how|when|where|who|do|would|can|could|is|are)\b)"
)
_YES_OR_NO = regex.compile(r"(?i)(?:yes|no),")
_GLADLY_DONE = (
    "booked|confirmed|updated|changed|added|saved|scheduled|rescheduled|reserved|placed|submitted|created|activated"
    "|renewed|reset|approved|registered|set up|upgraded|unlocked|moved|completed?|successful"
)
_DONE = f"{_GLADLY_DONE}|cancell?ed|removed|deleted|sent|emailed|issued|processed|applied|recorded|received|refunded"
_SETTLED = "booked|confirmed|updated|changed|scheduled|rescheduled|placed|activated|renewed"
_DID = (
    r"^(?:(?:i|we)(?: have)?|(?:your|the) (?:[\w⟦⟧-]+ ){{1,6}}(?:has been|have been|was|is|are)|you (?:are|have been))"
    r"(?: now| just| successfully| all){{0,3}} (?:{})\b"
)
# With one of these further on, the first word was no command but part of the subject, as in "Sign in failed".
_OWN_VERB = "is|are|was|were|costs?|takes|opens|closes|starts|ends|failed|expired|succeeded|successful(?:ly)?"
_NOT_A_SUBJECT = (
    "(?:if|when|once|after|before|while|as|because|since|although|to|for|in|on|at|with|by|from|and|but|so|or|then|now"
    "|also|however|otherwise|please|do|let|just|what|which|who|how|why|where|here|maybe|perhaps|sure|yes|oh|well|first"
    r"|next|finally|think|imagine|feel|see|hope|glad|looks?|seems?|sounds?|\w{3,30}ly)"
)
_SIGNS = {
    Trait.QUESTION: regex.compile(
        r"(?:^|^(?:for|on|at|in|to|from|with) |, )(?:what|which|when|where|who|why|how|do|does|did|is|are|was|were|have"
        r"|has|can|could|would|will|shall|should|may|want|wanna|need|anything)\b"
    ),
    Trait.ADDRESSED: regex.compile(
        r"^(?!if\b|how (?:do|can) you).{0,80}\byour?\b|^(?:for )?(?:which|what) (?:date|day|time|size|city|kind|type)\b"
        r"|^(?:for )?how many (?:people|guests|adults|children|nights|days|rooms|tickets|seats)\b(?! \w+ \w+ed)"
    ),
    Trait.ASSERTION: regex.compile(
        rf"^(?:(?:i|we|you|it|they|there) |(?!{VERB} (?:the|your|a|an|me|us|it|to)\b|{_NOT_A_SUBJECT}\b)"
        r"(?:[\w⟦⟧'-]+ ){1,9}?(?:is|are|was|were|has|have|will|can|may|might|must|does|do|did|should|could|takes?"
        r"|costs?|opens?|closes?|starts?|ends?|appl(?:y|ies)|expires?|includes?|leaves|needs?|requires?|runs?|comes?"
        r"|gets?|renews?|arrives?|departs?|lasts?|covers?|offers?) )"
    ),
    Trait.COMMAND: regex.compile(
        rf"(?:^|^(?:if|to|once|when|after|for) [^,]{{1,99}}, )(?:(?:please|kindly) (?!note|be |accept)\w|{VERB} "
        r"(?:(?:the|your|a|an|this|that|me|us|it|them|to|in|on)\b(?! (?:will|would|was|has|\w+ed$)\b)"
        r"|(?<!^(?:text|email|message|report|request|return|review|update) )⟦(?!name)"
        r"|(?<=(?:ask|call|choose|click|contact|open|press|select|tap|tell|type|use|visit) )⟦)"
        rf"(?!.{{0,40}}\b(?:{_OWN_VERB})\b))"
    ),
    Trait.OFFER: any_phrase(
        r"would you like|do you want|want (?:me|to)|shall (?:i|we)|should (?:i|we)|anything else|(?:can|may) (?:i|we) "
        r"(?:help|assist|do)|(?:something|anything) more|something else|any (?:other|more|further)"
        r"|what else|how about|what about"
    ),
    Trait.CHECK: regex.compile(
        r"^(?:(?:is|are) .{1,80}\b(?:correct|right)$|did you mean|do you mean|are you sure)"
        r"|, (?:is that )?(?:correct|right)$"
    ),
    Trait.SOCIAL: any_phrase(
        r"hi|hello|hey|welcome|good (?:morning|afternoon|evening|luck|job)|bye|goodbye|see you|take care|thanks?"
        r"|have a (?:\w+ ){1,2}day|how are you|my name|(?:i am|this is) (?:an?|the|your|⟦\w+⟧|here|glad|happy|just)"
        r"|congrat\w+|well done|nice to|glad|hope|(?:i|we) (?:love|like|think|know|understand|feel|see|wish|appreciate)"
        r"|(?:that|it|this) (?:is|sounds) (?:\w+ )?(?:great|good|okay|ok|fine|nice|awesome|right|true|normal)"
    ),
    Trait.OBSERVES: regex.compile(r"^(?:i|we) (?:(?:have )?found your|(?:can )?see|understand|know|think|feel)\b"),
    Trait.APOLOGY: any_phrase(r"sorry|apolog\w+|unfortunately|afraid|regret\w*|sadly|oops|whoops|alas|pardon"),
    Trait.DONE: regex.compile(_DID.format(_DONE)),
    Trait.WELCOME: regex.compile(_DID.format(_GLADLY_DONE)),
    Trait.SETTLED: regex.compile(_DID.format(_SETTLED)),
    Trait.PROMISE: regex.compile(r"^(?:(?:i|we) (?:will|can help|am \w+ing|are \w+ing)|let me (?!know))"),
    Trait.OBLIGING: any_phrase(r"(?:i|we|you) can|free|available|ready|included|on (?:its|the) way|welcome|is open"),
    Trait.REFUSAL: any_phrase(
        r"(?:can|could) not|unable|not (?:able|available|possible|eligible|covered|allowed|permitted|accepted|included)"
        r"|(?:i|we|they) do not (?:have(?! to)|offer|accept|deliver|sell|carry|serve|ship|support|take|allow|stock)"
        r"|there (?:is|are) no (?:\w+ ){0,3}(?:available|availability|left|space|rooms?|seats|slots|results)"
        r"|(?<!\b(?:old|previous|original)\b.{0,40})no longer"
        r"|unavailable|sold out|out of stock|fully booked|declined|failed|expired|delayed|rejected|did not go through"
        r"|not working|running (?:\S+ ){0,2}late"
    ),
    Trait.MISFORTUNE: any_phrase(
        r"sold out|out of stock|fully booked|declined|failed|expired|delayed|did not go through|run out|no \w+ left"
        r"|(?:is|are) (?:currently|temporarily) \w+|could not|not working|running (?:\S+ ){0,2}late"
    ),
    Trait.MISHAP: any_phrase(
        r"(?:i|we) (?:did|do|could|can) not (?:quite )?(?:understand|catch|get that|find|recogni[sz]e)"
        r"|(?:does|did|do) not (?:match|look (?:right|valid|like))|is (?:not (?:a )?valid|invalid)|something went wrong"
        r"|^\w+ not (?:recogni[sz]ed|found|understood|valid)$"
    ),
    Trait.CAVEAT: any_phrase(
        r"you (?:will |would |also |still ){0,2}(?:need|have) to|must|(?:is|are) (?:required|due)"
        r"|you will (?:also )?need(?! about| around| roughly)"
        r"|(?<!\bi )only(?! (?:takes?|costs?|an? ))|(?:can|may|might) take (?:up to|a few|⟦\w+⟧)"
        r"|a maximum of|limited to"
        r"|(?:fees?|charges?) (?:of ⟦\w+⟧ )?(?:may |will )?appl(?:y|ies)|non-refundable|subject to|unless|expires"
        r"|there (?:is|will be) an? (?:\S+ ){0,2}(?:fee|charge)|can not be (?:\w+ed|undone)|but (?:not|only)"
        r"|not .{1,40} (?:until|without)|(?:will be|is|are) charged|costs? extra|will (?:auto\w+ )?renew"
        r"|(?:is|are|will be) closed (?:on|from|until|for)"
    ),
    Trait.COST: any_phrase(r"⟦money\d⟧|balances?|owe[sd]?|costs?|prices?|charge[sd]?|bills?|total|invoices?"),
    Trait.NEGATED: any_phrase("not|no|never|nothing|none|unable"),
    Trait.ALTERNATIVES: any_phrase("or"),
}
_SEVERAL_CLAUSES = regex.compile(
    r"[,;:(—–]|\b(?:if|but|because|when|unless|while|so|until"
    r"|and (?:i|we|you|it|what|how|in|which|when|where|do|is|are)"
    r"|or (?:are|do|have|is|did|would) \w+)\b"
)
_DUTY = any_phrase(
    r"must|within|before|by ⟦\w+⟧|no later|deadline|otherwise|or (?:it|you|we|your|the|else)|unless|until|required"
    r"|immediately|urgent\w*|as soon as|right away|now|avoid|fees?|penalty|at least|do not|never"
    r"|(?:in|over) the next|by the end|(?<!again )in ⟦\w+⟧|today|tonight"
)
_GRAVE = any_phrase(
    r"di(?:e|ed|es)|dead|deaths?|deceased|funeral|ashes|bereave\w+|hospitals?|symptoms?|illness|infect\w+|diagnos\w+"
    r"|cancer|surgery|blood|pregnan\w+|injur\w+|court(?:room)?|hearing|tribunal|police|theft|stolen|fraud\w*|scam|evict\w+|homeless\w*"
    r"|\w*crimes?|harass\w+|\w*slave\w*|wars?|kill\w*|murder\w*|victims?"
    r"|debt|arrears|accident|abuse|anxious|depress\w+|virus|fever|test results?"
)
_WARNS = any_phrase(
    r"do not (?!worry|hesitate)\w+|must|avoid|penalty|deadline|or (?:it|you) will|within|no later|by (?:\w+day|\d\w*)"
)
_ONLY_IN_QUESTIONS = {Trait.QUESTION, Trait.CHECK}
_ONLY_IN_STATEMENTS = {Trait.ASSERTION, Trait.DONE, Trait.WELCOME, Trait.REFUSAL, Trait.MISHAP, Trait.CAVEAT}
_HYPOTHETICAL = any_phrase("if|when|once|unless|after|until|whether|in case|as soon as")


@dataclass(frozen=True)
class Sentence:
    """Positions are in its passage. An opener such as "Okay," stands between `start` and `body`."""

    start: int
    body: int
    end: int  # before the final mark
    mark: str
    traits: frozenset[Trait]


def sentences_of(passage: str, situation: Situation) -> list[Sentence]:
    plain = Analysis(passage).plain
    has_duty = _DUTY.search(plain) is not None
    is_grave = _GRAVE.search(plain) is not None
    is_calm = not situation.sober and not is_grave
    circumstances = {
        Trait.DUTY: has_duty,
        Trait.GRAVE: is_grave,
        Trait.CALM: is_calm,
        Trait.LIGHT: is_calm and not has_duty,
        Trait.GOOD: situation.news == News.GOOD,
        Trait.BAD: situation.news == News.BAD,
        Trait.DELICATE: situation.delicate or situation.news == News.BAD,
        Trait.UPSET: situation.upset,
        Trait.ANSWER: situation.cue == Cue.QUESTION,
    }
    shared = {trait for trait, holds in circumstances.items() if holds}
    sentences = []
    following = 0
    for match in _SENTENCE_END.finditer(passage):
        start, end = following, match.start()
        following = match.end()
        if start >= end:
            continue
        opener = _OPENER.match(passage, start, end)
        body = opener.end() if opener else start
        traits = traits_of(passage[body:end], match["mark"]) | shared
        if _YES_OR_NO.match(passage, start, body):
            traits.add(Trait.ANSWER)
        if following < len(passage):
            traits.add(Trait.FOLLOWED)
        if Analysis(passage[start:body]).find(_SIGNS[Trait.APOLOGY]):
            traits.add(Trait.APOLOGY)
        sentences.append(Sentence(start, body, end, match["mark"], frozenset(traits)))
    return sentences


def is_light(reply: str) -> bool:
    """Whether nothing in the wording apologises, refuses, warns or is grave."""
    plain = Analysis(reply).plain
    if _GRAVE.search(plain) or _WARNS.search(plain):
        return False
    return traits_of(reply, ".").isdisjoint({Trait.APOLOGY, Trait.REFUSAL, Trait.CAVEAT})


def traits_of(words: str, mark: str) -> set[Trait]:
    """Those that a sentence has by itself."""
    plain = Analysis(words).plain
    traits = {trait for trait, sign in _SIGNS.items() if sign.search(plain)}
    if "?" in mark:
        traits = traits - _ONLY_IN_STATEMENTS | {Trait.ASKS}
    else:
        traits = traits - _ONLY_IN_QUESTIONS | {Trait.STATEMENT}
    if _HYPOTHETICAL.search(plain):
        traits -= {Trait.DONE, Trait.WELCOME, Trait.REFUSAL, Trait.MISHAP}
    if Trait.NEGATED in traits:
        traits -= {Trait.DONE, Trait.WELCOME, Trait.PROMISE}
    if not _SEVERAL_CLAUSES.search(plain):
        traits.add(Trait.SIMPLE)
    return traits
