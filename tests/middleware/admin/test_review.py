import csv
import json

import pytest
from openpyxl import load_workbook

from intone.middleware.decisions import queue_for_review
from intone.middleware.types import Reply

DOMAIN = """\
# The shop's replies
responses:
  utter_ready:
    - text: "Your {item} is ready."  # shown at the counter
      buttons:
        - {title: Yes, payload: /affirm}
  utter_formula:
    - text: =1+1
  utter_closed:
    - text: We are closed today.
  utter_terms:
    - text: All sales are final.
      metadata: {rephrase: false}
"""
READY = "Your {item} is ready."


@pytest.fixture
def review(intone, quick_model, tmp_path):
    (tmp_path / "domain.yml").write_text(DOMAIN)
    return lambda *words: intone("review", "--persona", "concierge", "--domain", "domain.yml", *words)


def rows(review):
    return {row["response"]: row for row in map(json.loads, review("--json")[1])}


def edit_sheet(path, **edits):
    table = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    with path.open("w", encoding="cp1252", newline="") as file:
        file.write("Checked this week\r\n\r\n")
        writer = csv.DictWriter(file, table[0], delimiter=";")
        writer.writeheader()
        writer.writerows(row | edits.get(row["response"], {}) for row in reversed(table))


def test_each_reply_stands_beside_its_rewrite_or_the_reason_for_none(review):
    assert [(row["state"], row["wording"], row["reason"]) for row in rows(review).values()] == [
        ("open", "Kindly note that your {item} is ready.", None),
        ("open", None, "no prose"),
        ("open", "Kindly note that we are closed today.", None),
        ("left alone", None, "rephrase is off"),
    ]
    assert "+ Please be advised that we are closed today." in review("--attempt", 1)[1]


def test_a_refusal_shows_the_candidate_that_it_speaks_of(review, store):
    store.edit("concierge", banned_phrases=["that", "know"])
    assert "“Kindly note that we are closed today.” (controls: " in rows(review)["utter_closed"]["reason"]


def test_a_sheet_goes_out_and_comes_back(review, store, tmp_path):
    review("--output", "sheet.csv")
    edit_sheet(
        tmp_path / "sheet.csv",
        utter_ready={"decision": " Approve", "wording": "Good news: your {item} is ready."},
        utter_closed={"decision": "no"},
        utter_formula={"decision": "approve anyway", "wording": "'=2"},
    )
    assert review("--apply", "sheet.csv", "--by", "editor") == (0, ["Approved: 2; rejected: 1; flagged: 0."])
    assert {text: each.wording for text, each in store.decisions("concierge").items()} == {
        READY: "Good news: your {item} is ready.",
        "We are closed today.": None,
        "=1+1": "=2",
    }
    assert review("--apply", "sheet.csv") == (0, ["Approved: 0; rejected: 0; flagged: 0."])
    assert {event.author for event in store.history("concierge")} == {"editor"}


def test_a_workbook_holds_text_as_text_and_comes_back(review, store, tmp_path):
    review("--output", "sheet.xlsx")
    book = load_workbook(tmp_path / "sheet.xlsx")
    assert (book.active["B3"].value, book.active["B3"].data_type) == ("=1+1", "s")
    book.active["D2"] = "approve"
    book.save(tmp_path / "sheet.xlsx")
    assert review("--apply", "sheet.xlsx")[0] == 0
    assert list(store.decisions("concierge")) == [READY]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"wording": "Your {item} is not ready."}, "loses a “not”"),
        ({"wording": "Your {thing} is ready.", "decision": "approve anyway"}, "same slots"),
        ({"wording": "Your {item} is ready :}", "decision": "approve anyway"}, "no other brace"),
        ({"decision": "maybe"}, "no decision"),
        ({"decision": "", "wording": "Your {item} awaits."}, "has no decision"),
        ({"plain": "Your {item} is late."}, "has changed"),
    ],
)
def test_a_bad_row_is_flagged_and_the_others_are_applied(review, store, tmp_path, edit, cause):
    review("--output", "sheet.csv")
    edit_sheet(tmp_path / "sheet.csv", utter_ready={"decision": "approve"} | edit, utter_closed={"decision": "ok"})
    code, (_, flagged) = review("--apply", "sheet.csv")
    assert (code != 0, cause in flagged, list(store.decisions("concierge"))) == (True, True, ["We are closed today."])


