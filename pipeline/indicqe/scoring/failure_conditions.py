"""`--fail-under` and `--fail-on`: the conditions under which `indicqe score` fails a CI job."""

from collections.abc import Collection

import pandas as pd

from indicqe.corpora.readers.cells import format_value
from indicqe.corpora.readers.columns import get_role
from indicqe.scoring.checks.findings import Flag
from indicqe.scoring.inputs import Chunk
from indicqe.scoring.summary import Summary
from indicqe.scoring.writers.cells import format_cell, format_position
from indicqe.utils.errors import IndicQEError

ANY_FLAG = "any"
_MAX_LISTED_ROWS = 20


def parse_flags(names: Collection[str], has_glossary: bool) -> frozenset[str]:
    """Return the flags that `names`, the values of `--fail-on`, select.

    Raises:
        IndicQEError: If a name is unknown, or is a flag that cannot occur without `has_glossary`.
    """
    flags = [flag.value for flag in Flag]
    for name in names:
        if name not in (*flags, ANY_FLAG):
            raise IndicQEError(
                f"--fail-on {format_value(name)} is not a flag; "
                f"expected {ANY_FLAG} or one of {', '.join(flags)}"
            )
    if Flag.WRONG_TERM in names and not has_glossary:
        raise IndicQEError(f"--fail-on {Flag.WRONG_TERM} needs --glossary")
    return frozenset(flags if ANY_FLAG in names else names)


class FailureConditions:
    """Fails a system whose mean is below `min_mean`, and a row that has one of `flags`."""

    def __init__(self, min_mean: float | None, flags: frozenset[str]) -> None:
        self._min_mean, self._flags = min_mean, flags
        self._row_messages: list[str] = []
        self._failed_row_count = 0

    def add(self, chunk: Chunk, scored_rows: pd.DataFrame) -> None:
        """Test `scored_rows`, the results for `chunk`."""
        for index, flags in scored_rows["flags"].items():
            if matches := [flag for flag in flags if flag in self._flags]:
                self._failed_row_count += 1
                if self._failed_row_count <= _MAX_LISTED_ROWS:
                    location = _describe_row(chunk, index)
                    self._row_messages.append(f"--fail-on: {location}: {', '.join(matches)}")

    def describe_failures(self, summary: Summary) -> list[str]:
        """Return a line for each failed row, and for each failed system of `summary`."""
        messages = list(self._row_messages)
        if unlisted_count := self._failed_row_count - len(messages):
            messages.append(f"--fail-on: {unlisted_count:,} more rows")
        for result in summary.systems:
            # A NaN mean fails: no row of the system has a score.
            if self._min_mean is not None and not result.mean >= self._min_mean:
                system = f" system {result.system!r}" * bool(result.system)
                cause = f"has a mean of {result.mean:.6g}" if result.rows else "has no scored row"
                messages.append(
                    f"--fail-under {self._min_mean:g}: {result.src_lang}-{result.lang}{system} "
                    f"{cause}"
                )
        return messages


def _describe_row(chunk: Chunk, index: int) -> str:
    keys = [
        f"{name} {format_value(value)}"
        for position, (name, cells) in enumerate(chunk.input_columns.items())
        if (get_role(name) in ("id", "system") or (position and name == "line"))
        and format_cell(value := cells.loc[[index]].item())
    ]
    keys.append(f"source {format_value(chunk.rows.at[index, 'src'])}")
    return f"{format_position(chunk.input_columns, index)} ({', '.join(keys)})"
