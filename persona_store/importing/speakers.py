"""Settles who is an agent and who is a customer, and gathers their messages into dialogues."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from intone.persona_store.errors import IntoneError
from intone.persona_store.importing.found import NAME_AGENTS, Found, LeftOut, Message
from intone.persona_store.persona import SPEAKERS, Dialogue, Pair, Turn
from intone.persona_store.tables import heading

SPEAKERS_LISTED = 10
_ROLE_BY_WORD = {
    **SPEAKERS,
    **dict.fromkeys(["inbound", "incoming", "q", "requester"], "customer"),
    **dict.fromkeys(["outbound", "outgoing", "a", "admin", "staff", "teammate"], "agent"),
}
_OF_A_TEAM = {"service", "services", "care", "team", "virtual", "live", "sales", "centre", "center"}
_NOTES = {
    *("private", "private note", "private comment", "internal", "internal note", "internal comment"),
    *("agent note", "whisper"),
}
_UNHEARD = {"system", "system message", "developer", "tool", "function"}


def role_of(label: str) -> str | None:
    """Return the role that a speaker's label mentions, as "Desk (Agent)" and "Customer 2" do."""
    words = heading(label).split()
    known = {_ROLE_BY_WORD[word] for word in words if word in _ROLE_BY_WORD and (len(word) > 1 or len(words) == 1)}
    if not known:
        return None
    return "agent" if "agent" in known or not _OF_A_TEAM.isdisjoint(words) else "customer"  # as in "Customer Care"


def is_only_a_role(label: str) -> bool:
    words = heading(label).split()
    return role_of(label) is not None and all(
        word in _ROLE_BY_WORD or word in _OF_A_TEAM or word.isdigit() for word in words
    )


@lru_cache(1024)
def unheard(label: str) -> LeftOut | None:
    """Tell whether a label such as "System" or "Desk (internal note)" marks what no customer read."""
    remark = heading(label.rpartition("(")[2])
    if remark in _NOTES or (remark == "note" and "(" in label):
        return LeftOut.NOTE
    return LeftOut.NOTICE if heading(label) in _UNHEARD else None


def is_named(label: str, agents: Iterable[str]) -> bool:
    """Tell whether the label is one of the agents, whatever its case, spaces, accents or remark in brackets."""
    return not {_key(label), _key(label.partition("(")[0])}.isdisjoint(map(_key, agents))


def refuse_absent(agents: Iterable[str], speakers: Collection[tuple[str, ...]]) -> None:
    """Refuse an agent's name that matches nobody, since that agent's replies would pass for a customer's."""
    for agent in agents:
        if any(is_named(name, [agent]) for names in speakers for name in names):
            continue
        if not speakers:
            raise IntoneError(f"No speaker is called “{agent}”: the examples name no speakers. Leave that name out.")
        raise IntoneError(f"No speaker is called “{agent}”. The speakers are {_listed(speakers)}. Correct the name.")


def speakers_in(found: Iterable[Found]) -> list[tuple[str, ...]]:
    """Return each speaker's names, starting with the speaker who says most."""
    counts = Counter(each.names for each in found if isinstance(each, Message) and each.names)
    return [names for names, _ in counts.most_common()]


def dialogues_of(found: Sequence[Found], agents: Sequence[str], otherwise: str) -> list[Dialogue | Pair]:
    """Join the messages of each conversation, even if others come between. `otherwise` ends the advice on a doubt."""
    messages = [each for each in found if isinstance(each, Message) and each.text]
    stated = {message.names[0]: message.role for message in messages if message.role and message.names}
    speakers = speakers_in(messages)
    named = {names for names in speakers if any(is_named(name, agents) for name in names)}
    roles = {names: stated.get(names[0]) or _role_by_name(names[0], bool(agents)) for names in speakers}

    def turn(message: Message) -> Turn:
        role = "agent" if message.names in named else message.role or roles.get(message.names)
        if role:
            return Turn.model_validate({"speaker": role, "text": message.text})
        if not message.names:
            raise IntoneError(f"{message.where} does not say who is speaking. Fill that in, or remove it.")
        raise IntoneError(
            f"{message.where}: is “{message.names[0]}” your agent or a customer? The speakers are "
            f"{_listed(speakers)}. To go on, {NAME_AGENTS}. {otherwise}"
        )

    conversations: dict[str, list[Message]] = {}
    for message in messages:
        conversations.setdefault(message.conversation, []).append(message)
    gathered: list[Dialogue | Pair] = [each for each in found if isinstance(each, Pair)]
    for name, conversation in conversations.items():
        turns = tuple(map(turn, _oldest_first(conversation)))
        gathered += [Dialogue(turns=turns)] if name else exchanges(turns)
    return gathered


def exchanges(turns: Iterable[Turn]) -> Iterator[Dialogue]:
    """Make a dialogue of each customer's turn and its answers."""
    asked: list[Turn] = []
    for speaker, run in groupby(turns, lambda turn: turn.speaker):
        asked += run
        if speaker == "agent":
            yield Dialogue(turns=tuple(asked))
            asked = []
    if asked:
        yield Dialogue(turns=tuple(asked))


def _role_by_name(label: str, agents_are_named: bool) -> str | None:
    """Once the agents are named, anyone else is a customer, even one who is called "Ai Lin" or "Acme IT Support"."""
    if not agents_are_named:
        return role_of(label)
    remark = label.rpartition("(")[2]
    return role_of(remark) if is_only_a_role(remark) else "customer"


def _oldest_first(messages: list[Message]) -> list[Message]:
    times = [message.time for message in messages if message.time is not None]
    is_reversed = len(times) == len(messages) and times[0] > times[-1] and all(a >= b for a, b in pairwise(times))
    return messages[::-1] if is_reversed else messages


def _key(name: str) -> str:
    return heading(name).replace(" ", "") or name.strip()


def _listed(speakers: Collection[tuple[str, ...]]) -> str:
    names = list(dict.fromkeys(names[0] for names in speakers))
    listed = ", ".join(f"“{name[:60]}”" for name in names[:SPEAKERS_LISTED])
    return f"{listed} and {len(names) - SPEAKERS_LISTED} more" if len(names) > SPEAKERS_LISTED else listed
