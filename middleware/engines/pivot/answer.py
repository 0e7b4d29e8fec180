"""Finds the rewrite in what an LLM said. The checks judge it afterwards, so this only has to be helpful."""

from collections.abc import Sequence

import regex

from intone.middleware.engines.pivot.llm import Completion
from intone.middleware.languages.en.examples import without_emoji
from intone.middleware.text.protection import Kind
from intone.middleware.text.words import STRAIGHT_QUOTES, words_of
from intone.persona_store.persona import Turn

_THOUGHT = "(?:think|thinking|thought|reasoning)"
_THINKING = regex.compile(rf"(?is)\A.*(?:</{_THOUGHT}>|\[/THINK\])|(?:<{_THOUGHT}>|\[THINK\]).*")
_PREAMBLE = regex.compile(
    r"(?i)\A(?:(?:sure|certainly|of course|okay|ok)[,!.] )?here(?: is|'s| are)"
    r"(?:[^:\n]{0,60}(?:rewrit|restyl|rephras|reply|response|message|version|text|voice|style)[^:\n]{0,60}:|[^\n]*:\n)\s*"
)
_LABEL = regex.compile(r"(?i)\A\**(?:rewrite|plain|styled|agent|assistant|bot)\**:\**\s*")
_NEXT_TURN = regex.compile(
    r"(?i)\n\s*\n|(?:\n|(?<=[.!?]) )\s*\**\[?(?:customer|user|agent|assistant|bot|plain|styled|rewrite)[:\]]"
)
_SENTENCE_END = regex.compile(r"[.!?] +")
_QUOTED = regex.compile(r'\A"([^"]*)"\Z')
_PLACEHOLDER = regex.compile(rf"(?i)[{{\[<]{{1,3}} ?({'|'.join(Kind)})[ _]?(\d+) ?[}}\]>]+")


def without_thoughts(answer: str) -> str:
    return _THINKING.sub("", answer.translate(STRAIGHT_QUOTES)).strip()


def rewrite_in(completion: Completion, given: str) -> str:
    """The rewrite of the `given` text. It is empty if there is none, or if the answer was cut off."""
    if completion.is_cut_off:
        return ""
    text = without_thoughts(completion.text)
    if ":" not in given or "\n" in text:  # or "Here is your text message code:" would be taken for one
        text = _PREAMBLE.sub("", text)
    first = _NEXT_TURN.split(_LABEL.sub("", text), maxsplit=1)[0]
    bare = _QUOTED.sub(r"\1", without_emoji(first))
    return _PLACEHOLDER.sub(lambda match: f"⟦{match[1].lower()}{match[2]}⟧", bare)


def without_echo(rewrite: str, given: str, turns: Sequence[Turn]) -> str:
    """A small model may say the last turn again before it starts."""
    said = words_of(turns[-1].text) if turns else []
    if words_of(given)[: len(said)] != said:
        for end in _SENTENCE_END.finditer(rewrite):
            if words_of(rewrite[: end.end()]) == said:
                return rewrite[end.end() :]
    return rewrite
