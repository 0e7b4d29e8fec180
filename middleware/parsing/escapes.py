"""Reads HTML's entities and Telegram's backslashes as the characters that they stand for, and writes them again."""

import html

import regex

ESCAPE = regex.compile(r"&#?\w{1,10}+;|\\[.!()=+#-]")
_MARKED_UP = regex.compile(r"</\w|&#?\w{1,10}+;")
# Telegram refuses a message in which one of these has no backslash.
_BACKSLASHED = {character: f"\\{character}" for character in ".!()-"}


def unescaped(escape: str) -> str:
    """The character that an escape stands for, or the escape itself if it stands for none."""
    if len(escape) == 1:
        return escape
    character = html.unescape(escape).removeprefix("\\")
    return character if len(character) == 1 else escape


def escapes_of(reply: str) -> dict[int, str]:
    """A table for `str.translate` that escapes new words in the way of this reply."""
    table = {"&": "&amp;"} if _MARKED_UP.search(reply) else {}
    for escape in ESCAPE.findall(reply):
        character = unescaped(escape)
        if escape in {r"\.", r"\!"}:
            table |= _BACKSLASHED
        elif character != escape and character != " " and not (character.isascii() and character.isalnum()):
            table[character] = escape
    return str.maketrans(table)
