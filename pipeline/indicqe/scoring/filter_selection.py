"""Selection of the best pairs of a parallel corpus, without a preference for short ones.

Correct long pairs score lower than correct short ones, so a pair is ranked by its percentile in
its stratum of source length. That alone would keep the same fraction of a stratum that is all
noise, so the percentile has two upper bounds: see `_compute_priorities`.

Ranking uses a histogram over (length bin, score bin) cells, so a row costs 4 bytes: its cell index.
"""

import math
from collections.abc import Iterator

import numpy as np

_LENGTH_BINS_PER_OCTAVE = 12
_LENGTH_BIN_COUNT = 16 * _LENGTH_BINS_PER_OCTAVE
_SCORE_BIN_COUNT = 10_000
_CELL_COUNT = _LENGTH_BIN_COUNT * _SCORE_BIN_COUNT
_EXCLUDED_CELL = _CELL_COUNT
_MAX_PERCENTILE_RATIO = 3
"""The upper bound of a pair's priority, as a multiple of its percentile in the whole corpus."""


class StratifiedSelector:
    """Collects the scores of a corpus chunk by chunk, and selects its best rows."""

    def __init__(self) -> None:
        self._cells_by_chunk: list[np.ndarray] = []
        self._counts = np.zeros(_CELL_COUNT + 1, dtype=np.int64)

    def add_chunk(self, scores: np.ndarray, source_lengths: np.ndarray) -> None:
        """Add rows with `scores` from 0 to 1, and `source_lengths` in characters.

        A row whose score is NaN is never selected, and does not affect the others' ranks.
        """
        length_bins = np.log2(np.maximum(source_lengths, 1)) * _LENGTH_BINS_PER_OCTAVE
        length_bins = length_bins.clip(max=_LENGTH_BIN_COUNT - 1).astype(np.int32)
        score_bins = np.floor(scores * _SCORE_BIN_COUNT).clip(0, _SCORE_BIN_COUNT - 1)
        cells = np.where(
            np.isnan(scores), _EXCLUDED_CELL, length_bins * _SCORE_BIN_COUNT + score_bins
        ).astype(np.int32)
        np.add.at(self._counts, cells, 1)
        self._cells_by_chunk.append(cells)

    def iter_masks(self, keep_count: int) -> Iterator[np.ndarray]:
        """Yield a mask per chunk. They select `keep_count` rows, or all with a score if fewer.

        Of rows with equal length and score bins, the earliest are selected.
        """
        quotas = self._compute_quotas(keep_count)
        # Only the last selected cell can have a quota below its count.
        partial_cells = np.flatnonzero((quotas > 0) & (quotas < self._counts))
        for cells in self._cells_by_chunk:
            mask = quotas[cells] > 0
            for cell in partial_cells:
                indices = np.flatnonzero(cells == cell)
                mask[indices[quotas[cell] :]] = False
                quotas[cell] = max(0, quotas[cell] - len(indices))
            yield mask

    def _compute_quotas(self, keep_count: int) -> np.ndarray:
        """Return the number of rows to select from each cell, for a total of `keep_count`."""
        quotas, histogram = np.zeros_like(self._counts), self._counts[:_CELL_COUNT]
        cells = np.flatnonzero(histogram)
        if len(cells):
            priorities = _compute_priorities(
                histogram.reshape(_LENGTH_BIN_COUNT, _SCORE_BIN_COUNT), cells
            )
            cells = cells[np.lexsort((cells % _SCORE_BIN_COUNT, priorities))[::-1]]
            counts = histogram[cells]
            quotas[cells] = (keep_count - (counts.cumsum() - counts)).clip(0, counts)
        return quotas


def _compute_priorities(histogram: np.ndarray, cells: np.ndarray) -> np.ndarray:
    """Return the priority of `cells`, flat indices into `histogram` (length bins × score bins)."""
    strata = _assign_strata(histogram.sum(axis=1))
    stratum_starts = np.unique(strata, return_index=True)[1]
    percentiles = _compute_percentiles(np.add.reduceat(histogram, stratum_starts))
    # Short noise: a score never ranks higher in a stratum than it would in a longer one.
    percentiles = np.minimum.accumulate(percentiles[::-1])[::-1]
    # Long noise: length does not excuse a score that is among the lowest of the corpus.
    upper_bounds = _MAX_PERCENTILE_RATIO * _compute_percentiles(histogram.sum(axis=0))
    length_bins, score_bins = np.divmod(cells, _SCORE_BIN_COUNT)
    return np.asarray(
        np.minimum(percentiles[strata[length_bins], score_bins], upper_bounds[score_bins])
    )


def _assign_strata(row_counts: np.ndarray) -> np.ndarray:
    """Return a stratum index for each length bin, given the bins' `row_counts`.

    A stratum has at least 4√n of the n rows, so both their number and their size grow with n.
    """
    remaining_count = int(row_counts.sum())
    min_size = 4 * math.sqrt(remaining_count)
    strata, stratum, size = [], 0, 0
    for row_count in row_counts.tolist():
        if min(size, remaining_count) >= min_size:
            stratum, size = stratum + 1, 0
        strata.append(stratum)
        size, remaining_count = size + row_count, remaining_count - row_count
    return np.array(strata)


def _compute_percentiles(counts: np.ndarray) -> np.ndarray:
    """Return each bin's mid-rank percentile, from 0 to 1, along the last axis of `counts`."""
    return np.asarray((counts.cumsum(axis=-1) - counts / 2) / counts.sum(axis=-1, keepdims=True))
