"""Rules for a candidate that need more than its original: the situation, the persona, or where the facts stand."""

from collections.abc import Iterator
from typing import Protocol

import regex

from intone.middleware.languages.en.checks.analysis import Analysis, any_phrase, stem
from intone.middleware.languages.en.facts import starts_sentence
from intone.middleware.languages.en.words import DETERMINERS, FUNCTION_WORDS, INSTRUCTIONS, is_common
from intone.middleware.text.protection import without_placeholders
from intone.middleware.text.words import words_of
from intone.middleware.types import PLACEHOLDER, News, Passage, Situation

CHEER = any_phrase(
    r"ya+y+|woo+\w*|whee+|hoo?ray|hurrah|huzzah|yippee|yee-?haw|yo[- ]ho|ta-?da|boom|bam|ha(?:ha)*|lol|ooh+|wow|whoa"
    r"|awesome|amazing|fantastic|fab\w*|brilliant|wonderful|marvel+ous|splendid|excellent|perfect|lovely|great|super"
    r"|sweet|nice|cool|delight\w*|thrilled|stoked|excit\w+|pleased|pleasure|glad|happ(?:y|ily)|enjoy|fun|easy|peasy"
    r"|cheers|no (?:worries|problem|biggie|sweat|stress)|all good|you bet\w*|sure thing"
)
_CELEBRATION = any_phrase(
    r"(?:good|great|happy|lovely|wonderful|brilliant) news|congrat\w+|hoo?ray|hurrah|huzzah|woo+hoo+|ya+y+|ta-?da"
    r"|(?:delighted|thrilled|pleased|glad|happy) to (?:say|confirm|inform|advise"
    r"|tell|report|share)|well done|all (?:set|sorted|done)"
)
_EXCITEMENT = any_phrase("boom|bam|wow|whoa|yo[- ]ho|rest assured")
REGRET = any_phrase(
    r"sorry|apolog\w+|regret\w*|unfortunately|sadly|alas|afraid|bad news|oh (?:no|dear)|uh[- ]oh|ugh|bummer|oops\w*"
    r"|whoops|yikes|annoyingly|pardon|forgive|hate to|darn|shoot|drat|aw+"
)
APOLOGY = any_phrase(r"sorry|apolog\w+")
_EXCLAIMED = any_phrase("oh (?:no|dear)|uh[- ]oh|ugh|oops|aw+")
_YES = any_phrase(r"yes|yep|yeah|yup|yeh|you bet\w*|absolutely|indeed|affirmative")
AGREEMENT = any_phrase(r"(?:you are|that is) (?:\w+ly |so |quite )?(?:right|correct|true)(?=[,.!])|(?:i|we) agree")
_NO = any_phrase(r"nope|nah|nay|negative|(?<=^)no(?=[,.!])")
_NEGATION = any_phrase("no|not|never|only")
_DENIAL = any_phrase("not|(?<!oh )no(?= (?!worries|problem|rush|sweat|stress))")
_SYMPATHY = any_phrase("sorry to hear")
_ASKS_TO_ACT = any_phrase("(?i:please|kindly|(?:can|could|would) you (?!like|prefer|rather)\\w+)")
_ASKS_A_FAVOUR = any_phrase(r"(?i:(?:so (?:kind|good) as to|you kindly|you mind) (?!tell|confirm|let|say|advise)\w+)")
_FIRST_WORD = regex.compile(r"(?<=^|[.!?] )\pL++")
_INVITES = any_phrase("(?i:welcome to|feel free|free to)")
_ALLOWS = any_phrase("(?i:can|may|could|if|able|welcome|whenever)")
_ANNOUNCES_A_QUESTION = any_phrase(
    "(?i:(?:quick|one) (?:question|q|check)|just (?:checking|wondering|to check)|(?:may|might) i ask)"
)
_OPENER = regex.compile(r"^(?:\w++ ?){1,4}[,!:.—–] ?")
_GREETING = any_phrase(r"hi+|hey+|hello|hiya|heya|howdy|ahoy|greetings|good (?:day|morning|afternoon|evening)")
_TIME_OF_DAY = any_phrase("morning|afternoon|evening|tonight|weekend|sir|madam|ma'am")
_ADDRESS = regex.compile(r"(?i)^(?:https?:|www\.)|^\{\w*(?:url|link)\w*\}$")
_ASIDE = regex.compile(r"(?<=^|[,.!?] )\pL+(?=[,.!?]|$)")
NEW_NAME = regex.compile(r"(?<=[\w,] )\p{Lu}\p{Ll}+")
_WHOLE_WORD = regex.compile(r"\pL+(?:-\pL+)+|\pL{4,}")
_LEADING_ARTICLE = regex.compile(r"The \p{Ll}")
_VOWEL_SOUND = regex.compile(r"\A\W*+(?:8|1[18](?!\d)|(?i:[aeiou])|\p{Lu}(?!\p{Ll}))|\A[{\[<*]")


