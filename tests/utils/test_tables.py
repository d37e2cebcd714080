import io
from math import nan

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from rich.console import Console

from indicqe.utils.tables import (
    Bold,
    Code,
    Table,
    escape_markdown,
    format_interval,
    format_number,
    format_p_value,
    format_with_interval,
    print_tables,
    write_csv,
)

MARKDOWN_FRAGMENTS = [*"a_*|`<>&\\[]()!~#:", "<b>", "&lt;", "__", "[a](b)"]


def parse_cells(markdown):
    """Return each cell as its list of inline tokens: (type, content)."""
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(markdown)
    return [
        [(child.type, child.content) for child in token.children]
        for token in tokens
        if token.type == "inline"
    ]


@pytest.mark.parametrize(("cell_type", "token_type"), [(str, "text"), (Code, "code_inline")])
@given(fragments=st.lists(st.sampled_from(MARKDOWN_FRAGMENTS), min_size=1), padded=st.booleans())
def test_markdown_cell_parses_back_to_its_text(cell_type, token_type, fragments, padded):
    text = "".join(fragments)
    grid = Table("", ["x", "y"], [[cell_type(text), "1"]]).render_markdown_grid(padded)
    assert parse_cells(grid)[2:] == [[(token_type, text)], [("text", "1")]]


def test_markdown_has_heading_grid_and_note():
    table = Table("a*b", ["name", "τ"], [[Bold("x_"), "1"], [Code(""), "22"]], "<note>")
    grid = "| name | τ |\n| --- | --: |\n| **x\\_** | 1 |\n|  | 22 |"
    assert table.render_markdown_grid() == grid
    assert table.render_markdown() == f"### a\\*b\n\n{grid}\n\n\\<note\\>\n"


def test_padded_markdown_aligns_columns():
    grid = Table("", ["name", "n"], [["a|", "1,000"], ["b", "2"]]).render_markdown_grid(padded=True)
    assert grid.splitlines() == [
        "| name |     n |",
        "| ---- | ----: |",
        "| a\\|  | 1,000 |",
        "| b    |     2 |",
    ]


def test_escape_markdown_disables_autolinks_and_emoji_shortcodes():
    assert escape_markdown("http://a.in :smile: b:1|c") == r"http\://a.in \:smile: b:1\|c"


def test_latex_escapes_commands_and_is_ascii():
    latex = Table("τ", ["a_b", "c"], [["[x] \\input{y} 5% \x1b[2J", "−1"]]).render_latex()
    assert r"{[}x{]} \textbackslash{}input\{y\} 5\% {[}2J & $-$1 \\" in latex
    assert latex.isascii()


@pytest.mark.parametrize("output_format", ["text", "markdown", "latex"])
def test_no_format_prints_control_characters(output_format, capsys):
    text = "a\x1b[2J\n\u202eb"
    print_tables([Table(text, [text], [[text]], text)], output_format)
    output = capsys.readouterr().out
    assert output.replace("\n", "").isprintable()
    assert output.count("2J b") == 4


def test_terminal_grid_does_not_interpret_rich_markup():
    console = Console(file=io.StringIO())
    table = Table("", ["[red]a", "b"], [["[/x]", ":smile:"]], text_columns=2)
    console.print(table.render_terminal(header_rule=False))
    lines = [line.rstrip() for line in console.file.getvalue().splitlines()]
    assert lines == ["[red]a  b", "[/x]    :smile:"]


def test_number_formatters_handle_signs_and_undefined_values():
    assert [format_number(value) for value in (-0.25, -0.0001, nan, None)] == [
        *("−0.250", "0.000", "undefined", "undefined")
    ]
    assert format_number(0.25, digits=2, signed=True) == "+0.25"
    assert format_interval(nan, nan, undefined="none") == "none"
    assert format_with_interval(0.1, nan, nan) == "0.100"
    assert (
        format_with_interval(0.1, -0.1, 0.3, signed=True, interval_digits=2)
        == "+0.100 [−0.10, +0.30]"
    )
    assert [format_p_value(p) for p in (0.0009, 0.001, nan)] == ["<0.001", "0.001", "undefined"]


def test_write_csv_escapes_formulas_in_text_and_headers_but_not_numbers(tmp_path):
    texts = ["=1+1", " @SUM(A1)", "-a", "a;+b", "a-b", None]
    write_csv(pd.DataFrame({"=name": texts, "value": -0.5, "n": -1}), tmp_path / "a.csv", "%.2f")
    expected = ["'=1+1", "' @SUM(A1)", "'-a", "a;'+b", "a-b", ""]
    assert (tmp_path / "a.csv").read_text().splitlines() == [
        "'=name,value,n",
        *(f"{text},-0.50,-1" for text in expected),
    ]
