"""The word-level outputs of an ensemble: weighted means over its members, and their spans."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from indicqe.models.detections import compute_expected_penalty, get_max_probability, make_detections
from indicqe.models.ensemble_config import EnsembleConfig
from indicqe.models.regressor import Example
from indicqe.models.token_values import ERROR_COLUMN_COUNT, TYPE_COLUMNS
from indicqe.models.words import aggregate_word_values, make_error_spans, make_words
from indicqe.segments import Side

_LANGUAGE_COLUMNS: dict[Side, str] = {"mt": "lang", "src": "src_lang"}

# By row index and side, the values that each member predicts, with the member's weight.
type _MemberValues = dict[int, dict[Side, list[tuple[np.ndarray, float]]]]


class WordValues:
    """Collects token values for `rows`, which has language codes and unnormalised texts."""

    def __init__(self, rows: pd.DataFrame, are_probabilities: bool) -> None:
        self._columns = {name: rows[name].tolist() for name in ("mt", "src", "lang", "src_lang")}
        self._are_probabilities = are_probabilities
        self._errors: _MemberValues = {}
        self._details: _MemberValues = {}

    def add_member(
        self,
        row: int,
        script: str,
        token_values: Sequence[tuple[Example, np.ndarray]],
        weight: float,
    ) -> None:
        """Add the `token_values` of a member with `weight`, which read `row` in `script`."""
        for side, language_column in _LANGUAGE_COLUMNS.items():
            if token_values[0][0].get_offsets(side) is None:
                continue
            text, lang = self._columns[side][row], self._columns[language_column][row]
            values = aggregate_word_values(
                text, side, lang, script, token_values, mean=self._are_probabilities
            )
            parts = np.hsplit(values, [ERROR_COLUMN_COUNT])
            for collected, part in zip((self._errors, self._details), parts, strict=True):
                if part.shape[1]:
                    collected.setdefault(row, {}).setdefault(side, []).append((part, weight))

    def make_columns(self, config: EnsembleConfig) -> pd.DataFrame:
        """Return the word-level columns of `Ensemble.predict_rows`, by `config`'s thresholds."""
        row_count = len(self._columns["mt"])
        columns: dict[str, list[Any]] = {
            name: [None] * row_count for name in ("words", "spans", "detections")
        }
        max_probabilities = np.zeros(row_count)
        for row in self._errors:
            texts = {side: self._columns[side][row] for side in _LANGUAGE_COLUMNS}
            errors, details = (
                {side: _compute_weighted_mean(pairs) for side, pairs in values.get(row, {}).items()}
                for values in (self._errors, self._details)
            )
            columns["words"][row] = make_words(texts["mt"], errors["mt"])
            if self._are_probabilities:
                types = details["mt"][:, TYPE_COLUMNS] if details else None
                columns["spans"][row] = [
                    span
                    for side, values in errors.items()
                    for span in make_error_spans(
                        texts[side], side, values, types, config.word_threshold
                    )
                ]
            if details:
                max_probabilities[row] = get_max_probability(details)
                columns["detections"][row] = make_detections(
                    texts, details, config.detection_threshold
                )
        penalties = compute_expected_penalty(max_probabilities, config.detection_threshold)
        table = pd.DataFrame({name: pd.Series(columns[name], dtype=object) for name in columns})
        return table.assign(
            detection_probability=max_probabilities,
            penalty=np.where(max_probabilities > 0, penalties, 0.0),
        )


def _compute_weighted_mean(pairs: list[tuple[np.ndarray, float]]) -> np.ndarray:
    weighted_sum = np.sum([values * weight for values, weight in pairs], axis=0)
    return np.asarray(weighted_sum / sum(weight for _, weight in pairs))
