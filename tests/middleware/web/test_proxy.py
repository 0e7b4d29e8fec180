"""The proxy, between the official client and a scripted LLM."""

import json
import logging
from contextlib import closing
from http.client import HTTPConnection

import openai
import pytest

from scripted import Polite, fails, hangs, says, scripted_llm
from servers import PATIENCE, eventually, free_port
from upstream import DONE, USAGE, event, streams, words_of

PATH = "/v1/chat/completions"
PLAIN = "Your order is ready. The café is open."
RESTYLED = "Kindly note that your order is ready. Please be advised that the café is open."
ONE = "Your order is ready."
ONE_RESTYLED = "Kindly note that your order is ready."
CHAT = {"model": "theirs", "messages": [{"role": "user", "content": "Is it ready?"}]}
TOOL_CALL = {"index": 0, "id": "1", "type": "function", "function": {"name": "say", "arguments": f'{{"a": "{ONE}"}}'}}


@pytest.fixture
def llm():
    with scripted_llm() as server:
        yield server


@pytest.fixture
def engine():
    return Polite()


@pytest.fixture
def proxy(serve, llm, engine):
    return serve(engine, upstream=llm.url)


def chats(proxy, **options):
    return openai.OpenAI(
        base_url=f"{proxy.base_url}/v1", api_key="their-key", max_retries=0, **options
    ).chat.completions


def text_of(chunks, index=0):
    return "".join(each.delta.content or "" for chunk in chunks for each in chunk.choices if each.index == index)


def test_an_answer_is_restyled_and_the_rest_stays(proxy, llm, engine):
    llm.script = [says(f"<think>{ONE}</think>\n{ONE}", usage=USAGE, their_field=1)]
    parts = [
        {"type": "text", "text": "This is ridiculous, I am so annoyed with your service!"},
        {"type": "image_url", "image_url": {}},
    ]
    chat = CHAT | {"messages": [{"role": "system", "content": "Be brief."}, {"role": "user", "content": parts}]}
    answer = chats(proxy).create(**chat)
    assert answer.choices[0].message.content == f"<think>{ONE}</think>\n{ONE_RESTYLED}"
    assert (answer.usage.to_dict(), answer.their_field) == (USAGE, 1)
    assert llm.calls[0][:2] == (PATH, chat)
    assert engine.requests[-1].situation.mood == "annoyed"


@pytest.mark.parametrize("size", [1, 7, 10_000])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_streamed_answer_is_restyled_however_its_bytes_arrive(proxy, llm, size, line_end):
    data = b"".join(words_of(PLAIN)).replace(b"\n", line_end)
    llm.script = [streams(*(data[start : start + size] for start in range(0, len(data), size)))]
    *chunks, finish, usage = chats(proxy).create(**CHAT, stream=True)
    assert (text_of(chunks), finish.choices[0].finish_reason, usage.usage.to_dict()) == (RESTYLED, "stop", USAGE)


def test_each_choice_is_an_answer_of_its_own(proxy, llm):
    mixed = [event(content=character, index=index) for character in PLAIN for index in (0, 1)]
    llm.script = [streams(*mixed, event("stop"), event("stop", index=1), DONE)]
    chunks = list(chats(proxy).create(**CHAT, n=2, stream=True))
    assert text_of(chunks, 0) == text_of(chunks, 1) == RESTYLED


def test_tool_calls_reasoning_and_comments_pass_byte_for_byte_and_in_order(proxy, llm):
    before = [b": ping\n\n", event(reasoning_content=ONE), b'data: {"choices": [7, {"delta": 7}]}\n\n']
    after = [event(tool_calls=[TOOL_CALL]), event("tool_calls"), DONE]
    llm.script = [streams(*before, event(content=ONE), *after)]
    sent = proxy.post(PATH, json=CHAT | {"stream": True}).content
    assert sent == b"".join([*before, event(content=""), event(content=ONE_RESTYLED), *after])


@pytest.mark.parametrize("asked", [{"response_format": {"type": "json_object"}}, {"grammar": "a"}, {"logprobs": True}])
def test_an_answer_that_a_program_reads_stays(proxy, llm, asked):
    llm.script = [says(ONE), streams(*words_of(PLAIN))]
    assert proxy.post(PATH, json=CHAT | asked).json()["choices"][0]["message"]["content"] == ONE
    assert proxy.post(PATH, json=CHAT | asked).content == b"".join(words_of(PLAIN))


