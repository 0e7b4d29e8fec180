import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer.main
from pydantic_core import to_json

from intone.cli import COMMANDS, app_with
from intone.persona_store.tables import written_workbook
from intone.settings import Settings

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
# These serve for good, take minutes or need outside data. Their own tests run them; here they only have to parse.
SLOW = {"serve", "actions", "train", "prepare", "export", "bench", "evaluate", "augment", "warm"}
CHAT = "Customer: Where is it?\nAgent: Hey, it's on its way!\n"


def commands_in(page):
    """Each with the file that its output goes to, if any."""
    for line in re.findall(r"(?m)^(?:\$ |.* && )intone (.*)$", page.read_text("utf-8")):
        command, _, output = line.partition(" > ")
        yield shlex.split(command, comments=True), output


@pytest.mark.parametrize("page", [page for page in PAGES if any(commands_in(page))], ids=lambda page: page.name)
def test_the_documented_commands_run_in_order(page, intone, quick_model, tmp_path, monkeypatch):
    shutil.copy(ROOT / "examples/rasa_bot/domain.yml", tmp_path)
    (tmp_path / "more.txt").write_text(CHAT)
    (tmp_path / "chats.jsonl").write_text('{"turns": [{"speaker": "agent", "text": "It is ready."}]}')
    (tmp_path / "examples.csv").write_text("reply\nAll sorted!")
    (tmp_path / "examples.xlsx").write_bytes(written_workbook([["reply"], ["All sorted!"]], [20]))
    commands = list(commands_in(page))
    if not any(words[:3] == ["persona", "add", "shop"] for words, _ in commands):
        intone("persona", "copy", "sunny", "shop")
    app = typer.main.get_command(app_with(COMMANDS))
    for words, output in commands:
        if words[0] in SLOW or "pivot" in words or "--derive" in words:
            parse(app, words)
            continue
        code, lines = intone(*words)
        assert code == 0, words
        if output:
            (tmp_path / output).write_text("\n".join(lines), "utf-8")


def parse(command, words):
    while hasattr(command, "commands"):
        command, words = command.commands[words[0]], words[1:]
    command.make_context("intone", words)


def test_the_settings_reference_is_current():
    rows = dict(re.findall(r"(?m)^\| `(\w+)` \| *(.*?) *\|", (ROOT / "docs/settings.md").read_text("utf-8")))
    assert rows.keys() == Settings.model_fields.keys()
    for name, field in Settings.model_fields.items():
        if not field.default_factory:
            default = to_json(field.default).decode().strip('"').removesuffix(".0")
            assert rows[name] == ("" if default in {"null", "[]", "{}"} else f"`{default}`"), name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
