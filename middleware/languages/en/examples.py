"""Reduces a persona's example replies to their manner, before any model sees them."""

import regex

from intone.middleware.languages.en.facts import blank_facts
from intone.middleware.text.patterns import EMOJI
from intone.middleware.text.protection import RESERVED
from intone.middleware.text.words import STRAIGHT_QUOTES

SIGN_OFF = regex.compile(r"(?:(?<=\s)[\^*/~-]|(?<=[^\w\s,]\s)[–—-]\s?)\p{Lu}[\w.]{0,20}+(?: \p{Lu}\.?)?(?=\s*+$)")
_THREAD_DEBRIS = regex.compile(r"(?:https?://\S++|\(?\b\d/\d\)?\.?)\s*+$")
_EMOJI_AS_FULL_STOP = regex.compile(rf"(?<=\w) ?(?:{EMOJI.pattern})(?= \w)")
_SENTENCE = regex.compile(r".+?(?:[.!?](?= |$)|$) ?")
_CALL_TO_ACTION = regex.compile(
    r"(?i)⟦link|⟦\w+⟧ (?:us|me)\b|\b(?:a|via|in|by|please|you) ⟦name0⟧(?: with| so| your|[.?!]|$)|\bhere ?(?::|so\b|$)"
    r"|\b(?:(?:contact|call|message|send|email|write|follow|shoot) (?:us|me|our)|reach (?:out|us)"
    r"|in touch|look(?:ing)? into)\b"
    r"|\b(?:direct|private) message"
)
# A model that saw customers addressed by name would make names up.
_ADDRESSEE = regex.compile(
    r"(?<=\b(?:Hi|Hey|Hello|Thanks|Sorry)),? (?!I\b)\p{Lu}\p{Ll}+(?=[.,!?])|, \p{Lu}\p{Ll}+(?=[.!?]|$)| ?(?<!\w)@\w+"
)


def without_emoji(text: str) -> str:
    return " ".join(EMOJI.sub("", _EMOJI_AS_FULL_STOP.sub(".", text)).split())


def split_sign_off(text: str) -> tuple[str, str]:
    """The reply, and the initials or name that closed it, if any."""
    text = _THREAD_DEBRIS.sub("", text).rstrip()
    match = SIGN_OFF.search(text)
    return (_THREAD_DEBRIS.sub("", text[: match.start()]).rstrip(), match[0]) if match else (text, "")


def body_of(example: str) -> str:
    """The example without its emoji and sign-off."""
    body, _ = split_sign_off(RESERVED.sub("", example))
    return without_emoji(body)


def bare(example: str) -> str:
    """The example without its sign-off, its emoji and the customer's name."""
    return _ADDRESSEE.sub("", body_of(example).translate(STRAIGHT_QUOTES)).strip()


def manner_of(example: str) -> str:
    """The example without its emoji, sign-off and facts."""
    return blank_facts(body_of(example)).translate(STRAIGHT_QUOTES)


def without_calls_to_action(manner: str) -> str:
    """Support teams end most replies with "send us a message", and a model that saw it would say it too."""
    return "".join(sentence for sentence in _SENTENCE.findall(manner) if not _CALL_TO_ACTION.search(sentence)).strip()
