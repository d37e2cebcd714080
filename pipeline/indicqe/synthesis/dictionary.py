"""A bilingual dictionary induced from word co-occurrence in sentence pairs."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy import sparse

_MIN_ENTRY_DICE = 0.08
_MIN_LINK_DICE = 0.15


class Dictionary:
    """Dice coefficients between the words of `targets` and the lower-case words of `sources`."""

    def __init__(self, sources: Sequence[list[str]], targets: Sequence[list[str]]) -> None:
        source_words, source_matrix = _build_occurrence_matrix(sources)
        target_words, target_matrix = _build_occurrence_matrix(targets)
        self._target_matrix = target_matrix
        self._column_by_target = {word: column for column, word in enumerate(target_words)}
        cooccurrences = (target_matrix.T @ source_matrix).tocoo()
        # Most word pairs co-occur once, which is no evidence of translation.
        cooccurrences.data[cooccurrences.data == 1] = 0
        cooccurrences.eliminate_zeros()
        rows, columns = cooccurrences.row, cooccurrences.col
        totals = target_matrix.sum(axis=0)[rows] + source_matrix.sum(axis=0)[columns]
        dice = 2 * cooccurrences.data / totals
        indices = np.flatnonzero(dice >= _MIN_ENTRY_DICE)
        indices = indices[np.lexsort((columns[indices], rows[indices], -dice[indices]))]
        # The inner mappings are in descending order of Dice coefficient.
        self.scores_by_target: dict[str, dict[str, float]] = defaultdict(dict)
        self.scores_by_source: dict[str, dict[str, float]] = defaultdict(dict)
        entries = (values[indices].tolist() for values in (rows, columns, dice))
        for row, column, score in zip(*entries, strict=True):
            target, source = target_words[row], source_words[column]
            self.scores_by_target[target][source] = self.scores_by_source[source][target] = score

    def get_gloss(self, target_word: str) -> str:
        """Return the source word that best translates `target_word`, or ""."""
        return next(iter(self.scores_by_target.get(target_word, ())), "")

    def find_translations(self, source_word: str) -> list[str]:
        """Return the target words whose gloss is `source_word`, best first."""
        target_words = self.scores_by_source.get(source_word, ())
        return [word for word in target_words if self.get_gloss(word) == source_word]

    def compute_overlap(self, word: str, other_word: str) -> float:
        """Return the overlap coefficient of the sentences with target `word` and `other_word`."""
        offsets, rows = self._target_matrix.indptr, self._target_matrix.indices
        sentences, other_sentences = (
            set(rows[offsets[column] : offsets[column + 1]].tolist())
            for column in (self._column_by_target[word], self._column_by_target[other_word])
        )
        return len(sentences & other_sentences) / min(len(sentences), len(other_sentences))

    def align_words(
        self, source_words: Sequence[str], target_words: Sequence[str]
    ) -> dict[int, int]:
        """Map indices of `target_words` to indices of `source_words`.

        The algorithm is competitive linking (Melamed 2000).
        """
        indices_by_source = defaultdict(list)
        for source_index, word in enumerate(source_words):
            indices_by_source[word.lower()].append(source_index)
        candidates = []
        for target_index, word in enumerate(target_words):
            scores = self.scores_by_target.get(word, {})
            # A number or a Latin-script word that occurs in both sentences translates to itself.
            if word.lower() in indices_by_source:
                scores = {word.lower(): 1.0, **scores}
            for source in indices_by_source.keys() & scores.keys():
                if (score := scores[source]) >= _MIN_LINK_DICE:
                    candidates += [
                        (-score, target_index, source_index)
                        for source_index in indices_by_source[source]
                    ]
        links: dict[int, int] = {}
        for _, target_index, source_index in sorted(candidates):
            if target_index not in links and source_index not in links.values():
                links[target_index] = source_index
        return links


def _build_occurrence_matrix(sentences: Sequence[list[str]]) -> tuple[list[str], sparse.csc_array]:
    """Return the words that occur in several `sentences`, and a binary (sentence, word) matrix."""
    word_sets = [set(sentence) for sentence in sentences]
    counts = Counter(chain.from_iterable(word_sets))
    words = sorted(word for word, count in counts.items() if count > 1)
    column_by_word = {word: column for column, word in enumerate(words)}
    columns_by_row = [
        [column_by_word[word] for word in word_set if word in column_by_word]
        for word_set in word_sets
    ]
    row_offsets = np.cumsum([0, *map(len, columns_by_row)])
    columns = np.array(list(chain.from_iterable(columns_by_row)), dtype=np.int64)
    csr_arrays = (np.ones(len(columns), dtype=np.int32), columns, row_offsets)
    return words, sparse.csr_array(csr_arrays, shape=(len(sentences), len(words))).tocsc()
