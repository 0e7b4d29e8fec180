"""The SMS alphabet, GSM 03.38. One character outside it cuts a segment from 160 characters to 70."""

import string

_DOUBLE = frozenset("^{}\\[]~|€\f")
ALPHABET = _DOUBLE.union(
    string.ascii_letters, string.digits, " \n\r!\"#$%&'()*+,-./:;<=>?@_£¥¤§¡¿èéùìòÇØøÅåÆæßÉÄÖÑÜäöñüàΔΦΓΛΩΠΨΣΘΞ"
)
PLAIN_MARKS = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "—": "-", "–": "-", "…": "..."})


def segments(text: str) -> int:
    """How many messages the text takes. A character of two units is never split between two of them."""
    if ALPHABET.issuperset(text):
        return _segments([2 if character in _DOUBLE else 1 for character in text], alone=160, joined=153)
    return _segments([2 if ord(character) > 0xFFFF else 1 for character in text], alone=70, joined=67)


def _segments(sizes: list[int], alone: int, joined: int) -> int:
    if sum(sizes) <= alone:
        return 1
    count = 1
    used = 0
    for size in sizes:
        if used + size > joined:
            count += 1
            used = 0
        used += size
    return count
