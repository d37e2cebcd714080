"""sacrebleu's corpus-level chrF++ and BLEU, from statistics that can be summed over rows."""

from collections.abc import Sequence

import numpy as np
from sacrebleu.metrics.base import Metric
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

_MAX_JACKKNIFE_GROUPS = 256
_VARIABLE_REFERENCE_COUNT = -1


class StringMetric:
    """Wraps the two methods of a sacrebleu metric that its own significance tests use."""

    def __init__(self, name: str, metric: Metric) -> None:
        self.name, self._metric = name, metric
        self._reference_counts: set[int] = set()

    def compute_statistics(self, translation: str, references: Sequence[str]) -> list[int]:
        """Return the n-gram counts of `translation` against its one or more `references`."""
        self._reference_counts.add(len(references))
        streams = [[reference] for reference in references]
        return list(self._metric._extract_corpus_statistics([translation], streams)[0])

    def compute_jackknife(self, statistics: np.ndarray) -> tuple[float, np.ndarray]:
        """Return the corpus score, and the score without each group of the rows of `statistics`.

        Each row holds the summed statistics of one independent unit. The groups depend only on
        the row count, so the results of two systems on the same units are paired.
        """
        group_count = min(len(statistics), _MAX_JACKKNIFE_GROUPS)
        totals = statistics.sum(axis=0)
        return self._compute_score(totals), np.array(
            [
                self._compute_score(totals - statistics[index::group_count].sum(axis=0))
                for index in range(group_count)
            ]
        )

    def get_signature(self) -> str:
        """Return sacrebleu's signature for the rows seen so far."""
        count, *other_counts = self._reference_counts
        self._metric.num_refs = _VARIABLE_REFERENCE_COUNT if other_counts else count
        return str(self._metric.get_signature())

    def _compute_score(self, totals: np.ndarray) -> float:
        return float(self._metric._compute_score_from_stats(totals.astype(int).tolist()).score)


def make_string_metrics() -> list[StringMetric]:
    """Return chrF++ and BLEU.

    BLEU's default tokenizer, 13a, leaves the danda and the Urdu full stop attached to the last
    word. `intl` separates all Unicode punctuation, keeps vowel signs, and downloads nothing.
    """
    return [
        StringMetric("chrF++", CHRF(word_order=2)),
        StringMetric("BLEU", BLEU(tokenize="intl", force=True)),
    ]
