"""Slots become outcomes through the NLG endpoint, and through the hook in a real action server."""

import sys
from pathlib import Path

from servers import client_of, eventually, free_port, metric, running

SLOTS = {"rating": {"min": 1, "max": 5}, "resolved": None}
DOMAIN = "responses:\n  utter_thanks: [{text: Thank you.}]\n"
ACTIONS = """\
from rasa_sdk import Action
from rasa_sdk.events import AllSlotsReset, SlotSet


class Close(Action):
    def name(self):
        return "action_close"

    def run(self, dispatcher, tracker, domain):
        dispatcher.utter_message(response="utter_thanks")
        return [SlotSet("resolved", True), SlotSet("rating", None)]


class Silent(Action):
    def name(self):
        return "action_silent"

    def run(self, dispatcher, tracker, domain):
        return [AllSlotsReset()]
"""


def test_a_last_action_that_says_nothing_itself_still_gives_its_outcomes(serve, store):
    Path("domain.yml").write_text(DOMAIN)
    Path("closing.py").write_text(ACTIONS)
    client = serve(outcome_slots=SLOTS, split={"concierge": 1}, domain=["domain.yml"])
    outcomes = store.records.outcomes
    replies = metric(client, "intone_replies_total")
    port = free_port()

    def tracker(sender):
        events = [{"event": "user", "text": "4 stars", "timestamp": 1000.0}]
        return {"sender_id": sender, "slots": {"rating": "4 stars", "resolved": False}, "events": events}

    command = [sys.executable, "-m", "intone", "actions", "--actions", "closing", "--deadline", 60]
    with running([*command, "--port", port, "--url", client.base_url], port):
        for action in ("action_close", "action_silent"):
            call = {"next_action": action, "tracker": tracker(action), "domain": {"intents": []}, "version": "3.21.0"}
            eventually(lambda call=call: client_of(port).post("/webhook", json=call).is_success)
        assert eventually(lambda: outcomes.of("action_silent")) == {"rating": 4, "resolved": 0}
        assert eventually(lambda: outcomes.of("action_close")) == {"rating": 4, "resolved": 1}
    assert metric(client, "intone_replies_total") == replies

    # Rasa now renders the action's response, with the slots as they were before the action.
    for sender in ("action_close", "by the endpoint"):
        client.post("/nlg", json={"response": "utter_thanks", "tracker": tracker(sender) | {"latest_event_time": 1000}})
    assert eventually(lambda: outcomes.of("by the endpoint")) == {"rating": 4, "resolved": 0}
    assert outcomes.of("action_close") == {"rating": 4, "resolved": 1}
