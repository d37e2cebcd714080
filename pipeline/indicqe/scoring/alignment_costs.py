"""The cost of aligning a run of source sentences with a run of target sentences.

The weights were set on the tuning lines of `benchmarks.paragraphs`.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from indicqe.text import Range

_VARIANCE_PER_CHAR = 2.8
# Median characters per English character in NTREX and FLORES dev. The others are within 6% of 1.
_RELATIVE_LENGTHS = {"kn": 1.07, "ml": 1.19, "sd": 0.88, "ta": 1.16}
# A shorter sentence is often a clause that the other side keeps inside a longer sentence.
_SHORT_SENTENCE_CHARS = 100
# Distances are 0 for equal vectors and 1 at the relatedness threshold. The maximum keeps an
# unrelated translation aligned with its source, so that it gets the flag `unrelated`.
_MAX_DISTANCE = 1.1
_MAX_CLAUSE_DISTANCE = 0.7
# Finite, so that every state of the search can reach the end.
_PROHIBITIVE_COST = 1e6


class SentenceEmbeddings(NamedTuple):
    """The vector of each sentence, and the cosine below which two sentences are unrelated."""

    vectors: Mapping[str, np.ndarray]
    threshold: float


class SplitText(NamedTuple):
    """A text, its language code, and its sentence boundaries from 0 to its length."""

    text: str
    lang: str
    boundaries: Sequence[int]

    @property
    def sentences(self) -> list[str]:
        return [self.text[start:end].rstrip() for start, end in pairwise(self.boundaries)]

    def count_chars(self, run: Range) -> int:
        """Return the length of the sentences whose indices are in the half-open range `run`."""
        return self.boundaries[run[1]] - self.boundaries[run[0]]


class LengthCosts:
    """Costs from the lengths in `src` and `target` alone, after Gale and Church (1993).

    Length is weak evidence, so a merge is much cheaper than an unmatched sentence.
    """

    merge_cost = 3.4
    unmatched_cost = 7.0
    short_unmatched_cost = 2.5
    squared_deviation_weight = 0.15

    def __init__(self, src: SplitText, target: SplitText) -> None:
        self.src, self.target = src, target
        self.length_ratio = _RELATIVE_LENGTHS.get(target.lang, 1) / _RELATIVE_LENGTHS.get(
            src.lang, 1
        )

    def compute_cost(self, src_run: Range, target_run: Range) -> float:
        """Return the cost of aligning `src_run` with `target_run`, of which one may be empty."""
        src_length = self.src.count_chars(src_run)
        target_length = self.target.count_chars(target_run)
        if not (src_length and target_length):
            shortness = max(0, 1 - (src_length + target_length) / _SHORT_SENTENCE_CHARS)
            cost = self.unmatched_cost + self.short_unmatched_cost * shortness
            return cost + self._compute_surplus_cost(is_omission=bool(src_length))
        expected_length = src_length * self.length_ratio
        squared_deviation = (expected_length - target_length) ** 2 / (
            _VARIANCE_PER_CHAR * (expected_length + target_length) / 2
        )
        merge_count = src_run[1] - src_run[0] + target_run[1] - target_run[0] - 2
        return self.merge_cost * merge_count + self._compute_mismatch(
            src_run, target_run, squared_deviation
        )

    def _compute_surplus_cost(self, is_omission: bool) -> float:
        """Only the side that has more sentences may have an unmatched one."""
        surplus = len(self.src.boundaries) - len(self.target.boundaries)
        return 0 if (surplus > 0 if is_omission else surplus < 0) else _PROHIBITIVE_COST

    def _compute_mismatch(
        self, src_run: Range, target_run: Range, squared_deviation: float
    ) -> float:
        return (
            _compute_length_cost(squared_deviation)
            + self.squared_deviation_weight * squared_deviation
        )


class EmbeddingCosts(LengthCosts):
    """Costs from the `embeddings` of the sentences of `src` and `target`, and their lengths."""

    merge_cost = 3.2
    unmatched_cost = 6.0
    length_weight = 0.6
    distance_weight = 7.5
    clause_distance_weight = 5.0
    removal_gain_weight = 40.0
    # Rare in translations, but a cheap way to absorb an omission beside a split sentence.
    two_to_two_cost = 3.0

    def __init__(self, src: SplitText, target: SplitText, embeddings: SentenceEmbeddings) -> None:
        super().__init__(src, target)
        self._scale = 1 - embeddings.threshold
        self._src_vectors = _RunVectors(src, embeddings)
        self._target_vectors = _RunVectors(target, embeddings)

    def _compute_surplus_cost(self, is_omission: bool) -> float:
        return 0

    def _compute_distance(self, src_run: Range, target_run: Range) -> float:
        cosine = float(self._src_vectors[src_run].dot(self._target_vectors[target_run]))
        return (1 - cosine) / self._scale

    def _compute_mismatch(
        self, src_run: Range, target_run: Range, squared_deviation: float
    ) -> float:
        distance = self._compute_distance(src_run, target_run)
        mean_count = (src_run[1] - src_run[0] + target_run[1] - target_run[0]) / 2
        cost = self.length_weight * _compute_length_cost(squared_deviation)
        cost += self.distance_weight * min(distance, _MAX_DISTANCE) * mean_count
        if mean_count == 1:
            return cost
        if _split_run(src_run) and _split_run(target_run):
            cost += self.two_to_two_cost
        # A run can match well although one of its sentences has no counterpart. That sentence is
        # far from the other side, and the match improves without it.
        clause_distance = max(
            [self._compute_distance(run, target_run) for run in _split_run(src_run)]
            + [self._compute_distance(src_run, run) for run in _split_run(target_run)]
        )
        removal_gain = distance - min(
            [self._compute_distance(run, target_run) for run in _shorten_run(src_run)]
            + [self._compute_distance(src_run, run) for run in _shorten_run(target_run)]
        )
        return (
            cost
            + self.clause_distance_weight * max(0, clause_distance - _MAX_CLAUSE_DISTANCE)
            + self.removal_gain_weight * max(0, removal_gain)
        )


class _RunVectors(dict[Range, np.ndarray]):
    """The unit vector of each run of sentences: their length-weighted mean, computed on demand."""

    def __init__(self, text: SplitText, embeddings: SentenceEmbeddings) -> None:
        weighted = [embeddings.vectors[sentence] * len(sentence) for sentence in text.sentences]
        self._prefix_sums = np.cumsum([np.zeros_like(weighted[0]), *weighted], 0, dtype=float)

    def __missing__(self, run: Range) -> np.ndarray:
        vector = self._prefix_sums[run[1]] - self._prefix_sums[run[0]]
        self[run] = vector / max(math.sqrt(vector.dot(vector)), 1e-9)
        return self[run]


def _compute_length_cost(squared_deviation: float) -> float:
    """A heavy tail, as in Student's t: a bad translation should still align with its source."""
    return 4.5 * math.log1p(squared_deviation / 8)


def _split_run(run: Range) -> list[Range]:
    """Return the first and the last sentence of `run`, or nothing if it has only one."""
    start, end = run
    return [(start, start + 1), (end - 1, end)] if end - start > 1 else []


def _shorten_run(run: Range) -> list[Range]:
    """Return `run` without its first and without its last sentence, or nothing if it has one."""
    start, end = run
    return [(start + 1, end), (start, end - 1)] if end - start > 1 else []
