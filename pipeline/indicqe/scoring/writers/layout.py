"""What writers need to know about the input before its first row is written."""

from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from indicqe.corpora.readers.columns import get_role
from indicqe.scoring.inputs import Chunk
from indicqe.scoring.writers.cells import SIDES, count_utf16_units, format_cell, format_position
from indicqe.segments import Side
from indicqe.utils.errors import IndicQEError

MAX_WORKBOOK_ROWS = 1_048_575
"""Excel's limit, less the header."""
MAX_WORKBOOK_COLUMNS = 16_384
MAX_CELL_LENGTH = 32_767
"""Excel's limit, in UTF-16 code units."""
_ADDED_COLUMN_COUNT = 7


@dataclass
class InputLayout:
    """The input's columns, in order. The chunks of a JSONL file need not have the same ones."""

    workbook_path: Path | None = None
    """An xlsx output. If there is one, `add` raises on input that exceeds Excel's limits."""
    columns: dict[str, None] = field(default_factory=dict)
    row_count: int = 0
    _text_candidates: dict[Side, list[str]] = field(default_factory=dict)

    def add(self, chunk: Chunk) -> Chunk:
        """Record `chunk`, the next one of the input, and return it."""
        cells = chunk.input_columns
        self.columns |= dict.fromkeys(cells.columns)
        for side in SIDES:
            texts = chunk.rows[side].tolist()
            self._text_candidates[side] = [
                name
                for name in self._text_candidates.get(side, cells.columns)
                if name in cells
                and all(map(str.__eq__, map(format_cell, cells[name].tolist()), texts))
            ]
        if self.workbook_path:
            self._validate_workbook_limits(cells)
        self.row_count += len(cells)
        return chunk

    def find_text_columns(self) -> dict[str, Side]:
        """Map the input columns that hold exactly the scored source and translation to their side.

        Of several equal columns, such as a translation and its reference, the header decides.
        """
        sides: dict[str, Side] = {}
        for side, candidates in self._text_candidates.items():
            names = [name for name in candidates if name not in sides]
            if names := [name for name in names if get_role(name) == side] or names:
                sides[names[0]] = side
        return sides

    def _validate_workbook_limits(self, cells: pd.DataFrame) -> None:
        def raise_limit_error(cause: str) -> None:
            raise IndicQEError(f"{self.workbook_path}: {cause}; write .csv or .jsonl instead")

        if self.row_count + len(cells) > MAX_WORKBOOK_ROWS:
            raise_limit_error(f"the input exceeds Excel's limit of {MAX_WORKBOOK_ROWS:,} rows")
        if len(self.columns) + _ADDED_COLUMN_COUNT > MAX_WORKBOOK_COLUMNS:
            raise_limit_error(
                f"the output exceeds Excel's limit of {MAX_WORKBOOK_COLUMNS:,} columns"
            )
        for name in cells.columns:
            for index, text in zip(
                cells.index, map(format_cell, cells[name].tolist()), strict=True
            ):
                if count_utf16_units(text) > MAX_CELL_LENGTH:
                    raise_limit_error(
                        f"{name} in {format_position(cells, index)} exceeds Excel's limit of "
                        f"{MAX_CELL_LENGTH:,} characters in a cell"
                    )
