"""The text of cells and of error spans, for the formats that people read."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
import regex
from pydantic_core import to_json

from indicqe.languages import get_scripts
from indicqe.mqm import SEVERITY_WEIGHTS
from indicqe.segments import Side, Span

SIDES: tuple[Side, ...] = ("src", "mt")
GRADES = ("", "minor", "major")
"""How a run of text is marked, in increasing order."""

_ARABIC_LETTER = regex.compile(r"[\p{Script=Arabic}&&\p{L}]", regex.V1)
# C0 codes become their Control Pictures. XML forbids most of these characters.
_VISIBLE_CONTROLS = {code: 0x2400 + code for code in range(0x20) if chr(code) not in "\t\n\r"} | (
    dict.fromkeys([*range(0x7F, 0xA0), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF], 0xFFFD)
)


class Run(NamedTuple):
    """A part of a text that no span starts or ends inside."""

    text: str
    grade: str
    span_numbers: list[int]
    """The positions, from 1, of the spans that end with this run."""


def format_cell(value: object) -> str:
    """Return `value` as text: empty if it is missing, and JSON if it is a list or a mapping."""
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple | dict | bytes | bool):
        return to_json(value, inf_nan_mode="null", bytes_mode="base64", fallback=str).decode()
    return "" if pd.isna(value) is True else str(value)


def format_position(input_columns: pd.DataFrame, index: int) -> str:
    """Return "row 7" or "line 7" for the row at `index`, from the first of `input_columns`."""
    name = input_columns.columns[0]
    return f"{name} {input_columns.at[index, name]}"


def show_control_characters(text: str) -> str:
    """Return `text` with a visible symbol for each control character. Offsets are preserved."""
    return text if text.isprintable() else text.translate(_VISIBLE_CONTROLS)


def count_utf16_units(text: str) -> int:
    """Return the length of `text` as Excel counts it."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def is_right_to_left(text: str, lang: str) -> bool:
    """Return whether `text` is in the Arabic script of `lang`, even if it starts with a name."""
    return "Arab" in get_scripts(lang) and _ARABIC_LETTER.search(text) is not None


def get_grade(span: Span) -> str:
    """Return `minor` for a `span` below medium severity, and otherwise `major`."""
    weight = SEVERITY_WEIGHTS.get(span["severity"], np.inf)
    return "minor" if weight < SEVERITY_WEIGHTS["medium"] else "major"


def describe_span(span: Span) -> str:
    """Return the type, the severity and the side of `span`, as in "omission (high) in source"."""
    side = " in source" * (span["side"] == "src")
    return f"{span['type']} ({span['severity']}){side}".replace("_", " ")


def split_into_runs(text: str, spans: Sequence[Span], side: Side) -> list[Run]:
    """Split `text` at the bounds of the `spans` of `side`. Overlaps get the higher grade."""
    grades, bounds = np.zeros(len(text), dtype=np.int8), {0, len(text)}
    numbers_by_end: dict[int, list[int]] = {}
    for number, span in enumerate(spans, 1):
        start, end = span["start"], span["end"]
        if span["side"] == side and start < end:
            grades[start:end] = np.maximum(grades[start:end], GRADES.index(get_grade(span)))
            bounds |= {start, end}
            numbers_by_end.setdefault(end, []).append(number)
    text = show_control_characters(text)
    return [
        Run(text[start:end], GRADES[grades[start]], numbers_by_end.get(end, []))
        for start, end in pairwise(sorted(bounds))
    ]
