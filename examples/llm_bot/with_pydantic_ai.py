"""A Pydantic AI agent with a tool. Start `intone serve --persona concierge --upstream URL` first."""

import os

from pydantic_ai import Agent
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

provider = OpenAIProvider(base_url=os.getenv("INTONE_URL", "http://127.0.0.1:5056") + "/v1")
agent = Agent(OpenAIChatModel(os.environ["LLM_MODEL"], provider=provider), instructions="You help a shop's customers.")


@agent.tool_plain
def order_status(number: int) -> str:
    """Look up an order."""
    return f"Order {number} is ready to collect."


print(agent.run_sync("Where is order 10442?").output)
