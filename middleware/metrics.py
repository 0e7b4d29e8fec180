"""What `/metrics` shows. No label holds anything that a customer can choose."""

from prometheus_client import Counter, Histogram

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2.5, 5, 10)

REPLIES = Counter("intone_replies", "Replies sent.", ["status", "reason", "engine", "persona", "cached"])
LATENCY = Histogram("intone_reply_seconds", "Time from a request to its reply.", ["status"], buckets=_SECONDS)
LOST_RECORDS = Counter("intone_lost_records", "Conversations and shadow records that the store did not take.")
LLM_CALLS = Counter("intone_llm_calls", "Calls to the LLM.", ["outcome"])
LLM_TOKENS = Counter("intone_llm_tokens", "Tokens, as the LLM counted them or else as estimated.", ["kind"])
