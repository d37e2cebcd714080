"""Parameters fitted on the dev set after training: score calibration and the two thresholds."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.optimize import least_squares
from scipy.special import expit

from indicqe.models.ensemble import Ensemble
from indicqe.models.ensemble_config import Calibration
from indicqe.training.data import describe_corpus_usage
from indicqe.training.validation import DevSet

# A zero slope fits an uninformative model best, but rounding would then destroy its ranking.
_MIN_SLOPE = 0.05
# The fraction of human translations in which the detector may find an error. Some do have one.
_FALSE_ALARM_RATE = 0.05
_DETECTION_THRESHOLD_RANGE = (0.5, 0.99)


def calibrate_model(
    ensemble: Ensemble, dev: DevSet, raw_scores: np.ndarray | None = None
) -> Ensemble:
    """Return `ensemble` with its calibration, word threshold and dev τ computed on `dev`.

    `raw_scores` is the uncalibrated output for `dev.rows`, if the caller has it.
    """
    if raw_scores is None or ensemble.predicts_error_spans:
        predictions = ensemble.predict_rows(dev.get_inputs(), words=ensemble.predicts_error_spans)
        raw_scores = predictions["raw"].to_numpy()
    history = ensemble.config.history
    corpora = [usage for usage in history.corpora if usage.kind != "dev"]
    history_update = {
        "dev_by_language": dev.compute_kendalls(raw_scores),
        "corpora": corpora + describe_corpus_usage(dev.rows, "dev"),
    }
    if ensemble.uses_reference and not ensemble.needs_reference:
        history_update["dev_with_reference"] = _compute_reference_kendalls(ensemble, dev)
    config_update: dict[str, object] = {
        "calibration": fit_calibration(raw_scores, _compute_unit_labels(dev.rows)),
        "history": history.model_copy(update=history_update),
    }
    if ensemble.predicts_error_spans:
        config_update["word_threshold"] = fit_word_threshold(
            dev.rows["spans"], predictions["words"]
        )
    if ensemble.has_detector:
        config_update["detection_threshold"] = _fit_detection_threshold(ensemble, dev.rows)
    return replace(ensemble, config=ensemble.config.model_copy(update=config_update))


def _compute_reference_kendalls(ensemble: Ensemble, dev: DevSet) -> dict[str, float]:
    """Return τ with references, on the dev sets in which every row has one."""
    has_references = dev.rows["ref"].ne("").groupby([dev.rows["origin"], dev.rows["lang"]])
    if not (mask := has_references.transform("all")).any() or dev.targets[mask].std() == 0:
        return {}
    reference_dev = DevSet(dev.rows[mask], dev.labels, needs_reference=True)
    return reference_dev.compute_kendalls(ensemble.predict(reference_dev.rows))


def _fit_detection_threshold(ensemble: Ensemble, rows: pd.DataFrame) -> float:
    """Return the threshold at which the references of `rows` have `_FALSE_ALARM_RATE`."""
    rows = rows[rows["ref"] != ""].drop_duplicates(["lang", "src", "ref"])
    if rows.empty or ensemble.needs_reference:
        return _DETECTION_THRESHOLD_RANGE[0]
    predictions = ensemble.predict_rows(rows.assign(mt=rows["ref"], ref=""))
    quantile = predictions["detection_probability"].quantile(1 - _FALSE_ALARM_RATE)
    return float(np.clip(quantile, *_DETECTION_THRESHOLD_RANGE))


def _compute_unit_labels(rows: pd.DataFrame) -> np.ndarray:
    """Return the MQM scores if they vary, or else the targets min-max scaled per corpus."""
    if rows["mqm"].nunique() > 1:
        return np.asarray(rows["mqm"].to_numpy())
    targets_by_corpus = rows["target"].groupby(rows["origin"])
    low, high = targets_by_corpus.transform("min"), targets_by_corpus.transform("max")
    return np.asarray(((rows["target"] - low) / (high - low)).to_numpy())


def fit_calibration(raw_scores: np.ndarray, labels: np.ndarray) -> Calibration:
    """Fit a logistic curve from `raw_scores` to `labels` by least squares, ignoring NaN labels."""
    raw_scores, labels = raw_scores[~np.isnan(labels)], labels[~np.isnan(labels)]
    mean, standard_deviation = raw_scores.mean(), raw_scores.std() or 1.0
    solution = least_squares(
        lambda theta: (
            expit(theta[0] * (raw_scores - mean) / standard_deviation + theta[1]) - labels
        ),
        x0=[1.0, 0.0],
        bounds=([_MIN_SLOPE, -5], [3, 5]),
    )
    slope = solution.x[0] / standard_deviation
    return Calibration(slope=slope, offset=solution.x[1] - slope * mean)


def fit_word_threshold(gold_spans: pd.Series, predicted_words: pd.Series) -> float:
    """Return the error probability threshold with the highest Matthews correlation (MCC).

    `gold_spans` and `predicted_words` have one list, or None, per row. The result is 0.5 if the
    words all have one label or one probability.
    """
    pairs = [
        (
            word["error"],
            any(span["start"] < word["end"] and span["end"] > word["start"] for span in mt_spans),
        )
        for spans, words in zip(gold_spans, predicted_words, strict=True)
        if spans is not None and words is not None
        for mt_spans in [[span for span in spans if span["side"] == "mt"]]
        for word in words
    ]
    probabilities, is_error = np.array(sorted(pairs, reverse=True), dtype=float).reshape(-1, 2).T
    boundaries = np.flatnonzero(np.diff(probabilities))
    if not len(boundaries) or not 0 < is_error.mean() < 1:
        return 0.5
    # The number of error words is fixed, so this is MCC up to a constant factor.
    flagged_counts = boundaries + 1
    mcc = (is_error.cumsum()[boundaries] - flagged_counts * is_error.mean()) / np.sqrt(
        flagged_counts * (len(is_error) - flagged_counts)
    )
    best_index = boundaries[mcc.argmax()]
    return float(probabilities[best_index : best_index + 2].mean())
