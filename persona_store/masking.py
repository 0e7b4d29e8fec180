"""Hides card and account numbers, e-mail addresses and phone numbers, and leaves order numbers and dates alone."""

from collections.abc import Callable
from functools import partial

import regex
from stdnum import iban, luhn

MASKS = ("[card]", "[email]", "[phone]", "[account]")
CARD, EMAIL, PHONE, ACCOUNT = MASKS

CARD_DIGITS = range(13, 20)
MOST_GROUPS = 9  # in one number, such as an IBAN

_EMAIL = regex.compile(r"(?<![\w.+%'-])[\w.+%'-]{1,64}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+){1,8}")
_IBAN = regex.compile(r"(?i)\b[a-z]{2}\d\d[a-z\d]{0,30}+(?:[\p{Zs}-][a-z\d]{1,30}+){0,8}+")
# In this shape it is hidden without a checksum, because a mistyped card number gives away nearly all of the real one.
_CARD_IN_FOURS = regex.compile(r"(?<!\d)[2-6]\d{3}(?:[\W_]{1,4}+\d{4}){3}(?!\d)")
_NUMBERS = regex.compile(
    # Dates, times and amounts are matched only so that their digits are not taken for a phone number's.
    r"(?<!\d)(?P<harmless>(?:19|20)\d\d[./-]\d\d[./-]\d\d|\d\d?[./-]\d\d?[./-](?:19|20)\d\d"
    r"|\d\d?:\d\d|\p{Sc}\d[\d.,]{0,12}+"
    r"|\d\d?\.\d\d ?\p{Pd} ?\d\d?\.\d\d(?!\.\d)|[1-9]\d?(?:[.,]\d{3}){2,4}+)(?!\d)"
    r"|(?<!\d)(?:\+ ?)?(?:\((?=\d{1,5}\)))?\d(?:\)?[\p{Zs}\p{Pd}./]{0,3}+\(?(?!\d\d?:\d\d)\d){6,}+"
)
_GROUP = regex.compile(r"[+(\w][^\p{Zs}]*+")
_LINK = regex.compile(r"(?i)\b(?:https?://|www\.)\S++|(?<![\w.-])[\w-]{1,63}+(?:\.[\w-]{1,63}+){1,8}+/\S++")
_PLAIN_LINK = regex.compile(r"(?i:https?://)?[\w.-]++(?:/[a-z_.-]{0,24}+){0,8}+[.,;:!?)\]]{0,3}+")
_LONG_WORD = regex.compile(r"[A-Za-z\d_+/=-]{16,}+")
_KEY_LIKE = regex.compile(r"[A-Za-z]\d++[A-Za-z]|[a-z][A-Z]{2}|_[A-Za-z\d]{16}|[A-Za-z\d]{32}")


def masked(text: str) -> str:
    text = _EMAIL.sub(EMAIL, text)
    text = _IBAN.sub(partial(_masked_groups, mask_of=_account_mask), text)
    text = _CARD_IN_FOURS.sub(CARD, text)
    return _NUMBERS.sub(lambda match: match["harmless"] or _masked_groups(match, _number_mask), text)


def without_keys(text: str) -> str:
    """Hide what may grant access: a link with more than plain words in it, an API key, or a token."""
    text = _LINK.sub(lambda link: link[0] if _PLAIN_LINK.fullmatch(link[0]) else "[link]", text)
    return _LONG_WORD.sub(lambda word: "[key]" if _KEY_LIKE.search(word[0]) else word[0], text)


def _masked_groups(match: regex.Match[str], mask_of: Callable[[str], str | None]) -> str:
    """Other figures may stand beside the number, so each longest stretch of groups that has a mask gets it."""
    text = match[0]
    groups = list(_GROUP.finditer(text))
    pieces = []
    done = 0
    for first, group in enumerate(groups):
        if group.start() < done:
            continue
        for last in reversed(groups[first : first + MOST_GROUPS]):
            if mask := mask_of(text[group.start() : last.end()]):
                pieces += [text[done : group.start()], mask]
                done = last.end()
                break
    return "".join(pieces) + text[done:]


def _account_mask(written: str) -> str | None:
    return ACCOUNT if iban.is_valid(written, check_country=False) else None


def _number_mask(written: str) -> str | None:
    from intone.persona_store.phones import digits_in, is_phone  # slow to import, and few texts have a long number

    digits = digits_in(written)
    if len(digits) in CARD_DIGITS and written[0] in "23456" and luhn.is_valid(digits):
        return CARD
    return PHONE if is_phone(written, digits) else None
