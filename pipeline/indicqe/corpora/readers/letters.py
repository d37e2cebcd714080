"""Detect text whose letters were destroyed by a legacy encoding before it reached the file."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import regex

from indicqe.corpora.readers.raw_table import format_row_error
from indicqe.utils.errors import IndicQEError

SAMPLE_ROWS = 1_000
"""The number of leading rows that are inspected."""

_NON_LATIN_LETTER = regex.compile(r"[^\P{L}\p{Script=Latin}\p{Script=Common}]")
_CAUSES = {
    # A word of question marks, or two short ones. "What??" is punctuation.
    regex.compile(r"(?<![\p{L}?])(?:\?{3}|\?\?\s+\?\?)|\ufffd{2}"): (
        "the letters were lost and replaced with ?, as when Excel saves in a legacy encoding; "
        'export the original again as "CSV UTF-8", or give the .xlsx file'
    ),
    # The first two UTF-8 bytes of an Indic letter, decoded as Windows-1252.
    regex.compile(r"à[\xa4-\xb7]"): (
        "the letters are garbled, as when UTF-8 is opened in a legacy encoding and saved again; "
        "give the original file"
    ),
}


def has_non_latin_letter(text: str) -> bool:
    """Return whether `text` has a letter of any script other than Latin."""
    return _NON_LATIN_LETTER.search(text) is not None


def validate_letters(
    path: Path, cells: Iterable[tuple[int, object]], column: str | None = None
) -> None:
    """Raise IndicQEError if an encoding destroyed `cells`, the numbered `column` of `path`.

    An encoding affects the whole column. A few such cells among others are an MT system's errors.
    """
    texts = {
        row_number: cell
        for row_number, cell in islice(cells, SAMPLE_ROWS)
        if isinstance(cell, str) and cell.strip()
    }
    if any(map(has_non_latin_letter, texts.values())):
        return
    for pattern, cause in _CAUSES.items():
        row_numbers = [row_number for row_number, text in texts.items() if pattern.search(text)]
        if len(row_numbers) > len(texts) / 2:
            prefix = f"column {column!r}: " if column else ""
            raise IndicQEError(format_row_error(path, row_numbers[0], prefix + cause))
