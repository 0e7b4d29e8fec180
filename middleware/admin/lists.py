"""Reads lists as people type them: an entry a line, or with commas or semicolons between."""

from collections.abc import Iterable, Mapping

import regex

from intone.persona_store.errors import IntoneError

_QUOTED = r'"[^"\n]{0,4000}+"|“[^“”\n]{0,4000}+”'
# The comma in 1,000 separates nothing.
_ENTRY = regex.compile(rf"(?:{_QUOTED}|(?<=\d),(?=\d{{3}})|[^,;\t\r\n])++")
_ARROW = regex.compile(rf"(?:{_QUOTED})(*SKIP)(*FAIL)|=>?|->|→")
_BULLET = regex.compile(r"\A[-*•] ++")
_NAMES = regex.compile(r"[\w*/?-]++(?: *+[,;] *+[\w*/?-]++)*+[,;]?")
_QUOTES = {'""', "''", "“”", "‘’"}


def phrases_in(typed: Iterable[str]) -> list[str]:
    """An entry that has a comma of its own stands in double quotes."""
    return _distinct(_unquoted(entry) for text in typed for entry in _entries(text))


def responses_in(typed: Iterable[str]) -> list[str]:
    """A line of names is split like any list. Any other line is a reply's exact text, commas and all."""
    entries = []
    for line in (line.strip() for text in typed for line in text.splitlines()):
        is_names = _NAMES.fullmatch(line) and ("_" in line or "*" in line)
        entries += phrases_in([line]) if is_names else [line]
    return _distinct(entries)


def terms_in(typed: Iterable[str]) -> dict[str, str]:
    """Read entries such as `customers = members` into a mapping from the term to avoid to the one to use."""
    terms: dict[str, str] = {}
    for entry in (entry for text in typed for entry in _entries(text)):
        sides = [_unquoted(side.strip()) for side in _ARROW.split(entry)]
        if len(sides) != 2 or not all(sides):
            raise IntoneError(
                f"Write each preferred term like “customers = members”, not “{entry}”. "
                "Put a term in double quotes if it has a comma."
            )
        avoided, preferred = sides
        if terms.setdefault(avoided, preferred) != preferred:
            raise IntoneError(f"“{avoided}” is given both “{terms[avoided]}” and “{preferred}”. Keep one of them.")
    return terms


def written_phrases(phrases: Iterable[str]) -> str:
    """The text that `phrases_in` reads back as these phrases."""
    return "\n".join(map(_quoted, phrases))


def written_terms(terms: Mapping[str, str]) -> str:
    return "\n".join(f"{_quoted(avoided)} = {_quoted(preferred)}" for avoided, preferred in terms.items())


READERS = {
    "protected_terms": phrases_in,
    "banned_phrases": phrases_in,
    "excluded_responses": responses_in,
    "preferred_terms": terms_in,
}


def _entries(text: str) -> list[str]:
    return [_BULLET.sub("", entry.strip()) for entry in _ENTRY.findall(text) if entry.strip()]


def _unquoted(entry: str) -> str:
    is_quoted = len(entry) > 1 and entry[0] + entry[-1] in _QUOTES
    return entry[1:-1].strip() if is_quoted else entry


def _quoted(entry: str) -> str:
    if (
        entry[0] not in "-*•"
        and phrases_in([entry]) == [entry]
        and not _ARROW.search(entry)
        and not set(entry) & set('"“”')
    ):
        return entry
    return f"“{entry}”" if '"' in entry else f'"{entry}"'


def _distinct(entries: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, entries)))