def test_json_that_nobody_asked_for_stays(proxy, llm):
    text = json.dumps({"say": PLAIN}, indent=2) + f"\n\n{ONE}"
    llm.script = [streams(*words_of(text))]
    assert text_of(chats(proxy).create(**CHAT, stream=True)) == text


def test_errors_keep_their_status_body_and_headers(proxy, llm):
    llm.script = [fails(429, Retry_After=7), fails(307, Location=f"{llm.url}/elsewhere")]
    refused = proxy.post(PATH, json=CHAT, headers={"Authorization": "k"})
    assert (refused.status_code, refused.text, refused.headers["retry-after"]) == (429, '{"error": "Bad key k"}', "7")
    assert (proxy.post(PATH, json=CHAT).status_code, len(llm.calls)) == (307, 2)


def test_the_key_goes_only_upstream_and_our_token_never_does(serve, llm, caplog):
    caplog.set_level(logging.DEBUG, "intone")
    proxy = serve(upstream=f"{llm.url}/?api-version=1", token="ours", persona=None)
    llm.script = [says(ONE)]
    assert proxy.post(PATH, json=CHAT, headers={"Authorization": "Bearer ours"}).status_code == 401
    assert (proxy.get("/v1/models").status_code, llm.calls) == (401, [])
    ours = {"X-Intone-Token": "ours", "X-Intone-Persona": "concierge", "Cookie": "intone_editor=ours"}
    answer = chats(proxy, default_headers=ours, default_query={"token": "ours"}).create(**CHAT)
    path, _, headers, _ = llm.calls[0]
    assert answer.choices[0].message.content == ONE_RESTYLED
    assert (path, headers["Authorization"]) == (f"{PATH}?api-version=1", "Bearer their-key")
    assert "ours" not in str(headers)
    assert caplog.records
    assert "their-key" not in str(list(map(vars, caplog.records)))


def test_on_a_fault_of_ours_the_upstreams_text_goes_out(proxy, llm, engine):
    engine.broken = True
    llm.script = [says(ONE), streams(*words_of(PLAIN)), lambda call: call.answer(200, ["no completion"])]
    assert chats(proxy).create(**CHAT).choices[0].message.content == ONE
    assert text_of(chats(proxy).create(**CHAT, stream=True)) == PLAIN
    assert proxy.post(PATH, json=CHAT).json() == ["no completion"]


def test_an_upstream_that_breaks_off_gives_its_text_and_then_an_error(proxy, llm):
    llm.script = [streams(event(content=PLAIN), ends=False)]
    chunks = []
    with pytest.raises(openai.APIError, match="upstream LLM failed"):
        for chunk in chats(proxy).create(**CHAT, stream=True):
            chunks.append(chunk)
    assert text_of(chunks) == RESTYLED


def test_no_upstream_and_a_stopped_one_are_named(serve):
    assert "--upstream" in serve().post(PATH, json=CHAT).json()["detail"]
    with pytest.raises(openai.InternalServerError, match="ConnectError"):
        chats(serve(upstream=f"http://127.0.0.1:{free_port()}/v1")).create(**CHAT)


def test_a_caller_who_hangs_up_before_the_answer_cancels_the_call(proxy, llm):
    llm.script = [hangs]
    with closing(HTTPConnection("127.0.0.1", proxy.base_url.port)) as connection:
        connection.request("POST", PATH, json.dumps(CHAT))
        eventually(lambda: llm.calls)
    assert llm.hung_up.wait(PATIENCE)


def test_a_sentence_leaves_before_the_answer_ends_and_hanging_up_cancels_the_rest(proxy, llm):
    llm.script = [streams(event(content=f"{ONE} The"), hangs, ends=False)]
    with chats(proxy).create(**CHAT, stream=True) as chunks:
        assert text_of([next(chunks)]) == f"{ONE_RESTYLED} "
    assert llm.hung_up.wait(PATIENCE)


def test_embeddings_pass_through(proxy, llm):
    llm.script = [lambda call: call.answer(200, {"data": [ONE]})]
    assert (proxy.post("/v1/embeddings", json={"input": ONE}).json(), llm.calls[0][0]) == (
        {"data": [ONE]},
        "/v1/embeddings",
    )
