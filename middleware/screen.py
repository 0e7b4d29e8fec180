"""Names the replies that must pass through untouched, as far as their form shows it."""

from functools import lru_cache

import regex

from intone.middleware.result import Reason
from intone.middleware.text.language import is_foreign
from intone.middleware.text.protection import RESERVED

LONGEST_REPLY = 4000
_CODE = regex.compile(
    r"""\A\s*+(?:\{\s*+["'][^\n]{0,200}?["']\s*+:|\[\s*+[{\["'\d].*\]\s*+\Z|<\?xml|<!(?i:doctype)|\#!/"""
    r"""|(?:def|function|class)\ \w++\s*+[(:{]|(?:const|let|var)\ \w++\ ?=|import\ [\w.]++\s*+(?:$|as\ |from\ )"""
    r"""|from\ [\w.]++\ import\ |(?:if|for|while)\ ?\([^\n]*\)\ ?\{|[a-z_][\w.]*+(?:\([^\n]*\);?\s*+$|\ ?=)"""
    r"""|(?:for|if|while)\ [^\n]*[\])]:\s|Traceback\ \("""
    r"""|SELECT\ .*\ FROM\ |INSERT\ INTO\ |UPDATE\ \w++\ SET\ |DELETE\ FROM\ |DROP\ TABLE\ """
    r"""|select\ [^\n]*\ from\ .*;)""",
    regex.VERBOSE | regex.DOTALL | regex.MULTILINE,
)


def reason_to_skip(reply: str) -> Reason | None:
    if not reply.strip():
        return Reason.EMPTY
    if len(reply) > LONGEST_REPLY:
        return Reason.TOO_LONG
    return _reason_in_content(reply)


@lru_cache(4096)
def _reason_in_content(reply: str) -> Reason | None:
    if RESERVED.search(reply):
        return Reason.RESERVED
    if _CODE.match(reply):
        return Reason.CODE
    return Reason.NOT_ENGLISH if is_foreign(reply) else None
