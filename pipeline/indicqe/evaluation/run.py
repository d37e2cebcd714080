"""The evaluation of one pipeline run's models and baselines."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from indicqe.evaluation.baselines import Baseline
from indicqe.evaluation.critical import measure_challenge, measure_hallucinations
from indicqe.evaluation.held_out.kinds import is_held_out
from indicqe.evaluation.held_out.outcomes import make_outcomes
from indicqe.evaluation.results import COLUMNS, Evaluation, evaluate_systems, make_result_rows
from indicqe.evaluation.signatures import hash_json, make_signatures
from indicqe.evaluation.summary import mark_samples
from indicqe.evaluation.words import WordLevelEvaluator, WordPredictions
from indicqe.scoring.predictions import Predictions
from indicqe.segments import LABELS, concat_tables
from indicqe.stats.bootstrap import SourceBootstrap
from indicqe.stats.estimates import (
    MEAN,
    Estimate,
    Measurements,
    estimate_mean,
    hash_source,
    make_resampler,
    map_languages,
)
from indicqe.utils.errors import IndicQEError


class Run:
    """The test rows of a pipeline run, with every system's predictions."""

    def __init__(
        self,
        test: pd.DataFrame,
        challenge: pd.DataFrame,
        models: Mapping[str, Predictions],
        baselines: Mapping[str, Baseline],
    ) -> None:
        """`models` and `baselines` must score the rows of `test`, then those of `challenge`."""
        self._test, self._challenge = test.assign(source=test["src"].map(hash_source)), challenge
        self._models, self._baselines = models, baselines
        for name, model in models.items():
            if name in baselines:
                raise IndicQEError(
                    f"model name {name!r} is reserved for a built-in baseline: rename the model"
                )
            if model.rows["id"].tolist() != [*test["id"], *challenge["id"]]:
                raise IndicQEError(
                    f"the row ids in the predictions of {name!r} do not match those of the test "
                    "and challenge sets: run `dvc repro`"
                )
        self._scores = {name: model.rows["score"].to_numpy() for name, model in models.items()}
        self._scores |= {name: baseline.scores for name, baseline in baselines.items()}
        self._test_scores = {name: scores[: len(test)] for name, scores in self._scores.items()}

    def evaluate(self) -> Evaluation:
        """Return all statistics of all systems, and the paired comparisons."""
        evaluation = evaluate_systems(self._test, self._test_scores)
        records = evaluation.results.to_dict("records")
        for system, testset, measurements in self._iter_secondary_measurements():
            records += make_result_rows(system, testset, measurements)
        return replace(evaluation, results=mark_samples(pd.DataFrame(records, columns=COLUMNS)))

    def make_signatures(self) -> dict[str, Any]:
        """Return the content of signatures.json."""
        systems = {
            name: ("model", model.metadata["needs_reference"], model.metadata["signature"])
            for name, model in self._models.items()
        } | {
            name: ("baseline", baseline.needs_reference, baseline.signature)
            for name, baseline in self._baselines.items()
        }
        keys = ("kind", "needs_reference", "signature")
        metadata = {name: dict(zip(keys, values, strict=True)) for name, values in systems.items()}
        return make_signatures(concat_tables([self._test, self._challenge]), LABELS, metadata)

    def make_score_table(self) -> pd.DataFrame:
        """Return the labels and scores that `indicqe compare` needs, with digests for the text."""
        test = self._test
        pair_digests = map(hash_json, zip(test["src"], test["mt"], test["ref"], strict=True))
        table = test[["id", "origin", "lang", "src_lang", "system", "source", *LABELS]]
        score_columns = {f"score:{name}": scores for name, scores in self._test_scores.items()}
        return table.assign(pair=list(pair_digests), **score_columns)

    def make_held_out_outcomes(self) -> dict[str, pd.DataFrame]:
        """Return each reference-free system's outcomes on the held-out challenge pairs."""
        first_row = len(self._test)
        predictions = {
            name: model.rows.iloc[first_row:]
            for name, model in self._models.items()
            if not model.metadata["needs_reference"]
        } | {
            name: self._challenge[["id"]].assign(score=baseline.scores[first_row:])
            for name, baseline in self._baselines.items()
            if not baseline.needs_reference
        }
        return {name: make_outcomes(self._challenge, rows) for name, rows in predictions.items()}

    def _iter_secondary_measurements(self) -> Iterator[tuple[str, str, Measurements]]:
        """Yield a system, a test set, and statistics other than agreement with human scores."""
        for testset, indices in self._test.groupby("origin", sort=False).indices.items():
            rows = self._test.iloc[indices]
            resampler = make_resampler(rows)
            evaluator = WordLevelEvaluator(rows, resampler)
            for name, scores in self._scores.items():
                yield name, testset, measure_hallucinations(rows, scores[indices], resampler)
            for name, model in self._models.items():
                predicted = model.rows.iloc[indices]
                predictions = WordPredictions(list(predicted["spans"]), list(predicted["words"]))
                yield name, testset, evaluator.measure_predictions(predictions)
                is_unparseable = np.array(["unparseable" in flags for flags in model.rows["flags"]])
                if is_unparseable.any():
                    rates = _measure_unparseable_rate(rows, is_unparseable[indices], resampler)
                    yield name, testset, rates
            for name, predictions in evaluator.make_trivial_predictions().items():
                yield name, testset, evaluator.measure_predictions(predictions)
        is_from_test = ~is_held_out(self._challenge)
        challenge = self._challenge[is_from_test]
        for testset in challenge["origin"].unique():
            for name, scores in self._scores.items():
                challenge_scores = scores[len(self._test) :][is_from_test]
                yield name, testset, measure_challenge(challenge, challenge_scores)


def _measure_unparseable_rate(
    rows: pd.DataFrame, is_unparseable: np.ndarray, resampler: SourceBootstrap
) -> Measurements:
    def estimate_rate(indices: np.ndarray) -> Estimate:
        rate = estimate_mean(is_unparseable[indices], indices, resampler)
        return replace(rate, note=f"{is_unparseable[indices].sum()} of {len(indices)} answers")

    rates = map_languages(rows, np.ones(len(rows), dtype=bool), estimate_rate)
    rates[MEAN] = replace(rates[MEAN], note=f"{is_unparseable.sum()} of {len(rows)} answers")
    return {("answers", "unparseable_share"): rates}
