"""A model's predictions for the test and challenge rows, as the `predict` stage stores them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from indicqe.segments import SPAN_TYPE
from indicqe.utils.files import write_atomically, write_json

_WORD_TYPE = pa.struct([("start", pa.int32()), ("end", pa.int32()), ("error", pa.float32())])
_LIST_ITEM_TYPES = {"flags": pa.string(), "spans": SPAN_TYPE, "words": _WORD_TYPE}
_SCHEMA = pa.schema(
    [("id", pa.string()), ("score", pa.float64()), ("raw", pa.float64())]
    + [("with_reference", pa.bool_())]
    + [(name, pa.list_(item_type)) for name, item_type in _LIST_ITEM_TYPES.items()]
)


@dataclass(frozen=True)
class Predictions:
    """One model's predictions and metadata."""

    rows: pd.DataFrame
    """`id`, `score`, `raw`, `flags`, and `spans` and `words` or None where the model has none.

    A model that takes an optional reference has two sets of rows, told apart by `with_reference`.
    """
    metadata: dict[str, Any]
    """`signature`, `needs_reference`, `dev_by_language`, `dev_with_reference` and `checks`."""


def compute_shared_dev_kendall[K](
    kendalls_by_model: Mapping[K, Mapping[str, float]],
) -> dict[K, float]:
    """Return each model's mean τ over the dev sets that all of `kendalls_by_model` have.

    Reference-based models lack the dev sets without references. If no dev set is common to all,
    each model's mean is over all of its dev sets.
    """
    validated_models = {
        model: kendalls for model, kendalls in kendalls_by_model.items() if kendalls
    }
    shared_dev_sets = (
        set.intersection(*map(set, validated_models.values())) if validated_models else set()
    )
    return {
        model: fmean(kendalls[dev_set] for dev_set in shared_dev_sets or kendalls)
        for model, kendalls in validated_models.items()
    }


def write_predictions(
    name: str, rows: pd.DataFrame, metadata: dict[str, Any], directory: Path
) -> None:
    """Write `rows` and `metadata` to `directory`, as `name`.parquet and `name`.json."""
    rows = rows.assign(with_reference=rows.get("with_reference", False))
    arrow_table = pa.Table.from_pandas(rows[_SCHEMA.names], _SCHEMA, preserve_index=False)
    with write_atomically(directory / f"{name}.parquet") as temporary_path:
        pq.write_table(arrow_table.replace_schema_metadata(None).combine_chunks(), temporary_path)
    write_json(metadata, directory / f"{name}.json")


def read_predictions(name: str, directory: Path) -> Predictions:
    """Read what `write_predictions` wrote for `name` in `directory`."""
    arrow_table = pq.read_table(directory / f"{name}.parquet")
    rows = arrow_table.drop_columns(list(_LIST_ITEM_TYPES)).to_pandas()
    for column in _LIST_ITEM_TYPES:
        rows[column] = pd.Series(arrow_table[column].to_pylist(), dtype=object)
    return Predictions(rows, json.loads((directory / f"{name}.json").read_bytes()))
