"""The statistics of a system on the held-out challenge pairs, by language and pooled."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import override

import numpy as np
import pandas as pd

from indicqe.evaluation.critical import GOOD, compute_wilson_interval, find_original_indices
from indicqe.evaluation.held_out.kinds import FACT_KINDS, KINDS, SHORT_STRING
from indicqe.evaluation.held_out.outcomes import make_outcomes
from indicqe.evaluation.results import COLUMNS, make_result_rows
from indicqe.stats.bootstrap import SourceBootstrap, compute_auc
from indicqe.stats.estimates import Estimate, Measurements, estimate_mean, explain_unscored

POOLED = "all"
"""The `lang` of a statistic over the rows of all languages."""
FACTS = "facts"
"""The `label` of a statistic over the pairs of all `FACT_KINDS`."""
_KINDS_BY_LABEL = {kind: (kind,) for kind in KINDS} | {FACTS: FACT_KINDS}

type Figures = dict[tuple[str, str], Estimate]
"""Keyed by label and statistic."""


@dataclass(frozen=True)
class _Proportion(Estimate):
    """Has a Wilson interval at 0 and 1, where the bootstrap interval has zero width."""

    @property
    @override
    def interval(self) -> tuple[float, float] | None:
        interval = super().interval
        if interval and self.value in (0, 1):
            return compute_wilson_interval(self.value, self.source_count)
        return interval


def measure_held_out(
    challenge: pd.DataFrame, predictions: pd.DataFrame, system: str = ""
) -> pd.DataFrame:
    """Return the figures of `predictions` on the held-out rows of `challenge`, as in results.csv.

    `predictions` has `id` and `score`, and optionally `spans` and `flags`; `system` is its name.
    `label` is a kind of error, `facts` or `good`. `statistic` is one of:

    - `wins`: the fraction of pairs whose original scores strictly higher;
    - `auc`: the probability that a corrupted row scores below the original of any pair of its kind;
    - `charge`: the mean score of the originals minus that of the corrupted rows;
    - `marked`: the fraction of corrupted rows with a predicted span that overlaps a gold span;
    - `no_high_span`, `unflagged`: these fractions of the error-free sentences.
    """
    return tabulate_outcomes({system: make_outcomes(challenge, predictions)})


def tabulate_outcomes(outcomes_by_system: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Return the rows of `measure_held_out` for each system of `outcomes_by_system`."""
    records: list[dict[str, object]] = []
    for system, outcomes in outcomes_by_system.items():
        if outcomes.empty:
            continue
        measurements: Measurements = {}
        for lang, rows in (*outcomes.groupby("lang"), (POOLED, outcomes)):
            for key, estimate in estimate_figures(rows).items():
                measurements.setdefault(key, {})[lang] = estimate
        records += make_result_rows(system, outcomes["origin"].iloc[0], measurements)
    return pd.DataFrame(records, columns=COLUMNS)


def estimate_figures(outcomes: pd.DataFrame) -> Figures:
    """Estimate each figure that `outcomes` has rows for. Equal rows get equal resamples."""
    resampler = _get_resampler(tuple(outcomes["source"]))
    originals = find_original_indices(outcomes["kind"])
    figures: Figures = {}
    for label, kinds in _KINDS_BY_LABEL.items():
        if len(corrupted := np.flatnonzero(outcomes["kind"].isin(kinds))):
            estimates = _estimate_pairs(outcomes, originals[corrupted], corrupted, resampler)
            figures |= {(label, statistic): estimate for statistic, estimate in estimates}
    is_sentence = (outcomes["kind"] == GOOD).to_numpy(copy=True)
    is_sentence[originals[outcomes["kind"] == SHORT_STRING]] = False
    for statistic, column in (("no_high_span", "has_high_span"), ("unflagged", "is_flagged")):
        if len(indices := np.flatnonzero(is_sentence & outcomes[column].notna())):
            values = 1 - outcomes[column].to_numpy()[indices]
            figures[GOOD, statistic] = _estimate_rate(values, indices, resampler)
    return figures


def _estimate_pairs(
    outcomes: pd.DataFrame, originals: np.ndarray, corrupted: np.ndarray, resampler: SourceBootstrap
) -> Iterator[tuple[str, Estimate]]:
    """Yield each statistic of the pairs at the indices `originals` and `corrupted`."""
    scores, indices = outcomes["score"].to_numpy(), np.concatenate([originals, corrupted])
    if reason := explain_unscored(outcomes, scores, indices):
        for statistic in ("wins", "auc", "charge"):
            yield statistic, Estimate(len(corrupted), undefined_reason=reason)
        return
    charges = scores[originals] - scores[corrupted]
    yield "wins", _estimate_rate(charges > 0, corrupted, resampler)
    is_corrupted = (outcomes["kind"] != GOOD).to_numpy()
    auc = _Proportion(
        len(corrupted),
        float(compute_auc(scores[indices], is_corrupted[indices], np.ones((len(indices), 1)))[0]),
        resampler(compute_auc, scores, is_corrupted, indices),
        source_count=resampler.count_sources(corrupted),
    )
    yield "auc", auc
    yield "charge", estimate_mean(charges, corrupted, resampler)
    is_marked = outcomes["is_marked"].to_numpy()
    if len(located := corrupted[~np.isnan(is_marked[corrupted])]):
        yield "marked", _estimate_rate(is_marked[located], located, resampler)


def _estimate_rate(values: np.ndarray, indices: np.ndarray, resampler: SourceBootstrap) -> Estimate:
    return _Proportion(**vars(estimate_mean(values, indices, resampler)))


@lru_cache(maxsize=32)
def _get_resampler(sources: tuple[str, ...]) -> SourceBootstrap:
    """Return the bootstrap of `sources`, which all systems of a run share."""
    return SourceBootstrap(sources)
