"""Finds where a phrase may be added to a passage. Each use has its own situation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex

from intone.middleware.languages.en.checks.analysis import Analysis
from intone.middleware.languages.en.licences.capitals import can_lose_its_capital
from intone.middleware.languages.en.licences.edits import Change, Edit, capitalised, lowered
from intone.middleware.languages.en.licences.person import in_person
from intone.middleware.languages.en.licences.sentences import Sentence, Trait, traits_of
from intone.middleware.types import Cue, Situation
from intone.persona_store.persona import PhraseUse

LONGEST_CAVEAT = 26  # words in a sentence that can take "Please note that"
LONGEST_TAGGED = 14  # and ", matey"
SHORTEST_ANSWER = 5  # after "Ok so", a bare "it is not" concedes a point
_CHEERFUL = {
    PhraseUse.ACKNOWLEDGEMENT,
    PhraseUse.ASSENT,
    PhraseUse.GOOD_NEWS,
    PhraseUse.DONE,
    PhraseUse.INSTRUCTION,
    PhraseUse.AFTER_DONE,
}
_FOR_GRAVE_MATTERS = {PhraseUse.BAD_NEWS, PhraseUse.MISHAP, PhraseUse.EMPATHY, PhraseUse.ASSENT}
_SETBACKS = {Trait.REFUSAL, Trait.MISHAP, Trait.APOLOGY, Trait.BAD}
_MISFORTUNES = {Trait.MISFORTUNE, Trait.MISHAP, Trait.APOLOGY, Trait.BAD}
_MAY_RECUR = {"let", "know", "got"}
_HAS_LEAD_IN = regex.compile(
    r"(?i)(?:please (?:note|be)|note|remember|keep in|just|it (?:looks|seems|appears)|looks|i(?: am|'m) afraid"
    r"|(?:i|we) (?:can confirm|regret)|here|that(?:'s| is| means| way)|this (?:means|way)|good news|may i ask)\b"
)
# It has a figure, a date or a time, or says what is on offer. Chat and description do not.
_IS_A_FACT = regex.compile(
    r"(?i)^(?!I\b|it\b|you w(?:ant|ould)\b|th(?:at|is|ey|ese|ere)\b|.{150})"
    r"(?!.{0,150}\b(?:booked|confirmed|reserved|renewed|earliest)\b)"  # that is the reply's point, and no aside
    r"(?=.{0,150}(?:⟦(?!name|term|link)|\b(?:available|allowed|permitted|included|free|open|served|cover)\b))"
)
_ASKS_FOR_DETAIL = regex.compile(
    r"(?i)(?:please |(?:can|could) you (?:please )?)(?:send|share|provide|enter|tell|give|confirm|upload|type) "
    r"|(?:what(?: is|'s)|(?:can|could|may) (?:i|we) (?:have|get)) (?:your|the) (?:\w{1,20} ){0,2}"
    r"(?:name|number|address|code)$"
)
_ASKS_TO_CONFIRM = regex.compile(r"(?i)\b(?:confirm|verify|review)\b")
_HAS_ITS_OPENER = regex.compile(
    r"(?i)(?:yes|yep|yeah|no|nope|sure|ok(?:ay)?|of course|certainly|great|got it"
    r"|[ao]{1,3}h|aw{1,3}|oops|hm{2,4}|ugh|yay|wow)\b"
)
_IS_NOT_FOR_NOW = regex.compile(r"(?i)if|once|when|after|please (?:wait|hold)")
_MAY_MEAN_YES = regex.compile(r"(?i)(?:right|ok|kk|aight)(?!.{0,9} so)")
_OPENS_FORMALLY = regex.compile(r"(?i)please|kindly|(?:at|for|in|on|to) wh")
_SO = regex.compile(r"(?i)\bso+\b")
_ASIDE = regex.compile(r"(?i)^(?:just|for|fyi|so|good to|psst)|\b(?:lil|gentle|small|quick) note")
_WARNS = regex.compile(r"(?i)\bnote that\b")
_SAYS_NOTHING_IS_LEFT = regex.compile(r"(?i)(?:all|re) set\b|good to go|good shape|(?:all|you\S{0,3}) (?:all )?sorted")
_IS_A_HEADING = regex.compile(r"(?i)status|update|report|info|attention|here(?:'s| is)")
_ANNOUNCES = regex.compile(r"(?i)news|status|update|confirm(?:ing)?(?: that)?$")
_CALLS_IT_EASY = regex.compile(r"(?i)eas[yi]|simple|nothing")
_GIVES_TIME = regex.compile(r"(?i)when|in your own|at your")
_ASKS_FOR_A_MESSAGE = regex.compile(r"(?i)(?:please )?(?:send|share|provide|enter|tell|let|choose|pick|select) ")
_MILD_REGRET = regex.compile(r"(?i)sorry|apolog|regret|afraid|fear|sadly|alas|unfortunately|\bbut\b")
_REPORTS_OWN_ACT = regex.compile(r"(?i)(?:I|we)(?: have|'ve) (?!found\b|an? |no\b|not\b|run\b|sold\b|⟦)")
_GAIN = regex.compile(r"(?i)\b(?:refund|credit|waive|discount|free|sav(?:e|ing)|qualif|eligible|approved)")
_CONTRAST = regex.compile(r"(?i)\b(?:but|though|although|however|also|too|still)\b")
_SECOND_CLAUSE = regex.compile(r"(?i)\band (?:the|their|its|it|they|we|you|your|there|I)\b")
_BUT = regex.compile(r", but (?=(?:it|they|you|we|I|the|your|there) )")
_STANDS_FOR_BUT = regex.compile(r", (?:though|tho|mind|mind you)")
_BAD_PLACE_FOR_A_TAG = regex.compile(r"(?i)[,:;(\"]|⟦(?:link|term|slot|name)\d⟧$|\b(?:please|you|is|called)$")


@dataclass(frozen=True)
class Addition:
    """A phrase as a persona writes it, with the punctuation that joins it to its sentence."""

    text: str
    use: PhraseUse
    is_serious: bool = False
    is_vetted: bool = True


@dataclass(frozen=True)
class Place:
    """Where a passage stands in its reply."""

    reply: frozenset[Trait]  # the traits of all the reply's sentences
    is_first: bool
    is_last: bool


def additions_in(
    passage: str,
    sentences: Sequence[Sentence],
    additions: Sequence[Addition],
    situation: Situation,
    place: Place,
    person: str | None,
) -> Iterator[Edit]:
    said = Analysis(passage).stems - _MAY_RECUR
    for index, sentence in enumerate(sentences):
        words = passage[sentence.body : sentence.end]
        opens = place.is_first and index == 0
        closes = place.is_last and index == len(sentences) - 1
        previous = sentences[index - 1].traits if index else frozenset()
        before = _uses_before(sentence, words, situation, place.reply, opens)
        if _ASKS_TO_CONFIRM.search(passage, 0, sentence.start):  # what follows is a detail to check, and no aside
            before -= {PhraseUse.CAVEAT, PhraseUse.INFORMATION}
        if not opens and Trait.DONE not in previous:  # a further fact may be the point, unless it is a deed's detail
            before -= {PhraseUse.INFORMATION}
        after = _uses_after(sentence.traits, words, previous, place.reply, closes)
        turn = _caveat_after_but(sentence, words)
        inside = {PhraseUse.CAVEAT, PhraseUse.AFTER_CAVEAT} if turn else set()
        for addition in additions:
            if addition.use not in before | after | inside:
                continue
            if _is_out_of_place(addition, sentence, words, situation, opens):
                continue
            text = in_person(addition.text, person)
            if text is None or not said.isdisjoint(Analysis(text).stems):
                continue
            if turn and addition.use in inside:
                changes = _put_inside(text, passage, sentence, turn)
            elif addition.use in before:
                changes = _put_before(text, sentence, words, opens)
            else:
                changes = _put_after(text, sentence, words, closes)
            if changes:
                yield Edit(changes, addition.use, addition.text, addition.is_vetted)


def _is_out_of_place(addition: Addition, sentence: Sentence, words: str, situation: Situation, opens: bool) -> bool:
    """Whether this phrase does not fit, although its use does."""
    use, traits = addition.use, sentence.traits
    if _breaks_a_limit_of_its_use(addition, traits, words, situation, opens):
        return True
    if not opens and _IS_A_HEADING.match(addition.text):
        return True
    if _SAYS_NOTHING_IS_LEFT.search(addition.text) and Trait.SETTLED not in traits:
        return True
    if Trait.GRAVE in traits:
        return use not in _FOR_GRAVE_MATTERS or not addition.is_serious
    if addition.is_serious:
        return False
    if use == PhraseUse.BAD_NEWS and Trait.MISFORTUNE not in traits and not _MILD_REGRET.search(addition.text):
        return True
    if use == PhraseUse.DONE and Trait.WELCOME not in traits:
        return True
    return situation.sober if use in _CHEERFUL else situation.upset


def _breaks_a_limit_of_its_use(
    addition: Addition, traits: frozenset[Trait], words: str, situation: Situation, opens: bool
) -> bool:
    phrase, cue = addition.text, situation.cue
    match addition.use:
        case PhraseUse.FILLER:
            informs = Trait.ASSERTION in traits and traits.isdisjoint({Trait.DONE, Trait.PROMISE})
            return bool(
                (not addition.is_serious and _OPENS_FORMALLY.match(words))
                or (_SO.search(phrase) and _SO.search(words))
                or (_MAY_MEAN_YES.search(phrase) and (informs or cue not in {Cue.REQUEST, Cue.ANSWER}))
            )
        case PhraseUse.INFORMATION:
            return bool(
                # What opens a reply is usually what the customer asked for, and so no aside.
                (opens and cue != Cue.OWN_REPLY and _ASIDE.search(phrase))
                or (opens and cue == Cue.ANSWER)
                or (Trait.OBLIGING in traits and _WARNS.search(phrase))
                or Trait.COST in traits  # it would make a warning, or a status, of a price
            )
        case PhraseUse.INSTRUCTION:
            return bool(
                (cue != Cue.QUESTION and _CALLS_IT_EASY.search(phrase))
                # Any other step may have its own time, as "Bring your passport" has.
                or (_GIVES_TIME.match(phrase) and not _ASKS_FOR_A_MESSAGE.match(words))
            )
        case PhraseUse.ADDRESS:
            return cue == Cue.TROUBLE
        case PhraseUse.CAVEAT:
            return bool(situation.upset and _ASIDE.search(phrase))
        case PhraseUse.DONE:
            return bool(_REPORTS_OWN_ACT.match(words) and _ANNOUNCES.search(phrase))
    return False


def _uses_before(
    sentence: Sentence, words: str, situation: Situation, reply: frozenset[Trait], opens: bool
) -> set[PhraseUse]:
    traits = sentence.traits
    if sentence.start < sentence.body or _HAS_LEAD_IN.match(words) or traits & {Trait.SOCIAL, Trait.APOLOGY}:
        return set()
    states = Trait.ASSERTION in traits
    fitting = {
        PhraseUse.BAD_NEWS: _is_bad_news(traits, words, reply) and Trait.MISHAP not in traits,
        PhraseUse.INFORMATION: _informs(traits, words) and reply.isdisjoint(_SETBACKS - {Trait.BAD}),
        PhraseUse.CAVEAT: states and Trait.CAVEAT in traits and len(words.split()) <= LONGEST_CAVEAT,
    }
    uses = {use for use, fits in fitting.items() if fits}
    return uses | _uses_that_open(traits, words, situation, reply) if opens else uses


def _uses_that_open(
    traits: frozenset[Trait], words: str, situation: Situation, reply: frozenset[Trait]
) -> set[PhraseUse]:
    cue = situation.cue
    states = Trait.ASSERTION in traits
    asks = Trait.QUESTION in traits and (cue != Cue.UNKNOWN or Trait.ADDRESSED in traits)
    moves_on = (asks and "else" not in words) or bool(traits & {Trait.COMMAND, Trait.DONE, Trait.PROMISE})
    answers = states and cue == Cue.QUESTION and len(words.split()) >= SHORTEST_ANSWER
    goes_well = reply.isdisjoint(_SETBACKS)
    goes_along = goes_well and moves_on and Trait.NEGATED not in reply
    is_an_easy_step = {Trait.COMMAND, Trait.LIGHT, Trait.STATEMENT} <= traits and not _IS_NOT_FOR_NOW.match(words)
    is_a_plain_question = asks and Trait.SIMPLE in traits and traits.isdisjoint({Trait.OFFER, Trait.FOLLOWED})
    is_a_sentence = bool(traits & {Trait.ASSERTION, Trait.QUESTION, Trait.COMMAND})
    may_greet = situation.opens and cue != Cue.UNKNOWN and is_a_sentence and not _HAS_ITS_OPENER.match(words)
    fitting = {
        PhraseUse.GREETING: may_greet and not reply & {Trait.SOCIAL, Trait.CHECK},
        PhraseUse.FILLER: goes_well and cue != Cue.OWN_REPLY and (moves_on or answers or _informs(traits, words)),
        PhraseUse.ACKNOWLEDGEMENT: goes_along and cue == Cue.ANSWER,
        PhraseUse.ASSENT: goes_along and cue == Cue.REQUEST,
        PhraseUse.GOOD_NEWS: _is_good_news(traits, words, reply),
        PhraseUse.DONE: Trait.DONE in traits and reply.isdisjoint({Trait.BAD, Trait.COMMAND}),
        PhraseUse.MISHAP: Trait.MISHAP in traits and Trait.APOLOGY not in reply,
        PhraseUse.QUESTION: is_a_plain_question and not _ASKS_FOR_DETAIL.match(words),
        PhraseUse.CHECK: Trait.CHECK in traits and Trait.FOLLOWED not in traits,
        PhraseUse.INSTRUCTION: is_an_easy_step,
        PhraseUse.EMPATHY: cue == Cue.COMPLAINT and (states or moves_on) and not reply & {Trait.APOLOGY, Trait.SOCIAL},
    }
    return {use for use, fits in fitting.items() if fits}


def _uses_after(
    traits: frozenset[Trait], words: str, previous: frozenset[Trait], reply: frozenset[Trait], closes: bool
) -> set[PhraseUse]:
    asks = {Trait.QUESTION, Trait.ADDRESSED} <= traits
    is_a_sentence = asks or bool(traits & {Trait.ASSERTION, Trait.COMMAND})
    nothing_is_left = reply.isdisjoint({Trait.ASKS, Trait.COMMAND, Trait.CAVEAT, Trait.PROMISE})
    qualifies = Trait.ASSERTION in previous and Trait.NEGATED not in previous and not _CONTRAST.search(words)
    fitting = {
        PhraseUse.ADDRESS: is_a_sentence and reply.isdisjoint(_MISFORTUNES),
        PhraseUse.AFTER_REQUEST: closes and Trait.SOCIAL not in reply and _ASKS_FOR_DETAIL.match(words) is not None,
        PhraseUse.AFTER_DONE: closes and Trait.WELCOME in traits and nothing_is_left,
        PhraseUse.AFTER_BAD_NEWS: _is_bad_news(traits, words, reply),
        PhraseUse.AFTER_CAVEAT: {Trait.CAVEAT, Trait.ASSERTION} <= traits and qualifies,
    }
    return {use for use, fits in fitting.items() if fits}


def _caveat_after_but(sentence: Sentence, words: str) -> int | None:
    """Where a clause that limits the one before it starts, as in "…, but they cannot be refunded"."""
    match = _BUT.search(words)
    if match is None or Trait.ASSERTION not in sentence.traits or sentence.traits & {Trait.SOCIAL, Trait.APOLOGY}:
        return None
    first, second = (traits_of(clause, sentence.mark) for clause in (words[: match.start()], words[match.end() :]))
    limits = Trait.ASSERTION in second and bool(second & {Trait.CAVEAT, Trait.REFUSAL}) and Trait.MISHAP not in second
    return sentence.body + match.end() if limits and Trait.NEGATED not in first else None


def _informs(traits: frozenset[Trait], words: str) -> bool:
    is_a_report = Trait.ASSERTION in traits and traits.isdisjoint({Trait.DONE, Trait.PROMISE})
    return is_a_report and _IS_A_FACT.match(words) is not None


def _is_good_news(traits: frozenset[Trait], words: str, reply: frozenset[Trait]) -> bool:
    """That the bot did as it was told is no news, and a reply that brings a charge is not all good."""
    is_good = {Trait.ASSERTION, Trait.GOOD} <= traits and traits.isdisjoint({Trait.NEGATED, Trait.OBSERVES})
    return is_good and not _REPORTS_OWN_ACT.match(words) and (Trait.COST not in reply or bool(_GAIN.search(words)))


def _is_bad_news(traits: frozenset[Trait], words: str, reply: frozenset[Trait]) -> bool:
    """Both its words and the classifier must say so, of the whole sentence. The reply must not be sorry already."""
    is_bad = {Trait.ASSERTION, Trait.REFUSAL, Trait.DELICATE} <= traits and not _REPORTS_OWN_ACT.match(words)
    says_more = _CONTRAST.search(words) or _SECOND_CLAUSE.search(words)
    return is_bad and Trait.APOLOGY not in reply and not says_more


def _put_before(phrase: str, sentence: Sentence, words: str, opens: bool) -> tuple[Change, ...]:
    stands_alone = phrase.endswith((".", "!", "…"))
    if (stands_alone and not opens) or (phrase.endswith(" that") and words.lower().startswith("that")):
        return ()
    if not stands_alone and not can_lose_its_capital(words, sentence.traits):
        return ()
    return (Change(sentence.start, sentence.start, f"{capitalised(phrase)} ", lowers_next=not stands_alone),)


def _put_inside(phrase: str, passage: str, sentence: Sentence, turn: int) -> tuple[Change, ...]:
    """Each change covers "but", so that it cannot be combined with a swap of that word."""
    if _STANDS_FOR_BUT.fullmatch(phrase):
        tag = _put_after(phrase, sentence, passage[turn : sentence.end], closes=False)
        return (*tag, Change(turn - len(", but "), turn + 1, f". {passage[turn].upper()}")) if tag else ()
    runs_on = phrase.endswith(" that") or (phrase.endswith(",") and len(phrase.split()) > 1)
    return (Change(turn - len("but "), turn, f"but {lowered(phrase)} "),) if runs_on else ()


def _put_after(phrase: str, sentence: Sentence, words: str, closes: bool) -> tuple[Change, ...]:
    if sentence.mark not in {".", "?", "!"}:
        return ()
    if not phrase.startswith(","):
        end = sentence.end + len(sentence.mark)
        return (Change(end, end, f" {capitalised(phrase)}"),) if closes else ()
    if len(words.split()) > LONGEST_TAGGED or _BAD_PLACE_FOR_A_TAG.search(words):
        return ()
    is_said_already = phrase.strip(", ").lower() in words.lower()
    return () if is_said_already else (Change(sentence.end, sentence.end, f", {lowered(phrase.strip(', '))}"),)
