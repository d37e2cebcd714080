"""An xlsx workbook for a reviewer, with the errors marked in the text."""

import math
from functools import cache
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, override

import pandas as pd
import xlsxwriter

from indicqe.scoring.inputs import Chunk
from indicqe.scoring.summary import Summary
from indicqe.scoring.writers.base import RowWriter
from indicqe.scoring.writers.cells import (
    SIDES,
    Run,
    count_utf16_units,
    describe_span,
    format_cell,
    is_right_to_left,
    show_control_characters,
    split_into_runs,
)
from indicqe.scoring.writers.layout import MAX_CELL_LENGTH, InputLayout
from indicqe.segments import Span

_FONTS: dict[str, dict[str, object]] = {
    "": {},
    "minor": {"font_color": "#9A6700", "underline": 1},
    "major": {"font_color": "#C00000", "underline": 1, "bold": True},
}
_TEXT_WIDTH, _DEFAULT_WIDTH = 50, 14
_WIDTHS = {"ref": _TEXT_WIDTH, "flags": 20, "errors": _TEXT_WIDTH}
_MAX_EXACT_INTEGER = 10**15
_RIGHT_TO_LEFT = 2
_MAX_QUOTED_LENGTH = 200


class WorkbookWriter(RowWriter):
    """Rows are buffered in a temporary file, so memory does not grow with them."""

    def __init__(self, file: BinaryIO, layout: InputLayout, added_columns: list[str]) -> None:
        self._extra_columns = [name for name in added_columns if name in ("words", "accepted")]
        self._sides = layout.find_text_columns()
        # Span offsets refer to the scored text, which is added if no input column equals it.
        added_sides = {f"scored_{side}": side for side in SIDES if side not in self._sides.values()}
        added_names = [*added_sides, "score", "flags", "errors", *self._extra_columns]
        super().__init__(file, layout, [*added_names, *added_columns])
        header = [*(self._new_names.get(name, name) for name in layout.columns), *added_names]
        self._column_sides = [*map(self._sides.get, layout.columns), *added_sides.values()]

        self._temporary_directory = TemporaryDirectory()
        options = {"constant_memory": True, "tmpdir": self._temporary_directory.name}
        self._workbook = xlsxwriter.Workbook(file, options | {"use_zip64": True})
        self._sheet = self._workbook.add_worksheet("review")
        self._get_format = cache(lambda **properties: self._workbook.add_format(properties))
        header_format = self._get_format(bold=True, bottom=1, bg_color="#EEEEEE", quote_prefix=True)
        for index, name in enumerate(header):
            is_text = index < len(self._column_sides) and self._column_sides[index]
            width = _TEXT_WIDTH if is_text else _WIDTHS.get(name, _DEFAULT_WIDTH)
            self._sheet.set_column(index, index, width)
            self._sheet.write_string(0, index, _fit_text(name), header_format)
        self._sheet.freeze_panes(1, 0)
        self._row_index, self._last_column_index = 0, len(header) - 1

    @override
    def write(self, chunk: Chunk, scored_rows: pd.DataFrame) -> None:
        column_count = len(self._column_sides)
        input_columns = chunk.input_columns.reindex(columns=list(self._layout.columns))
        for values, row, result in zip(
            zip(*(cells.tolist() for _, cells in input_columns.items()), strict=True),
            chunk.rows.to_dict("records"),
            scored_rows.to_dict("records"),
            strict=True,
        ):
            self._row_index += 1
            spans = result.get("spans") or []
            for index, side in enumerate(self._column_sides):
                if side:
                    lang = row["lang" if side == "mt" else "src_lang"]
                    runs = split_into_runs(row[side], spans, side)
                    self._write_runs(index, runs, is_right_to_left(row[side], lang))
                else:
                    self._write_value(index, values[index], row["lang"])
            self._write_value(column_count, result["score"], row["lang"], num_format="0.000")
            texts = [", ".join(result["flags"]), "\n".join(map(_format_error, spans))]
            for index, text in enumerate(texts, column_count + 1):
                self._write_runs(index, [Run(_fit_text(text), "", [])], is_rtl=False)
            for index, name in enumerate(self._extra_columns, column_count + 3):
                self._write_value(index, result[name], row["lang"])

    @override
    def finish(self, summary: Summary) -> None:
        self._sheet.autofilter(0, 0, self._row_index, self._last_column_index)
        self._workbook.set_properties({"comments": show_control_characters(summary.signature)})
        self._workbook.close()

    @override
    def close(self) -> None:
        self._sheet.row_data_fh.close()
        self._temporary_directory.cleanup()

    def _write_value(self, column_index: int, value: object, lang: str, **properties: str) -> None:
        position = self._row_index, column_index
        if isinstance(value, bool):
            self._sheet.write_boolean(*position, value, self._get_format(valign="top"))
        elif (isinstance(value, float) and math.isfinite(value)) or (
            isinstance(value, int) and abs(value) < _MAX_EXACT_INTEGER
        ):
            self._sheet.write_number(*position, value, self._get_format(valign="top", **properties))
        else:
            text = _fit_text(format_cell(value))
            self._write_runs(column_index, [Run(text, "", [])], is_right_to_left(text, lang))

    def _write_runs(self, column_index: int, runs: list[Run], is_rtl: bool) -> None:
        position = self._row_index, column_index
        # `quote_prefix` keeps text that starts with = from becoming a formula when it is edited.
        properties: dict[str, Any] = {"valign": "top", "text_wrap": True, "quote_prefix": True}
        if is_rtl:
            properties |= {"reading_order": _RIGHT_TO_LEFT, "align": "right"}
        if len(runs) > 1:
            fragments = [
                fragment
                for run in runs
                for fragment in (self._get_format(**_FONTS[run.grade]), run.text)
            ]
            self._sheet.write_rich_string(*position, *fragments, self._get_format(**properties))
        elif runs and runs[0].text:
            cell_format = self._get_format(**properties, **_FONTS[runs[0].grade])
            self._sheet.write_string(*position, runs[0].text, cell_format)


def _format_error(span: Span) -> str:
    text = span["text"][:_MAX_QUOTED_LENGTH] + "…" * (len(span["text"]) > _MAX_QUOTED_LENGTH)
    return ": ".join(filter(None, [describe_span(span), text]))


def _fit_text(text: str) -> str:
    """Only generated text is shortened, since `InputLayout` rejects a longer input cell."""
    if count_utf16_units(text) > MAX_CELL_LENGTH:
        text = text[: MAX_CELL_LENGTH // 2] + "…"
    return show_control_characters(text)
