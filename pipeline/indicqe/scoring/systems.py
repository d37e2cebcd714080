"""System means with intervals, and paired differences, in memory that does not grow with the rows.

Translations of one source are not independent, so errors are estimated over sources. These are
hashed into a fixed number of buckets, which are then independent as the sources are.
"""

# sacrebleu is needed only with references.
__lazy_modules__ = ["indicqe.scoring.string_metrics"]

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, groupby
from operator import attrgetter

import numpy as np
import pandas as pd

from indicqe.corpora.decontamination import compute_sentence_keys
from indicqe.scoring.references import select_reference_columns
from indicqe.scoring.string_metrics import StringMetric, make_string_metrics
from indicqe.scoring.summary import (
    CorpusScore,
    StringMetricSummary,
    Summary,
    SystemDifference,
    SystemMean,
)
from indicqe.stats.significance import (
    MIN_SOURCES,
    TTest,
    classify_difference,
    run_holm_procedure,
)

_BUCKET_COUNT = 4096
# Scores of equal texts differ by less than this from one batch to another.
_MIN_STANDARD_ERROR = 1e-6

type _SystemKey = tuple[str, str, str]
"""`src_lang`, `lang` and `system`."""
type _SystemPair = tuple[_SystemKey, _SystemKey]


class _BucketSums:
    """One system's row counts, and sums of values of `value_shape`, per bucket."""

    def __init__(self, value_shape: tuple[int, ...] = ()) -> None:
        self.counts = np.zeros(_BUCKET_COUNT)
        self.totals = np.zeros((_BUCKET_COUNT, *value_shape))
        self._source_checksums = np.zeros(_BUCKET_COUNT, dtype=np.uint64)

    def add(self, source_keys: np.ndarray, values: np.ndarray) -> None:
        """Add `values`, one for each row, whose sources have the hashes `source_keys`."""
        buckets = (source_keys % np.uint64(_BUCKET_COUNT)).astype(int)
        np.add.at(self.counts, buckets, 1)
        np.add.at(self.totals, buckets, values)
        np.add.at(self._source_checksums, buckets, source_keys)

    def mask_shared_buckets(self, other: "_BucketSums") -> np.ndarray:
        """Return a mask of the non-empty buckets that hold the same sources in `other`."""
        is_equal = (self._source_checksums == other._source_checksums) & (
            self.counts == other.counts
        )
        return np.asarray(is_equal & (self.counts > 0))


class ScoreAccumulator:
    """Running sums of scores, flags and n-gram counts, per language pair and system."""

    def __init__(self, is_bounded: bool = True) -> None:
        """With `is_bounded`, scores lie between 0 and 1, and intervals are clipped to that."""
        self._bounds = (0, 1) if is_bounded else (-np.inf, np.inf)
        self._sums: dict[_SystemKey, _BucketSums] = {}
        self._flags: dict[_SystemKey, Counter[str]] = {}
        self._string_metric_sums: dict[StringMetric, dict[_SystemKey, _BucketSums]] = {}

    def add(self, rows: pd.DataFrame, scored_rows: pd.DataFrame) -> None:
        """Add the scores and flags in `scored_rows`, which holds the results for `rows`."""
        source_indices, sources = pd.factorize(rows["src"])
        keys = compute_sentence_keys(sources)[source_indices]
        scores = scored_rows["score"].to_numpy()
        for group, row_indices in rows.groupby(["src_lang", "lang", "system"]).indices.items():
            self._flags.setdefault(group, Counter()).update(
                flag for flags in scored_rows["flags"].iloc[row_indices] for flag in flags
            )
            self._add_ngram_counts(group, rows.iloc[row_indices], keys[row_indices])
            row_indices = row_indices[~np.isnan(scores[row_indices])]
            self._sums.setdefault(group, _BucketSums()).add(keys[row_indices], scores[row_indices])

    def summarise(self, signature: str, notes: list[str]) -> Summary:
        """Return the means and differences so far, with `signature` and `notes` attached."""
        means = []
        for group, sums in self._sums.items():
            mean = estimate_clustered_mean(sums.totals, sums.counts)
            low, high = np.clip(mean.compute_interval(), *self._bounds).tolist()
            flags = dict(sorted(self._flags[group].items()))
            means.append(SystemMean(*group, int(sums.counts.sum()), mean.value, low, high, flags))
        means.sort(key=lambda result: (-np.nan_to_num(result.mean), result.system))
        means.sort(key=attrgetter("src_lang", "lang"))
        systems = [(result.src_lang, result.lang, result.system) for result in means]
        return Summary(
            signature,
            means,
            _compare_systems(systems, self._test_mean_difference),
            notes,
            [
                _summarise_string_metric(metric, metric_sums, systems)
                for metric, metric_sums in self._string_metric_sums.items()
            ],
        )

    def _add_ngram_counts(self, group: _SystemKey, rows: pd.DataFrame, keys: np.ndarray) -> None:
        references = [
            [text for text in texts if text.strip()]
            for texts in rows[select_reference_columns(rows.columns)].fillna("").to_numpy()
        ]
        if not (indices := [index for index, texts in enumerate(references) if texts]):
            return
        if not self._string_metric_sums:
            self._string_metric_sums = {metric: {} for metric in make_string_metrics()}
        translations = rows["mt"].tolist()
        for metric, sums in self._string_metric_sums.items():
            statistics = np.array(
                [
                    metric.compute_statistics(translations[index], references[index])
                    for index in indices
                ]
            )
            sums.setdefault(group, _BucketSums(statistics.shape[1:])).add(keys[indices], statistics)

    def _test_mean_difference(self, pair: _SystemPair) -> tuple[int, TTest]:
        first, second = (self._sums[system] for system in pair)
        is_shared = first.mask_shared_buckets(second)
        counts, differences = first.counts[is_shared], (first.totals - second.totals)[is_shared]
        return int(counts.sum()), estimate_clustered_mean(differences, counts)


