import phonenumbers
import pytest
from hypothesis import given
from hypothesis import strategies as st
from stdnum import luhn

from intone.persona_store.masking import masked, without_keys


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Call 0176-12-34 56 today.", "Call [phone] today."),
        ("On 2125550142, 9876543210 or 0044 20 7946 0958.", "On [phone], [phone] or [phone]."),
        ("4111111111111111 12 26 is mine", "[card] 12 26 is mine"),
        ("Amex 3782 822463 10005.", "Amex [card]."),
        ("Pay to GB82 WEST 1234 5698 7654 32 by Monday.", "Pay to [account] by Monday."),
        ("de89370400440532013000, thanks", "[account], thanks"),
        ("Order 123456789, 1234567890123456, 4111111111111112 or 112-1234567-1234567.", None),
        ("Flight BA12 costs 1.200.000 or 12,500,000 points.", None),
    ],
)
def test_a_number_is_masked_for_what_it_is(text, expected):
    assert masked(text) == (expected or text)


@pytest.mark.parametrize("region", ["US", "GB", "DE", "FR", "ES", "IT", "NL", "IN", "AU", "BR", "JP", "ZA", "MX"])
@pytest.mark.parametrize("form", ["E164", "INTERNATIONAL", "NATIONAL"])
def test_mobile_numbers_are_masked_as_each_country_writes_them(region, form):
    number = phonenumbers.example_number_for_type(region, phonenumbers.PhoneNumberType.MOBILE)
    written = phonenumbers.format_number(number, getattr(phonenumbers.PhoneNumberFormat, form))
    assert masked(f"Ring {written}, please.") == "Ring [phone], please."


@given(st.from_regex(r"[3-6][0-9]{13,14}", fullmatch=True), st.sampled_from(["", " ", "-"]))
def test_every_card_number_is_masked(start, gap):
    digits = start + luhn.calc_check_digit(start)
    written = gap.join(digits[at : at + 4] for at in range(0, len(digits), 4))
    assert masked(f"It is {written}.") == "It is [card]."


@given(st.text("0123456789 +()-./٣４aG@"))
def test_no_text_fails_masking(text):
    assert sum(map(str.isdigit, masked(text))) <= sum(map(str.isdigit, text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Open https://example.com/reset?token=abc now.", "Open [link] now."),
        ("Open example.com/r/Xk29a now.", "Open [link] now."),
        ("Use sk-test-4eC39HqLyjWDarjt or AKIAIOSFODNN7EXAMPLE.", "Use [key] or [key]."),
        ("See https://example.com/help/returns. It is state-of-the-art-internationalisation.", None),
    ],
)
def test_what_grants_access_is_hidden(text, expected):
    assert without_keys(text) == (expected or text)
