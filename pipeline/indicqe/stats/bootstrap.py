"""Statistics under bootstrap resampling of sources.

Translations of one source are correlated, so the source is the resampling unit. A resample is a
column of `counts`, with one multiplicity per row, so that a batch of resamples is vectorised.
"""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from scipy.sparse import csr_array
from scipy.special import ndtr, stdtrit

from indicqe.stats.significance import ALPHA, MIN_SOURCES
from indicqe.text import make_source_key

RESAMPLE_COUNT = 1000
TOO_FEW_SOURCES = "too few sources for an interval"
_MAX_UNDEFINED_FRACTION = 0.05
_BATCH_CELL_COUNT = 2_000_000
# Each batch sorts the rows again, so the batch count must not grow with the row count.
_MIN_RESAMPLE_BATCH_SIZE = 50

type WeightedStatistic = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
"""Maps metric scores, human scores and `counts` to one value per resample."""


class SourceBootstrap:
    """One set of resamples for a test set, shared by its languages and by all systems."""

    def __init__(self, sources: Iterable[str], resample_count: int = RESAMPLE_COUNT) -> None:
        """Draw `resample_count` resamples. `sources` has the source text or digest of each row."""
        distinct_keys, self.source_ids = np.unique(
            np.array([make_source_key(text) for text in sources], dtype=object), return_inverse=True
        )
        rng, source_count = np.random.default_rng(0), len(distinct_keys)
        self._counts = np.empty((source_count, resample_count), dtype=np.uint8)
        for column in self._counts.T:
            drawn_ids = rng.integers(source_count, size=source_count)
            column[:] = np.bincount(drawn_ids, minlength=source_count)

    def __call__(
        self,
        statistic: WeightedStatistic,
        metric_scores: np.ndarray,
        human_scores: np.ndarray,
        row_indices: np.ndarray,
    ) -> np.ndarray:
        """Return `statistic` of `metric_scores` and `human_scores` at `row_indices`, per resample.

        The value is NaN in a resample where the statistic is undefined.
        """
        return self.map_resamples(
            partial(statistic, metric_scores[row_indices], human_scores[row_indices]), row_indices
        )

    def map_resamples(
        self, statistic: Callable[[np.ndarray], np.ndarray], row_indices: np.ndarray
    ) -> np.ndarray:
        """Return the value of `statistic` in each resample of the rows at `row_indices`.

        `statistic` maps counts of shape (rows, batch size) to one value per column.
        """
        source_ids, resample_count = self.source_ids[row_indices], self._counts.shape[1]
        batch_size = max(_MIN_RESAMPLE_BATCH_SIZE, _BATCH_CELL_COUNT // len(row_indices))
        with np.errstate(invalid="ignore", divide="ignore"):
            batch_values = [
                statistic(self._counts[source_ids, start : start + batch_size].astype(np.int32))
                for start in range(0, resample_count, batch_size)
            ]
        return np.concatenate(batch_values)

    def count_sources(self, row_indices: np.ndarray) -> int:
        """Return the number of distinct sources among the rows at `row_indices`."""
        return len(np.unique(self.source_ids[row_indices]))


def supports_interval(resampled: np.ndarray, source_count: float) -> bool:
    """Return whether `source_count` reaches `MIN_SOURCES` and at most 5% of `resampled` is NaN."""
    undefined_fraction = np.isnan(resampled).mean()
    return bool(source_count >= MIN_SOURCES and undefined_fraction <= _MAX_UNDEFINED_FRACTION)


def compute_interval(
    resampled: np.ndarray, source_count: float = np.inf
) -> tuple[float, float] | None:
    """Return the 95% percentile interval of `resampled`, or None if it supports none.

    The interval is expanded for a small `source_count`, as Student's t is (Hesterberg 2015).
    """
    if not supports_interval(resampled, source_count):
        return None
    tail = ndtr(stdtrit(source_count - 1, ALPHA / 2) / np.sqrt(1 - 1 / source_count))
    low, high = np.quantile(resampled[~np.isnan(resampled)], [tail, 1 - tail])
    return float(low), float(high)


def compute_pearson(x: np.ndarray, y: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Return Pearson's r between `x` and `y` for each column of `counts`."""
    x, y = (x - np.median(x)) / x.std(), (y - np.median(y)) / y.std()
    moments = np.array([x, y, x * x, y * y, x * y]) @ counts / counts.sum(axis=0)
    mean_x, mean_y, mean_xx, mean_yy, mean_xy = moments
    variance_x, variance_y = mean_xx - mean_x**2, mean_yy - mean_y**2
    # A variable that is constant in a resample has a variance of rounding error, not of zero.
    is_defined = (variance_x > 1e-12 * mean_xx) & (variance_y > 1e-12 * mean_yy)
    covariance = mean_xy - mean_x * mean_y
    return np.asarray(np.where(is_defined, covariance / np.sqrt(variance_x * variance_y), np.nan))


def compute_spearman(x: np.ndarray, y: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Return Spearman's ρ between `x` and `y` for each column of `counts`."""
    x, y = _compute_centred_ranks(x, counts), _compute_centred_ranks(y, counts)
    weighted_x = counts * x
    norm = np.sqrt(_sum_products(weighted_x, x) * _sum_products(counts * y, y))
    return np.asarray(_sum_products(weighted_x, y) / norm)


def compute_auc(scores: np.ndarray, is_positive: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Return the Mann–Whitney AUC for each column of `counts`.

    It is the probability that `scores` is lower for a row with `is_positive` than for a row
    without. A tie counts half.
    """
    pair_count = counts[is_positive].sum(axis=0) * counts[~is_positive].sum(axis=0)
    ranks = _compute_centred_ranks(scores, counts)
    return np.asarray(0.5 - _sum_products(counts[is_positive], ranks[is_positive]) / pair_count)


def compute_kendall(x: np.ndarray, y: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Return Kendall's τ-b between `x` and `y` for each column of `counts`, in O(n log n)."""
    # Counting inversions takes one pass per bit of y's ranks, so y is the one with fewer ranks.
    y, x = sorted((_compute_dense_ranks(x), _compute_dense_ranks(y)), key=np.max)
    joint_ranks = _compute_dense_ranks(x * len(x) + y)
    pair_count = counts.sum(axis=0, dtype=float) ** 2  # ordered pairs, here and below
    tied_x, tied_y, tied_both = (
        _sum_products(*[sum_by_group(ranks, counts)] * 2) for ranks in (x, y, joint_ranks)
    )
    order = np.argsort(joint_ranks)
    untied = pair_count - tied_x - tied_y + tied_both
    discordant = 2 * _count_inversions(y[order], counts[order])
    norm = np.sqrt((pair_count - tied_x) * (pair_count - tied_y))
    return np.asarray((untied - 2 * discordant) / norm)


def sum_by_group(group_ids: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Return the sum of the rows of `counts` in each group. `group_ids` are numbered from 0."""
    row_count = len(group_ids)
    membership = csr_array((np.ones(row_count, counts.dtype), (group_ids, np.arange(row_count))))
    return np.asarray(membership @ counts)


def _count_inversions(ranks: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Count pairs whose earlier rank is higher, at the most significant bit where they differ."""
    inversions = np.zeros(counts.shape[1])
    for bit in range(int(ranks.max()).bit_length()):
        order = np.argsort(ranks >> (bit + 1), kind="stable")
        prefix, is_high = np.divmod(ranks[order] >> bit, 2)
        high, low = np.flatnonzero(is_high), np.flatnonzero(1 - is_high)
        cumulative_high = np.zeros((len(high) + 1, counts.shape[1]), counts.dtype)
        np.cumsum(counts[order[high]], axis=0, dtype=counts.dtype, out=cumulative_high[1:])
        preceding_high = cumulative_high[np.searchsorted(high, low)]
        preceding_high -= cumulative_high[np.searchsorted(prefix[high], prefix[low])]
        inversions += _sum_products(counts[order[low]], preceding_high)
    return inversions


def _sum_products(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Return the column-wise dot product of `left` and `right`."""
    return np.asarray(np.einsum("ij,ij->j", left, right, dtype=float))


def _compute_dense_ranks(values: np.ndarray) -> np.ndarray:
    return np.asarray(np.unique(values, return_inverse=True)[1])


def _compute_centred_ranks(values: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Return each row's mid-rank in each resample, minus the mean rank."""
    ranks = _compute_dense_ranks(values)
    tie_counts = sum_by_group(ranks, counts)
    cumulative = tie_counts.cumsum(axis=0, dtype=counts.dtype)
    return np.asarray((2 * cumulative - tie_counts - cumulative[-1])[ranks] / 2)
