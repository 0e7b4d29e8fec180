"""Makes and undoes contractions, only where that is safe without parsing."""

import regex

_NEGATED = "do|does|did|is|are|was|were|has|have|could|should|would"
_PARTICIPLE = (
    r"(?= (?:(?:not|now|just|already|also|never|always|\w+ly) )?"
    r"(?:been|got|sent|made|paid|left|done|gone|taken|run|come|(?!un|limited|advanced|dedicated|detailed|mixed|hundred|speed)\w{3,}ed)\b)"
)
# "Yes, it is", "where you are now" and "parking here is free" have no short form.
_AS_SUBJECT = r"(?<=^|[.,!?:;—] ?|\b(?:but|so|if|when|once|because|that|then|note|afraid|sorry|know|, and) )"
_GOES_ON = r"(?= (?!(?:and|or|but|not|too|again)\b)[\w⟦])"
_NOT_IN_QUESTION = r"(?![^.!?]*\?| you\b)"

_CONTRACTIONS = [
    (regex.compile(rf"(?i)\b{long}"), short)
    for long, short in [
        (rf"({_NEGATED})(?<!have|has) not\b(?! only)", r"\1n't"),
        (rf"(has|have) not{_PARTICIPLE}", r"\1n't"),
        (r"(c)annot\b", r"\1an't"),
        (r"(w)ill not\b", r"\1on't"),
        (rf"(I) am{_GOES_ON}|(I) am(?= not\b)", r"\1\2'm"),
        (rf"{_AS_SUBJECT}(you|we|they) are{_GOES_ON}", r"\1're"),
        (rf"{_AS_SUBJECT}(I|you|we|they|it) will{_GOES_ON}", r"\1'll"),
        (rf"{_AS_SUBJECT}(I|you|we|they) have{_PARTICIPLE}", r"\1've"),
        (rf"{_AS_SUBJECT}(it|there|here|(?<=^|[.,!?] )that) is{_GOES_ON}", r"\1's"),
    ]
]
_EXPANSIONS = [
    (regex.compile(rf"(?i)\b{short}\b".replace("'", "['’]")), long)
    for short, long in [
        (rf"({_NEGATED})n't{_NOT_IN_QUESTION}", r"\1 not"),
        (rf"(c)an't{_NOT_IN_QUESTION}", r"\1annot"),
        (rf"(w)on't{_NOT_IN_QUESTION}", r"\1ill not"),
        (r"(I)'m", r"\1 am"),
        (r"(you|we|they)'re", r"\1 are"),
        (r"(I|you|we|they|it|that)'ll", r"\1 will"),
        (r"(I|you|we|they)'ve", r"\1 have"),
        (r"(I|you|we|they)'d(?= (?:like|love|prefer|be|need|rather|recommend|suggest)\b)", r"\1 would"),
        (r"(it|that|there|what)'s(?= been| got)", r"\1 has"),
        # In "it's name is", the bot meant "its".
        (rf"(it|that|there|here|what)'s(?!{_PARTICIPLE}| \w+ (?:mean|is|are|was)\b)", r"\1 is"),
    ]
]


def contracted(text: str) -> str:
    for pattern, replacement in _CONTRACTIONS:
        text = pattern.sub(replacement, text)
    return text


def expanded(text: str) -> str:
    if "'" not in text and "’" not in text:
        return text
    for pattern, replacement in _EXPANSIONS:
        text = pattern.sub(replacement, text)
    return text
