"""Signatures of a result's inputs, which show whether two results are comparable."""

import json
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

import pandas as pd

from indicqe.stats.bootstrap import RESAMPLE_COUNT
from indicqe.utils.version import VERSION

_HASHED_COLUMNS = ("lang", "src_lang", "src", "mt", "ref", "system", "spans")


def hash_json(value: object) -> str:
    """Return a 16-digit hexadecimal digest of the JSON encoding of `value`."""
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def make_signatures(
    test: pd.DataFrame, labels: Sequence[str], systems: Mapping[str, Mapping[str, Any]]
) -> dict[str, Any]:
    """Return the content of signatures.json: of the evaluation, the test sets and the `systems`.

    Each test set in `test` is hashed with its `labels` columns. A row of results.csv is
    identified by the three signatures together.
    """
    testsets = {}
    for name, rows in test.groupby("origin", sort=False):
        digest = hash_json([rows[column].tolist() for column in (*_HASHED_COLUMNS, *labels)])
        testsets[name] = {"rows": len(rows), "signature": f"{name}:{digest}"}
    return {
        "evaluation": f"indicqe:{VERSION}|resamples:{RESAMPLE_COUNT}|unit:source",
        "testsets": testsets,
        "systems": dict(systems),
    }
