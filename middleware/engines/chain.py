"""Tries a persona's engines in turn, and picks among a reply's wordings the one that suits the conversation."""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from intone.middleware.context import digest_of
from intone.middleware.engines.protocol import Engine, Request
from intone.middleware.engines.rewriting import Wording, rewrite, unsendable
from intone.middleware.engines.stored import StoredWordings
from intone.middleware.errors import FallbackError, explained
from intone.middleware.languages import ENGLISH
from intone.middleware.types import Options, Reason, Rejection, Reply
from intone.persona_store.persona import EngineName
from intone.persona_store.records import Records

VARIANTS = 3  # the most wordings that a recurring reply rotates among
TIME_SHARE = 0.6  # of the time left, for an engine that has another after it


class NoSuchVariantError(FallbackError):
    """The engine that words this reply has fewer wordings of it. The next engine's would never go out."""


class EngineChain:
    def __init__(self, records: Records, engines: Mapping[str, Engine], free_engines: Mapping[str, Engine]) -> None:
        """`free_engines` stand in for those of their names where `Options.free_wording` is set."""
        self._engines = engines
        self._free_engines = {**engines, **free_engines}
        self._stored = StoredWordings(records)

    def rewrite(self, request: Request, reply: Reply, options: Options) -> Wording:
        """The wording of the first engine that has one. If the last engine fails, its fault is raised."""
        if not request.passages:
            return Wording(reason=Reason.NO_PROSE)
        request = replace(request, seed=options.seed, is_ahead=options.for_review or options.variant is not None)
        names = [options.engine] if options.engine else request.persona.engines
        if request.language is not ENGLISH:
            names = [EngineName.PIVOT]  # the local engine writes only English
        elif ENGLISH.code not in request.persona.replies_by_language:
            return Wording(reason=Reason.NO_CANDIDATE, detail="The persona has no examples in English.")
        passed_over: str | None = None
        rejected: tuple[Rejection, ...] = ()
        for place, name in enumerate(names, 1):
            is_last = place == len(names)
            due = options.due if is_last else TIME_SHARE * options.due + (1 - TIME_SHARE) * time.monotonic()
            try:
                engine = self._engine(name, options)
                wording = self._wording(engine, replace(request, due=due), reply, options)
            except NoSuchVariantError:
                raise
            except Exception as error:
                if is_last:
                    raise
                passed_over = f"{name}: {explained(error)}"
                continue
            rejected += wording.rejected
            if wording.text or is_last:
                break
            passed_over = f"{name}: {wording.reason}"
        return replace(wording, detail=passed_over, rejected=rejected)

    def close(self) -> None:
        self._stored.close()

    def _engine(self, name: str, options: Options) -> Engine:
        if name not in set(EngineName):
            raise FallbackError(Reason.BAD_REQUEST, f"The engine must be one of: {', '.join(EngineName)}.")
        if name not in self._engines:
            raise FallbackError(Reason.LLM, f"The {name} engine needs an LLM: set INTONE_LLM_URL.")
        return (self._free_engines if options.free_wording else self._engines)[name]

    def _wording(self, engine: Engine, request: Request, reply: Reply, options: Options) -> Wording:
        if options.variant is not None:
            return _checked(self._numbered(engine, request, reply, options, options.variant), reply, request)
        earlier = reply.history.phrases if request.persona.rotates else ()
        turns = engine.turns_read(request.persona, reply.turns)
        if reply.template is not None and (not turns or self._stored.has(engine, request)):
            variants = self._stored.variants(engine, request, options, durable=True)
            return _freshest(islice(variants, VARIANTS), request, reply, earlier)
        if turns:
            return _checked(rewrite(engine, replace(request, turns=turns), earlier), reply, request)
        return _checked(self._stored.live(engine, request, options, earlier), reply, request)

    def _numbered(self, engine: Engine, request: Request, reply: Reply, options: Options, number: int) -> Wording:
        variants = self._stored.variants(engine, request, options, durable=reply.template is not None)
        first, *later = islice(variants, number + 1)
        if first.text and len(later) < number:
            raise NoSuchVariantError(Reason.NO_CANDIDATE)
        return later[-1] if later else first


def _freshest(variants: Iterable[Wording], request: Request, reply: Reply, earlier: Sequence[str]) -> Wording:
    """The first wording that repeats nothing recent. If all do, the one that was sent longest ago."""
    sent = reply.history.sent[::-1] if request.persona.rotates else ()
    repeats: dict[int, Wording] = {}
    refused = Wording(reason=Reason.NO_CANDIDATE)
    try:
        for variant in variants:
            wording = _checked(variant, reply, request)
            if wording.text is None:
                refused = wording
                continue
            digest = digest_of(reply.fill(wording.text))
            if digest in sent:
                repeats[sent.index(digest)] = wording
            elif not request.language.clash(reply.source, wording.text, earlier):
                return wording
            else:
                refused = replace(wording, text=None, reason=Reason.NO_CANDIDATE)
    except FallbackError:
        if not repeats:  # a repeat in the persona's voice beats a plain reply
            raise
    return repeats[max(repeats)] if repeats else refused


def _checked(wording: Wording, reply: Reply, request: Request) -> Wording:
    faults = wording.text and unsendable(wording.text, reply, request.persona)
    if not wording.text or not faults:
        return wording
    rejection = Rejection(reply.fill(wording.text), tuple(faults))
    return replace(wording, text=None, reason=Reason.NO_CANDIDATE, rejected=(*wording.rejected, rejection))
