"""The dev set, and the Kendall τ of a model's outputs on it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.stats import kendalltau

from indicqe.training.labels import compute_targets
from indicqe.utils.errors import IndicQEError

# Outputs are standardised, so a standard deviation this small is rounding noise.
_COLLAPSE_THRESHOLD = 1e-4


class DevSet:
    """Those of `rows` that have one of `labels`, and a reference if `needs_reference`."""

    def __init__(self, rows: pd.DataFrame, labels: Sequence[str], needs_reference: bool) -> None:
        self.rows = select_usable_rows(
            rows.assign(target=compute_targets(rows, labels)), needs_reference
        )
        self.labels, self._needs_reference = labels, needs_reference
        self.targets = self.rows["target"].to_numpy()
        indices_by_pair = self.rows.groupby(["origin", "src_lang", "lang"]).indices
        self.groups = {
            key: indices
            for key, indices in indices_by_pair.items()
            if np.ptp(self.targets[indices]) > 0
        }
        if not self.groups:
            raise IndicQEError(describe_missing_rows("dev", labels, needs_reference))

    def get_inputs(self) -> pd.DataFrame:
        """Return `rows` as the model is validated on them: without an optional reference."""
        return self.rows if self._needs_reference else self.rows.assign(ref="")

    def compute_kendalls(self, outputs: np.ndarray) -> dict[str, float]:
        """Return τ of `outputs` per corpus and language pair; 0 where they are constant."""
        return {
            f"{origin} {src_lang}-{lang}": (
                float(kendalltau(outputs[indices], self.targets[indices]).statistic)
                if outputs[indices].std() > _COLLAPSE_THRESHOLD
                else 0.0
            )
            for (origin, src_lang, lang), indices in self.groups.items()
        }

    def compute_mean_kendall(self, outputs: np.ndarray) -> float | None:
        """Return the mean τ of `outputs`, or None if they are constant in every group."""
        if all(outputs[indices].std() <= _COLLAPSE_THRESHOLD for indices in self.groups.values()):
            return None
        return float(np.mean(list(self.compute_kendalls(outputs).values())))


def select_usable_rows(rows: pd.DataFrame, needs_reference: bool) -> pd.DataFrame:
    """Return those of `rows` that have a target, and a reference if `needs_reference`."""
    return rows[rows["target"].notna() & ((rows["ref"] != "") | (not needs_reference))]


def describe_missing_rows(split: str, labels: Sequence[str], needs_reference: bool) -> str:
    """Return the error message for a `split` with no rows for `labels` and `needs_reference`."""
    requirement = "a reference and " if needs_reference else ""
    return (
        f"there are no {split} rows with {requirement}a label that varies ({', '.join(labels)}): "
        "review `train_on` and the preset's `data` in params.yaml"
    )
