"""Works out where a reply stands: how the customer feels, what came before, and what news it brings."""

from collections.abc import Callable, Sequence

from intone.middleware.classifier import Classifier
from intone.middleware.languages import described_languages, is_foreign_conversation
from intone.middleware.languages.generic.language import GenericLanguage
from intone.middleware.languages.protocol import Language
from intone.middleware.text.protection import with_typical_facts
from intone.middleware.text.speech import is_spoken
from intone.middleware.types import UPSET, Cue, History, Mood, News, Passage, Reply, Situation
from intone.persona_store.keys import key_of
from intone.persona_store.languages import LONGEST_SAMPLE, english_lead
from intone.persona_store.persona import Turn

RECENT_TURNS = 20
PHRASE_GAP = 3  # a phrase does not come twice within this many replies


def history_of(reply: Reply, classifier: Classifier | None) -> History:
    """The reply's own history, brought up to date with its turns. Without a classifier, no new mood is read."""
    turns = reply.turns[-RECENT_TURNS:]
    said = [turn.text for turn in turns if turn.speaker == "agent"]
    earlier = reply.history
    return History(
        mood=reply.mood or (mood_of(turns, classifier, earlier.mood) if classifier else earlier.mood),
        sent=(*earlier.sent, *map(digest_of, said))[-RECENT_TURNS:],
        phrases=(*earlier.phrases, *said)[-PHRASE_GAP:],
    )


def digest_of(reply: str) -> str:
    """Short, so that it tells a conversation's replies apart but cannot confirm a guess at a secret in one."""
    return key_of(reply)[:4]


def mood_of(turns: Sequence[Turn], classifier: Classifier, earlier: Mood = Mood.NEUTRAL) -> Mood:
    return mood_after(turns, classifier.mood, earlier)


def mood_after(turns: Sequence[Turn], read: Callable[[str], Mood], earlier: Mood) -> Mood:
    """Being upset lasts until the customer is pleased: a neutral "It's 10442" does not end a complaint.

    `read` is given English turns only. In the others, words of complaint are all that can be read.
    """
    said = [turn.text for turn in turns if turn.speaker == "customer" and turn.text.strip()]
    for age, text in enumerate(reversed(said)):
        lead = english_lead(text)
        is_english = lead > 0 or (lead == 0 and not is_foreign_conversation(turns))
        mood = read(text) if is_english else _listed_mood(text)
        if mood == Mood.PLEASED and age:
            return Mood.NEUTRAL
        if mood != Mood.NEUTRAL:
            return mood
    return earlier if earlier in UPSET else Mood.NEUTRAL


def _listed_mood(text: str) -> Mood:
    """Every language's list is tried, since an angry turn is often too short to tell its language."""
    lists = (language.description.tone.complaints for language in described_languages().values())
    return Mood.ANNOYED if any(words.first(text[:LONGEST_SAMPLE]) for words in lists) else Mood.NEUTRAL


def situation_of(reply: Reply, passages: Sequence[Passage], language: Language, classifier: Classifier) -> Situation:
    """One passage of bad news makes the whole reply bad news, and the rest of a streamed answer delicate."""
    if isinstance(language, GenericLanguage):
        return _unclassified(reply, language)
    # With typical facts, so that a figure or a date cannot tip the news and cost another run of the engine.
    texts = list(map(with_typical_facts, passages))
    news = list(map(classifier.news, texts)) or [News.NEUTRAL]
    # A template's wordings are made ahead of time, for any place in a conversation.
    is_placed = reply.template is None and bool(reply.turns)
    said = reply.part.said
    return Situation(
        mood=reply.history.mood,
        news=News.BAD if News.BAD in news else news[0],
        delicate=any(map(classifier.is_delicate, [*texts, *said])),
        opens=is_placed and not reply.history.sent and not said,
        cue=_cue_of(reply, language, classifier) if is_placed or said else Cue.UNKNOWN,
        spoken=is_spoken(reply.channel, reply.source),
        part=reply.part,
    )


def _unclassified(reply: Reply, language: GenericLanguage) -> Situation:
    """Without the classifier, a calm customer cannot be told from an upset one who uses no listed word.

    So the wording is sober wherever a customer may have spoken, unless the caller says that they are pleased.
    """
    said = reply.part.said
    has_customer = reply.template is not None or bool(reply.turns) or bool(reply.history.sent)
    is_unread = has_customer and reply.history.mood != Mood.PLEASED
    is_placed = reply.template is None and bool(reply.turns)
    cue = language.cue_of(reply.turns) if is_placed else Cue.UNKNOWN
    return Situation(
        mood=reply.history.mood,
        delicate=is_unread or any(map(language.meaning.is_bad_news, [reply.source, *said])),
        opens=is_placed and not reply.history.sent and not said,
        cue=Cue.OWN_REPLY if said else cue,
        spoken=is_spoken(reply.channel, reply.source),
        part=reply.part,
    )


def _cue_of(reply: Reply, language: Language, classifier: Classifier) -> Cue:
    if reply.part.said:
        return Cue.OWN_REPLY
    # The known mood is tested first, which spares a run of the classifier for every calm customer.
    if reply.history.mood in UPSET and _is_first_complaint(reply.turns[-RECENT_TURNS:], classifier):
        return Cue.COMPLAINT
    return language.cue_of(reply.turns)


def _is_first_complaint(turns: Sequence[Turn], classifier: Classifier) -> bool:
    """Words of empathy sound canned the second time."""

    def complains(turn: Turn) -> bool:
        return mood_of([turn], classifier) in UPSET and classifier.is_complaint(turn.text)

    return complains(turns[-1]) and not any(map(complains, turns[:-1]))
