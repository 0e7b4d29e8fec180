"""How a running service behaves."""

from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, HttpUrl, SecretStr

from intone.middleware.service.outcome_slots import OutcomeSlots
from intone.persona_store.persona import LONGEST_DEADLINE

CONTROL = "plain"  # in a split, the arm whose replies are not restyled


class ServiceSettings(BaseModel):
    # Choosing the persona. An empty name switches its slot or key off.
    persona: str | None = None
    persona_slot: str | None = "persona"
    persona_metadata: str | None = "persona"
    selectable: list[str] = []  # the only ones that a slot or a message may pick, since a customer can set those
    channels: dict[str, str] = {}
    split: dict[str, Annotated[float, Field(ge=0, allow_inf_nan=False)]] = {}
    outcome_slots: OutcomeSlots = {}

    deadline: float = Field(default=1, gt=0, le=LONGEST_DEADLINE)
    rephrase: Literal["all", "marked"] = "all"
    shadow: bool = False
    domain: list[Path] = []
    nlg: bool = True
    lock: Path | None = None
    upstream: HttpUrl | None = None  # the root of the bot's own LLM, which ends in /v1

    host: str = "127.0.0.1"
    token: SecretStr | None = None
    editors: dict[str, Annotated[SecretStr, Field(min_length=16)]] = {}
    no_auth: bool = False
    allowed_hosts: list[str] = []

    @property
    def personas(self) -> list[str]:
        """The personas that these settings name."""
        return sorted(filter(None, {self.persona, *self.channels.values(), *self.voiced_arms, *self.selectable}))

    @property
    def voiced_arms(self) -> dict[str, float]:
        """The split without its control."""
        return {name: weight for name, weight in self.split.items() if name != CONTROL}

    @property
    def shares(self) -> dict[str, float]:
        """The share of conversations that goes to each arm in use."""
        total = sum(self.split.values())
        return {name: round(weight / total, 6) for name, weight in self.split.items() if weight}

    @property
    def is_local(self) -> bool:
        return is_loopback(self.host)


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"
