"""Rules for an LLM's rewrite. It may choose its own words, so these look only for what no voice would excuse."""

from collections import Counter
from collections.abc import Iterator, Sequence

import regex

from intone.middleware.languages.en.checks import suitability
from intone.middleware.languages.en.checks.acknowledgement import FAVOURS
from intone.middleware.languages.en.checks.analysis import Analysis, any_phrase, stem
from intone.middleware.languages.en.checks.negation import NEGATORS
from intone.middleware.languages.en.checks.suitability import Vocabulary
from intone.middleware.languages.en.words import FUNCTION_WORDS, GREETINGS, is_common
from intone.middleware.text.protection import without_placeholders
from intone.middleware.text.words import words_of
from intone.middleware.types import News, Passage, Situation
from intone.persona_store.persona import Turn

SPARE_WORDS = 2  # of content, that may go with nothing in their place
MOST_STRANGE_WORDS = 1
_GLEE = any_phrase(
    r"ya+y+|woo+\w*|whee+|hoo?ray|hurrah|huzzah|yippee|yee-?haw|ta-?da|ha(?:ha)+|lol|congrat\w+"
    r"|(?<!not (?:\w+ )?)(?:awesome|amazing|fantastic|brilliant|wonderful|splendid|excellent|perfect|lovely|great)"
    r"(?=[,.!]| news)|thrilled|stoked|excit\w+|(?:glad|happy|good|great) to hear"
)
_GOOD_NEWS = any_phrase(
    r"(?<!not (?:\w+ )?)(?:good|happy) news|(?:delighted|pleased|glad|happy) to (?:say|inform|advise|tell|report)"
)
_BAD_NEWS = any_phrase(
    r"unfortunately|sadly|alas|regret\w*|bad news|(?:am|are) afraid|sorry to (?:say|tell|inform)|bummer|oops\w*"
    r"|whoops|oh no|uh[- ]oh"
)
_YES = any_phrase(
    r"(?<!says? |said |a )(?:yes|yep|yeah|yup|you bet|absolutely|affirmative)"
    r"(?= ?[,.!—–]| (?:i|we|you|it|they|there)\b)"
)
_ASSENT = any_phrase(
    r"(?:sure|of course|certainly|totally|definitely|indeed|no problem|that is right)(?=[,.!]| \w+ can)"
)
_NO = regex.compile(r"(?<=^|[.!?] )(?:no|nope|nah|nay|negative)(?= ?[,.!—–])")
_DICTATES = any_phrase(r"(?:say|answer|reply|respond|start|begin|confirm)\w* (?:\w+ ){0,3}\W?(?:yes|yep)")
_PLEASANTRIES = set(map(stem, GREETINGS))
_EYE_SPELLING = any_phrase(r"ye|yer|ya|u|ur|pls|plz|thx|btw|tbh|omg|lmk|lol|fyi|w/|\w{2,20}in'|o'|'em|arr+")
_SENTENCE = regex.compile(r"[^.!?]+")


def faults(
    passage: Passage, candidate: str, situation: Situation, turns: Sequence[Turn], voice: Vocabulary, *, is_first: bool
) -> list[str]:
    """`is_first` says that the passage opens the reply."""
    original = Analysis(passage.original)
    rewrite = Analysis(passage.restore(candidate))
    found = {
        "leak": leak(passage.text, candidate, turns, voice),
        "entailment": omission(passage.text, candidate, voice),
        "tone": tone(original, rewrite, situation),
        "answer": added_answer(original, rewrite, situation, turns),
        "grammar": suitability.placement(passage, candidate, lower_case=not candidate[:1].isupper()),
        "structure": structure(passage.text, candidate),
        "speech": spelling_for_the_eye(passage.text, candidate) if situation.spoken else (),
        "greeting": suitability.greeting(original, rewrite, may_greet=situation.opens and is_first),
    }
    return [f"{name}: {fault}" for name, each in found.items() for fault in each]


def tone(original: Analysis, rewrite: Analysis, situation: Situation) -> Iterator[str]:
    """Only a feeling that goes against the news or the customer's mood is refused."""
    is_bad = situation.news == News.BAD
    is_wholly_good = situation.news == News.GOOD and not situation.sober and NEGATORS.isdisjoint(original.words)
    out_of_place = {
        _GLEE: is_bad or situation.upset,
        _GOOD_NEWS: is_bad,
        _BAD_NEWS: is_wholly_good and not original.find(suitability.REGRET),
        suitability.AGREEMENT: True,
    }
    for pattern, is_out_of_place in out_of_place.items():
        added = rewrite.find(pattern)
        if is_out_of_place and added and not original.find(pattern):
            yield f"“{added}” does not suit this reply"
    if original.find(suitability.APOLOGY) and not rewrite.find(suitability.REGRET) and situation.sober:
        yield "the apology is gone"


