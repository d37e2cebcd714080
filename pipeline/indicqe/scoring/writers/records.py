"""JSONL, CSV and TSV, which are streamed with one record for each row."""

import codecs
import csv
from typing import BinaryIO, override

import pandas as pd

from indicqe.scoring.inputs import Chunk
from indicqe.scoring.summary import Summary
from indicqe.scoring.writers.base import RowWriter
from indicqe.scoring.writers.cells import format_cell, show_control_characters
from indicqe.scoring.writers.layout import InputLayout
from indicqe.segments import encode_jsonl
from indicqe.utils.progress import log_message
from indicqe.utils.tables import escape_formula


class JsonlWriter(RowWriter):
    """The one format that preserves every value exactly."""

    @override
    def write(self, chunk: Chunk, scored_rows: pd.DataFrame) -> None:
        input_columns = chunk.input_columns.rename(columns=self._new_names)
        self._file.writelines(encode_jsonl(input_columns.join(scored_rows[self._added_columns])))
        self._file.flush()


class CsvWriter(RowWriter):
    """Lists are JSON. Without the byte order mark, Excel would not decode the file as UTF-8."""

    _dialect = "excel"

    def __init__(self, file: BinaryIO, layout: InputLayout, added_columns: list[str]) -> None:
        super().__init__(file, layout, added_columns)
        self._writer = csv.writer(codecs.getwriter("utf-8-sig")(file), self._dialect)
        self._changed_cell_count = 0
        header = [*(self._new_names.get(name, name) for name in layout.columns), *added_columns]
        self._writer.writerow(map(self._escape_cell, header))

    @override
    def write(self, chunk: Chunk, scored_rows: pd.DataFrame) -> None:
        input_columns = chunk.input_columns.reindex(columns=list(self._layout.columns))
        columns = [
            *(map(self._escape_cell, cells.tolist()) for _, cells in input_columns.items()),
            *(map(_format_result, scored_rows[name].tolist()) for name in self._added_columns),
        ]
        self._writer.writerows(zip(*columns, strict=True))

    @override
    def finish(self, summary: Summary) -> None:
        if self._changed_cell_count:
            log_message(
                f"Cells escaped for spreadsheets: {self._changed_cell_count:,}. A formula gets an "
                "apostrophe and a control character a symbol; .jsonl has the exact text."
            )

    def _escape_cell(self, value: object) -> str:
        text = format_cell(value)
        escaped = escape_formula(show_control_characters(text))
        self._changed_cell_count += escaped != text
        return escaped


class TsvWriter(CsvWriter):
    """Quoted as Excel quotes it."""

    _dialect = "excel-tab"


def _format_result(value: object) -> str:
    # Some locales split cells at semicolons, after which a span's text could start a formula.
    return show_control_characters(format_cell(value)).replace(";", r"\u003b")
