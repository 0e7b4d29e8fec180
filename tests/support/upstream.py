"""Steps for `scripted_llm` that answer as a bot's own LLM does."""

import json

ENVELOPE = {"id": "chat-1", "object": "chat.completion.chunk", "created": 1, "model": "theirs"}
USAGE = {"prompt_tokens": 3, "completion_tokens": 5, "total_tokens": 8}
DONE = b"data: [DONE]\n\n"


def event(finish_reason=None, index=0, **delta):
    choice = {"index": index, "delta": delta, "finish_reason": finish_reason}
    return f"data: {json.dumps(ENVELOPE | {'choices': [choice]}, ensure_ascii=False)}\n\n".encode()


def words_of(text, finish_reason="stop"):
    """The events of a whole answer, a few characters in each."""
    contents = [event(content=text[start : start + 3]) for start in range(0, len(text), 3)]
    usage = f"data: {json.dumps(ENVELOPE | {'choices': [], 'usage': USAGE})}\n\n".encode()
    return [event(role="assistant"), *contents, event(finish_reason), usage, DONE]


def streams(*steps, ends=True):
    """Each step is bytes to send, or else something to call."""

    def answer(call):
        call.send_response(200)
        call.send_header("Content-Type", "text/event-stream")
        call.send_header("Transfer-Encoding", "chunked")
        call.end_headers()
        for step in [*steps, b""] if ends else steps:
            if callable(step):
                step(call)
            else:
                call.wfile.write(b"%x\r\n%s\r\n" % (len(step), step))
        call.close_connection = not ends

    return answer
