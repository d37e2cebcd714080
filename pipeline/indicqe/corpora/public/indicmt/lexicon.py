"""A unigram word model for segmentation, estimated from unlabelled text."""

from collections import Counter
from collections.abc import Iterable, Sequence

import regex

from indicqe.text import normalise

WORD = regex.compile(r"[\p{L}\p{M}\u200c\u200d]+")
# A suffix is written detached after a number, a Latin word or a quotation; it is not a word.
_DETACHED_SUFFIX = regex.compile(rf"""[\d\p{{Latin}})"'’”-] ?(?!\p{{Latin}}){WORD.pattern}""")
# Malayalam chillus are one character in some texts, and consonant, virama and joiner in others.
_CANONICAL_SPELLING = str.maketrans(
    {"\u200c": "", "\u200d": ""}
    | {chillu: f"{consonant}്" for chillu, consonant in zip("ൺൻർൽൾൿ", "ണനരലളക", strict=True)}
)
_CONTEXT_LENGTH = 3
_MIN_STEM_LENGTH = 3

# Mixture weights: a vocabulary word, a stem with a suffix, or a word from the character model.
_VOCABULARY_WEIGHT, _SUFFIX_WEIGHT, _CHARACTER_WEIGHT = 0.7, 0.2, 0.1


class Lexicon:
    """Word, suffix and character n-gram counts of `sentences`."""

    def __init__(self, sentences: Iterable[str]) -> None:
        self._word_counts = Counter(
            WORD.findall(_DETACHED_SUFFIX.sub(" ", _canonicalise(" ".join(sentences))))
        )
        self._suffix_counts = Counter(
            suffix
            for word in self._word_counts
            for stem, suffix in _iter_stem_suffix_pairs(word)
            if stem in self._word_counts
        )
        self._ngram_counts = Counter(
            padded[end - size : end]
            for padded in (" " * _CONTEXT_LENGTH + word + " " for word in self._word_counts)
            for end in range(_CONTEXT_LENGTH + 1, len(padded) + 1)
            for size in range(1, _CONTEXT_LENGTH + 2)
        )
        self._context_counts: Counter[str] = Counter()
        for ngram, count in self._ngram_counts.items():
            self._context_counts[ngram[:-1]] += count
        self._continuation_counts = Counter(ngram[:-1] for ngram in self._ngram_counts)
        self._word_total = self._word_counts.total()
        self._suffix_total = self._suffix_counts.total()

    def is_suffix(self, text: str) -> bool:
        """Return whether `text` occurs more often as a suffix than as a word."""
        return self._suffix_counts[_canonicalise(text)] > self._word_counts[_canonicalise(text)]

    def segment_words(self, fragments: Sequence[str], split_odds: float) -> list[str]:
        """Join `fragments` into the most probable words; each split multiplies by `split_odds`."""
        best_paths: list[tuple[float, list[str]]] = [(1.0, [])]
        for end in range(1, len(fragments) + 1):
            last_words = ["".join(fragments[start:end]) for start in range(end)]
            best_paths.append(
                max(
                    (
                        probability
                        * split_odds
                        * self._compute_word_probability(_canonicalise(word)),
                        [*words, word],
                    )
                    for (probability, words), word in zip(best_paths, last_words, strict=True)
                )
            )
        return best_paths[-1][1]

    def _compute_word_probability(self, word: str) -> float:
        suffixed_mass = sum(
            self._compute_stem_probability(stem) * self._suffix_counts[suffix]
            for stem, suffix in _iter_stem_suffix_pairs(word)
            if suffix in self._suffix_counts
        )
        suffix_term = _SUFFIX_WEIGHT * suffixed_mass / max(self._suffix_total, 1)
        return self._compute_stem_probability(word) + suffix_term

    def _compute_stem_probability(self, word: str) -> float:
        vocabulary_term = _VOCABULARY_WEIGHT * self._word_counts[word] / self._word_total
        return vocabulary_term + _CHARACTER_WEIGHT * self._compute_spelling_probability(word)

    def _compute_spelling_probability(self, word: str) -> float:
        """Return the probability of `word` under character n-grams with Witten-Bell smoothing."""
        padded = " " * _CONTEXT_LENGTH + word + " "
        probability = 1.0
        for index in range(_CONTEXT_LENGTH, len(padded)):
            character_probability = 1 / self._continuation_counts[""]
            for start in range(index, index - _CONTEXT_LENGTH - 1, -1):
                context = padded[start:index]
                if continuation_count := self._continuation_counts[context]:
                    ngram_count = self._ngram_counts[context + padded[index]]
                    character_probability = (
                        ngram_count + continuation_count * character_probability
                    ) / (self._context_counts[context] + continuation_count)
            probability *= character_probability
        return probability


def _canonicalise(text: str) -> str:
    return normalise(text).translate(_CANONICAL_SPELLING)


def _iter_stem_suffix_pairs(word: str) -> Iterable[tuple[str, str]]:
    return ((word[:index], word[index:]) for index in range(_MIN_STEM_LENGTH, len(word)))
