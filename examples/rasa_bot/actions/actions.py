"""Ordinary actions, which know nothing of Intone."""

from typing import Any

from rasa_sdk import Action, FormValidationAction, Tracker
from rasa_sdk.executor import CollectingDispatcher

WEEKDAYS = {"monday", "tuesday", "wednesday", "thursday", "friday"}


class Status(Action):
    def name(self) -> str:
        return "action_status"

    def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[Any]:
        dispatcher.utter_message(text="Your bike isn't ready yet. You can collect it on 14 March.")
        dispatcher.utter_message(response="utter_quote", price="$24.50")
        return []


class ValidateRepairForm(FormValidationAction):
    def name(self) -> str:
        return "validate_repair_form"

    def validate_day(self, day: str, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> dict[str, Any]:
        if day.lower() in WEEKDAYS:
            return {"day": day.capitalize()}
        dispatcher.utter_message(text="We cannot take bookings for that day.")
        return {"day": None}
