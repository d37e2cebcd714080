"""Synthetic rows in the formats that other toolkits train on."""

import csv
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

import pandas as pd
import regex

from indicqe.segments import Side, Span
from indicqe.synthesis.words import WORD_PATTERN
from indicqe.utils.errors import IndicQEError
from indicqe.utils.files import write_atomically

TAG_FILES = ("synthetic.src", "synthetic.source_tags", "synthetic.mt", "synthetic.tags")
_TOKEN_PATTERN = regex.compile(rf"{WORD_PATTERN.pattern}|\S")


def write_comet_csv(tables: Iterable[pd.DataFrame], path: Path, *, with_reference: bool) -> int:
    """Write `tables` to `path` as COMET training data, and return the number of rows written.

    `with_reference` adds the `ref` column, and skips the rows in which it is empty.
    """
    columns, row_count = ["src", "mt", *["ref"] * with_reference], 0
    with (
        write_atomically(path) as temporary_path,
        temporary_path.open("w", encoding="utf-8", newline="") as file,
    ):
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        writer.writerow([*columns, "score"])
        for table in tables:
            rows = table[table["ref"] != ""] if with_reference else table
            writer.writerows(rows[[*columns, "mqm"]].itertuples(index=False))
            row_count += len(rows)
        if with_reference and not row_count:
            raise IndicQEError(
                f"{path}: no row has a reference, because no synonym was found to paraphrase one; "
                "supply more parallel text, or use --generator guided or --format comet"
            )
    return row_count


def write_word_tags(tables: Iterable[pd.DataFrame], output_directory: Path) -> None:
    """Write both sides' tokens and OK/BAD tags of `tables` to `TAG_FILES` in `output_directory`."""
    sides: tuple[Side, Side] = ("src", "mt")
    with ExitStack() as stack:
        temporary_paths = [
            stack.enter_context(write_atomically(output_directory / name)) for name in TAG_FILES
        ]
        files = [
            stack.enter_context(path.open("w", encoding="utf-8", newline="\n"))
            for path in temporary_paths
        ]
        for table in tables:
            for row in table.to_dict("records"):
                lines = [
                    line for side in sides for line in _tag_tokens(row[side], row["spans"], side)
                ]
                for file, line in zip(files, lines, strict=True):
                    file.write(line + "\n")


def _tag_tokens(text: str, spans: list[Span], side: Side) -> tuple[str, str]:
    """Return the line of tokens of `text`, and the line of their tags."""
    bounds = [(span["start"], span["end"]) for span in spans if span["side"] == side]
    tokens = list(_TOKEN_PATTERN.finditer(text))
    tags = [
        "BAD" if any(start < token.end() and token.start() < end for start, end in bounds) else "OK"
        for token in tokens
    ]
    return " ".join(token[0] for token in tokens), " ".join(tags)
