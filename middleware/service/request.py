"""What a dialogue manager asks of the service, and which persona answers it."""

from bisect import bisect_right
from itertools import accumulate
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ModelWrapValidatorHandler, ValidationError, model_validator

from intone.middleware.service.settings import ServiceSettings
from intone.persona_store.errors import first_fault
from intone.persona_store.keys import key_of
from intone.persona_store.persona import EngineName, Strength, Turn


class RestyleRequest(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: str = Field(strict=True, description="The reply, as it would go out without Intone.")
    persona: str | None = None
    turns: list[Turn] | None = Field(None, description="Oldest first. Customer turns alone continue the stored ones.")
    conversation_id: str | None = None
    remember: bool = Field(True, description="Whether the store keeps this conversation's recent turns.")
    strength: Strength | None = None
    seed: int = 0
    within: float | None = Field(None, gt=0, description="Seconds that the caller waits. It caps the deadline.")
    engine: EngineName | None = None
    response: str | None = Field(None, description="The response's name, such as utter_greet.")
    template: str | None = Field(None, description="The text before its slots were filled. It may be stored.")
    slots: dict[str, Any] | None = None
    metadata: Any = Field(None, description="The response's metadata, of which `rephrase` and `persona` are read.")
    message_metadata: Any = Field(None, description="The metadata of the customer's latest message.")
    channel: str | None = None

    _fault: str | None = None

    @property
    def fault(self) -> str | None:
        return self._fault

    @property
    def continues(self) -> bool:
        """Whether its turns follow the stored ones. With an agent's among them, they are the whole history."""
        return all(turn.speaker == "customer" for turn in self.turns or [])

    @model_validator(mode="wrap")
    @classmethod
    def _keep_the_text(cls, fields: Any, validated: ModelWrapValidatorHandler["RestyleRequest"]) -> "RestyleRequest":
        """A request that has a text gets it back, whatever else is wrong with it."""
        try:
            return validated(fields)
        except ValidationError as error:
            if not isinstance(fields, dict) or not isinstance(fields.get("text"), str):
                raise
            ask = cls.model_construct(text=fields["text"])
            ask._fault = first_fault(error)
            return ask

    def may_rephrase(self, settings: ServiceSettings) -> bool:
        """An action's own text has no metadata to mark it with, so only `false` stops it."""
        mark = str(_entry(self.metadata, "rephrase")).lower()
        if settings.rephrase == "marked" and self.response:
            return mark == "true"
        return mark not in {"false", "no", "off"}

    def chosen_persona(self, settings: ServiceSettings) -> str | None:
        selected = _entry(self.slots, settings.persona_slot), _entry(self.message_metadata, settings.persona_metadata)
        choices = (
            _entry(self.metadata, "persona"),
            *(name for name in selected if settings.selectable is None or name in settings.selectable),
            self.persona,
            settings.channels.get(self.channel or ""),
            self.conversation_id and _arm(settings.split, self.conversation_id),
            settings.persona,
            max(settings.split, key=settings.split.__getitem__, default=None),
        )
        return next((choice for choice in choices if choice and isinstance(choice, str)), None)


def _entry(mapping: Any, key: str | None) -> Any:
    return mapping.get(key) if isinstance(mapping, dict) else None


def _arm(split: dict[str, float], conversation: str) -> str | None:
    names = sorted(name for name, weight in split.items() if weight)
    bounds = list(accumulate(split[name] for name in names))
    draw = int(key_of(conversation)[:12], 16) / 2**48
    return names[bisect_right(bounds, draw * bounds[-1])] if names else None
