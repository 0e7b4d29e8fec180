"""British and American spelling. Words that differ in more than spelling, such as lift and elevator, are left alone."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import regex

from intone.middleware.languages.en.rules.context import Context, cased_like
from intone.middleware.languages.en.rules.grammar import NOUN, likely_tags
from intone.middleware.text.prose import Breach, Edit
from intone.middleware.text.words import word_set, words_of

SPELLINGS_FILE = Path(__file__).with_name("spellings.txt")
_PREFIXES = ("", "un", "re", "dis", "mis", "de", "pre", "non", "multi", "over")
_WORD = regex.compile(r"(?<![\w⟦])\pL++(?!\w)")
# British English spells the noun and the verb differently.
_BRITISH_NOUNS = {"license": "licence", "licenses": "licences"}
_BRITISH_VERBS = {"practice": "practise", "practices": "practises"}
# In British English too these are words, so only some neighbours show that the other spelling is meant.
_BRITISH_BY_CONTEXT = {
    "meter": ("metre", regex.compile(r"(?<=(?:\d|\b(?:one|two|three|few|ten|square|cubic))[ -])meters?\b(?! read)")),
    "tire": ("tyre", regex.compile(r"(?<=(?i:\b(?:an?|the|your|flat|spare|new|winter|front|rear|\d)) )tire")),
    "check": ("cheque", regex.compile(r"(?<=\b(?:pa(?:y|id|ying|yment) by|cashier's|traveler's|traveller's) )check")),
}
_ONLY_TO_AMERICAN = word_set("cheque cheques programme programmes metre metres tyre tyres storey kerb kerbs")
_NOUN_OR_VERB = word_set("licence licences practise practises")


def breaches(context: Context, spelling: str, preferred_terms: Sequence[str] = ()) -> Iterator[Breach]:
    """The operator's own spelling of a preferred term stands."""
    chosen = set(words_of(" ".join(preferred_terms)))
    for match in _WORD.finditer(context.text):
        word = match[0].lower()
        respelled = _respellings(spelling).get(word)
        is_certain = True
        if spelling == "british" and word in _BRITISH_NOUNS | _BRITISH_VERBS:
            tags = likely_tags(context, *match.span()) & ({"NNS", "VBZ"} if word.endswith("s") else {"NN", "VB"})
            respelled = (_BRITISH_NOUNS if tags & NOUN else _BRITISH_VERBS).get(word)
            is_certain = len(tags) == 1 or word in _BRITISH_NOUNS
        elif spelling == "british" and word.removesuffix("s") in _BRITISH_BY_CONTEXT:
            british, pattern = _BRITISH_BY_CONTEXT[word.removesuffix("s")]
            respelled = british + "s" * word.endswith("s") if pattern.match(context.text, match.start()) else None
        if respelled and word not in chosen and not context.is_fact(*match.span()):
            edits = (Edit(*match.span(), cased_like(match[0], respelled)),)
            yield Breach(f"“{word}” should be spelled “{respelled}”", edits if is_certain else ())


def count_spellings(words: Sequence[str]) -> tuple[int, int]:
    """How many of these lower-case words are only British, and how many only American."""
    british = sum(word in _respellings("american") for word in words)
    return british, sum(word in _respellings("british") for word in words)


@cache
def _respellings(spelling: str) -> dict[str, str]:
    """From each word of the other spelling, to its form in this one."""
    if spelling == "american":
        return dict(_pairs())
    one_way = _ONLY_TO_AMERICAN | _NOUN_OR_VERB
    return {american: british for british, american in _respellings("american").items() if british not in one_way}


def _pairs() -> Iterator[tuple[str, str]]:
    """Each British word beside the American one."""
    for group in SPELLINGS_FILE.read_text("utf-8").split("\n\n")[1:]:
        heading, _, stems = group.partition("\n")
        british, american, *endings = heading.replace("-", "").split(" ")[1:]
        for stem in stems.split():
            if "/" in stem:
                yield stem.partition("/")[0], stem.partition("/")[2]
            else:
                for prefix in _PREFIXES:
                    yield from ((prefix + stem + british + end, prefix + stem + american + end) for end in endings)
