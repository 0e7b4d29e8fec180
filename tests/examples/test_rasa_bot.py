import subprocess
import sys
from pathlib import Path

from servers import rasa_python

CHAT = Path(__file__).parents[2] / "examples/rasa_bot/chat.py"


def test_one_command_starts_the_bot_and_talks_to_it_in_the_persona(model_folder):
    rasa_python()
    chat = subprocess.run([sys.executable, CHAT], input="hello\n/status\nterms\n", capture_output=True, text=True)
    assert chat.returncode == 0, chat.stderr
    _, greeting, status, terms, _ = chat.stdout.split("> ")
    assert '[Talk like a pirate] /voice{"persona": "captain"}' in greeting
    from_action, from_domain = status.splitlines()
    assert ("14 March" in from_action, "$24.50" in from_domain) == (True, True)
    assert from_action != "Your bike isn't ready yet. You can collect it on 14 March."
    assert not greeting.startswith("Hello, this is the bike workshop. What do you need?")
    assert terms == "Bikes left over 30 days may be sold.\n"
