"""Which LLM to ask, and how. This stands apart so that reading the settings loads no engine."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, SecretStr


class LlmSettings(BaseModel):
    llm_url: str | None = Field(default=None, pattern=r"^https?://")
    llm_model: str = "default"
    llm_key: SecretStr | None = None
    llm_api: Literal["chat", "completion"] = "chat"
    llm_options: dict[str, Any] = {}  # laid over each request's body; null removes a key
    llm_prompts: Path | None = None
    llm_prompt_tokens: int = Field(default=3000, ge=200)
    llm_timeout: float = Field(default=60, gt=0)  # for each call, where no deadline is shorter
    llm_concurrency: int = Field(default=8, ge=1, le=64)
