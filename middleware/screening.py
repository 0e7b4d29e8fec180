"""Decides which replies must go out untouched. Each screen raises `SkipError` with its reason."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

import regex

from intone.middleware.classifier import Classifier
from intone.middleware.decisions import queue_for_review
from intone.middleware.errors import FallbackError, SkipError
from intone.middleware.languages import ENGLISH
from intone.middleware.languages.generic.language import GenericLanguage
from intone.middleware.languages.protocol import Language
from intone.middleware.text.protection import RESERVED
from intone.middleware.types import Options, Passage, Reason, Reply
from intone.persona_store.languages import UNDETERMINED
from intone.persona_store.persona import EngineName, Persona
from intone.persona_store.records import Records

LONGEST_REPLY = 4000
MOST_PASSAGES = 24
_CODE = regex.compile(
    r"""\A\s*+(?:\{\s*+["'][^\n]{0,200}?["']\s*+:|\[\s*+[{\["'\d].*\]\s*+\Z|<\?xml|<!(?i:doctype)|\#!/"""
    r"""|(?:def|function|class)\ \w++\s*+[(:{]|(?:const|let|var)\ \w++\ ?=|import\ [\w.]++\s*+(?:$|as\ |from\ )"""
    r"""|from\ [\w.]++\ import\ |(?:if|for|while)\ ?\([^\n]*\)\ ?\{|[a-z_][\w.]*+(?:\([^\n]*\);?\s*+$|\ ?=)"""
    r"""|(?:for|if|while)\ [^\n]*[\])]:\s|Traceback\ \("""
    r"""|SELECT\ .*\ FROM\ |INSERT\ INTO\ |UPDATE\ \w++\ SET\ |DELETE\ FROM\ |DROP\ TABLE\ """
    r"""|select\ [^\n]*\ from\ .*;)""",
    regex.VERBOSE | regex.DOTALL | regex.MULTILINE,
)


def screen_settings(reply: Reply, persona: Persona, strength: float) -> None:
    """Skip a reply for which the bot or the operator has switched restyling off."""
    if not 0 <= strength <= 1:
        raise FallbackError(Reason.BAD_REQUEST, f"Strength must be from 0 to 1, not {strength}.")
    if not reply.rephrase:
        raise SkipError(Reason.NO_REPHRASE)
    if strength == 0:
        raise SkipError(Reason.ZERO_STRENGTH)
    if is_excluded(persona, reply.response, reply.source):
        raise SkipError(Reason.EXCLUDED)


def is_excluded(persona: Persona, response: str | None, text: str) -> bool:
    return any(entry == text or fnmatchcase(response or "", entry) for entry in persona.excluded_responses)


def screen_form(reply: Reply) -> None:
    """Skip a reply that is empty, too long, or not a message at all."""
    if not reply.source.strip():
        raise SkipError(Reason.EMPTY)
    if max(len(reply.source), len(reply.text)) > LONGEST_REPLY:
        raise SkipError(Reason.TOO_LONG)
    if RESERVED.search(reply.source):
        raise SkipError(Reason.RESERVED)
    if _CODE.match(reply.source):
        raise SkipError(Reason.CODE)


def screen_unapproved(reply: Reply, options: Options, persona: Persona, records: Records) -> None:
    """Where only approved wordings may go out, queue the reply for review and skip it."""
    if persona.approved_only and not options.for_review:
        queue_for_review(reply, persona, records)
        raise SkipError(Reason.NOT_APPROVED)


def obstacle_in(language: Language, persona: Persona, options: Options, *, has_llm: bool) -> SkipError | None:
    """Why no engine may word a reply in a language other than English. The persona's rules apply all the same."""
    if not isinstance(language, GenericLanguage):
        return None
    engines = [options.engine] if options.engine else persona.engines
    if not has_llm or EngineName.PIVOT not in engines or language.code == UNDETERMINED:
        return SkipError(Reason.NOT_ENGLISH)
    # A reviewer may see a wording that could not go out unread.
    if options.for_review:
        return None
    if language.code not in persona.replies_by_language:
        return SkipError(Reason.NOT_ENGLISH, f"The persona has no examples in {language.name}.")
    if not language.description.measured:
        return SkipError(Reason.NOT_APPROVED, f"The checks have not been measured for {language.name}.")
    return None


def screen_content(reply: Reply, passages: Sequence[Passage], language: Language, classifier: Classifier) -> None:
    """Skip a reply whose wording is too grave to vary, or would take too long to rewrite."""
    if len(passages) > MOST_PASSAGES:
        raise SkipError(Reason.TOO_LONG)
    # The first looks at the filled text, since a slot's value can be grave too.
    words = language.grave_words(reply.text)
    if not words and language is ENGLISH:
        words = classifier.sensitive_words(reply.source, passages)
    if words:
        raise SkipError(Reason.SENSITIVE, f"Because of “{words}”.")
