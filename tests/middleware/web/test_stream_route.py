import json
from http.client import HTTPConnection

import pytest

from servers import PATIENCE

PLAIN = "Your order is ready. The shop is open."
RESTYLED = "Kindly note that your order is ready. Please be advised that the shop is open."


def streamed(client, *lines, **options):
    body = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
    response = client.post("/v1/restyle/stream", content=body, **options).raise_for_status()
    return list(map(json.loads, response.text.splitlines()))


def text_of(results):
    return "".join(result["text"] for result in results)


def test_a_sentence_comes_back_while_the_request_is_still_being_sent(serve):
    connection = HTTPConnection("127.0.0.1", serve().base_url.port, timeout=PATIENCE)
    connection.putrequest("POST", "/v1/restyle/stream")
    connection.putheader("Transfer-Encoding", "chunked")
    connection.endheaders()

    def send(data):
        connection.send(b"%x\r\n%s\r\n" % (len(data), data))

    send(b'{"text": "Your order is"}\n{"text": " rea')
    send(b'dy. The"}\n')
    response = connection.getresponse()
    first = json.loads(response.readline())
    send(b'{"text": " shop is open."}')
    send(b"")
    assert (first["original"], first["status"]) == ("Your order is ready. ", "restyled")
    assert first["text"] + json.loads(response.read())["text"] == RESTYLED
    connection.close()


def test_the_first_line_says_how_to_restyle(serve):
    client = serve(persona=None)
    assert text_of(streamed(client, {"persona": "concierge"}, "", *({"text": each} for each in PLAIN))) == RESTYLED
    faults = {
        "unknown persona": {},
        "strength is 0": {"persona": "concierge", "strength": 0},
        "bad request": {"persona": "concierge", "turns": 7},
        "shadow mode": {"persona": "concierge", "shadow": True},
    }
    for reason, fields in faults.items():
        results = streamed(client, fields, {"text": PLAIN})
        assert (text_of(results), {result["reason"] for result in results}) == (PLAIN, {reason})


@pytest.mark.parametrize("remember", [True, False])
def test_the_customers_mood_lasts_through_the_answer(serve, remember):
    turns = [{"speaker": "customer", "text": "This is ridiculous, I am furious with your useless service!"}]
    results = streamed(serve(), {"text": PLAIN, "turns": turns, "conversation_id": "a", "remember": remember})
    assert [result["mood"] for result in results] == ["annoyed", "annoyed"]


def test_a_bad_line_is_named_and_the_text_before_it_is_not_lost(serve):
    client = serve()
    *results, last = streamed(client, {"text": PLAIN}, '{"text": 7}')
    assert (text_of(results), last["error"][:6]) == (RESTYLED, "Line 2")
    refused = client.post("/v1/restyle/stream", content="Hello.")
    assert (refused.status_code, "one JSON object a line" in refused.text) == (422, True)
    assert client.post("/v1/restyle/stream", content=" " * 500_001).status_code == 413
    assert streamed(client) == []


def test_it_needs_the_token(serve):
    client = serve(token="secret")
    assert client.post("/v1/restyle/stream", json={"text": PLAIN}).status_code == 401
    assert text_of(streamed(client, {"text": PLAIN}, headers={"Authorization": "Bearer secret"})) == RESTYLED
