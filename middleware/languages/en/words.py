"""What Intone knows about single English words."""

from functools import cache
from pathlib import Path

import regex

from intone.middleware.text.words import STRAIGHT_QUOTES, word_set

COMMON_WORDS_FILE = Path(__file__).with_name("common_words.txt")
DETERMINERS = word_set(
    "a an the this that these those my your our their his her its each every any some all both either neither no "
    "another other such which what whose whichever whatever"
)
PRONOUNS = word_set(
    "i me we us you he him she it they them mine yours ours theirs myself yourself ourselves itself themselves who "
    "whom someone anyone everyone nobody something anything everything nothing there here"
)
PREPOSITIONS = word_set(
    "about above across after against ahead along among around as at away back before behind below beside between "
    "beyond by despite down during except for from in inside instead into like near of off on onto out outside over "
    "past per plus since than through throughout till to towards under until up upon via with within without"
)
CONJUNCTIONS = word_set(
    "and but or nor so yet if unless because although though while whilst when whenever where wherever whether how "
    "why once then however otherwise"
)
AUXILIARIES = word_set(
    "am is are was were be been being do does did have has had can cannot could may might must shall should will would"
)
FUNCTION_WORDS = (
    DETERMINERS
    | PRONOUNS
    | PREPOSITIONS
    | CONJUNCTIONS
    | AUXILIARIES
    | word_set("not now just only also too very still already again please today soon currently more most")
)
NOTICED_TWICE = word_set("just now kindly")  # small words that a reader would not like to see again
INSTRUCTIONS = word_set(
    "accept activate add allow answer apply arrive ask attach avoid book bring browse buy call cancel change check "
    "choose clear click close collect come complete confirm connect contact continue create delete describe dial "
    "disable download drop edit email enable enjoy ensure enter fill find finish follow get give go head hit hold "
    "include insert install join keep leave let list log look make meet message move note open pay pick place plug "
    "pop press print provide put quote reach read register remember remove renew repeat rephrase replace reply "
    "report request reset restart return review ring run save say scan search see select send set share show sign "
    "specify start state stay stop submit swipe switch take tap tell text try turn type unplug update upgrade upload "
    "use verify view visit wait watch write"
)
GREETINGS = word_set(
    "hi hello hey hiya dear goodbye bye thanks thank sorry welcome congratulations ok okay oh ah aw yes yep nope sure "
    "great good happy unfortunately oops hmm yay woohoo ooh whoa wow aww ha ahh righto yikes ugh"
)
_JOINER = regex.compile("[-']")
_DRAWN_OUT = regex.compile(r"(\w)(?<!\1\1)\1{2,}+$")  # hmmm, ohhh


@cache
def common_words() -> frozenset[str]:
    return word_set(COMMON_WORDS_FILE.read_text("utf-8")) | FUNCTION_WORDS | INSTRUCTIONS | GREETINGS


def is_common(word: str) -> bool:
    """Whether this is an ordinary English word, rather than a name or a foreign word."""
    head = _JOINER.split(word.lower().translate(STRAIGHT_QUOTES).removesuffix("n't"))[0]
    head = _DRAWN_OUT.sub(r"\1\1", head)
    return head in common_words() or head in {"ca", "wo"} or head.removesuffix("s") in common_words()
