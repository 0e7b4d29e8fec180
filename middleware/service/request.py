"""What a dialogue manager asks of the service, and which persona answers it."""

from bisect import bisect_right
from itertools import accumulate
from typing import Any

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    FiniteFloat,
    ModelWrapValidatorHandler,
    ValidationError,
    field_validator,
    model_validator,
)

from intone.middleware.screening import LONGEST_REPLY
from intone.middleware.service.settings import CONTROL, ServiceSettings
from intone.middleware.slots import slots_in
from intone.middleware.types import Mood, Part, Reply
from intone.persona_store.conversation import MOST_TURNS
from intone.persona_store.errors import first_fault
from intone.persona_store.keys import key_of
from intone.persona_store.persona import EngineName, Strength, Turn


class RestyleRequest(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: str = Field(strict=True, description="The reply, as it would go out without Intone.")
    persona: str | None = None
    turns: list[Turn] | None = Field(None, description="Oldest first. Customer turns alone continue the stored ones.")
    mood: Mood | None = Field(None, description="The customer's mood, if you know it. Otherwise `turns` tell it.")
    language: str | None = Field(None, max_length=35, description="The reply's language, such as en or en-GB.")
    conversation_id: str | None = None
    remember: bool = Field(True, description="Whether the store keeps this conversation's mood and recent wordings.")
    shadow: bool = Field(False, description="Send the plain reply, and record what would have gone out.")
    strength: Strength | None = None
    seed: int = 0
    within: float | None = Field(None, gt=0, description="Seconds that the caller waits. It caps the deadline.")
    engine: EngineName | None = None
    response: str | None = Field(None, description="The response's name, such as utter_greet.")
    template: str | None = Field(None, description="The text before its slots were filled. It may be stored.")
    slots: dict[str, Any] | None = None
    slots_at: FiniteFloat | None = Field(None, description="When the slots had these values, in seconds since 1970.")
    only_slots: bool = Field(False, description="There is no reply. Only the outcomes in `slots` are recorded.")
    metadata: Any = Field(None, description="The response's metadata, of which `rephrase` and `persona` are read.")
    message_metadata: Any = Field(None, description="The metadata of the customer's latest message.")
    channel: str | None = None

    _fault: str | None = None
    _part: Part = Part()

    @classmethod
    def refused(cls, text: str, fault: str) -> "RestyleRequest":
        """Make a request that gets `text` back, with the fault as its detail."""
        request = cls.model_construct(text=text)
        request._fault = fault
        return request

    def for_part(self, text: str, part: Part) -> "RestyleRequest":
        """Make the request for one piece of the answer that this request is about."""
        request = self.model_copy(update={"text": text})
        request._part = part
        return request

    @property
    def fault(self) -> str | None:
        return self._fault

    @property
    def remembered_id(self) -> str | None:
        """The conversation's id, if the store is to keep it."""
        return self.conversation_id if self.remember else None

    @property
    def continues(self) -> bool:
        """Whether its turns follow the stored ones. With an agent's among them, they are the whole history."""
        return all(turn.speaker == "customer" for turn in self.turns or [])

    def to_reply(self, settings: ServiceSettings) -> Reply:
        """The reply's persona is empty if nothing chooses one."""
        return Reply(
            text=self.text,
            persona=self.chosen_persona(settings) or "",
            turns=self.turns or (),
            template=self.template if self._is_cheap_to_fill() else None,
            slots=self.slots or {},
            response=self.response,
            rephrase=self.may_rephrase(settings),
            conversation=self.conversation_id,
            mood=self.mood,
            language=self.language,
            channel=self.channel,
            part=self._part,
        )

    def may_rephrase(self, settings: ServiceSettings) -> bool:
        """An action's own text has no metadata to mark it with, so only `false` stops it."""
        marks = {str(_entry(self.metadata, key)).lower() for key in ("restyle", "rephrase")}
        if not marks.isdisjoint({"false", "no", "off"}):
            return False
        return "true" in marks if settings.rephrase == "marked" and self.response else True

    def chosen_persona(self, settings: ServiceSettings) -> str | None:
        """None if nothing chooses one, and in the split's control, where no reply has a persona."""
        arm = self.arm(settings)
        if arm == CONTROL:
            return None
        voiced = settings.voiced_arms
        heaviest = max(voiced, key=voiced.__getitem__, default=None)
        return _first_name(_entry(self.metadata, "persona"), self._picked(settings), arm, settings.persona, heaviest)

    def arm(self, settings: ServiceSettings) -> str | None:
        """The conversation's arm of the split, unless something more particular picks its persona."""
        if not self.conversation_id or self._picked(settings):
            return None
        return _drawn(settings.split, self.conversation_id)

    def _picked(self, settings: ServiceSettings) -> str | None:
        """The persona that the customer, the caller or the channel picks."""
        by_slot = _entry(self.slots, settings.persona_slot)
        by_message = _entry(self.message_metadata, settings.persona_metadata)
        by_customer = [name for name in (by_slot, by_message) if name in settings.selectable]
        return _first_name(*by_customer, self.persona, settings.channels.get(self.channel or ""))

    def _is_cheap_to_fill(self) -> bool:
        """A short template could repeat a long value into gigabytes. Such a one cannot give the text anyway."""
        if self.template is None or len(self.template) > 2 * LONGEST_REPLY:
            return False
        room = max(len(self.text), LONGEST_REPLY)
        for name in slots_in(self.template):
            room -= len(str(_entry(self.slots, name) or ""))
            if room < 0:
                return False
        return True

    @field_validator("turns", mode="before")
    @classmethod
    def _recent_turns(cls, turns: Any) -> Any:
        return turns[-MOST_TURNS:] if isinstance(turns, list) else turns

    @field_validator("turns")
    @classmethod
    def _readable_turns(cls, turns: list[Turn] | None) -> list[Turn] | None:
        """The tokenizers refuse half an emoji, which a channel leaves when it cuts a message short."""
        return turns and [
            Turn(speaker=turn.speaker, text=turn.text[:LONGEST_REPLY].encode(errors="replace").decode())
            for turn in turns
        ]

    @model_validator(mode="wrap")
    @classmethod
    def _keep_the_text(cls, fields: Any, validated: ModelWrapValidatorHandler["RestyleRequest"]) -> "RestyleRequest":
        """A request that has a text gets it back, whatever else is wrong with it."""
        try:
            return validated(fields)
        except ValidationError as error:
            if not isinstance(fields, dict) or not isinstance(fields.get("text"), str):
                raise
            return cls.refused(fields["text"], first_fault(error))


def _entry(mapping: Any, key: str | None) -> Any:
    return mapping.get(key) if isinstance(mapping, dict) else None


def _first_name(*choices: Any) -> str | None:
    return next((choice for choice in choices if choice and isinstance(choice, str)), None)


def _drawn(split: dict[str, float], conversation: str) -> str | None:
    names = sorted(name for name, weight in split.items() if weight)
    bounds = list(accumulate(split[name] for name in names))
    draw = int(key_of(conversation)[:12], 16) / 2**48
    return names[bisect_right(bounds, draw * bounds[-1])] if names else None
