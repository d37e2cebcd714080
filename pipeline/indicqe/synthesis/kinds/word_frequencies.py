"""Word frequencies, which distinguish a language's words from stray words of a related one."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from indicqe.synthesis.kinds.substitution import make_spelling_key
from indicqe.synthesis.words import WORD_PATTERN

# Differences of topic alone give ratios of up to about 40 between two corpora.
_MIN_FREQUENCY_RATIO = 50
_MIN_CONTACT_WORDS_PER_SENTENCE = 3


class WordFrequencies:
    """The frequency of each word of `sentences`, with near-identical spellings counted as one."""

    def __init__(self, sentences: Iterable[str]) -> None:
        word_counts = Counter(chain.from_iterable(map(WORD_PATTERN.findall, sentences)))
        self.token_count = word_counts.total()
        self._counts: Counter[str] = Counter()
        for word, count in word_counts.items():
            self._counts[make_spelling_key(word)] += count

    def get_frequency(self, word: str) -> float:
        """Return the fraction of tokens that are `word`."""
        return self._counts[make_spelling_key(word)] / max(1, self.token_count)

    def is_foreign_word(self, word: str, related_frequency: float) -> bool:
        """Return whether `word` is far rarer here than its `related_frequency` in another text."""
        return related_frequency > _MIN_FREQUENCY_RATIO * self.get_frequency(word)


def is_contact_sentence(text: str, own: WordFrequencies, contact: WordFrequencies) -> bool:
    """Return whether more words of `text` are specific to `contact` than to `own`."""
    words = [word for word in WORD_PATTERN.findall(text) if not word.isascii()]
    contact_count = sum(own.is_foreign_word(word, contact.get_frequency(word)) for word in words)
    if contact_count < _MIN_CONTACT_WORDS_PER_SENTENCE:
        return False
    # `own` includes `text`, so a word that occurs once is no evidence for the language.
    return contact_count > sum(
        frequency > 1 / own.token_count and contact.is_foreign_word(word, frequency)
        for word, frequency in zip(words, map(own.get_frequency, words), strict=True)
    )
