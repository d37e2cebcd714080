"""Table layout, escaping and number formats for the terminal, Markdown, LaTeX and CSV.

Cells are plain strings, and no format interprets them as markup or as control sequences.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

import regex
import rich.table
from rich import box
from rich.console import Console
from rich.text import Text

from indicqe.utils.files import write_text

if TYPE_CHECKING:
    import pandas as pd

UNDEFINED = "undefined"
_NON_TERMINAL_WIDTH = 1000
_NOTE_WIDTH = 100
_MIN_P_VALUE = 0.001

# Includes the line separators and the bidirectional overrides, which reorder the rest of a line.
_CONTROL_CHARACTER = regex.compile(r"[\p{Cc}\u2028-\u202e\u2066-\u2069]")
_MARKDOWN_SYNTAX = regex.compile(
    r"""
    [\\`*|<>&~$]
    | \](?=[(\[:])                # links and link definitions
    | (?<![^\W_])_ | _(?![^\W_])  # emphasis; an underscore inside a word is literal
    | :(?=//|[\w+-]+:)            # autolinks and emoji shortcodes
    """,
    regex.VERBOSE,
)
# Where a spreadsheet would start a formula. Some locales split a CSV's cells at semicolons.
_FORMULA_START = regex.compile(r"(?:^|(?<=[;\t\r\n]))(?=[ \"]*+[=+@＝＋＠－-])|^(?=[\t\r])")
_SIGNED_NUMBER = regex.compile(r"[+-][0-9]++(?:[.,][0-9]++)?(?:[eE][+-]?[0-9]++)?%?")
_LATEX_ESCAPES = str.maketrans(
    {char: "\\" + char for char in "&%$#_{}"}
    | {char: f"${char}$" for char in "<>|"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    # Unbraced, these would be parsed as options of the \\ that ends the previous row.
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
    | {"τ": r"$\tau$", "ρ": r"$\rho$", "−": "$-$", "±": r"$\pm$", "×": r"$\times$", "–": "--"}
    | {"“": "``", "”": "''"}
)


class Cell(str):
    """A cell formatted as `value [low, high]`, which retains the numbers for the HTML report."""

    value: float
    low: float
    high: float

    def __new__(cls, value: float, low: float = math.nan, high: float = math.nan) -> Self:
        cell = super().__new__(cls, format_with_interval(value, low, high))
        cell.value, cell.low, cell.high = value, low, high
        return cell


class Code(str):
    """A cell that is a code span in Markdown, and plain text in the other formats."""


class Bold(str):
    """A cell that is bold in Markdown, and plain text in the other formats."""


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    text_columns: int = 1
    """The number of leading columns that are left-aligned. The others are right-aligned."""

    @classmethod
    def from_columns(
        cls, title: str, columns: Mapping[str, Sequence[str]], note: str = "", text_columns: int = 1
    ) -> Self:
        """Build a table from `columns`, a mapping from header to cells, omitting empty columns.

        `title`, `note` and `text_columns` are the fields of the same names.
        """
        non_empty = {name: cells for name, cells in columns.items() if any(cells)}
        return cls(
            title, list(non_empty), list(zip(*non_empty.values(), strict=True)), note, text_columns
        )

    def render_markdown(self) -> str:
        """Return the title as a heading, the grid and the note."""
        title, note = escape_markdown(self.title), escape_markdown(self.note)
        return "\n\n".join(filter(None, [f"### {title}", self.render_markdown_grid(), note])) + "\n"

    def render_markdown_grid(self, padded: bool = False) -> str:
        """Return the header and the rows as Markdown, with no title, note or final newline.

        With `padded`, each column's cells have one width, so that the source reads as a table.
        """
        rows = [[escape_markdown(cell) for cell in row] for row in (self.header, *self.rows)]
        alignments = self._get_alignments()
        widths = [3] * len(alignments)
        if padded:
            widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
            pad_functions = [
                str.ljust if alignment == "l" else str.rjust for alignment in alignments
            ]
            rows = [
                [
                    pad(cell, width)
                    for pad, cell, width in zip(pad_functions, row, widths, strict=True)
                ]
                for row in rows
            ]
        rule = [
            ("-" if alignment == "l" else ":").rjust(width, "-")
            for alignment, width in zip(alignments, widths, strict=True)
        ]
        return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], rule, *rows[1:]))

    def render_latex(self) -> str:
        """Return a `table` environment, which needs the booktabs package."""
        header, *rows = (
            " & ".join(map(_escape_latex, row)) + r" \\" for row in (self.header, *self.rows)
        )
        # A signature has no spaces, and would overflow the line.
        caption = _escape_latex(f"{self.title}. {self.note}").replace("$|$", r"$|$\allowbreak{}")
        lines = [
            r"\begin{table}",
            r"\centering",
            rf"\begin{{tabular}}{{{self._get_alignments()}}}",
            *(r"\toprule", header, r"\midrule", *rows, r"\bottomrule"),
            r"\end{tabular}",
            rf"\caption{{{caption}}}",
            r"\end{table}",
        ]
        return "\n".join(lines) + "\n"

    def render_terminal(self, header_rule: bool = True) -> rich.table.Table:
        """Return the grid for `Console.print`, with a line below the header if `header_rule`."""
        table = (
            rich.table.Table(box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0), show_edge=False)
            if header_rule
            else rich.table.Table(box=None, pad_edge=False)
        )
        for name, alignment in zip(self.header, self._get_alignments(), strict=True):
            table.add_column(
                Text(collapse_whitespace(name)),
                justify="left" if alignment == "l" else "right",
                overflow="fold",
            )
        for row in self.rows:
            table.add_row(*(Text(collapse_whitespace(cell)) for cell in row))
        return table

    def _get_alignments(self) -> str:
        return ("l" * self.text_columns).ljust(len(self.header), "r")[: len(self.header)]


def open_console(stderr: bool = False) -> Console:
    """Return a console on stdout, or on `stderr`. It does not wrap cells in a file or a pipe."""
    console = Console(stderr=stderr)
    return console if console.is_terminal else Console(stderr=stderr, width=_NON_TERMINAL_WIDTH)


def print_tables(tables: Sequence[Table], output_format: str) -> None:
    """Print `tables` to stdout. `output_format` is `markdown`, `latex` or `text`."""
    if output_format != "text":
        render = {"markdown": Table.render_markdown, "latex": Table.render_latex}[output_format]
        print(*map(render, tables), sep="\n", end="")
        return
    console = open_console()
    for table in tables:
        console.print(Text(collapse_whitespace(table.title), "bold"), soft_wrap=True)
        if table.rows:
            console.print(table.render_terminal())
        console.print(Text(collapse_whitespace(table.note)), width=min(_NOTE_WIDTH, console.width))
        if table.note:
            console.line()


def write_csv(table: "pd.DataFrame", path: Path, float_format: str) -> None:
    """Write `table` to `path` atomically for a spreadsheet, with floats in `float_format`.

    Text that would be a formula gets an apostrophe, so this is not for text that is read back.
    """
    escaped = table.map(_escape_cell).rename(columns=_escape_cell)
    write_text(escaped.to_csv(index=False, float_format=float_format, lineterminator="\n"), path)


def escape_formula(text: str) -> str:
    """Return `text` with an apostrophe wherever a spreadsheet would start a formula."""
    return text if _SIGNED_NUMBER.fullmatch(text) else _FORMULA_START.sub("'", text)


def _escape_cell(value: object) -> object:
    return escape_formula(value) if isinstance(value, str) else value


def format_number(
    value: float | None, digits: int = 3, signed: bool = False, undefined: str = UNDEFINED
) -> str:
    """Format `value` to `digits` decimals, with a plus sign if `signed`.

    None and NaN give `undefined`. The minus sign is U+2212, so the result is for display only.
    """
    if value is None or math.isnan(value):
        return undefined
    return f"{value:{'+' if signed else ''}z.{digits}f}".replace("-", "−")


def format_optional_number(value: float | None) -> str:
    """Format an optional `value`, such as a baseline's dev τ. None and NaN give an empty cell."""
    return format_number(value, undefined="")


def format_interval(
    low: float, high: float, digits: int = 3, signed: bool = False, undefined: str = ""
) -> str:
    """Return `[low, high]`, or `undefined` if `low` is NaN.

    `digits` and `signed` are as in `format_number`.
    """
    if math.isnan(low):
        return undefined
    return f"[{format_number(low, digits, signed)}, {format_number(high, digits, signed)}]"


def format_with_interval(
    value: float, low: float, high: float, signed: bool = False, interval_digits: int = 3
) -> str:
    """Return `value [low, high]`, or `value` alone if `low` is NaN.

    `value` has three decimals and the bounds `interval_digits`. `signed` applies to all three.
    """
    interval = format_interval(low, high, interval_digits, signed)
    return f"{format_number(value, signed=signed)} {interval}".rstrip()


def format_p_value(p_value: float, undefined: str = UNDEFINED) -> str:
    """Format `p_value` so that a small one does not read as zero. NaN gives `undefined`."""
    return (
        f"<{_MIN_P_VALUE}"
        if p_value < _MIN_P_VALUE
        else format_number(p_value, undefined=undefined)
    )


def replace_control_characters(text: str) -> str:
    """Replace each control character of `text` with a space, which preserves offsets."""
    return _CONTROL_CHARACTER.sub(" ", text)


def collapse_whitespace(text: str) -> str:
    """Return `text` with each run of whitespace and control characters reduced to one space."""
    return " ".join(replace_control_characters(text).split())


def escape_markdown(text: str) -> str:
    """Return one line of inline Markdown that renders as `text`, styled if `Code` or `Bold`."""
    line = collapse_whitespace(text)
    if line and isinstance(text, Code):
        fence = "`" * (1 + max(map(len, regex.findall("`*", line))))
        padding = " " * ("`" in line)
        # A table splits its cells before it parses code spans.
        return fence + padding + line.replace("|", r"\|") + padding + fence
    escaped = _MARKDOWN_SYNTAX.sub(r"\\\g<0>", line)
    return f"**{escaped}**" if line and isinstance(text, Bold) else escaped


def _escape_latex(text: str) -> str:
    return collapse_whitespace(text).translate(_LATEX_ESCAPES)
