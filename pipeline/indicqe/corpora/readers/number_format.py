"""Render a workbook's number or date as its format code displays it (ECMA-376, section 18.8.31)."""

import operator
import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from itertools import pairwise

_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|.',
    re.IGNORECASE | re.DOTALL,
)
_CONDITION = re.compile(r"\[([<>=]{1,2})(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    **{"<": operator.lt, "<=": operator.le, "=": operator.eq},
    **{">": operator.gt, ">=": operator.ge, "<>": operator.ne},
}
_DIGIT_TOKENS = ("0", "#", "?")
_MAX_CODE_LENGTH = 255
# Wide enough for every float.
_DECIMAL_CONTEXT = Context(prec=1000, rounding=ROUND_HALF_UP)
# Excel displays these built-in codes in the order of the reader's own locale.
_LOCALE_CODES = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd h:mm"}
_EPOCH = datetime(1899, 12, 30)
_SECONDS_PER_UNIT = {"h": 3600, "m": 60, "s": 1}


def format_cell(value: object, code: str) -> str:
    """Return what a spreadsheet in English displays for `value` under the format `code`."""
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float | date | time | timedelta):
        return "" if value is None else str(value)
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(_LOCALE_CODES.get(code, code)[:_MAX_CODE_LENGTH] or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if not isinstance(value, int | float):
        return _format_date(value, sections[0]).strip()
    index = _select_section(value, sections)
    # The section for negative numbers has its own sign or parentheses.
    has_own_sign = index == 1 and not any(map(_CONDITION.match, sections[0]))
    text = _format_number(Decimal(f"{abs(value):.15g}"), sections[index]).strip()
    return "-" + text if value < 0 and not has_own_sign and re.search("[1-9]", text) else text


def _select_section(value: float, sections: list[list[str]]) -> int:
    conditions = [next(filter(None, map(_CONDITION.match, tokens)), None) for tokens in sections]
    if conditions[0]:
        for index, condition in enumerate(conditions):
            if not condition or _COMPARISONS[condition[1]](value, float(condition[2])):
                return index
    index = 1 if value < 0 else 2 if value == 0 else 0
    return index if index < len(sections) and "@" not in sections[index] else 0


def _format_literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return {'"': token[1:-1], "\\": token[1:], "_": " ", "*": "", "[": ""}.get(token[0], token)


def _format_number(number: Decimal, tokens: list[str]) -> str:
    number *= 100 ** tokens.count("%")
    digit_indices = [index for index, token in enumerate(tokens) if token in _DIGIT_TOKENS]
    if not digit_indices:
        general = f"{number:f}" if -10 < number.adjusted() < 15 else f"{number:E}"
        return "".join(
            general if token.lower() in ("general", "@") else _format_literal(token)
            for token in tokens
        )
    if "/" in tokens[digit_indices[0] : digit_indices[-1] + 2]:
        return _format_fraction(number, "".join(tokens))
    for index, token in enumerate(tokens):
        if token.upper() in ("E+", "E-"):
            exponent = number.adjusted() if number else 0
            return (
                _format_number(number.scaleb(-exponent), tokens[:index])
                + f"{token[0]}{'-' if exponent < 0 else token[1].strip('-')}"
                + _format_number(Decimal(abs(exponent)), tokens[index + 1 :])
            )
    # A comma after the last digit scales by 1,000, and one between digits groups them.
    number /= 1000 ** tokens[digit_indices[-1] :].count(",")
    is_grouped = "," in tokens[digit_indices[0] : digit_indices[-1]]
    tokens = [token for token in tokens if token != ","]
    point_index = tokens.index(".") if "." in tokens else len(tokens)
    whole_tokens, decimal_tokens = tokens[:point_index], tokens[point_index:]
    decimal_count = sum(token in _DIGIT_TOKENS for token in decimal_tokens)
    rounded = number.quantize(Decimal(1).scaleb(-decimal_count), context=_DECIMAL_CONTEXT)
    whole, _, decimals = f"{rounded:f}".partition(".")
    whole = f"{int(whole):,}" if is_grouped else whole
    return _fill_whole_digits(whole.lstrip("0"), whole_tokens) + _fill_digits(
        decimals.rstrip("0"), decimal_tokens
    )


def _fill_digits(digits: str, tokens: list[str]) -> str:
    """Put `digits` in the placeholders of `tokens`, from the left. A spare 0 displays a zero."""
    remaining_digits = iter(digits)
    return "".join(
        next(remaining_digits, "0" * (token == "0"))
        if token in _DIGIT_TOKENS
        else _format_literal(token)
        for token in tokens
    )


def _fill_whole_digits(digits: str, tokens: list[str]) -> str:
    """Like `_fill_digits` from the right; the first placeholder takes all remaining `digits`."""
    if not any(token in _DIGIT_TOKENS for token in tokens):
        tokens = [*tokens, "#"]
    first_index = next(index for index, token in enumerate(tokens) if token in _DIGIT_TOKENS)
    text = ""
    for index, token in reversed(list(enumerate(tokens))):
        if token not in _DIGIT_TOKENS:
            text = _format_literal(token) + text
            continue
        start = 0 if index == first_index else -1
        text, digits = (digits[start:] or "0" * (token == "0")) + text, digits[:start]
    return text


def _format_fraction(number: Decimal, code: str) -> str:
    numerator_code, _, denominator_code = code.partition("/")
    whole = int(number) if re.search(r"[0#?]\W* ", numerator_code) else 0
    if fixed_denominator := re.match(r"[1-9]\d*", denominator_code):
        denominator = int(fixed_denominator[0])
        numerator = round((number - whole) * denominator)
    else:
        max_denominator = 10 ** max(1, sum(map(denominator_code.count, _DIGIT_TOKENS))) - 1
        fraction = Fraction(number - whole).limit_denominator(max_denominator)
        numerator, denominator = fraction.as_integer_ratio()
    if numerator % denominator == 0:
        return str(whole + numerator // denominator)
    return f"{whole or ''} {numerator}/{denominator}"


def _format_date(value: date | time | timedelta, tokens: list[str]) -> str:
    if isinstance(value, timedelta):
        moment = _EPOCH + value
    elif isinstance(value, time):
        moment = datetime.combine(_EPOCH, value)
    else:
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    codes = [token.lower() for token in tokens]
    units = {
        index: code.strip("[")[0]
        for index, code in enumerate(codes)
        if re.fullmatch(r"[ymdhs]+|\[[hms]+\]", code)
    }
    if not units:
        return str(value)
    # "m" is the minute after an hour or before a second, and otherwise the month.
    minute_indices = {
        index
        for pair in pairwise(units)
        if units[pair[0]] + units[pair[1]] in ("hm", "ms")
        for index in pair
    }
    hour = (moment.hour - 1) % 12 + 1 if {"am/pm", "a/p"} & set(codes) else moment.hour
    meridiem = "AM" if moment.hour < 12 else "PM"
    subsecond_digits = iter(f"{moment.microsecond:06}")
    texts = []
    for index, code in enumerate(codes):
        if (unit := units.get(index)) is None:
            fields = {"am/pm": meridiem, "a/p": meridiem[0]}
            literal = next(subsecond_digits, "0") if code == "0" else _format_literal(tokens[index])
            texts.append(fields.get(code, literal))
        elif code.startswith("["):
            elapsed = int((moment - _EPOCH).total_seconds()) // _SECONDS_PER_UNIT[unit]
            texts.append(str(elapsed).zfill(len(code) - 2))
        elif unit == "y":
            texts.append(moment.strftime("%Y" if len(code) > 2 else "%y"))
        elif unit in "md" and len(code) > 2:
            directive = "%b" if unit == "m" else "%a"
            texts.append(moment.strftime(directive.upper() if len(code) > 3 else directive))
        else:
            month_or_minute = moment.minute if index in minute_indices else moment.month
            numbers = {"m": month_or_minute, "d": moment.day, "h": hour, "s": moment.second}
            texts.append(str(numbers[unit]).zfill(len(code)))
    return "".join(texts)
