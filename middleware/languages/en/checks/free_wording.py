"""What an LLM may do that the local engine may not: swap in its own words, and acknowledge the customer."""

from collections import Counter
from collections.abc import Iterator, Sequence

import regex

from intone.middleware.languages.en.checks import commitment, suitability
from intone.middleware.languages.en.checks.analysis import Analysis, stem
from intone.middleware.languages.en.words import FUNCTION_WORDS, is_common
from intone.middleware.text.protection import without_placeholders
from intone.middleware.text.words import STRAIGHT_QUOTES, word_set, words_of
from intone.middleware.types import News, Situation
from intone.persona_store.persona import Turn

# A closed grammar with room for no verb of the customer's, so that nothing they write can become a claim.
_ACKNOWLEDGEMENT = regex.compile(
    r"""(?ix)(?:(?:oh\ no|oh\ dear|oh|ah|hi\ there|hi|hey\ there|hey|hello)[,!.]\ )?
    (?:(?:i|we)(?:'m|'re|\ am|\ are)?\ )?(?:(?:so|really|very|truly|completely|totally)\ )?
    (?:(?P<regret>(?:sorry|apologies|apologi[sz]e)(?P<heard>\ to\ hear)?(?:\ about|\ for)?|understand|hear\ you
        |that(?:'s|\ is|\ sounds|\ must\ be)\ (?:so\ |really\ )?(?:frustrating|annoying|stressful|worrying|upsetting))
      |(?P<joy>(?:glad|happy|great|good|lovely)\ to\ hear(?:\ about)?)
      |(?:thanks|thank\ you)\ for(?:\ (?:letting\ (?:us|me)\ know|reaching\ out|getting\ in\ touch|waiting|asking)
        (?:\ about)?)?)
    (?:\ (?:that|this|it)|\ (?:the|your|any|that|this)\ (?P<topic>\pL++(?:\ \pL++)?))?[.!,]\ (?=\S)"""
)
SPARE_WORDS = 1
_TROUBLES = word_set("trouble inconvenience frustration confusion concern patience message question feedback wait")
_MISHAPS = word_set("delay problem issue experience")
_FAVOURS = word_set("free gift prize win winning bonus credit upgrade reward cash money approved approval offer")


def without_acknowledgement(source: str, candidate: str, turns: Sequence[Turn], situation: Situation) -> str:
    """The rest of a candidate that opens with a fitting nod to the customer. Any other candidate, whole."""
    match = _ACKNOWLEDGEMENT.match(candidate.translate(STRAIGHT_QUOTES))
    heard = Analysis(" ".join(turn.text for turn in turns if turn.speaker == "customer"))
    if not match or not heard.text or _ACKNOWLEDGEMENT.match(source.translate(STRAIGHT_QUOTES) + " _"):
        return candidate
    topic = Analysis(match["topic"] or "")
    # "Sorry for the double charge" admits one. "Sorry to hear about it" only says that the customer spoke of it.
    echoes = {word for word in topic.words if stem(word) in heard.stems and (match["heard"] or word in _MISHAPS)}
    fits = (
        all(word in _TROUBLES or (word in echoes and is_common(word)) for word in topic.words)
        and _FAVOURS.isdisjoint(topic.words)
        and not any(commitment.additions(Analysis(source), topic))
        and (not match["regret"] or situation.upset or situation.news == News.BAD)
        and (not match["joy"] or not situation.sober)
    )
    rest = candidate[match.end() :]
    return (rest if candidate.islower() else rest[0].upper() + rest[1:]) if fits else candidate


def leak(source: str, candidate: str, turns: Sequence[Turn], voice: suitability.Vocabulary) -> Iterator[str]:
    """A new word of content must stand in for one of the reply's, and come from neither the turns nor the examples."""
    yield from suitability.new_name(source, candidate)
    new = list(dict.fromkeys(suitability.new_content(source, candidate, voice)))
    said = Analysis(" ".join(turn.text for turn in turns)).stems
    for word in new:
        if stem(word) in said:
            yield f"“{word}” comes from the conversation, not from the reply"
        elif voice.uses(word):
            yield f"“{word}” comes from the examples, not from the reply"
        elif not is_common(word):
            yield f"“{word}” is no ordinary English word"
    given, written = (Counter(words_of(without_placeholders(text))) for text in (source, candidate))
    for word in sorted((written - given).keys() & given.keys() - FUNCTION_WORDS):
        if word.isalpha():
            yield f"“{word}” is said once more than in the reply"
    before, after = (Analysis(without_placeholders(text)).stems for text in (source, candidate))
    if len(new) > len(before - after):
        yield f"“{new[-1]}” replaces nothing in the reply"


def omission(source: str, candidate: str) -> Iterator[str]:
    """An LLM likes to tidy a clause away, and the reader does not always miss it."""
    before, after = (Analysis(without_placeholders(text)).stems for text in (source, candidate))
    if len(before - after) > len(after - before) + SPARE_WORDS:
        yield "it leaves out part of the reply"
