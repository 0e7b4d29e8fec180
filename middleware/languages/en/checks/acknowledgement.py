"""The one thing that an LLM may add in answer to the customer's words: a short nod to them."""

from collections.abc import Sequence

import regex

from intone.middleware.languages.en.checks import commitment
from intone.middleware.languages.en.checks.analysis import Analysis, stem
from intone.middleware.languages.en.checks.suitability import APOLOGY
from intone.middleware.languages.en.words import is_common
from intone.middleware.text.words import STRAIGHT_QUOTES, word_set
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
_TROUBLES = word_set("trouble inconvenience frustration confusion concern patience message question feedback wait")
_MISHAPS = word_set("delay problem issue experience")
FAVOURS = word_set("free gift prize win winning bonus credit upgrade reward cash money approved approval offer")


def without_acknowledgement(source: str, candidate: str, turns: Sequence[Turn], situation: Situation) -> str:
    """Take a fitting nod to the customer off the start of a candidate. Any other candidate stays whole."""
    match = _ACKNOWLEDGEMENT.match(candidate.translate(STRAIGHT_QUOTES))
    heard = Analysis(" ".join(turn.text for turn in turns if turn.speaker == "customer"))
    if not match or not heard.text or _ACKNOWLEDGEMENT.match(source.translate(STRAIGHT_QUOTES) + " _"):
        return candidate
    if match["regret"] and Analysis(source).find(APOLOGY):  # it is the reply's own, moved
        return candidate
    topic = Analysis(match["topic"] or "")
    # "Sorry for the double charge" admits one. "Sorry to hear about it" only says that the customer spoke of it.
    echoes = {word for word in topic.words if stem(word) in heard.stems and (match["heard"] or word in _MISHAPS)}
    fits = (
        all(word in _TROUBLES or (word in echoes and is_common(word)) for word in topic.words)
        and FAVOURS.isdisjoint(topic.words)
        and not any(commitment.additions(Analysis(source), topic))
        and (not match["regret"] or situation.upset or situation.news == News.BAD)
        and (not match["joy"] or not situation.sober)
    )
    if not fits:
        return candidate
    rest = candidate[match.end() :]
    return rest if candidate.islower() else rest[0].upper() + rest[1:]