class Vocabulary(Protocol):
    """What a persona's examples show of its words."""

    def uses(self, phrase: str) -> bool: ...

    def may_add(self, word: str) -> bool: ...

    def is_foreign(self, phrase: str) -> bool: ...


def faults(passage: Passage, candidate: str, situation: Situation, is_first: bool) -> list[str]:
    """The rules for a candidate that was written freely. `is_first` says that its passage opens the reply."""
    original = Analysis(passage.original)
    rewrite = Analysis(passage.restore(candidate))
    found = {
        "facts": jargon(passage.text, candidate),
        "tone": tone(original, rewrite, situation),
        "grammar": placement(passage, candidate, lower_case=candidate.islower()),
        "structure": structure(passage.text, candidate, follows_another=not is_first),
        "greeting": greeting(original, rewrite, may_greet=situation.opens and is_first),
    }
    return [f"{name}: {fault}" for name, each in found.items() for fault in each]


def tone(original: Analysis, rewrite: Analysis, situation: Situation) -> Iterator[str]:
    is_good = situation.news == News.GOOD
    out_of_place = {
        CHEER: situation.sober,
        _CELEBRATION: situation.sober or not is_good,
        REGRET: situation.news != News.BAD,
        _EXCITEMENT: not is_good,
        # The engine cannot see what the customer asked, so it may not answer yes or no on its own.
        _YES: not is_good,
        # It would make the bot vouch for whatever the customer claimed.
        AGREEMENT: True,
        _NO: not original.find(_NEGATION),
        _DENIAL: not original.find(_NEGATION),
        _SYMPATHY: not situation.upset,
        _TIME_OF_DAY: True,
    }
    for pattern, is_out_of_place in out_of_place.items():
        added = pattern.findall(rewrite.plain)
        if is_out_of_place and len(added) > len(pattern.findall(original.plain)):
            yield f"“{added[0]}” does not suit this reply"
    if len(REGRET.findall(_EXCLAIMED.sub("", rewrite.plain))) > max(1, len(REGRET.findall(original.plain))):
        yield "it apologises twice"
    if original.find(APOLOGY) and not rewrite.find(REGRET) and situation.sober:
        yield "the apology is gone"


def leak(source: str, candidate: str, voice: Vocabulary) -> Iterator[str]:
    """Every new word has to be one of manner: one that many voices add, or that this persona keeps using."""
    yield from new_name(source, candidate)
    for aside in _ASIDE.findall(candidate.lower()):
        if aside not in source.lower() and voice.is_foreign(aside) and not REGRET.match(aside):
            yield f"this persona never says “{aside}”"
    for word in new_content(source, candidate, voice):
        yield f"“{word}” is not in the reply, and is no matter of manner"


def new_name(source: str, candidate: str) -> Iterator[str]:
    return (f"“{name}” looks like a name" for name in NEW_NAME.findall(candidate) if name not in source)


