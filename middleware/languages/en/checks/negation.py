"""Exact rules for what a reply affirms and what it denies."""

from collections.abc import Iterator, Sequence

import regex

from intone.middleware.languages.en.checks.analysis import Analysis, any_phrase, stem
from intone.middleware.languages.en.words import AUXILIARIES, DETERMINERS, PRONOUNS
from intone.middleware.text.words import word_set

NEGATORS = word_set("not no never nothing naught nary nobody none neither nor without unable")
FILLERS = AUXILIARIES | DETERMINERS | word_set("to able just also already now still currently quite really been all")
# Words that can do a negator's work, as in "is unpaid", "failed to send" and "has yet to ship".
_IMPLIED_NEGATION = any_phrase(
    r"un(?!fortun|der|til|it)\w{4,}|in(?:valid|correct|active|eligible|complete)|dis(?!count|cuss|patch)\w{4,}|non\w*"
    r"|only|fail\w*|(?<!feel |are )free|(?:yet|still) (?:to|needs?|ha(?:s|ve) to)|zero|nil|refrain\w*|avoid\w*"
    r"|forbid\w*|prohibit\w*|ban(?:ned)?|exclu\w+|out of|outside|beyond|too \w+ to|lack\w*|miss\w+|impossible"
    r"|skip\w*|stop\w*|hold off|instead of|rather than|struggl\w+|trouble"
    r"|await\w*|waiting|before|wrong|rules? out|solely|in error"
)
_ENDS_A_NO = r"(?= ?[,.!:;…—–]| - |$| (?:i|we|you|it|they|there|that|sorry)\b)"
# "No worries" and the answer "No," deny nothing that the reply says.
_NEGATION = any_phrase(
    rf"(?:{'|'.join(sorted(NEGATORS))}|nowhere|negative)(?<!\bno{_ENDS_A_NO})"
    r"(?! (?:to |need to )?(?:worr\w+|problem|biggie|sweat|stress|rush|fear|fret|hesitate|forget|just|even)\b)"
)
# With one of these a negation only sets a bound: "not valid until May" is "valid from May".
_BOUNDS = word_set("until till unless than before except")

_ENDS_A_PHRASE = r"(?= ?(?:[,.!:;…—–-]|$))"
_STARTS_A_SENTENCE = r"(?<=^\W{0,3}|[.!?] |^\w{1,12}[,!] )"
_SHORT_ANSWER = r"(?:i|we|you|it|they|there|that) (?:\w+ly |sure )?(?:am|is|are|do|does|did|can|may|will|has|have)"
_ANSWERS = {
    regex.compile(rf"{_STARTS_A_SENTENCE}(?:yes|yep|yeah|yup)\b(?! or )"): any_phrase(
        r"ye+s+\w*|yep|yeah|yea|yup|yeh|aye|indeed\w*|absolutely|certainly|definitely|of course|naturally|totally"
        r"|affirmative|you bet\w*|by all means|(?<!make |be |not )sure(?:ly)?|correct|that is (?:right|so)|confirmed"
        rf"|defo|assuredly|(?:i|we) can confirm|{_SHORT_ANSWER}{_ENDS_A_PHRASE}"
    ),
    regex.compile(rf"{_STARTS_A_SENTENCE}(?<!(?:oh|aw|ah),? )(?:no|nope|nah){_ENDS_A_NO}"): any_phrase(
        rf"(?<!oh,? )no+{_ENDS_A_NO}|nope|nah|nay|naw|negative|never{_ENDS_A_PHRASE}|^not \w+ \w+[.!]"
        r"|not (?:so|quite)|no (?:can do|sir\w*)"
        rf"|(?:afraid|fear|sadly|unfortunately|regrettably|alas|{_SHORT_ANSWER}),? not{_ENDS_A_PHRASE}"
    ),
}


def answer(original: Analysis, rewrite: Analysis) -> Iterator[str]:
    """A "Yes" or a "No" answers something that only the customer's turn holds, so the rest cannot stand in for it."""
    for given, equivalents in _ANSWERS.items():
        word = original.find(given)
        if word and not rewrite.find(equivalents):
            yield f"lost “{word}”"


def negation(original: Analysis, rewrite: Analysis) -> Iterator[str]:
    """One side negates a word, and the other states it with nothing to make up for the negation."""
    for negating, stating in ((original, rewrite), (rewrite, original)):
        # A negation may move, as from "no booking is needed" to "booking: not needed".
        if len(_NEGATION.findall(stating.plain)) >= len(_NEGATION.findall(negating.plain)):
            continue
        for word in _negated_words(negating):
            clauses = _clauses_with(word, stating)
            if clauses and not any(_denies(clause, negating) for clause in clauses):
                yield f"“{word}” is negated on one side only"


def _negated_words(side: Analysis) -> Iterator[str]:
    for clause in side.clauses:
        places = [at for at, word in enumerate(clause) if word in NEGATORS]
        if len(places) == 1 and _BOUNDS.isdisjoint(_rest_of_sentence(clause, side)):
            yield from [word for word in clause[places[0] + 1 :] if word not in FILLERS | PRONOUNS][:1]


def _rest_of_sentence(clause: list[str], side: Analysis) -> list[str]:
    """The clause, and the word that joins the next one to it."""
    following = side.clauses[side.clauses.index(clause) + 1 :]
    return clause + following[0][:1] if following else clause


def _clauses_with(word: str, side: Analysis) -> list[list[str]]:
    forms = {prefix + stem(word) for prefix in ("", "un", "in")}
    clauses = [clause for clause in side.clauses if not forms.isdisjoint(map(stem, clause))]
    # Of a word that stands alone, as in "Tax, however, is excluded", something is said further on.
    return [side.words if len(clause) == 1 else clause for clause in clauses]


def _denies(words: Sequence[str], other: Analysis) -> bool:
    """Whether they hold a negation. One that is only implied does not count if the other side has it as well."""
    implied = set(_IMPLIED_NEGATION.findall(" ".join(words))) - set(_IMPLIED_NEGATION.findall(other.plain))
    return bool(implied) or not NEGATORS.isdisjoint(words)
