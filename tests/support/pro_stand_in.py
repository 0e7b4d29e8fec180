"""A stand-in for Rasa Pro, which needs a licence to run. Its signatures and its order of work follow version 3.21.

Run as a script in a folder with intone_rasa.py, it holds the conversation on standard input and prints what the bot
said. It keeps to Python 3.8 and its standard library.
"""

import asyncio
import copy
import inspect
import json
import logging
import re
import sys
import time
from pathlib import Path
from types import ModuleType, SimpleNamespace


class Event:
    def __init__(self, type_name, text, metadata=None):
        self.type_name, self.text, self.metadata, self.timestamp = type_name, text, metadata or {}, time.time()


class Tracker:
    sender_id, stack, latest_message = "you", (), None

    def __init__(self, slots):
        self.slots, self.events = slots, [Event("user", "Hello")]

    @property
    def current_language(self):
        code = self.slots.get("language")
        return code and SimpleNamespace(code=code, is_default=code == self.slots.get("default", "en"))

    def current_slot_values(self):
        return dict(self.slots)

    def get_latest_input_channel(self):
        return None


class Generator:
    def __init__(self, responses):
        self.responses = responses

    async def generate(self, utter_action, tracker, output_channel, **kwargs):
        output_channel.name()
        if utter_action not in self.responses:
            return None
        message = copy.deepcopy(self.responses[utter_action][0])
        message["text"] = message.pop("translation", {}).get(tracker.slots.get("language"), message.get("text"))
        return self._fill_response(message, tracker.current_slot_values(), {}, **kwargs)

    def _fill_response(self, response, filled_slots, stack_context, **kwargs):
        pattern = r"\{\{ *(\w+) *\}\}" if response.get("metadata", {}).get("template") == "jinja" else r"\{(\w+)\}"
        values = {**filled_slots, **kwargs}
        response["text"] = response["text"] and re.sub(pattern, lambda slot: str(values[slot[1]]), response["text"])
        return response


class ActionSendText:
    async def run(self, output_channel, nlg, tracker, domain, metadata=None):
        return [utterance(dict((metadata or {}).get("message", {"text": ""})))]


def utterance(message):
    return Event("bot", message.pop("text", None), message)


async def run_action(step, channel, nlg, tracker):
    """A name is a predicted response, a list is a custom action's messages, and a mapping is a search answer."""
    if isinstance(step, str):
        return [utterance(await nlg.generate(step, tracker, channel, domain_responses=nlg.responses))]
    if isinstance(step, dict):
        action = ActionSendText()
        extra = {"metadata": {"message": step}} if "metadata" in inspect.getfullargspec(action.run).args else {}
        return await action.run(channel, nlg, tracker, None, **extra)
    events = []
    for message in step:
        draft = await nlg.generate(message.pop("response"), tracker, channel, **message)
        events.append(utterance({**message, **draft}))
    return events


async def talk(responses, steps, slots=None, channel="rest", url=None, **options):
    import intone_rasa

    nlg = intone_rasa.IntoneNLG(endpoint_config=SimpleNamespace(url=url, token=None, kwargs=options), domain=None)
    nlg.responses = responses
    tracker = Tracker(slots or {})
    for step in steps:
        if isinstance(step, dict) and "write" in step:
            Path(options["lock"]).write_text(step["write"], "utf-8")
        else:
            tracker.events += await run_action(step, SimpleNamespace(name=lambda: channel), nlg, tracker)
    return [event.text for event in tracker.events[1:]]


if __name__ == "__main__":
    logging.basicConfig()
    sys.path.insert(0, str(Path.cwd()))
    for name in ("", ".core", ".core.nlg", ".core.nlg.response", ".core.actions", ".core.actions.action"):
        sys.modules[f"rasa{name}"] = ModuleType(f"rasa{name}")
    sys.modules["rasa.core.nlg.response"].TemplatedNaturalLanguageGenerator = Generator
    sys.modules["rasa.core.actions.action"].ActionSendText = ActionSendText
    print(json.dumps(asyncio.run(talk(**json.load(sys.stdin)))))