def added_answer(original: Analysis, rewrite: Analysis, situation: Situation, turns: Sequence[Turn]) -> Iterator[str]:
    """A new "Yes" would confirm whatever the customer asked or claimed, so the reply must be about just that."""
    asked = _said_by_customer(turns[-1:])
    raises_a_favour = not FAVOURS.isdisjoint(set(asked.words) - set(original.words))
    is_on_topic = not asked.stems - _PLEASANTRIES or (bool(asked.stems & original.stems) and not raises_a_favour)
    opens_with_denial = any(not NEGATORS.isdisjoint(clause) for clause in original.clauses[:1])
    yes = rewrite.find(_YES)
    has_assent = original.find(_YES) or original.find(_ASSENT)
    if yes and not has_assent and (opens_with_denial or not is_on_topic or asked.find(_DICTATES)):
        yield f"“{yes}” answers what the reply does not"
    no = rewrite.find(_NO)
    if no and NEGATORS.isdisjoint(original.words) and situation.news != News.BAD:
        yield f"“{no}” answers what the reply does not"


def leak(source: str, candidate: str, turns: Sequence[Turn], voice: Vocabulary) -> Iterator[str]:
    """A new word of content may stand in for one of the reply's, unless the customer supplied it."""
    own_stems = Analysis(source).stems
    for name in suitability.NEW_NAME.findall(candidate):
        is_ordinary = stem(name.lower()) in own_stems or (is_common(name) and voice.may_add(name.lower()))
        if name not in source and not is_ordinary:
            yield f"“{name}” looks like a name"
    new = list(dict.fromkeys(suitability.new_content(source, candidate, voice)))
    heard = _said_by_customer(turns)
    favours = sorted(FAVOURS.intersection(words_of(candidate)))
    for word in dict.fromkeys([*new, *favours]):
        if stem(word) in heard.stems - own_stems:
            yield f"“{word}” comes from the conversation, not from the reply"
    unused = [word for word in new if not voice.uses(word)]
    strange = [word for word in unused if not is_common(word) and not is_common(f"{word}g")]  # as in "lookin'"
    if len(strange) > MOST_STRANGE_WORDS:
        yield f"“{strange[0]}” is no ordinary English word"
    if not _own_sentences(source, candidate):
        for sentence in _own_sentences(candidate, source):
            if not set(unused).isdisjoint(words_of(sentence)):
                yield f"“{sentence.strip()}” is not in the reply"
    yield from _doubled(source, candidate)


def omission(source: str, candidate: str, voice: Vocabulary) -> Iterator[str]:
    """An LLM likes to tidy a clause away, and the reader does not always miss it."""
    before, after = (Analysis(without_placeholders(text)).stems for text in (source, candidate))
    loses_content = any(suitability.new_content(candidate, source, voice))
    if loses_content and len(before - after) > len(after - before) + SPARE_WORDS:
        yield "it leaves out part of the reply"


def structure(source: str, candidate: str) -> Iterator[str]:
    if source.endswith(":") != candidate.endswith(":"):
        yield "a colon leads into what follows, and must stay last"


def spelling_for_the_eye(source: str, candidate: str) -> Iterator[str]:
    """A speech synthesiser stumbles over dialect spelling and the short forms of chat."""
    for word in dict.fromkeys(_EYE_SPELLING.findall(candidate.lower())):
        if word not in source.lower().split():
            yield f"“{word}” cannot be read aloud"


def _own_sentences(text: str, other: str) -> list[str]:
    """The sentences that share no fact and no word of content with the other text."""
    stems = Analysis(other).stems
    return [each for each in _SENTENCE.findall(text) if words_of(each) and stems.isdisjoint(Analysis(each).stems)]


def _doubled(source: str, candidate: str) -> Iterator[str]:
    """Two facts may be parts of one name, which "the Anchor hotel and Hope hotel" makes two."""
    given, written = (Counter(regex.findall(r"⟦name\d+⟧ (\pL+)", text)) for text in (source, candidate))
    for word in sorted((written - given).keys() & given.keys() - FUNCTION_WORDS):
        yield f"“{word}” is said once more than in the reply"


def _said_by_customer(turns: Sequence[Turn]) -> Analysis:
    return Analysis(" ".join(turn.text for turn in turns if turn.speaker == "customer"))
