"""Finds the statement that bears a proposal out, or says why the guide does not."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from intone.middleware.languages.en.guides.cues import NEGATIVE, forbids, has_condition, is_conditional
from intone.middleware.languages.en.guides.habits import TOPICS, clauses_of, habits_in, is_qualified
from intone.middleware.languages.en.guides.replies import quoted_reply
from intone.middleware.languages.en.guides.statements import Statement
from intone.middleware.languages.en.guides.vocabulary import terms_in
from intone.middleware.text.words import STRAIGHT_QUOTES, spaced, words_of
from intone.persona_store.errors import IntoneError
from intone.persona_store.proposals import NOT_WITH_BAD_NEWS, Kind, Proposal

SAME_FROM = 0.8  # the share of their words that a rule and a copy of it have in common
_ENDINGS = ("", "s", "es")
_CONDITIONAL = "the guide asks for it only in some cases"


class UngroundedError(IntoneError):
    pass


class Grounds:
    def __init__(self, statements: Sequence[Statement]) -> None:
        self._all = statements
        self._replies = list(filter(None, map(quoted_reply, statements)))
        examples = {reply.statement for reply in self._replies}
        self._rules = [statement for statement in statements if statement not in examples]
        self._words = {statement: _spaced(statement.text) for statement in statements}
        self._rules_with: dict[str, list[Statement]] = {}
        for rule in self._rules:
            for word in () if rule.is_heading else set(self._words[rule].split()):
                self._rules_with.setdefault(word, []).append(rule)
        preferred = (term for rule in self._rules for _, term in terms_in(rule))
        self._preferred = {_spaced(term + ending) for term in preferred for ending in _ENDINGS}

    def quote_for(self, proposal: Proposal) -> str:
        """The guide's words for the proposal, or none for an example that it does not quote.

        Raises `UngroundedError` if the guide does not bear the proposal out.
        """
        match proposal.kind:
            case Kind.BAN:
                return self._ban(proposal.text).text
            case Kind.TERM:
                return self._term(proposal.instead_of or "", proposal.text).text
            case Kind.NAME:
                return self._name(proposal.text).text
            case Kind.PAIR | Kind.EXAMPLE:
                return self._reply(proposal)
        return self._habit(proposal).text

    def _ban(self, phrase: str) -> Statement:
        mentions = self._mentions(phrase)
        singled_out = [each for each in mentions if _spaced(phrase) in map(_spaced, each.quotations)]
        forbidding = [each for each in mentions if each.cells or NEGATIVE.search(each.outline) or forbids(each.heading)]
        found = singled_out or forbidding
        if not found:
            raise UngroundedError("the guide does not forbid these words")
        if any(map(is_conditional, found)):
            raise UngroundedError(_CONDITIONAL)
        if _spaced(phrase) in self._preferred or words_of(phrase) in (["i"], ["we"]):
            raise UngroundedError("the guide does not forbid these words")
        if any(topic.fullmatch(phrase) for topic in TOPICS.values()):
            raise UngroundedError("the guide means the thing, not the word")
        return found[0]

    def _term(self, avoided: str, preferred: str) -> Statement:
        found = [each for each in self._mentions(avoided) if self._holds(each, preferred)]
        if not found or words_of(avoided) in ([], ["i"], ["we"]) or avoided == preferred:
            raise UngroundedError("the guide does not give these two terms together")
        if any(map(is_conditional, found)):
            raise UngroundedError(_CONDITIONAL)
        is_reversed = any(_spaced(term) == _spaced(preferred) for each in found for term, _ in terms_in(each))
        if is_reversed and _spaced(avoided) != _spaced(preferred):
            raise UngroundedError("the guide has it the other way round")
        return found[0]

    def _name(self, name: str) -> Statement:
        found = [each for each in self._mentions(name) if name.translate(STRAIGHT_QUOTES) in each.text]
        if not found or (name.islower() and not any(name in each.quotations for each in found)):
            raise UngroundedError("the guide does not have this name")
        return found[0]

    def _habit(self, proposal: Proposal) -> Statement:
        read = [(each, choice) for each in self._rules for kind, choice in habits_in(each) if kind == proposal.kind]
        for statement, choice in read:
            if choice == proposal.text:
                return statement
        if read:
            raise UngroundedError("the guide says otherwise")
        topic = TOPICS[proposal.kind]
        about = [(each, clause) for each in self._rules for clause in clauses_of(each) if topic.search(clause)]
        if proposal.kind == Kind.MAX_LENGTH:
            about = [(each, clause) for each, clause in about if proposal.text in words_of(clause.replace(",", ""))]
        about = [(each, clause) for each, clause in about if not each.is_heading]
        if not about:
            raise UngroundedError("the guide does not say so")
        is_narrow = any(
            has_condition(clause) or has_condition(each.heading) or is_qualified(clause, proposal.kind)
            for each, clause in about
        )
        if proposal.text != NOT_WITH_BAD_NEWS and is_narrow:
            raise UngroundedError(_CONDITIONAL)
        return about[0][0]

    def _reply(self, proposal: Proposal) -> str:
        text = _spaced(proposal.text)
        if proposal.instead_of and not all(self._is_quoted(side) for side in (proposal.text, proposal.instead_of)):
            raise UngroundedError("the guide does not quote both of its sides")
        for reply in self._replies:
            if _spaced(reply.text) == text:
                if not reply.is_good:
                    raise UngroundedError("the guide gives it as a bad example")
                return reply.statement.text
        for rule in self._rules:
            if not rule.cells and text in map(_spaced, rule.quotations):
                return rule.text
        is_about_style = any(TOPICS[kind].search(proposal.text) for kind in (Kind.CONTRACTIONS, Kind.EXCLAMATIONS))
        if "|" in proposal.text or is_about_style or any(self._is_copied(text, rule) for rule in self._rules):
            raise UngroundedError("it is a rule or a table row, not a reply")
        return ""

    def _is_copied(self, text: str, rule: Statement) -> bool:
        words = self._words[rule]
        if text in words:
            return True
        likeness = SequenceMatcher(None, text.split(), words.split())
        return likeness.real_quick_ratio() >= SAME_FROM and likeness.ratio() >= SAME_FROM

    def _is_quoted(self, text: str) -> bool:
        return any(self._holds(statement, text) for statement in self._all)

    def _mentions(self, phrase: str) -> list[Statement]:
        """The rules that have the phrase. Only those with its rarest word are searched."""
        holding = [
            [rule for ending in _ENDINGS for rule in self._rules_with.get(word + ending, ())]
            for word in _spaced(phrase).split()
        ]
        return [rule for rule in min(holding, key=len, default=[]) if self._holds(rule, phrase)]

    def _holds(self, statement: Statement, phrase: str) -> bool:
        """The statement may have the phrase in the plural."""
        words = _spaced(phrase).rstrip()
        return bool(words) and any(f"{words}{ending} " in self._words[statement] for ending in _ENDINGS)


def _spaced(text: str) -> str:
    return spaced(text.replace("_", " "))
