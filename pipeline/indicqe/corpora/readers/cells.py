"""Parsers for one cell. Each raises ValueError, with the cause, if the value is invalid."""

import json
import math
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import Any

from indicqe.corpora.readers.columns import get_language_code, normalise_name
from indicqe.languages import find_language_and_script
from indicqe.mqm import ERROR_TYPES, SEVERITIES, UNKNOWN_SEVERITY
from indicqe.segments import Span, make_span
from indicqe.utils.errors import IndicQEError

_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?")
_THOUSANDS_NUMBER = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_TOTALS_LABELS = ("total", "totals", "grandtotal", "sum", "average", "mean")


def format_value(value: object) -> str:
    """Return the repr of `value` for an error message, truncated to 60 characters."""
    text = repr(value)
    return text if len(text) <= 60 else text[:59] + "…"


def is_missing(value: object) -> bool:
    """Return whether `value` is None or NaN."""
    return value is None or (isinstance(value, float) and math.isnan(value))


def is_totals_label(value: object) -> bool:
    """Return whether `value` labels a summary row, as "Total" and "Average:" do."""
    return normalise_name(str(value)).rstrip(":") in _TOTALS_LABELS


def parse_text(value: object) -> str:
    """Return the scalar `value` as text, which is empty if the value is missing."""
    if not isinstance(value, str | int | float | Decimal | None):
        raise ValueError(f"{format_value(value)} is not text")
    return "" if is_missing(value) else str(value)


def is_unrated_marker(text: str) -> bool:
    """Return whether `text` is None, which WMT's score files write for an unrated row."""
    return text.strip().casefold() == "none"


def is_number(text: str) -> bool:
    """Return whether `text` is a number or a percentage."""
    return _NUMBER.fullmatch(_clean_number(text)) is not None


def _clean_number(text: str) -> str:
    return text.strip().removesuffix("%").rstrip().replace("−", "-")


def make_number_parser(column: Collection[str]) -> Callable[[str], float]:
    """Return a parser for the cells of `column`, whose other cells can make one ambiguous.

    A number has a decimal point or comma, and 85% is 0.85. A blank or None gives NaN.
    """
    has_decimal_points = any("." in text for text in column)
    has_percentages = any("%" in text and is_number(text) for text in column)

    def parse_number(text: str) -> float:
        if not text.strip() or is_unrated_marker(text):
            return math.nan
        number = _clean_number(text)
        if has_decimal_points and _THOUSANDS_NUMBER.fullmatch(number):
            raise ValueError(
                f"{format_value(text)} may hold a decimal or a thousands comma; use a point"
            )
        if not _NUMBER.fullmatch(number) or math.isinf(value := float(number.replace(",", "."))):
            raise ValueError(f"{format_value(text)} is not a number; leave an unrated cell empty")
        if has_percentages and value and "%" not in text:
            raise ValueError(f"{format_value(text)} has no % sign, unlike other cells; add one")
        return value / 100 if has_percentages else value

    return parse_number


def parse_languages(text: str) -> tuple[str, str]:
    """Return the source and target codes that `parse_languages_and_script` finds in `text`."""
    return parse_languages_and_script(text)[:2]


@lru_cache(maxsize=1024)
def parse_languages_and_script(text: str) -> tuple[str, str, str]:
    """Parse `text`, such as `en-hi`, into a source code, a target code and the target's script.

    One language is the target. What `text` does not state is empty.
    """
    if not text.strip():
        return "", "", ""
    source, target = "", text[:40]
    for separator in re.finditer(r"->|[-_>→ ]", target):
        code = get_language_code(text[: separator.start()])
        if code and get_language_code(text[separator.end() :]):
            source, target = code, text[separator.end() :]
            break
    try:
        language, script = find_language_and_script(target)
    except IndicQEError as error:
        raise ValueError(str(error)) from None
    return source, language.code, script


def parse_spans(value: object, texts: dict[str, str]) -> list[Span] | None:
    """Parse `value`, a list of spans or its JSON, against a row's `texts`. A blank gives None."""
    if is_missing(value) or (isinstance(value, str) and not value.strip()):
        return None
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if not isinstance(value, list):
        raise ValueError(f"{format_value(value)} is not a JSON list of spans")
    return [_parse_span(record, texts) for record in value]


def _parse_span(record: Any, texts: dict[str, str]) -> Span:
    if not isinstance(record, dict) or not {"start", "end", "type", "severity"} <= record.keys():
        raise ValueError(f"{format_value(record)} needs start, end, type and severity")
    record = {"side": "mt", **record}
    for key, valid_values in (
        ("side", ("mt", "src")),
        ("type", ERROR_TYPES),
        ("severity", (*SEVERITIES, UNKNOWN_SEVERITY)),
    ):
        if record[key] not in valid_values:
            raise ValueError(
                f"the {key} {format_value(record[key])} is not one of {', '.join(valid_values)}"
            )
    start, end, side = record["start"], record["end"], record["side"]
    if not (type(start) is type(end) is int and 0 <= start <= end <= len(texts[side])):
        raise ValueError(
            f"{format_value(start)} to {format_value(end)} is not a range of characters in {side}"
        )
    span = make_span(texts[side], start, end, side, record["type"], record["severity"])
    if record.get("text", span["text"]) != span["text"]:
        raise ValueError(f"{side}[{start}:{end}] is not {format_value(record['text'])}")
    return span