def new_content(source: str, candidate: str, voice: Vocabulary) -> Iterator[str]:
    own_words = words_of(source)
    own_stems = Analysis(without_placeholders(source)).stems
    for word in words_of(without_placeholders(candidate)):
        head = word.removesuffix("'s")
        is_the_replys = head in own_words or (stem(head) in own_stems and is_common(head))
        if head not in FUNCTION_WORDS and not is_the_replys and not voice.may_add(word):
            yield word


def jargon(source: str, candidate: str) -> Iterator[str]:
    """A rare or hyphenated word may be a name that protection could not tell from prose."""
    for word in _WHOLE_WORD.findall(without_placeholders(source).lower()):
        if ("-" in word or not is_common(word)) and word not in candidate.lower():
            yield f"lost “{word}”"


def placement(source: Passage, candidate: str, lower_case: bool = False) -> Iterator[str]:
    """The engine never saw the facts, so it cannot know which take a capital or "an"."""
    for match in PLACEHOLDER.finditer(candidate):
        fact = source.facts[match[0]]
        was_at = source.text.index(match[0])
        places = (source.text, was_at), (candidate, match.start())
        was_first, is_first = (starts_sentence(*place) for place in places)
        next_word = words_of(source.text[was_at + len(match[0]) :])[:1]
        capital_is_positional = _LEADING_ARTICLE.match(fact) or (
            fact.istitle() and (is_common(fact) or fact.endswith("ing") or not DETERMINERS.isdisjoint(next_word))
        )
        if was_first and not is_first and capital_is_positional:
            yield f"“{fact}” keeps its capital in mid-sentence"
        if is_first and not was_first and fact[0].islower() and not lower_case:
            yield f"“{fact}” starts a sentence without a capital"
        was_clear, is_clear = (not text[at + len(match[0]) :][:1].strip() for text, at in places)
        may_be_a_list = source.text[:was_at].rstrip().endswith(":")
        if was_clear and not is_clear and (may_be_a_list or _ADDRESS.search(fact)):
            yield f"punctuation now touches “{fact}”, and could be taken for part of it"
        was_after, is_after = (text[:at].split()[-1:] for text, at in places)
        if fact[0].isdigit() and is_after and was_after == [f"{is_after[0]},"]:
            yield f"“{fact}” runs into what a comma kept apart from it"
        article = words_of(candidate[: match.start()])[-1:]
        if article != words_of(source.text[:was_at])[-1:] and (
            article == ["an"] or (article == ["a"] and _VOWEL_SOUND.match(fact))
        ):
            yield f"“{article[0]} {fact}”"


def greeting(original: Analysis, rewrite: Analysis, may_greet: bool) -> Iterator[str]:
    if (
        not may_greet
        and rewrite.find(_GREETING)
        and not original.find(_GREETING)
        and "welcome" not in original.words[:1]
    ):
        yield "this is not the start of the conversation"


def structure(source: str, candidate: str, follows_another: bool) -> Iterator[str]:
    if source.endswith(":") != candidate.endswith(":"):
        yield "a colon leads into what follows, and must stay last"
    if "?" in source and "?" not in candidate:
        yield "the question mark is gone"
    is_request = _ASKS_TO_ACT.search(source) or any(
        word.lower() in INSTRUCTIONS for word in _FIRST_WORD.findall(source)
    )
    if "?" in source and not is_request and _ASKS_A_FAVOUR.search(candidate):
        yield "a question became a request"
    if _INVITES.search(candidate) and not _INVITES.search(source) and not _ALLOWS.search(source):
        yield "it offers a choice that the reply does not"
    if "?" not in candidate and _ANNOUNCES_A_QUESTION.search(candidate) and not _ANNOUNCES_A_QUESTION.search(source):
        yield "it announces a question, and asks none"
    if "?" in candidate and "?" not in source and (INSTRUCTIONS | {"please"}).isdisjoint(words_of(source)):
        yield "a statement became a question"
    opener = _OPENER.match(candidate)
    if follows_another and opener and set(words_of(opener[0])).isdisjoint(words_of(source)[:4]):
        yield "an opening phrase in mid-reply"
