"""Keeps secrets and live text out of what is stored of an English conversation."""

from collections.abc import Iterable, Set

import regex

from intone.middleware.languages.en.conversation import added_phrases, person_of

SECRET = "[secret]"
LONGEST_BARE_ANSWER = 5  # words

_NAME = (
    r"\b(?:pass ?(?:word|code|phrase)s?|passwd|pwd?|pins?|cv[vc]2?|csc|otp|2fa|ssn|secret|token|memorable word"
    r"|(?:api|access|private|licen[cs]e|recovery) ?key|(?:seed|recovery) phrase|social security"
    r"|(?:security|verification|access|login|one.time|recovery|backup|reset|auth|sms) (?:code|answer))(?![a-z])"
)
_NAMED = regex.compile(rf"(?i){_NAME}|\b(?:my|the|your) code\b")
# All that follows "password is", to the end of the sentence: a passphrase is made of ordinary words.
_STATED = regex.compile(
    rf"(?i)(?P<lead>{_NAME}(?:'s|(?: [\w']{{1,20}}+){{0,4}}?(?: ?[:=]| -| (?:is|was|to|be)\b:?))\s{{0,9}}+)"
    r"(?:[^.!?\n]|[.!?](?=\S))++"
)
_STATED_FIRST = regex.compile(rf"(?i)(?<!\S)\S++(?= (?:is|was|as) (?:my|the|your|our) (?:\w{{1,20}}+ )?{_NAME})")
_WORD = regex.compile(r"[^\s,;]++")
_UNLIKE_A_WORD = regex.compile(r"\d|[@#$%^&*_+=~]|[a-z][A-Z]|\w[!?.]\w")
_ASKS = regex.compile(r"(?i)\?|\b(?:enter|type|send|give|tell|provide|confirm|choose|need)\b")


def without_secrets(text: str, previous: str = "") -> str:
    """Hide passwords, PINs and security codes. The `previous` turn may have asked for one."""
    was_asked = bool(_NAMED.search(previous) and _ASKS.search(previous))
    if was_asked and len(text.split()) <= LONGEST_BARE_ANSWER:
        return SECRET
    if not was_asked and not _NAMED.search(text):
        return text
    text = _STATED.sub(rf"\g<lead>{SECRET}", text)
    text = _STATED_FIRST.sub(SECRET, text)
    return _WORD.sub(lambda word: SECRET if _UNLIKE_A_WORD.search(word[0]) else word[0], text)


def vocabulary_of(texts: Iterable[str]) -> frozenset[str]:
    """The words of some texts, spelled as `added_phrases` spells them."""
    return frozenset(word for text in texts for whole in added_phrases("", text) for word in whole.split())


def voice_in(original: str, sent: str, allowed: Set[str]) -> str:
    """Reduce a sent reply to what the next ones must not clash with: its added phrases, and its "I" or "we".

    A phrase is left out if it has a figure, or a word that is not `allowed`.
    """
    phrases = [
        phrase
        for phrase in added_phrases(original, sent)
        if allowed >= set(phrase.split()) and not any(map(str.isdigit, phrase))
    ]
    return ". ".join(filter(None, [*phrases, person_of(sent)]))
