"""The stored measurements, and the table that compares each run with its baseline."""

from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from pydantic import BaseModel, TypeAdapter

from benchmarks.process import Measurement
from indicqe.utils.files import write_json
from indicqe.utils.tables import Table

SCORE_TOLERANCE = 1e-4
BASELINES = {
    "score/indicqe-raw": ["score/peer-fp32", "score/peer-fp16"],
    "score/indicqe-default": ["score/peer-fp32"],
    "distinct/indicqe-raw": ["distinct/peer-fp32"],
    "student/indicqe-raw": ["score/peer-fp32", "score/peer-fp16"],
    "student/indicqe-default": ["score/peer-fp32"],
    "mbr/indicqe": ["mbr/peer"],
    **{f"epoch/indicqe-{precision}": ["epoch/peer"] for precision in ("fp32", "auto")},
    **{f"recipe/indicqe-{architecture}": ["epoch/peer"] for architecture in ("comet", "align")},
    **{
        f"{case}/indicqe-{run}": [f"{case}/plain-{baseline}"]
        for case in ("monotq", "alope")
        for run, baseline in (("fp32", "train"), ("auto", "train"), ("score", "score"))
    },
}


class Record(BaseModel):
    """The repeated measurements of one run."""

    size: str
    machine: str
    repeats: list[Measurement]

    @property
    def seconds(self) -> float:
        return median(repeat.seconds for repeat in self.repeats)

    @property
    def metrics(self) -> dict[str, Any]:
        return self.repeats[-1].metrics

    @property
    def gigabytes(self) -> float:
        """The peak memory of the GPU if one was used, and otherwise of the host."""
        return float(max(x.metrics.get("gpu_gigabytes", x.gigabytes) for x in self.repeats))


RECORDS = TypeAdapter(dict[str, Record])


def load_records(path: Path) -> dict[str, Record]:
    """Return the latest record of each run in the file at `path`, by name."""
    return RECORDS.validate_json(path.read_bytes()) if path.exists() else {}


def save_record(name: str, record: Record, path: Path) -> None:
    """Store `record` under `name` in the file at `path`, and keep the other runs."""
    write_json(RECORDS.dump_python(load_records(path) | {name: record}, mode="json"), path)


def compute_time_to_reach(record: Record, kendall: float) -> float | None:
    """Return the seconds until `record` validates at `kendall` or above, plus those to save."""
    durations = []
    for repeat in record.repeats:
        validations = repeat.metrics["validations"]
        times = [seconds for seconds, value in validations if value >= kendall]
        if not times:
            return None
        durations.append(times[0] + repeat.seconds - validations[-1][0])
    return float(median(durations))


def format_cost(record: Record) -> str:
    """Return the time and memory of `record`, and the metrics that qualify them."""
    times = [repeat.seconds for repeat in record.repeats]
    time_range = f" ({min(times):.1f} to {max(times):.1f})" * (len(times) > 1)
    templates = {"batch_size": "batch {}", "runtime": "{}", "dev_kendall": "dev τ {:.3f}"}
    values = {template: record.metrics.get(key) for key, template in templates.items()}
    details = [template.format(value) for template, value in values.items() if value is not None]
    return ", ".join(
        [f"{record.seconds:.1f} s{time_range}", f"{record.gigabytes:.2f} GB", *details]
    )


def compare_runs(name: str, record: Record, baseline: Record) -> tuple[str, str]:
    """Return the ratios of `baseline` to `record` (the run `name`), and a check of equal work."""
    actual, expected = record.metrics, baseline.metrics
    seconds, check = record.seconds, ""
    if name.startswith("recipe"):
        if (time_to_reach := compute_time_to_reach(record, expected["dev_kendall"])) is None:
            return "", "the baseline's dev τ is NOT REACHED"
        seconds, check = time_to_reach, f"the baseline's dev τ after {time_to_reach:.1f} s"
    elif name in ("score/indicqe-raw", "distinct/indicqe-raw"):
        error = np.abs(np.subtract(actual["scores"], expected["scores"])).max()
        check = f"scores {'within' if error <= SCORE_TOLERANCE else 'DIFFER by'} {error:.0e}"
    elif "selections" in actual:
        matches = np.equal(actual["selections"], expected["selections"])
        check = f"{matches.sum()} of {len(matches)} selections match"
    elif "trained_parameters" in actual:
        check = f"{actual['trained_parameters']:,} and {expected['trained_parameters']:,} trained"
    memory_ratio = record.gigabytes / baseline.gigabytes
    return f"{baseline.seconds / seconds:.2f}×, {memory_ratio:.0%} of the memory", check


def build_table(records: dict[str, Record]) -> Table:
    """Return a row for each of indicqe's runs in `records`, and each of its recorded baselines."""
    rows = []
    for name, record in records.items():
        if "/indicqe" in name:
            comparisons = [
                (x, format_cost(records[x]), *compare_runs(name, record, records[x]))
                for x in BASELINES.get(name, ())
                if x in records
            ]
            rows += [
                (name, record.size, format_cost(record), *x) for x in comparisons or [("",) * 4]
            ]
    header = ["Run", "Size", "Cost", "Baseline", "Baseline's cost", "Ratio", "Check"]
    setups = dict.fromkeys(f"{x.machine}: {x.metrics['versions']}." for x in records.values())
    return Table("Speed", header, rows, " ".join(setups), text_columns=len(header))
