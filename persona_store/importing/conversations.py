"""Reads whole conversations, as they were sent, from any file that examples can come from."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from intone.persona_store.errors import IntoneError
from intone.persona_store.importing import cleaning
from intone.persona_store.importing.examples import gathered_from, read_found
from intone.persona_store.importing.found import NAME_AGENTS, Found, Hints, Message
from intone.persona_store.importing.speakers import refuse_absent, speakers_in
from intone.persona_store.persona import Dialogue, Pair, Turn
from intone.persona_store.upload import Upload


@dataclass(frozen=True)
class Transcript:
    """One conversation. `number` is its place in its `file`, from 1."""

    file: str
    number: int
    turns: tuple[Turn, ...]


def read_transcripts(uploads: Iterable[Upload], hints: Hints) -> list[Transcript]:
    """Read each conversation in which an agent speaks. Of a pair, the plain text is read."""
    files = [(upload.name, *read_found(upload, hints)) for upload in uploads]
    refuse_absent(hints.agents, speakers_in(each for _, _, found in files for each in found))
    transcripts: list[Transcript] = []
    for name, kind, found in files:
        gathered = gathered_from(kind, [_in_a_conversation(each, name) for each in found], hints)
        read = [Transcript(name, number, _turns_of(each)) for number, each in enumerate(gathered, 1)]
        answered = [each for each in read if any(turn.speaker == "agent" for turn in each.turns)]
        # An export with a file a day has days on which no agent spoke.
        if not answered and not (hints.agents and found):
            raise _unanswered(name)
        transcripts += answered
    if files and not transcripts:
        raise _unanswered(files[0][0])
    return transcripts


def _in_a_conversation(found: Found, file: str) -> Found:
    """A file that marks no conversations is one conversation. Notes and notices belong to none."""
    if not isinstance(found, Message) or not found.text:
        return found
    left_out = cleaning.left_out(cleaning.typed_text(found.text))
    return left_out or replace(found, conversation=found.conversation or file)


def _turns_of(gathered: Dialogue | Pair) -> tuple[Turn, ...]:
    return Dialogue.of_reply(gathered.plain).turns if isinstance(gathered, Pair) else gathered.turns


def _unanswered(file: str) -> IntoneError:
    return IntoneError(f"{file} holds no reply by an agent. If agents do speak in it, {NAME_AGENTS}.")
