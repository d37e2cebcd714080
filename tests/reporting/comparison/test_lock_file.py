"""Consistency of the stages that dvc.lock records."""

import json

import pytest

from indicqe.reporting.comparison.lock_file import LockFile


@pytest.mark.parametrize(
    ("address", "seed", "data_digest", "expected"),
    [
        ("train@current", 1, "new", []),
        ("train@current", 2, "new", ["`seed` in params.yaml"]),
        ("train@current", 1, "old", ["its stage `train@current` has not run since data changed"]),
        ("train@dropped", 2, "old", []),
        ("removed", 2, "old", []),
    ],
)
def test_lock_file_reports_only_stale_stages_in_use(address, seed, data_digest, expected):
    stages = {
        "prepare": {"outs": [{"path": "data", "md5": "new"}]},
        address: {
            "deps": [{"path": "data", "md5": data_digest}],
            "params": {"params.yaml": {"seed": seed}},
            "outs": [{"path": "models/one"}],
        },
        "evaluate": {"deps": [{"path": "models"}], "outs": [{"path": "artifacts/scores.parquet"}]},
        "report": {"params": {"params.yaml": {"seed": 9}}, "outs": [{"path": "report.html"}]},
    }
    lock_file = LockFile(json.dumps({"stages": stages}))
    lock_file.keep_upstream_stages(["prepare", "train", "evaluate", "report"], ["current"])
    reasons = lock_file.find_inconsistencies({"seed": 1})
    assert [reason.partition(" is not")[0] for reason in reasons] == expected
