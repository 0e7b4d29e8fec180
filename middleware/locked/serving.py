"""Picks a reply's wording from the lock file, and keeps up with changes to the file. It needs no model."""

import logging
from dataclasses import replace
from pathlib import Path

import regex

from intone.middleware.context import digest_of
from intone.middleware.engines.rewriting import unsendable
from intone.middleware.errors import SkipError
from intone.middleware.languages import ENGLISH, language_of
from intone.middleware.locked.file import Origin, Wordings, read_lock, reason_of, wordings_for
from intone.middleware.text.patterns import EMOJI
from intone.middleware.text.speech import is_spoken
from intone.middleware.types import Reason, Reply, Result, Status
from intone.persona_store.persona import Persona

log = logging.getLogger(__name__)

LOCK_ENGINE = "lock"
_EMOJI = regex.compile(rf" ?({EMOJI.pattern})")


class LockedWordings:
    """Safe to share between threads."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._stamp = _stamp_of(path)
        self.lock = read_lock(path)

    def refresh(self) -> None:
        """If the file has changed and cannot be read, this raises, and the last good wordings stay."""
        stamp = _stamp_of(self._path)
        if stamp != self._stamp:
            self._stamp = stamp
            self.lock = read_lock(self._path)
            log.info("Reloaded %s", self._path)

    def result(self, reply: Reply, persona: Persona, plain: Result) -> Result | None:
        """The locked wording, or None if the reply is not locked. Raises `SkipError` if it must go out plain."""
        entry = self.lock.entry(persona.name, reply.response or "", reply.source)
        if entry is None:
            return None
        wordings = _allowed(wordings_for(entry, reply.history.mood), reply, persona)
        wording = min(wordings, key=lambda each: _staleness(each, reply) if persona.rotates else ())
        status = Status.APPROVED if wordings[wording] == Origin.APPROVED else Status.RESTYLED
        return replace(plain, text=reply.fill(wording), status=status, engine=LOCK_ENGINE, cached=True)


def _allowed(wordings: Wordings, reply: Reply, persona: Persona) -> Wordings:
    """The wordings that may go out now. The slots' values and the persona's latest rules were unknown at locking."""
    if is_spoken(reply.channel, reply.text):
        wordings = {_without_added_emoji(wording, reply.source): origin for wording, origin in wordings.items()}
    approved = {wording: origin for wording, origin in wordings.items() if origin == Origin.APPROVED}
    if approved:
        return approved
    written = {wording: origin for wording, origin in wordings.items() if not origin.startswith(Origin.PLAIN)}
    if not written:
        raise SkipError(reason_of(next(iter(wordings.values()))), "The lock file has it plain.")
    if persona.approved_only:
        raise SkipError(Reason.NOT_APPROVED)
    if reply.text != reply.source and language_of(reply.source, reply.language, persona=persona).grave_words(
        reply.text
    ):
        raise SkipError(Reason.SENSITIVE, "Because of a slot's value.")
    sendable = {wording: origin for wording, origin in written.items() if not unsendable(wording, reply, persona)}
    if not sendable:
        raise SkipError(Reason.NO_CANDIDATE, "No locked wording suits the slots' values and the persona's rules.")
    return sendable


def _without_added_emoji(wording: str, source: str) -> str:
    bare = _EMOJI.sub(lambda found: found[0] if found[1] in source else "", wording)
    return wording if bare == wording else bare.strip() or source


def _staleness(wording: str, reply: Reply) -> tuple[bool, int]:
    """Lowest for a wording that repeats no recent phrase, and among those for the one that was sent longest ago."""
    digest = digest_of(reply.fill(wording))
    last_sent = max((place for place, sent in enumerate(reply.history.sent) if sent == digest), default=-1)
    clashes = ENGLISH.clash(reply.source, wording, reply.history.phrases) is not None
    return clashes, last_sent


def _stamp_of(path: Path) -> tuple[int, int] | None:
    if not path.exists():
        return None
    status = path.stat()
    return status.st_mtime_ns, status.st_size
