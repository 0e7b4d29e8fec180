"""What is found in a guide without an LLM. The guides are model-written."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intone.middleware.admin.guides.reading import guide_in, read_guide
from intone.persona_store.errors import IntoneError
from intone.persona_store.upload import Upload

GUIDES = Path(__file__).with_name("guides")
# Each rule as its kind, then what it replaces, then its text.
EXPECTED = {
    "retailer.md": "speaks_as we; contractions yes; spelling british; emoji no; exclamations not with bad news; "
    "ban unfortunately; ban invalid; ban kindly; ban please be advised; term package parcel; "
    "term business days working days; term zip code postcode; term agent someone from our team; name Easy Returns; "
    "name Next Day; "
    "pair Unfortunately, your package has been delayed. Your parcel's running late, and we're sorry about that.",
    "bank.txt": "speaks_as I; contractions no; spelling american; exclamations no; max_length 320; ban oops; "
    "ban no worries; ban ASAP; term customer member; term user member; term current account checking account",
    "airline.md": "speaks_as we; contractions yes; spelling american; max_length 1000; ban irregular operations; "
    "ban involuntary reroute; term passenger traveler; term pax traveler; term hand luggage carry-on; "
    "term utilize use; term deplane get off; name SkyPass; name Lark Lounge; "
    "pair Your flight has been subject to a delay of 40 minutes. "
    "Your flight's running 40 minutes late. We'll keep you posted.; "
    "example You're all checked in!; example Where are you flying today?",
    "clinic.txt": "speaks_as I; contractions no; spelling british; emoji no; exclamations no; max_length 450; "
    "ban don't worry; ban sufferer; ban victim; ban simply; term physician doctor; term medication medicine; "
    "pair Your appointment has been cancelled due to unforeseen circumstances. "
    "I am sorry. Your appointment has been cancelled.",
    "studio.txt": "contractions yes; ban valued customer; ban calm down; ban per our policy; "
    "ban as previously stated; ban ticket; ban noob; ban git gud; term user player; term log in sign in; "
    "term login sign in; term defect bug; term account profile; term purchase unlock; name Moonforge Online",
}


def found(guide):
    proposals = read_guide(guide).proposals
    return "; ".join(" ".join(filter(None, [each.kind, each.instead_of, each.text])) for each in proposals)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_guide_gives_its_plainly_stated_rules_and_no_others(name):
    assert found(guide_in(Upload.read(GUIDES / name))) == EXPECTED[name]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_guide_reads_alike_as_a_word_processor_saves_it(encoding):
    text = (GUIDES / "retailer.md").read_text().replace("'", "’").replace("- ", "•\t").replace("•\t|", "- |")
    assert found(guide_in(Upload("guide.txt", text.replace("\n", "\r\n").encode(encoding)))) == EXPECTED["retailer.md"]


def test_what_cannot_be_enforced_is_left_to_an_llm():
    assert read_guide((GUIDES / "bank.txt").read_text()).advice == [
        "Our members trust us with their savings, so the assistant should sound calm and exact.",
        "Humor, slang and exclamation points do not belong here.",
        'Never call a product "free" or "guaranteed" unless the original message does.',
        "Apologize once at most.",
    ]


@pytest.mark.parametrize(
    ("guide", "rules"),
    [
        ('Never say "I".', "speaks_as we"),
        ("Always say we, not I.", "speaks_as we"),
        ("No emoji, but contractions are fine.", "contractions yes; emoji no"),
        ("Use contractions like don't and won't.", "contractions yes"),
        ("Use contractions and avoid exclamation marks.", "contractions yes; exclamations no"),
        ("## Emoji\nWe never use them.", "emoji no"),
        ("Contractions: no\nSpelling: British", "contractions no; spelling british"),
        ("Write in British rather than American English.", "spelling british"),
        ("Max. 280 characters per message.", "max_length 280"),
        ("**Never** say **sorry for any inconvenience**.", "ban sorry for any inconvenience"),
        ('Avoid "obviously," "clearly," and "of course."', "ban obviously; ban clearly; ban of course"),
        ('Don\'t use the word "cheap" — it sounds tacky.', "ban cheap"),
        ('Do not use "ASAP", even if the customer does.', "ban ASAP"),
        ('Instead of "purchase", say "buy".', "term purchase buy"),
        ('Use "items" instead of "goods".', "term goods items"),
        ("## Vocabulary\n- basket, not cart\n- courier (not driver)", "term cart basket; term driver courier"),
        ("| ❌ | ✅ |\n|---|---|\n| commence | start |", "term commence start"),
        ("| Do | Don't |\n|---|---|\n| Use contractions | Use emoji |", "contractions yes; emoji no"),
        ("| Do | Don't |\n|---|---|\n| Be brief | Waffle on |", ""),
        ("| Do | Don't |\n|---|---|\n| Keep it short. | Write long paragraphs. |", ""),
        ("Do: Keep every message short.\nDon't: Write long paragraphs.", ""),
        ('Don\'t say "free" unless it really is.', ""),
        ('Don\'t say "sorry". Unless it is our fault.', ""),
        ('Avoid "please" in buttons.', ""),
        ('## When the customer is upset\n- No emoji.\n- Never say "great".', ""),
        ("No emoji with bad news.", ""),
        ("Avoid contractions in legal notices.", ""),
        ("Use emoji sparingly, and never more than one.", ""),
        ("Emoji are great, but never use them as a substitute for words.", ""),
        ("Don't use emoji to replace words.", ""),
        ("Avoid awkward contractions.", ""),
        ("Never use double exclamation marks.", ""),
        ("Keep sentences under 90 characters.", ""),
        ("We are friendly, not formal. We are experts, not salesmen.", ""),
        ("Say what you mean, not what sounds good.", ""),
        ('We are "confident", not "arrogant".', ""),
        ("## Avoid\n- Jargon\n- Sarcasm", ""),
        ("## What not to say\n- Anything that blames the customer", ""),
        ('Avoid the passive: "Your order was shipped."', ""),
        ("Never use these:\n\n- kindly\n\nUse contractions.", "contractions yes"),
        ("## Never\n- Use emoji\n\nUse contractions.", "contractions yes; emoji no"),
        ('Customer: "Why is it late?"\nBot: "Let me take a look."', "example Let me take a look."),
        ("Contact us in English.", ""),
        ("We don't ban emoji.", ""),
    ],
)
def test_only_an_outright_rule_is_taken(guide, rules):
    assert found(guide) == rules


def test_of_two_rules_that_disagree_the_second_is_set_aside():
    reading = read_guide("Use British spelling.\nUse American spelling.")
    assert [each.text for each in reading.proposals] == ["british"]
    assert "goes against" in str(reading.refused[0])


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"PK\x03\x04word/", "plain text or Markdown"), (b" \n", "empty"), (b"Be kind. " * 3000, "limit is 20,000")],
    ids=["Word", "empty", "long"],
)
def test_a_file_that_cannot_be_a_guide_is_refused(data, message):
    with pytest.raises(IntoneError, match=message):
        guide_in(Upload("guide", data))


PIECES = [
    '"',
    "'",
    "*",
    "**",
    "|",
    "\n",
    "\n\n",
    "- ",
    "# ",
    " ",
    ": ",
    ", ",
    ".",
    "¤",
    "→",
    "❌",
    "\t",
    "0",
    "00 characters",
]
WORDS = [
    "Never say ",
    "not ",
    "Instead of",
    "We say",
    "Not: ",
    "But: ",
    "tea ",
    "Cup",
    "Words to avoid",
    "exactly",
    "max ",
]


@given(st.lists(st.sampled_from(PIECES + WORDS), max_size=30).map("".join))
def test_whatever_is_found_is_quoted_from_the_guide(guide):
    for proposal in read_guide(guide).proposals:
        assert all(word in guide for word in proposal.text.replace(",", " ").split() if word.isalpha())
