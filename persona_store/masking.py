"""Hides card and account numbers, e-mail addresses and phone numbers, and leaves order numbers and dates alone."""

from collections.abc import Callable
from functools import partial

import phonenumbers
import regex
from stdnum import iban, luhn

MASKS = ("[card]", "[email]", "[phone]", "[account]")
CARD, EMAIL, PHONE, ACCOUNT = MASKS

PHONE_DIGITS = range(7, 18)
CARD_DIGITS = range(13, 20)
MOST_GROUPS = 9  # in one number, such as an IBAN
# The customer's country is unknown. Most start a national number with 0, and these two cover its usual lengths.
REGIONS_WITH_ZERO = ("GB", "DE")
REGIONS_WITHOUT_ZERO = ("US", "IN", "ES", "IT", "BR", "MX", "CN")
DIGITS_WITHOUT_ZERO = range(9, 12)
GROUPS_WITHOUT_ZERO = 4
# Nearly any run of digits is a number somewhere, so one without spaces or dashes is tried in few.
REGIONS_OF_BARE_NUMBERS = ("US", "IN")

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
_NOT_DIGIT = regex.compile(r"\D")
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
    digits = phonenumbers.normalize_digits_only(written)
    if len(digits) in CARD_DIGITS and written[0] in "23456" and luhn.is_valid(digits):
        return CARD
    return PHONE if len(digits) in PHONE_DIGITS and _is_phone(written, digits) else None


def _is_phone(written: str, digits: str) -> bool:
    if written.startswith("+") or digits.startswith("00"):
        return phonenumbers.is_possible_number_string(f"+{digits.removeprefix('00')}", phonenumbers.UNKNOWN_REGION)
    is_bare = written.isdigit()
    if digits.startswith("0"):
        return any(
            _is_valid(digits, region) if is_bare else phonenumbers.is_possible_number_string(digits, region)
            for region in REGIONS_WITH_ZERO
        )
    if is_bare:
        return any(_is_valid(digits, region) for region in REGIONS_OF_BARE_NUMBERS)
    ends_as_american = len(_NOT_DIGIT.split(written)[-1]) == 4
    if ends_as_american and phonenumbers.is_possible_number_string(digits, "US"):
        return True
    could_be = len(digits) in DIGITS_WITHOUT_ZERO and len(written.split()) <= GROUPS_WITHOUT_ZERO
    return could_be and any(_is_valid(digits, region) for region in REGIONS_WITHOUT_ZERO)


def _is_valid(digits: str, region: str) -> bool:
    try:
        return phonenumbers.is_valid_number(phonenumbers.parse(digits, region))
    except phonenumbers.NumberParseException:
        return False
