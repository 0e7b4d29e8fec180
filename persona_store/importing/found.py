"""What every reader is told, and what it finds."""

from dataclasses import dataclass
from enum import StrEnum

from intone.persona_store.persona import Pair

# Each setting is a field of the console's form and a flag of the command line, so advice names both.
NAME_AGENTS = "name your agents (the field “Agents' names”, or --agent)"
NAME_COLUMN = "name the column that holds the replies (the field “Column of replies”, or --text-column)"
READ_LINES = "choose the format “One reply a line” (--format lines)"


class Format(StrEnum):
    TABLE = "table"
    TRANSCRIPT = "transcript"
    LINES = "lines"
    JSON = "json"
    YAML = "yaml"


@dataclass(frozen=True)
class Hints:
    """The settings that settle what a file leaves open."""

    format: Format | None = None
    agents: tuple[str, ...] = ()
    text_column: str | None = None


@dataclass(frozen=True)
class Message:
    """One message as its file gives it, before it is settled whether an agent or a customer wrote it.

    Attributes:
        where: Its place in the file, for error messages.
        names: All that the file calls its speaker, the most readable first.
        role: "agent" or "customer", if the file says so apart from the names.
        conversation: The same for the messages of one conversation, and empty if the file marks none.
        time: When it was sent, on any scale, if the file says.
    """

    where: str
    text: str
    names: tuple[str, ...] = ()
    role: str | None = None
    conversation: str = ""
    time: float | None = None

    @classmethod
    def reply(cls, where: str, text: str) -> "Message":
        """Return an agent's reply that stands alone."""
        return cls(where, text, role="agent", conversation=where)


class LeftOut(StrEnum):
    """What a file holds besides the conversation, in the words of an import's report."""

    NOTE = "private notes"
    NOTICE = "notices and attachments"
    HEADING = "headings"


Found = Message | Pair | LeftOut