def _compare_systems(
    systems: Sequence[_SystemKey], test_difference: Callable[[_SystemPair], tuple[int, TTest]]
) -> list[SystemDifference]:
    """Test each pair of `systems` in a language pair. `test_difference` also counts the rows."""
    differences = []
    for _, language_systems in groupby(systems, lambda system: system[:2]):
        pairs = list(combinations(language_systems, 2))
        results = list(map(test_difference, pairs))
        corrections = run_holm_procedure([test for _, test in results])
        differences += [
            SystemDifference(
                *first,
                second[2],
                row_count,
                test.value,
                low,
                high,
                p_value,
                classify_difference(test.value, p_value),
            )
            for (first, second), (row_count, test), (low, high, p_value) in zip(
                pairs, results, corrections, strict=True
            )
        ]
    return differences


def _summarise_string_metric(
    metric: "StringMetric", sums: dict[_SystemKey, _BucketSums], systems: Sequence[_SystemKey]
) -> StringMetricSummary:
    # Systems usually share all their sources, so each needs one jackknife for all its pairs.
    @cache
    def compute_jackknife(system: _SystemKey, mask: bytes) -> tuple[float, np.ndarray]:
        return metric.compute_jackknife(sums[system].totals[np.frombuffer(mask, dtype=bool)])

    def estimate(first: _SystemKey, second: _SystemKey | None = None) -> tuple[int, TTest]:
        """Return the row count, and the score of `first` less that of `second` if it is given."""
        if first not in sums or (second or first) not in sums:
            return 0, TTest()
        mask = sums[first].mask_shared_buckets(sums[second or first])
        if not mask.any():
            return 0, TTest()
        value, replicates = compute_jackknife(first, mask.tobytes())
        if second:
            other_value, other_replicates = compute_jackknife(second, mask.tobytes())
            value, replicates = value - other_value, replicates - other_replicates
        return int(sums[first].counts[mask].sum()), _estimate_by_jackknife(value, replicates)

    scores = []
    for system in systems:
        row_count, test = estimate(system)
        low, high = np.clip(test.compute_interval(), 0, 100).tolist()
        scores.append(CorpusScore(*system, row_count, test.value, low, high))
    differences = _compare_systems(systems, lambda pair: estimate(*pair))
    return StringMetricSummary(metric.name, metric.get_signature(), scores, differences)


def _estimate_by_jackknife(value: float, replicates: np.ndarray) -> TTest:
    """Return `value` with the standard error of `replicates`, each computed without one group."""
    if (group_count := len(replicates)) < MIN_SOURCES:
        return TTest(value)
    standard_error = float(np.sqrt((group_count - 1) * replicates.var()))
    return TTest(value, max(standard_error, _MIN_STANDARD_ERROR), group_count - 1)


def estimate_clustered_mean(totals: np.ndarray, counts: np.ndarray) -> TTest:
    """Return the mean of all rows, with its standard error over sources.

    `totals` and `counts` hold each source's score sum and row count. With one row per source,
    this is Student's t test.
    """
    source_count = int(np.count_nonzero(counts))
    mean = float(totals.sum() / counts.sum()) if source_count else np.nan
    if source_count < MIN_SOURCES:
        return TTest(mean)
    variance = ((totals - mean * counts) ** 2).sum() * source_count / (source_count - 1)
    standard_error = max(float(np.sqrt(variance) / counts.sum()), _MIN_STANDARD_ERROR)
    return TTest(mean, standard_error, source_count - 1)
