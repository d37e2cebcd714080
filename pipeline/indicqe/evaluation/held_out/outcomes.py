"""One system's outcome on each held-out challenge row, with digests in place of the text."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from indicqe.evaluation.critical import GOOD, find_original_indices
from indicqe.evaluation.held_out.kinds import is_held_out
from indicqe.evaluation.signatures import hash_json
from indicqe.segments import Span
from indicqe.stats.estimates import get_language_pairs, hash_source

ROW_COLUMNS = ["origin", "lang", "kind", "source", "pair"]
"""The columns that identify a row. `source` is that of its original; `pair` hashes its texts."""
OUTCOME_COLUMNS = [*ROW_COLUMNS, "score", "is_marked", "has_high_span", "is_flagged"]
"""The last three are 0 or 1, or NaN where they do not apply."""
_HIGH_SEVERITIES = ("high", "very_high")


def make_outcomes(challenge: pd.DataFrame, predictions: pd.DataFrame) -> pd.DataFrame:
    """Return `OUTCOME_COLUMNS` for the held-out rows of `challenge`.

    `predictions` has their `id` and `score`, and optionally `spans` and `flags`, in any order.
    """
    rows = challenge[is_held_out(challenge)].reset_index(drop=True)
    predicted = predictions.set_index("id").loc[rows["id"]].reset_index(drop=True)
    original_sources = rows["src"].iloc[find_original_indices(rows["system"])]
    outcomes = pd.DataFrame(
        {
            "origin": rows["origin"],
            "lang": get_language_pairs(rows),
            "kind": rows["system"],
            "source": list(map(hash_source, original_sources)),
            "pair": list(map(hash_json, zip(rows["src"], rows["mt"], strict=True))),
            "score": predicted["score"].astype(float),
        }
    )
    if "spans" in predicted and predicted["spans"].notna().any():
        row_spans = [() if spans is None else spans for spans in predicted["spans"]]
        outcomes["is_marked"] = [
            float(_has_overlap(gold_spans, spans)) if kind != GOOD and gold_spans else np.nan
            for kind, gold_spans, spans in zip(
                rows["system"], rows["spans"], row_spans, strict=True
            )
        ]
        outcomes["has_high_span"] = [
            float(any(span["severity"] in _HIGH_SEVERITIES for span in spans))
            for spans in row_spans
        ]
    if "flags" in predicted:
        outcomes["is_flagged"] = [float(len(flags) > 0) for flags in predicted["flags"]]
    return outcomes.reindex(columns=OUTCOME_COLUMNS)


def concat_outcomes(outcomes_by_system: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Return `outcomes_by_system` as one table with a `system` column, for `indicqe compare`."""
    tables = [outcomes.assign(system=name) for name, outcomes in outcomes_by_system.items()]
    return pd.concat(tables or [pd.DataFrame(columns=[*OUTCOME_COLUMNS, "system"])])


def _has_overlap(gold_spans: Sequence[Span], predicted_spans: Sequence[Span]) -> bool:
    return any(
        gold["side"] == span["side"]
        and max(gold["start"], span["start"]) < min(gold["end"], span["end"])
        for gold in gold_spans
        for span in predicted_spans
    )
