"""Streams an answer with the `openai` client. Start `intone serve --upstream URL` first."""

import os

from openai import OpenAI

# The key is still your LLM's, from OPENAI_API_KEY.
client = OpenAI(
    base_url=os.getenv("INTONE_URL", "http://127.0.0.1:5056") + "/v1",
    default_headers={"X-Intone-Persona": "concierge"},
)
answer = client.chat.completions.create(
    model=os.environ["LLM_MODEL"],
    messages=[{"role": "user", "content": "How do I return a parcel?"}],
    stream=True,
)
for chunk in answer:
    if chunk.choices:
        print(chunk.choices[0].delta.content or "", end="", flush=True)
print()
