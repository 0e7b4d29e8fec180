"""Finds banned phrases, and takes out those that a sentence can do without."""

from collections.abc import Iterator, Sequence

import regex

from intone.middleware.languages.en.rules.context import Context
from intone.middleware.languages.en.words import AUXILIARIES, DETERMINERS, INSTRUCTIONS, PREPOSITIONS, is_common
from intone.middleware.text.prose import Breach, Edit, ban_message, whole_phrase
from intone.middleware.text.words import word_set


def _phrases(text: str) -> frozenset[str]:
    return frozenset(text.split(", "))


# These may go from anywhere in a clause.
_ADVERBS = _phrases(
    "unfortunately, fortunately, regrettably, regretfully, sadly, luckily, thankfully, frankly, honestly, basically, "
    "actually, obviously, literally, really, truly, very, totally, absolutely, definitely, certainly, simply, just, "
    "please, pls, kindly, of course, super"
)
# Before a verb these can say how it is done, so there they go only from the start of an instruction.
_ALSO_OF_MANNER = _phrases("honestly, frankly, literally, simply, just, super")
# These may go where punctuation sets them off, even as a sentence of their own.
_INTERJECTIONS = _phrases(
    "oops, whoops, uh oh, uh-oh, oh no, oh, ah, aw, hmm, um, wow, yay, woohoo, hooray, yikes, ugh, alas, lol, haha, "
    "arr, arrr, ahoy, hey, hiya, yo, awesome, cool, great, perfect, amazing, brilliant, fantastic, wonderful, "
    "good news, great news, bad news, no worries, no problem, don't worry, sorry, i'm sorry, we're sorry, apologies"
)
# These may go only where a comma ties them to a sentence.
_ASIDES = _phrases(
    "well, anyway, ok, okay, alright, sure, clearly, naturally, by the way, btw, fyi, to be honest, as you know, "
    "in fact, needless to say, at the end of the day, for your information, as mentioned, i'm afraid, we're afraid, "
    "mate, matey, buddy, pal, dude, bro, guys, folks, friend, my friend, dear, hun, sir, madam"
)
# These lead into a clause that can stand alone.
_LEAD_IN = regex.compile(
    r"(?i)(?:(?:please|kindly) )?(?:note|be (?:advised|aware|informed))(?: that|[,:])"
    r"|(?:please|kindly) (?:note|be advised)(?= (?:we|you|it|there)\b)"
    r"|(?:i'm|i am|we're|we are) (?:afraid(?: that|(?= (?:i|we|you|your|it|the|there|this)\b))|sorry,? but)"
    r"|(?:i|we) regret to (?:say|inform you|tell you) that"
)
_UP_TO_NEXT_WORD = regex.compile(r"(?:[,:.!]{1,3}+|\s?[—–-])?\s{1,9}+(?=(?P<word>[\w'\ufffc$£€]++))")
_COMMA_BEFORE = regex.compile(r"(?r),?\s{1,9}")
_SAME_IN_FULL = {"i am": "i'm", "we are": "we're", "do not": "don't"}
_ANSWERS = _phrases("absolutely, definitely, certainly, of course, sure, ok, okay, alright, obviously, naturally")
_NEGATIONS = word_set("not never no cannot")
_NEEDS_ITS_ADVERB = word_set("not so much well many as like about do enough and or")
_CLAUSE_OPENERS = word_set("and but so or then")


def breaches(context: Context, banned_phrases: Sequence[str]) -> Iterator[Breach]:
    for phrase in sorted(banned_phrases, key=len, reverse=True):
        for match in whole_phrase(phrase).finditer(context.text):
            edits = () if context.is_fact(*match.span()) else _removal(context, *match.span())
            yield Breach(ban_message(phrase), edits)