def test_a_changed_text_or_anothers_decision_is_flagged_not_applied(review, store, intone, tmp_path):
    review("--output", "sheet.csv")
    edit_sheet(tmp_path / "sheet.csv", utter_ready={"decision": "approve"}, utter_closed={"decision": "approve"})
    intone("persona", "reject", "concierge", "We are closed today.", "--response", "utter_closed", "--by", "other")
    (tmp_path / "domain.yml").write_text(DOMAIN.replace("is ready", "is late"))
    _, (summary, *flagged) = review("--apply", "sheet.csv")
    assert (summary[:11], "Someone else" in flagged[0], "has changed" in flagged[1]) == ("Approved: 0", True, True)
    (tmp_path / "domain.yml").write_text(DOMAIN.replace("today", "for good"))
    closed = rows(review)["utter_closed"]
    assert (closed["state"], closed["outdated"]["original"]) == ("changed", "We are closed today.")


def test_approved_wording_is_written_into_the_domain_with_its_comments_and_order(review, store, tmp_path):
    store.approve("concierge", READY, "Your {item} awaits.")
    store.approve("concierge", "All sales are final.", "No returns.")
    review("--write-domain", "out")
    written = (tmp_path / "out/domain.yml").read_text()
    assert written.split() == DOMAIN.replace(READY, "Your {item} awaits.").split()


def test_an_approval_is_checked_and_can_join_the_examples(intone, quick_model, store):
    assert "--force" in intone("persona", "approve", "concierge", READY, "Your {item} is lost.")[0]
    assert intone("persona", "approve", "concierge", READY, "Your {item} is now ready.", "--learn")[0] == 0
    draft = store.get("concierge", draft=True)
    assert (draft.replies[-1], draft.pairs[-1].plain, store.get("concierge").version) == (
        "Your {item} is now ready.",
        READY,
        0,
    )


def test_a_sheet_cannot_approve_a_reply_that_is_never_rephrased(review, store, tmp_path):
    review("--output", "sheet.csv")
    edit_sheet(tmp_path / "sheet.csv", utter_terms={"decision": "approve anyway", "wording": "No returns."})
    _, (summary, flagged) = review("--apply", "sheet.csv")
    assert (summary[:11], "always goes out plain" in flagged, store.decisions("concierge")) == ("Approved: 0", True, {})


def test_a_duplicated_row_counts_once_and_is_flagged_only_if_its_copies_differ(review, store, tmp_path):
    review("--output", "sheet.xlsx")
    book = load_workbook(tmp_path / "sheet.xlsx")
    for number, decisions in [(2, ["approve", "approve"]), (4, ["approve", "reject"])]:
        cells = [cell.value for cell in book.active[number]]
        for decision in decisions:
            book.active.append([*cells[:3], decision, *cells[4:]])
    book.save(tmp_path / "sheet.xlsx")
    _, (summary, flagged) = review("--apply", "sheet.xlsx")
    assert (summary, flagged[:12]) == ("Approved: 1; rejected: 0; flagged: 1.", "Rows 8 and 9")
    assert list(store.decisions("concierge")) == [READY]


def test_a_reviewer_corrects_their_own_sheet(review, store, tmp_path):
    review("--output", "sheet.csv")
    made = (tmp_path / "sheet.csv").read_bytes()

    def apply(author, **cells):
        (tmp_path / "sheet.csv").write_bytes(made)
        edit_sheet(tmp_path / "sheet.csv", utter_ready={"decision": "approve"} | cells)
        return review("--apply", "sheet.csv", "--by", author)

    apply("first")
    assert apply("first", wording="Your {item} is now ready.", **{"if upset": READY})[0] == 0
    assert "Someone else" in apply("second", decision="reject")[1][1]
    decision = store.decision("concierge", READY)
    assert (decision.wording, decision.upset_wording) == ("Your {item} is now ready.", READY)


def test_a_new_wording_on_a_rejected_row_is_not_dropped_in_silence(review, intone, tmp_path):
    intone("persona", "reject", "concierge", READY)
    review("--output", "sheet.csv")
    edit_sheet(tmp_path / "sheet.csv", utter_ready={"wording": "Your {item} is now ready."})
    assert "has a new wording, but says reject" in review("--apply", "sheet.csv")[1][1]


def test_other_text_under_a_domain_responses_name_reaches_the_review(review, store):
    other = Reply("We are closed for good.", "concierge", template="We are closed for good.", response="utter_closed")
    queue_for_review(other, store.get("concierge"), store.records)
    assert other.text in [json.loads(line)["plain"] for line in review("--json")[1]]
