"""Makes the bot speak as "I" or as "we"."""

from collections.abc import Iterator

import regex

from intone.middleware.languages.en.rules.context import Context
from intone.middleware.languages.en.rules.small_talk import is_small_talk
from intone.middleware.languages.en.words import AUXILIARIES
from intone.middleware.text.prose import Breach, Edit, Role
from intone.middleware.text.words import word_set

_SINGULAR = regex.compile(r"(?i)(?<![\w(/.-])(?:i|me|my|mine|myself)(?![\w/-]|\.\w|(?<=i)\))")
_PLURAL = regex.compile(r"(?<![\w/-])(?:[Ww]e|us|[Oo]urs?|ourselves)(?![\w/-])")
_AS_PLURAL = {"i": "we", "me": "us", "my": "our", "mine": "ours", "myself": "ourselves"}
_PLURAL_VERBS = {"am": "are", "m": "re", "was": "were", "wasn": "weren"}
_ADVERB = r"(?:\w{1,20}ly|too|also|just|still|now|never|always|already|myself)"
_VERB_AFTER = regex.compile(rf"'(m)\b|(?:, [\w ]{{1,20}}+,|(?: {_ADVERB}){{0,2}}) (am|was|wasn)\b")
_INVERTING = r"\b(?:what|where|how|why|who|or|and|so|neither|nor)"
_VERB_BEFORE = regex.compile(rf"(?ri)(?<=(?:^|[^\w\s]|{_INVERTING}) ?)\b(am|was|wasn)(?:'t)? ")
_INTRODUCTION = regex.compile(
    r"(?i:i'm|i am)(?= (?:an?|the|your) (?:[\w'\ufffc-]++ ){0,3}(?i:assistant|\w*bot)\b| \p{Lu}\p{Ll}++[,.!]"
    r"| \p{Lu}\p{Ll}++ (?:and|from)\b| \ufffc, your )|(?i:my name is|my name's)(?= [\p{Lu}\ufffc])"
)
# In such a sentence, "we" would be someone other than the assistant that it names.
_NAMES_THE_BOT = regex.compile(
    r"(?i)(?:i'm|i am|this is|,) (?:an?|the|your) (?:[\w'\ufffc-]++ ){0,3}(?:assistant|\w{0,20}bot)(?:,| so| but)"
)
# The sentence is about the bot as one being, or would need more than a change of pronouns.
_ONLY_SINGULAR = regex.compile(
    r"(?i)\b(?:i(?: am|'m| was|'ll be| will be)|am i) (?:not |just |only |still |also |now )?"
    r"(?:(?:an?|the|your)\b(?! (?:bit|little)\b)|[⟦\ufffc\[\"“]|(?-i:\p{Lu})|human|called|named|built|made|created"
    r"|trained|designed|programmed|powered|(?:\w++ ){1,3}(?:assistant|\w*bot)\b)"
    r"|\bmy (?:name|head|mind|heart|brain|life|friend|dear|goodness|creators?|makers?|colleagues?|human)\b"
    r"|\b(?:oh my|(?:dear|silly|like) me(?! to)|call me (?-i:[\p{Lu}⟦]))"
    r"|\bas (?:an?|your) (?:\w++ )?(?:ai|assistant|\w*bot)\b"
    r"|\b(?:you|team|colleagues?) (?:and|or) (?:i(?= (?:are|both|have|can|will)\b)(?<!(?:thank|to|for|with) you and i)"
    r"|me\b)|\b(?:and|but) (?:am|was)(?! i\b)\b|\bme,? (?:the|your|an?) (?:\w++ )?(?:assistant|\w*bot)\b"
)
# What a team can have too. Anything else, such as "my owner", may be the bot's alone.
_MAY_BE_PERSONAL = regex.compile(
    r"(?i)my (?!(?:\w++ )?(?:advice|answers?|apolog\w+|best|database|end|error|explanation|fault|help|lists?|messages?"
    r"|mistake|name|pleasure|recommendations?|records?|repl(?:y|ies)|search|side|suggestions?|systems?|team|thanks)\b)"
)
# In a frequent question, or a menu of things to say, "I" is the customer.
_CUSTOMER_ASKS = regex.compile(
    r"(?i)\b(?:(?:how|when|why) (?:\w++ )?(?:do|should|can't)|(?:where|when) (?:can|will)|what if) i\b"
    r"|\b(?:what should|should|can|do) i (?:do|get|go(?! ahead)|need|have to|pay)\b"
    r"|\bmy\b(?! (?:\w++ )?(?:answers?|help|repl(?:y|ies)|responses?|suggestions?|explanation|advice|message)\b)"
    r"|\b(?:how can|know if) i\b(?! make (?:this|it|things)| put| improve\?| do better)"
    r"|\bam i\b(?! right| correct| speaking| talking)"
)
_CUSTOMER_SAYS = regex.compile(r"(?i)\bmy\b|\bi(?:'d like| (?:want|would like|forgot|lost|agree|accept|need help))")
_BOT_ASKS = regex.compile(
    r"(?i)\b(?:shall|did|was|have|am) i\b|\bwhich\b|\bgo ahead\b|\b(?:can|could|may|should) i (?:\w++ )?"
    r"(?:add|ask|book|cancel|check|confirm|continue|deliver|have|improve|look|make|offer|open|put|send|show|suggest"
    r"|take|use)\b"
)
_TO_CUSTOMER = regex.compile(r"(?i)\byour?\b|\bi (?:\w++ )?(?:help|assist|of (?:help|assistance|service))\b")
_NUMBERED = word_set("part type phase stage class level section appendix schedule chapter grade tier war zone letter")
# "We" often means the company or a place, as in "we open at nine". With these words it is the speaker.
_AS_SPEAKER = regex.compile(
    r"(?i)we(?P<be>'re| are)(?= (?:so |very |really )?(?:sorry|afraid|glad|happy to|not sure|checking|looking))"
    r"|we(?P<be>'re| are)(?= unable to (?:find|help|check|see|understand)\b)"
    r"|we(?=(?:'ve|'ll| have| will| can| cannot| can't| could not| couldn't| did not| didn't| do not| don't)?"
    r" (?:apologi[sz]e|understand|find|found|check|checked|help|hope|recommend|suggest|see|sent|need your)\b)"
    r"|(?<=\b(?:tell|telling) |\bcan )(?:us|we(?= help))|(?<=\blet )us(?= know)"
)
_WITH_CUSTOMER = regex.compile(r"(?i)(?<=\bshall )we|(?<=\blet )us(?! know)|we(?= go\b)")