def _removal(context: Context, start: int, end: int) -> tuple[Edit, ...]:
    text = context.text
    phrase = " ".join(text[start:end].lower().split())
    for long, short in _SAME_IN_FULL.items():
        phrase = phrase.replace(long, short)
    previous = context.before(start)[0]
    opens = context.starts_sentence(start)
    if opens or previous == "," or previous in _CLAUSE_OPENERS:
        lead_in = _LEAD_IN.match(text, start)
        if lead_in and lead_in.end() >= end and phrase not in {"please", "kindly"}:
            return _without_opener(context, start, lead_in.end())
    if phrase not in _ADVERBS | _INTERJECTIONS | _ASIDES:
        return ()
    following = context.after(end)[0]
    if following[:1].isalnum() or following[:1] in set("\ufffc$£€"):
        return _without_adverb(context, start, end) if phrase in _ADVERBS else ()
    if opens:
        is_sentence = following in {".", "!"} and phrase in _INTERJECTIONS
        is_aside = following in {",", ":", "—", "–", "-"}
        # "Of course, sir." would lose its answer.
        keeps_answer = phrase not in _ANSWERS or len(context.sentence_at(start).split()) > 4
        return _without_opener(context, start, end) if is_sentence or (is_aside and keeps_answer) else ()
    return _without_aside(context, start, end, phrase)


def _without_opener(context: Context, start: int, end: int) -> tuple[Edit, ...]:
    """Take out the first words of a clause with their punctuation, and pass their capital on."""
    rest = _UP_TO_NEXT_WORD.match(context.text, end)
    if not rest or rest["word"] in {"but", "about", "though", "to", "for", "not"}:
        return ()
    is_address = context.text[end] == "," and context.is_fact(*rest.span("word"))
    if is_address and context.after(rest.end("word"))[0] in {"", ".", "!"}:
        return ()  # "Sorry, Sam." would leave only the name.
    removal = Edit(start, rest.end(), "")
    word = rest["word"]
    keeps_case = not word.islower() or not is_common(word) or context.is_fact(*rest.span("word"))
    if context.text[start].isupper() and context.starts_sentence(start) and not keeps_case:
        return removal, Edit(rest.end(), rest.end() + 1, word[0].upper())
    return (removal,)


def _without_adverb(context: Context, start: int, end: int) -> tuple[Edit, ...]:
    """Take out an adverb that stands directly before another word."""
    phrase = context.text[start:end].lower()
    previous, earlier, *_ = context.before(start)
    following = context.after(end)[0]
    opens_clause = not previous[:1].isalnum() or previous in _CLAUSE_OPENERS
    if previous in _NEGATIONS or previous.endswith("n't") or (phrase == "very" and previous in DETERMINERS - {"a"}):
        return ()
    if following in _NEEDS_ITS_ADVERB and not (following == "do" or (following == "not" and previous in AUXILIARIES)):
        return ()
    if following in PREPOSITIONS and not opens_clause and previous not in AUXILIARIES:
        return ()
    if phrase == "please" and not opens_clause and (previous == "to" or following in DETERMINERS | {"you"}):
        return ()
    if phrase in _ALSO_OF_MANNER:
        leads_verb = opens_clause or previous in {"please", "can", "you", "i", "we"} or previous.endswith("'ll")
        is_verb = following in INSTRUCTIONS | {"need", "want", "wanted"} and "n't" not in earlier
        if not (leads_verb and is_verb):
            return ()
    removal = _without_opener(context, start, end)
    return removal and removal + context.article_edits(start, following)


def _without_aside(context: Context, start: int, end: int, phrase: str) -> tuple[Edit, ...]:
    """Take out words that end a clause, with the commas that set them off."""
    lead = _COMMA_BEFORE.match(context.text, 0, start)
    previous, earlier, *_ = context.before(start)
    following, later, *_ = context.after(end)
    if not lead or following not in {",", ".", "!", "?", ":", ""}:
        return ()
    if previous in _CLAUSE_OPENERS and following == "," and phrase in _ADVERBS:
        return _without_opener(context, start, end)
    if previous != ",":
        is_courtesy = phrase == "please" and previous not in {"to", "you", "say"}
        return (Edit(lead.start(), end, ""),) if is_courtesy or phrase == "unfortunately" else ()
    if phrase in _INTERJECTIONS - {"sorry"} and phrase.isalpha() and is_common(phrase):
        return ()  # "It is light, cool, and dry."
    # Between a verb and its helper, neither comma has another use.
    splits_verb = following == "," and (earlier in AUXILIARIES | _CLAUSE_OPENERS or later in AUXILIARIES)
    return (Edit(lead.start(), end + splits_verb, ""),)
