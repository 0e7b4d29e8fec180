import runpy
from pathlib import Path

import pytest

from scripted import scripted_llm
from upstream import ENVELOPE, USAGE, streams, words_of

EXAMPLES = Path(__file__).parents[2] / "examples/llm_bot"


@pytest.fixture
def llm(serve, monkeypatch):
    with scripted_llm() as server:
        monkeypatch.setenv("INTONE_URL", str(serve(upstream=server.url).base_url))
        monkeypatch.setenv("OPENAI_API_KEY", "their-key")
        monkeypatch.setenv("LLM_MODEL", "theirs")
        yield server


def answers(finish_reason, **message):
    choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish_reason}
    return lambda call: call.answer(200, ENVELOPE | {"object": "chat.completion", "choices": [choice], "usage": USAGE})


def test_the_openai_example_prints_a_restyled_stream(llm, capsys):
    llm.script = [streams(*words_of("Your label is in the box. The return is free."))]
    runpy.run_path(str(EXAMPLES / "with_openai.py"))
    printed = capsys.readouterr().out
    assert printed == "Kindly note that your label is in the box. Please be advised that the return is free.\n"


def test_the_agent_calls_its_tool_and_answers_in_the_personas_voice(llm, capsys):
    call = {"id": "1", "type": "function", "function": {"name": "order_status", "arguments": '{"number": 10442}'}}
    llm.script = [answers("tool_calls", tool_calls=[call]), answers("stop", content="Your order is ready.")]
    runpy.run_path(str(EXAMPLES / "with_pydantic_ai.py"))
    assert llm.calls[1][1]["messages"][-1]["content"] == "Order 10442 is ready to collect."
    assert capsys.readouterr().out.endswith("Kindly note that your order is ready.\n")
