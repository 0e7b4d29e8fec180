"""What surrounds a word: its neighbours, its sentence, and the facts that no rule may touch."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import regex

from intone.middleware.languages.en.detection import is_foreign_sentence
from intone.middleware.languages.en.facts import literal_spans
from intone.middleware.languages.en.names import is_ordinary, names, starts_sentence
from intone.middleware.languages.en.patterns import any_of
from intone.middleware.languages.en.words import DETERMINERS, PREPOSITIONS
from intone.middleware.text.prose import Edit, Prose, Role
from intone.middleware.text.words import words_of

REACH = 80  # characters searched for a word's neighbours

_APOSTROPHES = str.maketrans("’′", "''")
_TOKEN = regex.compile(r"⟦\w++⟧|\w++(?:['-]\w++)*+|\S")
_SENTENCE = regex.compile(r"[^.!?]++[.!?]*+|[.!?]++")
_TO_USE = any_of("tap click press select choose pick hit type reply say text answer enter send write")
_BEFORE_MARKED_LABEL = regex.compile(rf"(?<={_TO_USE}(?: on| with| the word| the)?:? )")
_AFTER_MARKED_LABEL = regex.compile(rf" {any_of('button tab menu option')}")
_ENDS_LABEL = any_of(DETERMINERS | PREPOSITIONS | {"and", "or"})
_LOWER_CASE_LABEL = regex.compile(rf"(?<={any_of('tap click press')}(?: on)? )(?:(?!{_ENDS_LABEL})\pL++ ?){{1,3}}")
_ARTICLE_BEFORE = regex.compile(r"(?ri)(?<![\w'-])(an?)\s{1,3}")
_VOWEL_SOUND = regex.compile(
    r"(?i:(?!uni(?![nmd])|u[bcrst][aeiou]|eu|one\b|once)[aeiou]|hour|hono|hones|heir)(?<!\bU(?=\p{Lu}))"
    r"|[FHLMNRSX](?:\p{Lu}{1,2}s?\b|-)|8|1[18]\b"
)


class Context:
    def __init__(self, prose: Prose, protected_terms: Sequence[str] = ()) -> None:
        self.prose = prose
        self.text = prose.text.translate(_APOSTROPHES)
        self._protected_terms = protected_terms

    def before(self, position: int) -> list[str]:
        """The words and marks before a position, in lower case and the nearest first, padded with empty strings."""
        return [*reversed(_TOKEN.findall(self.text[max(position - REACH, 0) : position].lower())), "", "", "", ""]

    def after(self, position: int) -> list[str]:
        """The same, for those after it."""
        return [*_TOKEN.findall(self.text[position : position + REACH].lower()), "", "", "", ""]

    def sentence_at(self, position: int) -> str:
        return self._sentences[bisect_right(self._sentences, position, key=lambda match: match.start()) - 1][0]

    def starts_sentence(self, position: int) -> bool:
        return starts_sentence(self.text, position)

    def is_fact(self, start: int, end: int) -> bool:
        return self.is_literal(start, end) or 1 in self._names[start:end]

    def is_literal(self, start: int, end: int) -> bool:
        """Whether it is a fact by a surer sign than its capitals."""
        return self.prose.role == Role.VERBATIM or 1 in self._literals[start:end]

    def article_edits(self, position: int, word: str) -> tuple[Edit, ...]:
        """Make an "a" or "an" before this position suit the word that is to stand there."""
        match = _ARTICLE_BEFORE.match(self.text, 0, position)
        article = "an" if _VOWEL_SOUND.match(word) else "a"
        if not match or match[1].lower() == article or self.is_fact(*match.span(1)):
            return ()
        return (Edit(*match.span(1), cased_like(match[1], article)),)

    @cached_property
    def _sentences(self) -> list[regex.Match[str]]:
        return list(_SENTENCE.finditer(self.text))

    @cached_property
    def _names(self) -> bytearray:
        is_title_case = self.prose.role == Role.TITLE and all(map(is_ordinary, regex.findall(r"\pL+", self.text)))
        return self._mask([] if is_title_case else ((name.start, name.end) for name in names(self.text)))

    @cached_property
    def _literals(self) -> bytearray:
        return self._mask(self._literal_spans())

    def _mask(self, spans: Iterable[tuple[int, int]]) -> bytearray:
        mask = bytearray(len(self.text))
        for start, end in spans:
            mask[start:end] = b"\1" * (end - start)
        return mask

    def _literal_spans(self) -> Iterator[tuple[int, int]]:
        text = self.text
        yield from ((span.start, span.end) for span in literal_spans(text, self._protected_terms))
        yield from (sentence.span() for sentence in self._sentences if is_foreign_sentence(words_of(sentence[0])))
        yield from (label.span() for label in _LOWER_CASE_LABEL.finditer(text))
        marks = self.prose.marks
        for start in marks:
            following = bisect_left(marks, start + 1)
            end = marks[following] if following < len(marks) else start
            if _BEFORE_MARKED_LABEL.match(text, start) or _AFTER_MARKED_LABEL.match(text, end):
                yield start, end


def cased_like(model: str, word: str) -> str:
    """The word with a capital if the model has one. A word with capitals of its own, such as eBook, keeps them."""
    return word[0].upper() + word[1:] if model[0].isupper() and word.split()[0].islower() else word
