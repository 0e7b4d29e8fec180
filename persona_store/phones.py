"""Tells phone numbers from other runs of digits."""

import phonenumbers
import regex

PHONE_DIGITS = range(7, 18)
# The customer's country is unknown. Most start a national number with 0, and these two cover its usual lengths.
REGIONS_WITH_ZERO = ("GB", "DE")
REGIONS_WITHOUT_ZERO = ("US", "IN", "ES", "IT", "BR", "MX", "CN")
DIGITS_WITHOUT_ZERO = range(9, 12)
GROUPS_WITHOUT_ZERO = 4
# Nearly any run of digits is a number somewhere, so one without spaces or dashes is tried in few.
REGIONS_OF_BARE_NUMBERS = ("US", "IN")

_NOT_DIGIT = regex.compile(r"\D")


def digits_in(written: str) -> str:
    """In ASCII, whatever their script."""
    return phonenumbers.normalize_digits_only(written)


def is_phone(written: str, digits: str) -> bool:
    if len(digits) not in PHONE_DIGITS:
        return False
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
