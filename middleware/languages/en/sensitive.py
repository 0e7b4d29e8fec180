"""English wording that is too grave to leave to a classifier."""

import regex

# Only phrases with no everyday use belong here: a tablet is also a computer, and an emergency room has a car park.
ALWAYS_SENSITIVE = regex.compile(
    r"""\b(?:
      (?:call|dial|ring|phone|text)\ (?:911|999|112|000|988)(?![\ -]?\d)
    | (?:call|dial|ring|phone|contact|alert|get|for)\ (?:the\ |an\ |your\ )?(?:local\ )?
        (?:emergency\ (?:services?|number)|ambulance|poison\ control)
    | (?:go|get|head|take\ \w++)\ (?:straight\ )?to\ (?:the\ |an\ |your\ )?(?:nearest\ )?
        (?:emergency\ (?:room|department)|A&E)
    | seek\ (?:immediate\ |urgent\ |emergency\ )?medical\ (?:advice|attention|care|help)
    | (?:immediate|imminent)\ danger | evacuate
    | suicid(?:e(?!\ squad)|al) | self[-\ ]harm\w*+
    | (?:kill|harm)(?:ing)?\ yourself | end(?:ing)?\ your\ (?:own\ )?life(?!\ \w)
    | overdos\w++ | anaphyla\w++ | (?:domestic|sexual|child)\ (?:abuse|violence|assault)
    | condolences | (?:deepest|sincere|heartfelt)\ sympath(?:y|ies) | sorry\ for\ your\ loss(?!\ of) | passed\ away
    | (?:double|maximum|missed|stated|recommended)\ dos(?:e|age)
    | (?:take|give)\ [^.!?]{0,30}?(?:\d\ ?mg|(?:one|two|three|\d)\ (?:tablets?|pills?|capsules?))
    | (?:not|cannot|(?:ca|do|is)n['’]t)\ (?:give\ |offer\ |provide\ |constitute\ )?
        (?:legal|medical|financial|investment|tax)\ advice
    | (?:never|do\ not|don['’]t)\ (?:share|give|tell|disclose)\ [^.!?]{0,40}?\b
        (?:pin|password|passcode|otp|(?:security|verification|one-time)\ code)s?
    | never\ ask\ (?:you\ )?for\ your
    )\b""",
    regex.IGNORECASE | regex.VERBOSE,
)
