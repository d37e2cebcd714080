"""Converting rows to examples. A row over `max_sequence_length` is split, never truncated."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import regex
import torch

from indicqe.models.regressor import BackboneModel, Example, Regressor
from indicqe.utils.errors import IndicQEError

_TEXT_COLUMNS = ["src", "mt", "ref"]
_TRAINING_COLUMNS = ["target", "label_kind", "is_detectable", "is_replay"]
# Boundaries to split a text at, in order of preference: sentence, word, grapheme.
_BOUNDARY_PATTERNS = [regex.compile(pattern) for pattern in (r"[.!?।॥۔]\s", r"\s", r"\X")]


@dataclass(frozen=True)
class EncodedRows:
    examples: list[Example]
    rows: np.ndarray
    """The row index of each example."""

    @property
    def lengths(self) -> list[int]:
        return [example.length for example in self.examples]

    @property
    def token_fractions(self) -> np.ndarray:
        """Each example's fraction of its row's tokens: 1, unless the row was split."""
        fractions: np.ndarray = self.lengths / np.bincount(self.rows, self.lengths)[self.rows]
        return fractions

    def select_rows(self, row_mask: np.ndarray) -> "EncodedRows":
        """Return the examples of the rows where `row_mask` is true, with the rows renumbered."""
        indices = np.flatnonzero(row_mask[self.rows])
        row_indices = (row_mask.cumsum() - 1)[self.rows[indices]]
        return EncodedRows([self.examples[index] for index in indices], row_indices)


@dataclass(frozen=True)
class RowPredictions:
    scores: np.ndarray
    """By row. For a split row, the length-weighted mean over its examples."""
    unparseable: np.ndarray
    """By row, whether a completion had no valid number. It counts as 0, the targets' mean."""
    token_values: dict[int, list[tuple[Example, np.ndarray]]]
    """By row index, each of its examples with its `Prediction.token_values`."""


def encode_rows(regressor: BackboneModel, table: pd.DataFrame) -> EncodedRows:
    """Tokenize `table` for `regressor`, and fill its activation cache if it has one."""
    examples: list[Example] = []
    row_indices: list[int] = []
    max_length = regressor.backbone.max_sequence_length
    pending = table.filter(["lang", "src_lang", *_TEXT_COLUMNS, *_TRAINING_COLUMNS])
    pending = pending.reset_index(drop=True).assign(mt_start=0, src_start=0)
    while len(pending):
        tokenized = regressor.tokenize(pending)
        lengths = [max(tokens.shape[1] for tokens in example.inputs) for example in tokenized]
        is_within_limit = np.array(lengths) <= max_length
        starts = pending[["mt_start", "src_start"]].to_numpy().tolist()
        examples += [
            _shift_offsets(tokenized[index], *starts[index])
            for index in np.flatnonzero(is_within_limit)
        ]
        row_indices += pending.index[is_within_limit].tolist()
        pending = pending[~is_within_limit]
        if any(max(map(len, texts)) <= 1 for texts in pending[_TEXT_COLUMNS].to_numpy()):
            raise IndicQEError(
                f"max_sequence_length={max_length} of {regressor.settings.base} is too small for "
                "texts of one character"
            )
        pending = _bisect_rows(pending)
    regressor.backbone.fill_cache(regressor.get_cached_inputs(examples))
    return EncodedRows(examples, np.array(row_indices, dtype=int))


@torch.no_grad()
def predict_encoded(
    regressor: Regressor, encoded: EncodedRows, description: str, with_token_values: bool = False
) -> RowPredictions:
    """Run `regressor` in eval mode on `encoded`, and aggregate its predictions by row.

    `description` and `with_token_values` are as in `Regressor.predict_examples`.
    """
    regressor.eval()
    predictions = regressor.predict_examples(encoded.examples, description, with_token_values)
    scores = np.array([prediction.score for prediction in predictions])
    is_unparseable = np.isnan(scores) & regressor.is_generative
    token_values: dict[int, list[tuple[Example, np.ndarray]]] = {}
    for row, example, prediction in zip(encoded.rows, encoded.examples, predictions, strict=True):
        if example.offsets is not None and prediction.token_values is not None:
            token_values.setdefault(row, []).append((example, prediction.token_values))
    return RowPredictions(
        np.bincount(encoded.rows, np.where(is_unparseable, 0, scores) * encoded.token_fractions),
        np.bincount(encoded.rows, is_unparseable) > 0,
        token_values,
    )


def _shift_offsets(example: Example, mt_start: int, src_start: int) -> Example:
    if example.offsets is not None and mt_start:
        example = replace(example, offsets=example.offsets + mt_start)
    if example.src_offsets is not None and src_start:
        example = replace(example, src_offsets=example.src_offsets + src_start)
    return example


def _bisect_rows(rows: pd.DataFrame) -> pd.DataFrame:
    """Return two rows for each of `rows`: the first halves of its texts, then the second halves."""
    halves = rows.iloc[np.repeat(np.arange(len(rows)), 2)].copy()
    for column in _TEXT_COLUMNS:
        halves[column] = [half for text in rows[column] for half in _bisect_text(text)]
    # A text has no trailing whitespace, so its second half is a suffix of it.
    for side in ("mt", "src"):
        pairs = zip(rows[side], halves[side][1::2], strict=True)
        halves[f"{side}_start"] += np.array(
            [(0, len(text) - len(suffix)) for text, suffix in pairs], int
        ).ravel()
    return halves


def _bisect_text(text: str) -> tuple[str, str]:
    midpoint = split_offset = len(text) // 2
    for pattern in _BOUNDARY_PATTERNS:
        matches = pattern.finditer(text, midpoint // 2, midpoint * 3 // 2)
        if offsets := [match.end() for match in matches]:
            split_offset = min(offsets, key=lambda offset: abs(offset - midpoint))
            break
    return text[:split_offset].strip(), text[split_offset:].strip()