def breaches(context: Context, speaks_as: str, is_mined: bool) -> Iterator[Breach]:
    return _singular_forms(context, is_mined) if speaks_as == "we" else _plural_forms(context)


def _singular_forms(context: Context, is_mined: bool) -> Iterator[Breach]:
    """Examples that say "we" do not ask for it in small talk, or of what is the bot's own. Only the operator can."""
    for match in _SINGULAR.finditer(context.text):
        if _is_bots_pronoun(context, match):
            is_personal = _MAY_BE_PERSONAL.match(context.text, match.start()) is not None
            stays = is_mined and (is_personal or is_small_talk(context.sentence_at(match.start())))
            yield Breach("“I” should be “we”", () if stays else _as_plural(context, match), all_or_none=True)


def _is_bots_pronoun(context: Context, match: regex.Match[str]) -> bool:
    previous = context.before(match.start())[0]
    is_initial = context.text.startswith(".", match.end()) and previous not in AUXILIARIES | {"and", "than", "as"}
    if match[0] in {"I", "i"} and (previous in _NUMBERED or is_initial):
        return False
    if match[0] == "mine" and previous in {"a", "the", "gold", "coal"}:
        return False
    return not _is_customers(context, match.start()) and not context.is_fact(*match.span())


def _is_customers(context: Context, position: int) -> bool:
    sentence = context.sentence_at(position)
    if _TO_CUSTOMER.search(sentence):
        return False
    is_item = context.prose.role != Role.PARAGRAPH
    if "?" in sentence:
        return (is_item or sentence == context.text) and _CUSTOMER_ASKS.search(sentence) is not None
    return is_item and _CUSTOMER_SAYS.search(sentence) is not None


def _may_be_customers(sentence: str) -> bool:
    """Whether this is a question that either side could ask, such as "Can I see it?"."""
    is_inverted = "?" in sentence and regex.search(r"(?i)\b(?:can|could|should|do|will|am|if) i\b", sentence)
    is_bots = _TO_CUSTOMER.search(sentence) or (_BOT_ASKS.search(sentence) and not _CUSTOMER_ASKS.search(sentence))
    return bool(is_inverted) and not is_bots


def _as_plural(context: Context, match: regex.Match[str]) -> tuple[Edit, ...]:
    text = context.text
    start, end = match.span()
    has_capital = match[0][0].isupper() and context.starts_sentence(start)
    introduction = _INTRODUCTION.match(text, start)
    if introduction and not context.before(start)[0].isalpha():
        return (Edit(start, introduction.end(), "This is" if has_capital else "this is"),)
    if _NAMES_THE_BOT.search(context.sentence_at(start)):
        return ()
    sentence = _INTRODUCTION.sub("", context.sentence_at(start))
    if introduction or _ONLY_SINGULAR.search(sentence) or _may_be_customers(sentence):
        return ()
    plural = _AS_PLURAL[match[0].lower()]
    edits = [Edit(start, end, plural.capitalize() if has_capital else plural)]
    verb = _VERB_AFTER.match(text, end) or _VERB_BEFORE.match(text, 0, start)
    if verb and plural == "we":
        group = 1 if verb[1] else 2
        agreeing = _PLURAL_VERBS[verb[group].lower()]
        edits.append(Edit(*verb.span(group), agreeing.capitalize() if verb[group].istitle() else agreeing))
    return tuple(edits)


def _plural_forms(context: Context) -> Iterator[Breach]:
    for match in _PLURAL.finditer(context.text):
        if not _WITH_CUSTOMER.match(context.text, match.start()) and not context.is_fact(*match.span()):
            yield Breach("“we” should be “I”", _as_singular(context, match), all_or_none=True)


def _as_singular(context: Context, match: regex.Match[str]) -> tuple[Edit, ...]:
    speaker = _AS_SPEAKER.match(context.text, match.start())
    if not speaker or regex.search(r"\b(?:and|but) (?:are|were)\b", context.sentence_at(match.start())):
        return ()
    pronoun = Edit(*match.span(), "me" if match[0] == "us" else "I")
    if not speaker["be"]:
        return (pronoun,)
    return pronoun, Edit(speaker.start("be") + 1, speaker.end("be"), "m" if speaker["be"] == "'re" else "am")
