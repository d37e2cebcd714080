"""The interface of a writer of scored rows."""

from abc import ABC, abstractmethod
from typing import BinaryIO

import pandas as pd

from indicqe.scoring.inputs import Chunk
from indicqe.scoring.outputs import rename_conflicting_columns
from indicqe.scoring.summary import Summary
from indicqe.scoring.writers.layout import InputLayout


class RowWriter(ABC):
    """Receives `write` for each chunk, `finish` after the last, and `close` even after an error."""

    def __init__(self, file: BinaryIO, layout: InputLayout, added_columns: list[str]) -> None:
        """Write to `file` the input columns of `layout`, and `added_columns` of the results."""
        self._file, self._layout, self._added_columns = file, layout, added_columns
        self._new_names = rename_conflicting_columns(layout.columns, added_columns)

    @abstractmethod
    def write(self, chunk: Chunk, scored_rows: pd.DataFrame) -> None:
        """Write `chunk` with `scored_rows`. Their index is the row's position in the input."""

    def finish(self, summary: Summary) -> None:  # noqa: B027
        """Complete the file. `summary` describes the whole input."""

    def close(self) -> None:  # noqa: B027
        """Release temporary files."""
