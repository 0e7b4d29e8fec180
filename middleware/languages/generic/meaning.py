"""The exact rules that a rewrite must keep. Each fault starts with the name of its rule."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass

import regex

from intone.middleware.languages.generic.description import PLAIN_MARKS, Description, Words
from intone.middleware.languages.generic.facts import FactFinder
from intone.middleware.text.patterns import EMOJI
from intone.middleware.text.protection import Kind, holds
from intone.middleware.text.words import words_of

# A faithful rewrite, less its small talk, has at most this many times the original's words, and a few more.
MOST_GROWTH = 1.5
SPARE_WORDS = 5
LONGEST_SEARCHED_FACT = 100  # characters

_SENTENCE_GAP = regex.compile(r"(?<=[.!?…])(?<!\b\d\d?\.)\s++|(?<=,) (?=¿)")
_CLAUSE_GAP = regex.compile(r"((?<!\s)\s?[,;:]\s|\s[—–-]\s|—)")
_EDGES = " ¿¡.!?…"
_FIGURE = regex.compile(r"\d++")


@dataclass(frozen=True)
class Claim:
    """What a text says, without its small talk."""

    sentences: tuple[str, ...]
    answer: str | None  # "yes" or "no", if it opens with one
    assents: bool

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    @property
    def statements(self) -> str:
        return " ".join(sentence for sentence in self.sentences if "?" not in sentence)


class MeaningRules:
    def __init__(self, description: Description, facts: FactFinder) -> None:
        self._words = description.meaning
        self._tone = description.tone
        self._exact = (description.facts.exact_words, description.facts.weekdays, description.facts.months)
        self._facts = facts
        talk = f"(?:{self._words.small_talk.source}|{self._words.assent.source}|{self._words.tags.source})"
        self._small_talk = regex.compile(rf"{talk}(?: {talk}){{0,3}}")

    def claim_of(self, text: str, asides: Set[str] = frozenset()) -> Claim:
        """Leave out each clause that is only small talk or a yes or no, and the fillers in the others."""
        words = self._words
        answer = None
        assents = False
        sentences: list[str] = []
        for sentence in _SENTENCE_GAP.split(" ".join(EMOJI.sub(" ", text.translate(PLAIN_MARKS)).split())):
            pieces = _CLAUSE_GAP.split(sentence.strip(_EDGES + ","))
            kept = ""
            for gap, clause in zip(["", *pieces[1::2]], pieces[::2], strict=True):
                said = " ".join(words.fillers.removed_from(clause).split()).strip(_EDGES)
                is_opening = not sentences and not kept
                assents = assents or words.assent.has(said)
                if is_opening and (words.yes.has(said) or words.no.has(said)):
                    answer = "yes" if words.yes.has(said) else "no"
                elif said and said.lower() not in asides and not self._is_small_talk(said, clause.strip(_EDGES)):
                    kept += gap + said if kept else said[0].upper() + said[1:]
            if kept:
                asks = "?" in sentence[-3:] and not words.tags.has(pieces[-1].strip(_EDGES))
                opening = "¿" if asks and "¿" in sentence else ""
                sentences.append(f"{opening}{kept}?" if asks else f"{kept}.")
        return Claim(tuple(sentences), answer, assents)

    def asides_in(self, examples: Iterable[str]) -> frozenset[str]:
        """A persona's own exclamations and pet names: lone words at either end of a sentence that bring no news."""
        found = set()
        for sentence in (sentence for example in examples for sentence in _SENTENCE_GAP.split(example)):
            clauses = _CLAUSE_GAP.split(sentence.strip(_EDGES))
            # With more commas, it may be a list.
            if len(clauses) == 3 or (len(clauses) == 1 and sentence.endswith("!")):
                found |= {clause.lower() for clause in clauses[::2] if clause.isalpha()}
        events = (side for sides in self._words.opposites for side in sides)
        news = (self._tone.good_news, self._tone.bad_news, self._words.request, *events)
        return frozenset(word for word in found if not any(words.has(word) for words in news))

    def _is_small_talk(self, *wordings: str) -> bool:
        return any(map(self._small_talk.fullmatch, wordings))

    def faults(self, original: str, rewrite: str) -> list[str]:
        before = self.claim_of(original)
        after = self.claim_of(rewrite)
        found = [
            *self._changed_facts(original, rewrite, before, after),
            *self._changed_answer(before, after),
            *self._changed_question(original, before, after),
            *self._changed_force(before, after),
            *self._turned_around(before.text, after.text),
            *self._added_or_lost(original, rewrite, after),
            *self._wrong_feeling(original, rewrite),
        ]
        return list(dict.fromkeys(found))

    def is_bad_news(self, text: str) -> bool:
        claim = self.claim_of(text)
        statements = self._words.kept.get("free", Words()).removed_from(claim.statements)
        is_refusal = claim.answer == "no" or self._words.negation.first(statements)
        return bool(is_refusal or self._tone.bad_news.first(statements) or self._tone.regret.first(text))

    def without_asking(self, claim: Claim) -> str:
        """The claim's text without the words that only ask, as "could you tell me" and "what is" do."""
        return " ".join(self._words.asking.removed_from(claim.text).split()).replace("¿ ", "¿")

    def is_dispensable(self, phrase: str) -> bool:
        """Whether the phrase is only small talk. Any other words between commas may be an item of a list."""
        claim = self.claim_of(phrase)
        return not claim.sentences and not claim.answer

    def _changed_facts(self, original: str, rewrite: str, before: Claim, after: Claim) -> Iterator[str]:
        original = original.translate(PLAIN_MARKS)
        rewrite = rewrite.translate(PLAIN_MARKS)
        facts = self._facts_in(original)
        lost = [fact for _, fact in facts if not _is_held(fact, rewrite)]
        words_before = set(words_of(original))
        parts = [part for _, fact in self._facts_in(after.text) for part in fact.split()]
        added = [part for part in parts if not words_before.issuperset(words_of(part))]
        added += (Counter(_FIGURE.findall(rewrite)) - Counter(_FIGURE.findall(original))).keys()
        for words in self._exact:
            said = {word.lower() for word in words.every(before.text)}
            says = {word.lower() for word in words.every(after.text)}
            lost += sorted(said - says)
            added += sorted(says - said)
        yield from (f"facts: it loses “{fact}”" for fact in lost[:1])
        yield from (f"facts: it adds “{fact}”" for fact in added[:1])
        if not lost and _are_swapped(facts, original, rewrite):
            yield "facts: two have changed places"

    def _facts_in(self, text: str) -> list[tuple[Kind, str]]:
        facts = [(span.kind, text[span.start : span.end]) for span in self._facts.find(text)]
        return [(kind, fact) for kind, fact in facts if not EMOJI.fullmatch(fact)]

    def _changed_answer(self, before: Claim, after: Claim) -> Iterator[str]:
        if before.answer == after.answer:
            return
        is_negated = self._words.negation.first(after.statements) is not None
        still_yes = before.answer == "yes" and after.answer is None and after.assents
        still_no = before.answer == "no" and after.answer is None and is_negated and not after.assents
        was_yes = before.answer is None and after.answer == "yes" and before.assents
        if not (still_yes or still_no or was_yes):
            yield f"answer: it says {after.answer or 'neither'} where the original says {before.answer or 'neither'}"

    def _changed_question(self, original: str, before: Claim, after: Claim) -> Iterator[str]:
        asked = before.text.count("?")
        asks = after.text.count("?")
        if asked and not asks:
            yield "question: it no longer asks"
        # A request may be put as a question.
        if asks and not asked and not self._words.request.first(original):
            yield "question: it asks what the original does not"

    def _changed_force(self, before: Claim, after: Claim) -> Iterator[str]:
        """A phrase counts for the first rule that lists it, so "no more than" is a limit and no negation."""
        yield from _unkept(self._words.kept_in_statements, before.statements, after.statements)
        yield from _unkept(self._words.kept, before.text, after.text)
        denied = self._negated_clauses(before.text)
        denies = self._negated_clauses(after.text)
        # The "no" that opens an answer may move into its sentence.
        moved = before.answer == "no" and after.answer is None and denies == 1 and not denied
        # "It failed" may become "it did not work", but not "it did not fail".
        fewer, more = (before, after) if denied < denies else (after, before)
        bad_news = self._tone.bad_news
        is_reworded = abs(denied - denies) == 1 and len(bad_news.every(fewer.text)) > len(bad_news.every(more.text))
        if denied != denies and not moved and not is_reworded:
            yield f"negation: it {'adds' if denies > denied else 'loses'} one"

    def _negated_clauses(self, text: str) -> int:
        for words in self._words.kept.values():
            text = words.removed_from(text)
        clauses = [clause for sentence in _SENTENCE_GAP.split(text) for clause in _CLAUSE_GAP.split(sentence)]
        return sum(self._words.negation.first(clause) is not None for clause in clauses)

    def _turned_around(self, original: str, rewrite: str) -> Iterator[str]:
        for sides in self._words.opposites:
            found = [(side.first(original), side.first(rewrite)) for side in sides]
            lost = [before for before, after in found if before and not after]
            added = [after for before, after in found if after and not before]
            if lost and added:
                yield f"direction: it says “{added[0]}” for “{lost[0]}”"

    def _added_or_lost(self, original: str, rewrite: str, after: Claim) -> Iterator[str]:
        for words in self._words.never_added:
            added = words.first(after.text)
            if added and not words.first(original):
                yield f"additions: it adds “{added}”"
        for words in self._words.never_lost:
            lost = words.first(original)
            if lost and not words.first(rewrite):
                yield f"tone: it loses “{lost}”"
        if len(words_of(after.text)) > MOST_GROWTH * len(words_of(original)) + SPARE_WORDS:
            yield "additions: it says much more than the original"

    def _wrong_feeling(self, original: str, rewrite: str) -> Iterator[str]:
        tone = self._tone
        if self.is_bad_news(original):
            cheer = tone.cheer.first(rewrite)
            if cheer and not tone.cheer.first(original):
                yield f"tone: “{cheer}” does not suit bad news"
        elif tone.good_news.first(original):
            regret = tone.regret.first(rewrite)
            if regret:
                yield f"tone: “{regret}” does not suit good news"


def _is_held(fact: str, text: str) -> bool:
    """A pattern for a long fact that repeats itself takes seconds to search with."""
    return fact in text if len(fact) > LONGEST_SEARCHED_FACT else holds(text, fact)


def _unkept(rules: Mapping[str, Words], original: str, rewrite: str) -> Iterator[str]:
    for name, words in rules.items():
        before = words.first(original)
        after = words.first(rewrite)
        if bool(before) != bool(after):
            yield f"{name}: it loses “{before}”" if before else f"{name}: it adds “{after}”"
        original = words.removed_from(original)
        rewrite = words.removed_from(rewrite)


def _are_swapped(facts: list[tuple[Kind, str]], original: str, rewrite: str) -> bool:
    """Whether facts of one kind have changed their order without taking the word before them along."""

    def word_before(text: str, fact: str) -> list[str]:
        return words_of(text.partition(fact)[0])[-1:]

    for kind in {kind for kind, _ in facts}:
        alike = sorted({fact for each, fact in facts if each == kind}, key=original.find)
        if sorted(alike, key=rewrite.find) != alike:
            leads = [word_before(original, fact) for fact in alike]
            if leads != [word_before(rewrite, fact) for fact in alike] or leads.count(leads[0]) == len(leads):
                return True
    return False
