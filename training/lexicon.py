"""Counts the corpus's wording for the live path."""

from collections import Counter

from intone.middleware.inference.vocabulary import END, Vocabulary
from intone.middleware.languages.en.facts import protect
from intone.middleware.text.protection import without_placeholders
from intone.middleware.text.words import words_of
from intone.middleware.voice.lexicon import Lexicon, phrases_of
from intone.training.corpus import Corpus


def count_lexicon(corpus: Corpus, vocabulary: Vocabulary) -> Lexicon:
    phrases: Counter[str] = Counter()
    added_words: Counter[str] = Counter()
    added_tokens: Counter[int] = Counter()
    voices = [list(filter(None, (pair.protected() for pair in voice))) for voice in corpus.voices]
    for pairs in voices:
        added_words.update({word for source, rewrite in pairs for word in _words(rewrite) - _words(source)})
        for source, rewrite in pairs:
            phrases.update(phrases_of(rewrite))
            added_tokens.update(set(vocabulary.encode(rewrite)) - set(vocabulary.encode(source)))
    plain_words = Counter(word for reply in corpus.replies for word in _words(protect(reply.text).text))
    return Lexicon(
        writable_tokens=sorted(token for token, count in added_tokens.items() if count > 1 and token > END + 1),
        rewrites=sum(map(len, voices)),
        phrases={phrase: count for phrase, count in sorted(phrases.items()) if count > 1},
        added_words=dict(sorted(added_words.items())),
        plain_words=dict(sorted(plain_words.items())),
    )


def _words(protected: str) -> set[str]:
    return set(words_of(without_placeholders(protected)))
