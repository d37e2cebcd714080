"""Interpret a run of digits and separators as a number, a time, a date or a fraction."""

import re
import unicodedata
from dataclasses import dataclass, field
from decimal import Decimal

DIGITS = (
    r"(?:(?<![^\s($₹])(?<![^\x00-\x7f]\s)\.)?"  # ".5", but not the abbreviation in "रु .500".
    r"\d{1,30}+(?:(?:[.,:/٫٬،]|(?<=\d\d)ः)\d{1,30}+){0,12}+(?:\s?[¼-¾⅐-⅞])?|[¼-¾⅐-⅞]"
)
_SEPARATORS = str.maketrans("٫٬،ः", ".,,:")
_GROUPED = re.compile(r"(?:\d{1,4}(?:,\d{2,3})*,\d{3}|\d*)(?:\.\d+)?")
_TIME = re.compile(r"(\d{1,2})[:.](\d\d)(?::\d\d)?")
_FIELD = re.compile(r"\d+")
_MERIDIEM = re.compile(r"\s?[ap]\.?m\b", re.IGNORECASE)
_DECADE = re.compile(r"['’]?s\b")
_SCALE_LETTER = re.compile(r"\s?([kKmMbBL])(?![A-Za-z])")
_SCALE_LETTERS = {"k": 10**3, "l": 10**5, "m": 10**6, "b": 10**9}
_ABBREVIATED_YEAR_CONTEXT = re.compile(r"(?:\d\s?[-–/.]\s?|['’‘]|FY\s?)$")


@dataclass(slots=True)
class Quantity:
    start: int
    end: int
    value: Decimal
    has_digits: bool = False
    is_certain: bool = True
    """Whether it is surely a number. An uncertain quantity only accounts for other ones."""
    alternatives: set[Decimal] = field(default_factory=set)
    """Other values by which a correct translation may express it."""
    parts: list[Decimal] = field(default_factory=list)
    """The values of its tokens if it has several, as "40 million" does."""
    terms: list[Decimal] = field(default_factory=list)
    """Its addends, which may be separate numbers that happen to be adjacent."""
    is_optional: bool = False
    """Whether a translation may omit it, as it may a list marker or a conversion in brackets."""
    is_negative: bool = False
    is_month: bool = False
    unit: str | None = None
    unit_end: int = 0


def parse_digits(text: str, start: int, end: int) -> list[Quantity]:
    """Return the quantities of `text[start:end]`, a match of `DIGITS`. A date has three."""
    digits = text[start:end].translate(_SEPARATORS)
    if not digits[-1].isdecimal():
        fraction = Decimal(str(round(unicodedata.numeric(digits[-1]), 3)))
        whole = digits[:-1].strip()
        value = fraction + (Decimal(whole) if whole.isdecimal() else 0)
        return [Quantity(start, end, value, has_digits=True)]
    time = _TIME.fullmatch(digits)
    if time and (int(time[1]) > 24 or int(time[2]) > 59):
        time = None
    has_meridiem = bool(_MERIDIEM.match(text, end))
    if _GROUPED.fullmatch(digits) and not (time and has_meridiem):
        quantity = Quantity(start, end, Decimal(digits.replace(",", "")), has_digits=True)
        quantity.alternatives = _list_alternatives(text, quantity, has_meridiem)
        return [quantity]
    fields = [
        Quantity(start + match.start(), start + match.end(), Decimal(match[0]), has_digits=True)
        for match in _FIELD.finditer(digits)
    ]
    if time:
        _add_time_alternatives(fields)
    else:
        _add_field_alternatives(text, digits, fields)
    return fields


def _list_alternatives(text: str, quantity: Quantity, has_meridiem: bool) -> set[Decimal]:
    start, end, value = quantity.start, quantity.end, quantity.value
    alternatives = set()
    if has_meridiem and value <= 12:
        alternatives.add((value + 12) % 24)
    if letter := _SCALE_LETTER.match(text, end):
        alternatives.add(value * _SCALE_LETTERS[letter[1].lower()])
    is_decade = value >= 10 and _DECADE.match(text, end)
    if is_decade and end - start == 4:
        alternatives.add(value % 100 or value // 100 + 1)  # The 1800s are the 19th century.
    if end - start == 2 and (
        is_decade or _ABBREVIATED_YEAR_CONTEXT.search(text, max(0, start - 4), start)
    ):
        alternatives |= {1800 + value, 1900 + value, 2000 + value}
    return alternatives


def _add_time_alternatives(fields: list[Quantity]) -> None:
    hour, minute = fields[0].value, fields[1].value
    hours = {hour, hour % 12 or Decimal(12), hour % 12 + 12}
    # 3.30, half past three and 1530 hours.
    times = {
        time
        for value in hours
        for time in (value + minute / 100, value + minute / 60, value * 100 + minute)
    }
    fields[0].alternatives = hours | times
    for quantity in fields[1:]:
        quantity.alternatives = times - hours
        quantity.is_certain = quantity.value != 0


def _add_field_alternatives(text: str, digits: str, fields: list[Quantity]) -> None:
    shared = set()
    if len(fields) == 2 and "/" in digits and fields[1].value:
        shared.add(round(fields[0].value / fields[1].value, 3))
    elif len(fields) == 2 and "," in digits and len(digits.partition(",")[2]) < 3:
        shared.add(Decimal(digits.replace(",", ".")))  # A decimal comma.
    elif "," in digits and _GROUPED.fullmatch(ungrouped := digits.replace(",", "")):
        shared.add(Decimal(ungrouped))
    for quantity in fields:
        quantity.alternatives = shared | _list_alternatives(text, quantity, has_meridiem=False)
