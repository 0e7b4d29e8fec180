"""The LLM client against loopback stand-ins that refuse what each provider's documentation says it refuses."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from intone.middleware.engines.pivot.breaker import FAILURES_TO_PAUSE, Breaker
from intone.middleware.engines.pivot.llm import Llm
from intone.middleware.engines.pivot.prompt import Prompt
from intone.middleware.engines.pivot.settings import LlmSettings
from intone.middleware.errors import FallbackError
from scripted import fails, hangs, says, scripted_llm
from servers import eventually

KEY = "sk-not-a-real-key"
PROMPT = Prompt("Be brief.", (), "Hello?", most_tokens=80, temperature=0.2, seed=1)
AZURE = "/openai/deployments/d/chat/completions?api-version=2024-10-21"


@pytest.fixture
def server():
    with scripted_llm() as running:
        yield running


@pytest.fixture
def connect(server):
    with ExitStack() as stack:

        def llm(*script, path="/v1", key=KEY, **settings):
            server.script = list(script)
            url = server.url.removesuffix("/v1") + path
            return stack.enter_context(closing(Llm(LlmSettings(llm_url=url, llm_key=key, **settings))))

        yield llm


def provider(path, refuses=(), key_in="Authorization", thinks=False):
    def answer(call):
        if call.path != path:
            return call.answer(404, {"error": {"message": "Resource not found"}})
        if call.headers.get(key_in, "").removeprefix("Bearer ") != KEY:
            return call.answer(401, {"error": {"message": "Access denied"}})
        for field in call.body.keys() & set(refuses):
            return call.answer(400, {"error": {"message": f"Unsupported parameter: '{field}'."}})
        limit = call.body.get("max_tokens") or call.body.get("max_completion_tokens") or 4096
        return (says("", "length") if thinks and limit < 1000 else says("Hi."))(call)

    return answer


CHAT = "/v1/chat/completions"
PROVIDERS = {
    "Gemini": ("/v1beta/openai/", provider("/v1beta/openai/chat/completions", ["seed"], thinks=True)),
    "Claude": ("/v1/", provider(CHAT, ["temperature"])),
    "OpenAI reasoning": ("/v1", provider(CHAT, ["temperature", "max_tokens", "stop"], thinks=True)),
    "Mistral": ("/v1", provider(CHAT, ["seed", "max_completion_tokens"])),
    "Azure, the whole address": (AZURE, provider(AZURE, key_in="api-key")),
    "Azure, a deployment": (AZURE.replace("/chat/completions", ""), provider(AZURE, key_in="api-key")),
    "Azure v1": ("/openai/v1/", provider("/openai" + CHAT, key_in="api-key")),
}


@pytest.mark.parametrize("name", PROVIDERS)
def test_a_url_a_model_and_a_key_are_enough(connect, name):
    path, stand_in = PROVIDERS[name]
    completion = connect(stand_in, path=path).complete(PROMPT)
    assert (completion.text, completion.is_cut_off) == ("Hi.", False)


def test_credentials_that_are_meant_for_openai_go_nowhere_else(connect, server, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "ambient")
    connect(says("Hi."), key=None).complete(PROMPT)
    headers = server.calls[0][2]
    assert "ambient" not in str(headers)
    assert "Authorization" not in headers


def refuses(status, message):
    return lambda call: call.answer(status, {"error": {"message": f"{message} {KEY}"}})


@pytest.mark.parametrize(
    ("script", "cure"),
    [
        (refuses(400, "API key not valid."), "INTONE_LLM_KEY"),
        (refuses(400, "Unsupported value: 'temperature'."), "`temperature`: set that to null"),
        (refuses(429, "insufficient_quota"), "no credit"),
        (refuses(404, "Not found."), "INTONE_LLM_URL"),
        (fails(307, Location="/elsewhere"), "redirects"),
        (lambda call: call.answer(200, "<html>", {"Content-Type": "text/html"}), "not in the OpenAI format"),
    ],
)
def test_a_refusal_names_its_cure_and_never_the_key(connect, server, script, cure):
    with pytest.raises(FallbackError, match=cure) as raised:
        connect(script, llm_options={"temperature": 0}).complete(PROMPT, patient=True)
    assert KEY not in str(raised.value)
    assert len(server.calls) == 1


@pytest.mark.parametrize(
    ("script", "code", "said"),
    [(says("It will come on {date1}."), 0, "answered in"), (fails(401), 1, "_KEY"), (says("It", "length"), 1, "limit")],
)
def test_the_doctor_makes_one_call_and_names_the_cure(intone, server, monkeypatch, script, code, said):
    server.script = [script]
    monkeypatch.setenv("INTONE_LLM_URL", server.url)
    ended_with, lines = intone("doctor")
    assert (ended_with, len(server.calls)) == (code, 1)
    assert said in lines[-1]


def test_a_content_filter_does_not_pause_other_calls(connect):
    llm = connect(*[refuses(400, "content_filter")] * 7, says("Hi."))
    for _ in range(7):
        with pytest.raises(FallbackError, match="content filter"):
            llm.complete(PROMPT)
    assert llm.complete(PROMPT).text == "Hi."


def test_a_patient_call_waits_out_a_rate_limit(connect):
    llm = connect(*[fails(429, Retry_After=0)] * 3, says("Hi.", usage={"prompt_tokens": 7, "completion_tokens": 2}))
    assert llm.complete(PROMPT, patient=True).text == "Hi."
    assert (llm.usage.calls, llm.usage.prompt_tokens, llm.usage.completion_tokens) == (4, 7, 2)


def test_late_calls_pause_only_those_that_have_no_more_time():
    breaker = Breaker()
    for _ in range(FAILURES_TO_PAUSE):
        assert breaker.admits(0.2)
        breaker.missed(0.2)
    assert (breaker.admits(0.2), breaker.admits(1)) == (False, True)


def test_callers_in_a_hurry_do_not_pause_calls_for_others(connect, server):
    llm = connect(hangs)
    for _ in range(FAILURES_TO_PAUSE + 2):
        with pytest.raises(FallbackError):
            llm.complete(PROMPT, due=time.monotonic() + 0.02)
    server.script = [says("Hi.")]
    assert llm.complete(PROMPT).text == "Hi."


def test_closing_cancels_calls_and_ends_the_thread(connect, server):
    before = set(threading.enumerate())
    llm = connect(hangs)
    (thread,) = (each for each in set(threading.enumerate()) - before if each.name == "intone-llm")
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(llm.complete, PROMPT)
        eventually(lambda: server.calls)
        llm.close()
        assert "closed" in str(call.exception())
    assert not thread.is_alive()
