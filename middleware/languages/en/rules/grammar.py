"""Guesses from a word's neighbours whether it is a noun or a verb, and in which form. Tags are the Penn Treebank's."""

from intone.middleware.languages.en.rules.context import Context
from intone.middleware.languages.en.words import AUXILIARIES, DETERMINERS, PREPOSITIONS
from intone.middleware.text.prose import OPAQUE
from intone.middleware.text.words import word_set

NOUN = frozenset({"NN", "NNS"})
VERB = frozenset({"VB", "VBZ", "VBD", "VBN", "VBG"})

_BEFORE_INFINITIVE = word_set(
    "can cannot could may might must shall should will would do does did please kindly let's "
    "can't couldn't won't wouldn't shouldn't don't doesn't didn't"
)
_BEFORE_PARTICIPLE = word_set(
    "am is are was were be been being have has had get gets got isn't aren't wasn't weren't haven't hasn't once if when"
)
_SUBJECTS = word_set("i we you they he she it who")
_OBJECTS = word_set("a an the my your our their his her its it them me us you this these those one some any another")
_ADVERBS = word_set("not also just now still already always never often then first even simply only usually really")
_AFTER_IMPERATIVE = word_set("now online today again here by before from with more")
_ENDS_A_FACT = {OPAQUE, "]", "”", "%"}
_GIVING = word_set("send sent give gave show showed offer email bring")


def likely_tags(context: Context, start: int, end: int) -> frozenset[str]:
    """The tags that the words at this place could have. The caller knows which of them the words' form allows."""
    before = context.before(start)
    following = context.after(end)[0]
    if before[0] in DETERMINERS - {"that", "which", "what"} or before[0][:1].isdigit():
        return NOUN | {"VBN"}
    while before[0] in _ADVERBS or (before[0].endswith("ly") and before[1] in AUXILIARIES | _SUBJECTS):
        before.pop(0)
    previous = before[0]
    if previous in _BEFORE_INFINITIVE | {"to"} or previous.endswith(("'ll", "'d")):
        return frozenset({"VB", "NNS", "VBG"})
    if previous in _SUBJECTS and before[1] not in _GIVING:
        if before[1] in _BEFORE_INFINITIVE:
            return frozenset({"VB"})
        return frozenset({"VBN", "VBG"} if before[1] in _BEFORE_PARTICIPLE & AUXILIARIES else {"VB", "VBZ", "VBD"})
    if previous in _BEFORE_PARTICIPLE or previous.endswith(("'s", "'re", "'ve", "'m")):
        return NOUN | {"VBN", "VBG"}
    if previous in PREPOSITIONS:
        return NOUN | {"VBN", "VBG"}
    if not (previous[:1].isalnum() or previous in _ENDS_A_FACT) or previous in {"and", "or", "but", "so"}:
        return _tags_of_opener(following)
    return VERB if following in _OBJECTS - {"you", "it", "this"} else NOUN | {"VBD", "VBN"}


def _tags_of_opener(following: str) -> frozenset[str]:
    """For the first word of a clause, which is a subject, a label or an order."""
    if following in _OBJECTS:
        return VERB
    if following in _AFTER_IMPERATIVE:
        return frozenset({"VB", "NNS", "VBN"})
    is_label = following in {"", ":", "#", OPAQUE, "number", "status", "details", "summary", "history", "total"}
    if is_label or following in AUXILIARIES or following.endswith("ed") or following[0].isdigit():
        return NOUN | {"VBN"}
    return NOUN | VERB - {"VBZ", "VBG"}
