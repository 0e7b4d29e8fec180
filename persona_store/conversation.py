"""What the store keeps of a conversation."""

from dataclasses import dataclass

from intone.persona_store.persona import Turn

MOST_TURNS = 20
MOST_PHRASES = 3


@dataclass(frozen=True)
class Conversation:
    """A whole conversation, or what one reply adds to it. Only `turns` holds what anyone said."""

    mood: str | None = None  # None if the customer has not spoken
    sent: tuple[str, ...] = ()  # a short digest of each reply, oldest first
    phrases: tuple[str, ...] = ()  # for each of the last replies, what the voice added to it
    turns: tuple[Turn, ...] = ()  # those that an engine will read

    def followed_by(self, later: "Conversation", most_turns: int) -> "Conversation":
        turns = (*self.turns, *later.turns)
        return Conversation(
            mood=later.mood or self.mood,
            sent=(*self.sent, *later.sent)[-MOST_TURNS:],
            phrases=(*self.phrases, *later.phrases)[-MOST_PHRASES:],
            turns=turns[-most_turns:] if most_turns else (),
        )
