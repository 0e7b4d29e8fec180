"""Tells the bot's talk of itself, as in "I never sleep", from what a company could say with "we"."""

import regex

from intone.middleware.languages.en.contractions import expanded
from intone.middleware.languages.en.words import INSTRUCTIONS
from intone.middleware.text.words import word_set

_OF_A_COMPANY = INSTRUCTIONS - {"enjoy", "meet"} | word_set(
    "able access advise afraid agree alert apologise apologize appreciate approve arrange assess assign assist assume "
    "authorise authorize aware be begin believe block bought calculate catch caught certain charge chose compare "
    "convert cover credit delighted deliver detect did direct disclose discuss do escalate estimate exchange expect "
    "explain extend fetch file fix flag forward found froze gave glad going got grateful guarantee guide had hand "
    "handle happy have hear help here hope identify inform invite issue kept know left let like load locate lock love "
    "made mark match mention misread misunderstand misunderstood monitor need notice notify offer order pass pause "
    "pleased point post prepare proceed process promise pull raise ready realise realize receive recognise recognize "
    "recommend record refund regret release remind require reschedule resend reserve resolve retrieve schedule sent "
    "ship solve sorry sort spot store suggest summarise summarize support sure thank think told took track transfer "
    "translate unable understand understood unlock unsure waive walk want wish work"
)
_SAYS = regex.compile(
    r"(?i)\bi (?:(?:am|was|will|shall|would|can|cannot|could|may|might|must|should|do|did|have|had|been|not|never|also"
    r"|just|still|now|already|always|so|very|quite|either|gone ahead and|\w{2,20}ly) ){0,5}+(?P<word>\pL++)"
)
# Whatever the verb, the bot did, or offers to do, something to a thing in question.
_ACTS = regex.compile(
    r"(?i)(?:\pL{1,20}(?:ed|ing)|(?<=\b(?:will|shall|can) (?:also |either )?)\pL++)"
    r" (?:(?:the|your|it|that|them|this|these)\b|\d)"
    r"|(?<=\b(?:will|shall) )\pL++ you\b|(?<=\bhave )(?:\pL++ ){0,2}(?:information|details|data)\b"
)
# These verbs are the company's only in set phrases, such as "I would love to" and "I hear you".
_OUTSIDE_ITS_PHRASE = regex.compile(r"(?i)(?<!would (?:\w{1,20} )?)(?:like|love)\b|hear\b(?! you[.,!])")
_ITS_OWN = regex.compile(r"(?i)\bmy (?:developers?|favou?rite|job|purpose|personality|age|birthday|feelings)\b")
# The bot names a limit of its own, which someone else in the company does not have.
_ITS_LIMIT = regex.compile(
    r"(?i)\bmyself\b"
    r"|\b(?:not|cannot|unable)\b.{1,100}\bbut (?:\w{1,20} ){1,3}(?:team|agent|advis[eo]r|manager|colleague)"
)
_AFTER_BE_OR_HAVE = word_set("a an the your you no it that this one some any anything to for on late wrong right")


def is_small_talk(sentence: str) -> bool:
    """Where it cannot be told, it is small talk: a breach that is listed does less harm than a wrong "we"."""
    full = expanded(sentence)
    for match in _SAYS.finditer(full):
        word = match["word"].lower()
        is_unknown = word not in _AFTER_BE_OR_HAVE and _OF_A_COMPANY.isdisjoint(_stems_of(word))
        if is_unknown and not _ACTS.match(full, match.start("word")):
            return True
        if _OUTSIDE_ITS_PHRASE.match(full, match.start("word")):
            return True
    return bool(_ITS_OWN.search(full) or _ITS_LIMIT.search(full))


def _stems_of(word: str) -> set[str]:
    stem = regex.sub(r"(?:ed|ing)$", "", word)
    return {word, stem, f"{stem}e", stem[:-1], regex.sub("i$", "y", stem), stem.removeprefix("re")}
