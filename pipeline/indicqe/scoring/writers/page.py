"""One offline HTML page with the lowest-scoring rows and their errors."""

import heapq
import math
from typing import Any, BinaryIO, NamedTuple, override

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from indicqe.scoring.inputs import Chunk
from indicqe.scoring.summary import Summary
from indicqe.scoring.summary_tables import make_flag_table, make_summary_tables
from indicqe.scoring.writers import cells
from indicqe.scoring.writers.base import RowWriter
from indicqe.scoring.writers.layout import InputLayout
from indicqe.utils.tables import format_number

MAX_PAGE_ROWS = 1000


class _PageRow(NamedTuple):
    rank_score: float
    """Infinite for a row without a score, which is listed last."""
    number: int
    position: str
    row: dict[str, Any]
    result: dict[str, Any]
    input_cells: dict[str, Any]


class PageWriter(RowWriter):
    """Retains the `MAX_PAGE_ROWS` lowest-scoring rows, and renders them at the end."""

    def __init__(self, file: BinaryIO, layout: InputLayout, added_columns: list[str]) -> None:
        super().__init__(file, layout, added_columns)
        self._worst_rows: list[_PageRow] = []
        self._row_count = self._unscored_count = 0

    @override
    def write(self, chunk: Chunk, scored_rows: pd.DataFrame) -> None:
        self._row_count += len(scored_rows)
        self._unscored_count += int(scored_rows["score"].isna().sum())
        scores = scored_rows["score"].fillna(math.inf).sort_values(kind="stable")[:MAX_PAGE_ROWS]
        other_columns = chunk.input_columns.iloc[:, 1:].drop(
            columns=list(self._layout.find_text_columns()), errors="ignore"
        )
        candidates = map(
            _PageRow,
            scores.tolist(),
            (scores.index + 1).tolist(),
            (cells.format_position(chunk.input_columns, index) for index in scores.index),
            *(
                table.loc[scores.index].to_dict("index").values()
                for table in (chunk.rows, scored_rows, other_columns)
            ),
        )
        self._worst_rows = heapq.nsmallest(MAX_PAGE_ROWS, [*self._worst_rows, *candidates])

    @override
    def finish(self, summary: Summary) -> None:
        environment = Environment(
            loader=PackageLoader("indicqe.scoring.writers"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            finalize=lambda value: cells.show_control_characters(str(value)),
        )
        page = environment.get_template("review.html").generate(
            rows=self._worst_rows,
            row_count=self._row_count,
            unscored_count=self._unscored_count,
            max_rows=MAX_PAGE_ROWS,
            tables=[*make_summary_tables(summary), make_flag_table(summary)],
            notes=summary.notes,
            cells=cells,
            format_number=format_number,
        )
        self._file.writelines(part.encode() for part in page)
