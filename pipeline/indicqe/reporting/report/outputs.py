"""The outputs of the upstream stages, and the queries that the report's sections have in common."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from indicqe.config.params import Params
from indicqe.evaluation.systems import get_model_name
from indicqe.reporting.names import EvaluationTarget, split_system_name
from indicqe.scoring.predictions import Predictions, compute_shared_dev_kendall
from indicqe.stats.estimates import MEAN
from indicqe.stats.significance import OPPOSITE

_NUMERIC_COLUMNS = ("value", "low", "high", "n", "p", "p_holm", "williams_p")
_MAX_SHORTLISTED_MODELS = 5


def read_statistics(path: Path) -> pd.DataFrame:
    """Read a CSV file of statistics from `path`. A name that looks numeric stays a string."""
    table = pd.read_csv(path, dtype=str, keep_default_na=False)
    return table.assign(
        **{name: pd.to_numeric(table[name]) for name in _NUMERIC_COLUMNS if name in table}
    )


@dataclass(frozen=True)
class RunOutputs:
    """The settings, predictions and evaluation results of one run."""

    params: Params
    test: pd.DataFrame
    scores: pd.DataFrame
    """A column for each system, and a row for each of `test`."""
    models: Mapping[str, Predictions]
    results: pd.DataFrame
    comparisons: pd.DataFrame
    signatures: Mapping[str, Any]
    held_out: pd.DataFrame
    """The rows of held-out.csv."""

    @cached_property
    def evaluation_targets(self) -> list[EvaluationTarget]:
        """Each test set with each of its labels. The first is the headline, as in summary.json."""
        kendall_rows = self.results[self.results["statistic"] == "kendall"]
        labels_by_testset = kendall_rows.groupby("testset", sort=False)["label"].unique()
        return [
            EvaluationTarget(testset, label)
            for testset, labels in labels_by_testset.items()
            for label in sorted(labels)
        ]

    @property
    def headline_target(self) -> EvaluationTarget:
        """The test set and label of summary.json."""
        return self.evaluation_targets[0]

    @cached_property
    def dev_kendall(self) -> dict[str, float]:
        """Dev τ by model, in descending order."""
        taus = compute_shared_dev_kendall(
            {name: model.metadata["dev_by_language"] for name, model in self.models.items()}
        )
        return dict(sorted(taus.items(), key=lambda item: -item[1]))

    @cached_property
    def shortlist(self) -> list[str]:
        """Each model in its best regime by dev τ, and then the strongest simple baseline."""
        best_by_model: dict[str, str] = {}
        # A reference-based model has no result on a test set without references.
        has_value = self.get_means(self.headline_target)["value"].notna()
        for name in sorted([*self.dev_kendall, *self.models], key=lambda name: not has_value[name]):
            best_by_model.setdefault(split_system_name(name)[0], name)
        baseline = self.find_strongest_baseline(self.headline_target)
        return [*list(best_by_model.values())[:_MAX_SHORTLISTED_MODELS], *filter(None, [baseline])]

    @property
    def featured_model(self) -> str:
        """The model that the findings describe. It is selected by dev τ, never by test τ."""
        return self.shortlist[0]

    @cached_property
    def held_out_model(self) -> str | None:
        """The model whose held-out figures are shown: the best by dev τ among those with any."""
        names = map(get_model_name, [self.featured_model, *self.dev_kendall, *self.models])
        systems = set(self.held_out["system"])
        return next((name for name in names if name in systems), None)

    def find_strongest_baseline(self, target: EvaluationTarget) -> str | None:
        """Return the baseline with the highest mean τ on `target`, or None if none has one."""
        ranking = self.get_means(target).dropna(subset="value").index
        return next((name for name in ranking if name not in self.models), None)

    def select_results(self, target: EvaluationTarget, **column_values: str) -> pd.DataFrame:
        """Return the rows of `results` on `target` that match `column_values`."""
        return _select_rows(self.results, **target._asdict(), **column_values)

    def get_means(self, target: EvaluationTarget, statistic: str = "kendall") -> pd.DataFrame:
        """Return the mean `statistic` on `target`, indexed by system, in descending order."""
        rows = self.select_results(target, statistic=statistic, lang=MEAN)
        return rows.set_index("system").sort_values("value", ascending=False, kind="stable")

    def get_comparisons(self, target: EvaluationTarget, system: str) -> pd.DataFrame:
        """Return `system`'s mean τ on `target` minus each other system's, indexed by the other."""
        pairs = _select_rows(self._mean_comparisons, **target._asdict())
        swapped_pairs = pairs.assign(
            a=pairs["b"],
            b=pairs["a"],
            value=-pairs["value"],
            low=-pairs["high"],
            high=-pairs["low"],
            verdict=pairs["verdict"].replace(OPPOSITE),
        )
        return _select_rows(pd.concat([pairs, swapped_pairs]), a=system).set_index("b")

    def get_test_rows(self, target: EvaluationTarget) -> pd.DataFrame:
        """Return `target`'s test set with its unrated rows, to be resampled as for results.csv."""
        return self.test[self.test["origin"] == target.testset]

    @cached_property
    def _mean_comparisons(self) -> pd.DataFrame:
        return _select_rows(self.comparisons, statistic="kendall", lang=MEAN)


def _select_rows(table: pd.DataFrame, **column_values: str) -> pd.DataFrame:
    for column, value in column_values.items():
        table = table[table[column] == value]
    return table
