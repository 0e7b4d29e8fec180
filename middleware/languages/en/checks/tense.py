"""An exact rule for when things happen: what is done must not become what is promised, nor the other way round."""

from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum

import regex

from intone.middleware.languages.en.checks.analysis import Analysis, any_phrase, stem
from intone.middleware.languages.en.words import FUNCTION_WORDS
from intone.middleware.text.words import word_set


class Time(StrEnum):
    PAST = "the past"  # was sent, has shipped
    UNDER_WAY = "under way"  # is being sent
    PROGRESSIVE = "the present"  # is arriving, which can also be the future
    HABITUAL = "a rule"  # closes
    STATE = "a state"  # is closed
    FUTURE = "the future"  # will close
    FUTURE_STATE = "a future state"  # will be closed
    PRESENT_QUALITY = "true now"  # is open
    PAST_QUALITY = "true once"  # was open
    UNKNOWN = "unknown"


_CONFLICTS = {
    frozenset(pair)
    for pair in [
        (Time.PAST, Time.UNDER_WAY),
        (Time.PAST, Time.PROGRESSIVE),
        (Time.PAST, Time.HABITUAL),
        (Time.PAST, Time.FUTURE),
        (Time.PAST, Time.FUTURE_STATE),
        (Time.UNDER_WAY, Time.STATE),
        (Time.UNDER_WAY, Time.FUTURE_STATE),
        (Time.PAST_QUALITY, Time.PRESENT_QUALITY),
        (Time.PAST_QUALITY, Time.FUTURE),
    ]
}
# "It requires" and "it is required" are alike, but a pool that "closes at 8" is not one that "is closed at 8".
_EVENT_AND_RESULT = frozenset((Time.HABITUAL, Time.STATE))
_CHANGES_OF_STATE = set(map(stem, word_set("close end expire finish stop lock renew complete start")))
_IRREGULAR = dict(
    regex.findall(
        r"(\w+):(\w+)",
        "began:begin begun:begin bought:buy brought:bring built:build came:come caught:catch chose:choose "
        "chosen:choose done:do fell:fall fallen:fall flew:fly flown:fly found:find froze:freeze frozen:freeze "
        "gave:give given:give held:hold kept:keep left:leave lost:lose made:make met:meet paid:pay ran:run "
        "rang:ring rose:rise risen:rise sent:send shown:show sold:sell spent:spend spoke:speak spoken:speak "
        "taken:take took:take told:tell withdrawn:withdraw won:win written:write wrote:write",
    )
)
_ADVERBS = r"(?: (?:not|now|just|already|also|still|all|then|soon|never|only|\w+ly|i|we|you|it|they))*+"
_LEAD = regex.compile(
    rf"\b(?:(?P<future>will|shall|going to|about to|set to|due to){_ADVERBS}(?P<future_be> be| get)?"
    rf"|(?P<perfect>has|have|had|did){_ADVERBS}(?: been)?"
    rf"|(?P<was>was|were)|(?P<be>am|is|are){_ADVERBS}(?P<being> being| getting)?){_ADVERBS} $"
)
_PROMISED = any_phrase(r"(?:will|about to)(?! (?:i|we|you|not|need|find|see|have|be able|want)\b)")
_DONE = any_phrase(
    r"(?<!(?:if|once|when|after) (?:\w+ ){1,4})(?:has|have)(?: now| just| already)? "
    rf"(?:been|\w+ed|{'|'.join(_IRREGULAR)})"
)
_ANY_PAST = any_phrase(rf"was|were|did|had|been|got|(?<!be )(?:\w+ed|{'|'.join(_IRREGULAR)})")
_ANY_FUTURE = any_phrase(r"will|shall|would|should|can|may|(?:going|about|set|is|are) to|due|expect\w*|soon|\w{2,}ing")
_SUBJECTS = {"i", "we", "you", "it", "they"}
_LONGEST_LEAD = 6


def tense(original: Analysis, rewrite: Analysis) -> Iterator[str]:
    """The whole reply, or a verb that both sides have, is placed in times that cannot both be meant."""
    before = _times(original)
    after = _times(rewrite)
    for promised, done in ((original, rewrite), (rewrite, original)):
        is_only_promised = promised.find(_PROMISED) and not promised.find(_ANY_PAST)
        if is_only_promised and done.find(_DONE) and not done.find(_ANY_FUTURE):
            yield "one side says that it is done, and the other that it will be"
            return
    for verb in sorted(before.keys() & after.keys()):
        conflicts = _CONFLICTS | {_EVENT_AND_RESULT} if verb in _CHANGES_OF_STATE else _CONFLICTS
        if all(frozenset((was, now)) in conflicts for was in before[verb] for now in after[verb]):
            yield f"“{verb}” went from {min(before[verb])} to {min(after[verb])}"


def _times(side: Analysis) -> dict[str, set[Time]]:
    times = defaultdict(set)
    for clause in side.clauses:
        # In "if it has arrived" and "once it arrives", the tense says nothing of when.
        is_supposed = clause[0] in {"if", "unless", "until", "when", "should"} or "once" in clause
        for at, word in enumerate(clause):
            if word not in FUNCTION_WORDS and word.isalpha():
                time = Time.UNKNOWN if is_supposed else _time_of(word, clause[max(0, at - _LONGEST_LEAD) : at])
                times[stem(_IRREGULAR.get(word, word))].add(time)
    return times


def _time_of(word: str, earlier: list[str]) -> Time:
    is_past_form = word in _IRREGULAR or (word.endswith("ed") and not word.endswith("eed"))
    lead = _LEAD.search(" ".join(earlier) + " ")
    if not lead:
        return _simple_time(word, earlier, is_past_form)
    if lead["future"]:
        return Time.FUTURE_STATE if lead["future_be"] and is_past_form else Time.FUTURE
    if lead["perfect"]:
        return Time.PAST if is_past_form or lead["perfect"] == "did" else Time.UNKNOWN
    if lead["was"]:
        return Time.PAST if is_past_form else Time.PAST_QUALITY
    if is_past_form:
        return Time.UNDER_WAY if lead["being"] else Time.STATE
    return Time.PROGRESSIVE if word.endswith("ing") else Time.PRESENT_QUALITY


def _simple_time(word: str, earlier: list[str], is_past_form: bool) -> Time:
    """A word with no auxiliary is taken for a verb only straight after what looks like its subject."""
    follows_noun = len(earlier) > 1 and earlier[-1] not in FUNCTION_WORDS and earlier[0] in {"the", "your", "our"}
    is_bare = follows_noun and FUNCTION_WORDS.isdisjoint(earlier[1:])
    if not is_bare and _SUBJECTS.isdisjoint(earlier[-1:]):
        return Time.UNKNOWN
    if is_past_form:
        return Time.PAST if is_bare or len(earlier) == 1 else Time.UNKNOWN
    return Time.HABITUAL if word.endswith("s") and not word.endswith("ss") else Time.UNKNOWN
