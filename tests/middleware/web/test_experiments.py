import json
import time

import pytest
from playwright.sync_api import expect

from browsing import look

SHARES = {"plain": 0.2, "sunny": 0.4, "R&D": 0.4}
RATINGS = {"plain": [3, 4, 2, 3], "sunny": [4, 5, 3, 4], "R&D": [2, 4, 3, 3]}


@pytest.fixture
def outcomes(store):
    """Forty conversations in each arm, of which three have `paid`."""
    kept = store.records.outcomes
    for arm, ratings in RATINGS.items():
        for number in range(40):
            values = {"rating": ratings[number % 4], "handed over": number < (4 if arm == "sunny" else 20)}
            kept.count_reply(f"{arm} {number}", SHARES, arm, is_restyled=arm != "plain", since=time.time())
            kept.save(f"{arm} {number}", values | ({"paid": 9.5} if number < 3 else {}), since=time.time())
    kept.save("in no arm", {"rating": 1}, since=time.time())
    return kept


def test_the_command_compares_each_arm_with_the_control(outcomes, intone):
    found = json.loads(intone("activity", "--json")[1][0])
    [experiment] = found["experiments"]
    assert (experiment["baseline"], found["uncompared"], found["total"]["replies"]) == ("plain", 1, 0)
    assert {each["name"]: [arm["verdict"] for arm in each["arms"]] for each in experiment["outcomes"]} == {
        "handed over": [None, "no clear difference", "lower"],
        "paid": [None, "too little data", "too little data"],
        "rating": [None, "no clear difference", "higher"],
    }
    lines = [line.strip() for line in intone("activity")[1]]
    assert "sunny  4.00 in 40 conversations, +1.00 (+0.68 to +1.32)" in lines
    assert "············0·····━━━●━━━  Higher than plain." in lines
    assert "Too little data to tell: each arm needs 20 conversations with this outcome." in lines


def test_each_split_is_compared_by_itself_and_without_a_control_its_largest_arm_is_the_baseline(outcomes, intone):
    outcomes.count_reply("new", {"captain": 0.1, "sunny": 0.9}, "captain", is_restyled=True, since=time.time())
    latest, earlier = json.loads(intone("activity", "--json")[1][0])["experiments"]
    assert [(arm["name"], arm["conversations"]) for arm in latest["arms"]] == [("sunny", 0), ("captain", 1)]
    assert (latest["outcomes"], len(earlier["outcomes"])) == ([], 3)


def test_the_console_draws_each_interval_on_its_side_of_zero(outcomes, serve, visit):
    page = visit(serve())
    page.goto("/console/activity")
    expect(page.get_by_text("Too little data to tell")).to_have_count(2)
    look(page, "experiment")

    def sides(text):
        row = page.locator(".estimate", has_text=text).first
        zero = row.locator(".zero").bounding_box()["x"]
        line = row.locator(".range").bounding_box()
        return line["x"] > zero, line["x"] + line["width"] > zero

    assert sides("Higher than plain") == (True, True)
    assert sides("Lower than plain") == (False, False)
    assert sides("No clear difference") == (False, True)
