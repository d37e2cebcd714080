"""Find the quantities of a text: digits and number words, composed with their scales and units."""

import re
from decimal import Decimal
from itertools import pairwise

from indicqe.scoring.checks.numbers.digits import DIGITS, Quantity, parse_digits
from indicqe.scoring.checks.numbers.lexicon import Lexicon
from indicqe.scoring.checks.word_forms import INDIC_LETTERS

WORD = re.compile(f"[A-Za-z]++|[{INDIC_LETTERS}]++")
_TOKEN = re.compile(f"({DIGITS})|{WORD.pattern}")
_ROMAN_NUMERALS = {
    "X" * tens + ones: Decimal(10 * tens + index)
    for tens in range(4)
    for index, ones in enumerate(("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"))
}
_WORD_GAP = re.compile(r"[\s+'’-]{0,3}|[ -](?:and[ -]a|and|of a|a)[ -]")
_RANGE_GAP = re.compile(r"\s?[-–—/]\s?[$₹£€]?|\s[^\s\d]{1,8}\s[$₹£€]?")
_SPLIT_NUMBER = re.compile(
    r"\d{1,3}(?:(?:,\s|\s,\s?|\s|,)\d{2,3})*(?:,\s|\s,\s?|\s|,)\d{3}(?:\.\d+)?"
)
_SPLIT_RUN = re.compile(r"(?<![\d.,])\d++(?:(?:[-,. ]|[,.] | [,.] ?|\) ?)\d++){1,8}+")
_SPLIT_DECIMAL = re.compile(r"\d+(?:\. | \. ?)\d+")
_DECIMAL_POINTS = (" point ", " दशमलव ", " দশমিক ", " புள்ளி ", " اعشاریہ ")
_MAX_TERMS = 12
_MIN_PHONE_DIGITS = 7
_NEXT_WORDS = re.compile(
    rf"[\s-]?(°\s?[CF]\b|[µμ]g|{WORD.pattern})(?:[\s.॰]{{1,2}}({WORD.pattern}))?"
)
_CURRENCY_BEFORE = re.compile(r"([$₹£€]|\bRs|\bINR|\bUSD)\.?\s?$")
_MINUS_BEFORE = re.compile(r"(?<![\d%°]\s)(?<![^\s(:=])[-−–][$₹£€]?$|−\s?$")
_SUBSCRIPT = re.compile(r"(?<=[A-Za-z])[23](?![\d.,])")  # CO2 and m2 may be written out.
_LIST_MARKER = re.compile(r"\(?\d{1,3} ?[.)]\s?[^\s\d]")
_CONVERSION_BEFORE = re.compile(r"\d[^\d()]{0,30}\([^\d()]{0,16}$")


def parse_quantities(text: str, lexicon: Lexicon) -> list[Quantity]:
    """Return the quantities of `text`, whose language is that of `lexicon`."""
    tokens = _parse_tokens(text, lexicon)
    if not tokens:
        return []
    quantities = _compose_tokens(text, tokens)
    if len(quantities) > 1:
        _link_neighbours(text, quantities)
        _join_split_digits(text, quantities)
    for quantity in quantities:
        start = quantity.start
        quantity.unit, quantity.unit_end = _find_unit(text, quantity, lexicon)
        if quantity.has_digits:
            quantity.is_negative = bool(_MINUS_BEFORE.search(text, max(0, start - 2), start))
            quantity.is_optional = bool(
                _SUBSCRIPT.match(text, start)
                or (start <= 1 and _LIST_MARKER.match(text))
                or _CONVERSION_BEFORE.search(text, max(0, start - 50), start)
            )
    return quantities


def _parse_tokens(text: str, lexicon: Lexicon) -> list[tuple[str, Quantity]]:
    """Return a quantity for each number token of `text`, after its `NumberWord.kind`."""
    tokens: list[tuple[str, Quantity]] = []
    find_number = lexicon.find_number
    for match in _TOKEN.finditer(text):
        if match.lastindex:
            tokens += [("number", quantity) for quantity in parse_digits(text, *match.span())]
        elif word := find_number(match[0]):
            quantity = Quantity(*match.span(), word.value, is_certain=word.is_certain)
            quantity.is_month = word.kind == "month"
            tokens.append((word.kind, quantity))
        elif match[0] in _ROMAN_NUMERALS:
            value, is_certain = _ROMAN_NUMERALS[match[0]], len(match[0]) > 1
            tokens.append(("roman", Quantity(*match.span(), value, is_certain=is_certain)))
    return tokens


def _compose_tokens(text: str, tokens: list[tuple[str, Quantity]]) -> list[Quantity]:
    """Merge each sequence of `tokens` that is one number, such as "2 lakh 45 thousand"."""
    quantities: list[Quantity] = []
    terms: list[Decimal] = []  # The addends of the last quantity, in descending order.
    previous_kind = ""
    for kind, token in tokens:
        last = quantities[-1] if quantities else None
        gap = text[last.end : min(token.start, last.end + 12)] if last else ""
        if last and _extend_terms(terms, previous_kind, kind, last, gap, token):
            # A word may only resemble an inflected scale word, and "one" may start the next phrase.
            is_doubtful = (
                token.value in (100, 10**3, 10**5, 10**7)
                if kind == "inflected_scale"
                else previous_kind.endswith("scale") and token.value <= 2 and not token.has_digits
            )
            last.alternatives = {last.value} if is_doubtful else set()
            last.terms = terms.copy()
            last.parts = [*(last.parts or [last.value]), token.value][-2 * _MAX_TERMS :]
            last.value, last.end = sum(terms, Decimal(0)), token.end
            last.has_digits |= token.has_digits
            last.is_certain |= token.is_certain
        else:
            quantities.append(token)
            terms = [token.value]
            # "सवा" alone is one and a quarter, and "an hour and a half" is one and a half.
            if kind == "prefix" or (token.value < 1 and text.endswith(" and a ", 0, token.start)):
                token.alternatives = {1 + token.value}
        previous_kind = kind
    return quantities


def _extend_terms(
    terms: list[Decimal], previous_kind: str, kind: str, last: Quantity, gap: str, token: Quantity
) -> bool:
    """Add `token` to `terms` and return True if it continues `last`, from which `gap` parts it."""
    value = token.value
    if kind == "number" and last.value in (0.25, 0.5) and gap in (" past ", " to "):
        is_time = not last.has_digits and (gap == " past " or last.value == 0.25)
        if is_time:
            terms[:] = [value + last.value if gap == " past " else value - last.value]
        return is_time
    if kind == previous_kind == "number" and not token.has_digits and value < 100:
        is_next_decimal = gap == " " and value < 10 and last.value % 1 and len(last.parts) == 2
        if gap.lower() in _DECIMAL_POINTS or is_next_decimal:
            terms[-1] += value / (100 if is_next_decimal or value >= 10 else 10)
            return True
    if len(terms) > _MAX_TERMS:
        return False
    if not _WORD_GAP.fullmatch(gap) or {kind, previous_kind} & {"month", "roman"}:
        return False
    if kind in ("scale", "inflected_scale"):
        if "and" in gap or last.value >= 10**15 or (last.value == value and not last.has_digits):
            return False
        if previous_kind == "prefix":
            terms[-1] += 1
        if terms[-1] >= value * 100 and previous_kind == "scale":
            return False
        multiplicand = terms.pop()
        while terms and terms[-1] < value:
            multiplicand += terms.pop()
        terms.append(multiplicand * value)
        return True
    if kind != "number":
        return False
    if previous_kind == "prefix":
        terms[-1] += value
        return True
    is_fraction = value < 1 and "and" in gap
    is_rest = previous_kind.endswith("scale") and bool(last.parts) and value < last.parts[-1]
    is_word_rest = (
        not token.has_digits
        and not last.has_digits
        and terms[-1] >= 20
        and any(terms[-1] % power == 0 and 0 < value < power for power in (10, 100, 1000))
    )
    if is_fraction or is_rest or is_word_rest:
        terms.append(value)
    return is_fraction or is_rest or is_word_rest


def _link_neighbours(text: str, quantities: list[Quantity]) -> None:
    """Add the alternatives that adjacent `quantities` give each other."""
    for first, second in pairwise(quantities):
        gap = text[first.end : min(second.start, first.end + 16)]
        if len(second.parts) > 1 and second.parts[0] and _RANGE_GAP.fullmatch(gap):
            # In "2 to 3 million", the scale applies to both numbers.
            first.alternatives.add(first.value * second.value / second.parts[0])
        if first.is_month != second.is_month and len(gap) <= 6:
            month, day = (first, second) if first.is_month else (second, first)
            month.is_certain |= day.has_digits
        elif not first.has_digits and not second.has_digits and gap in (" ", "-"):
            # "Nineteen sixty-four", "three thirty" and "three quarters".
            shared = {first.value * 100 + second.value, first.value * second.value}
            shared.add(first.value + second.value / 100)
            first.alternatives |= shared
            second.alternatives |= shared


def _join_split_digits(text: str, quantities: list[Quantity]) -> None:
    """Give the pieces of "98765 43210", "2, 45, 000" and "2. 5" the whole as an alternative."""
    values: dict[int, Decimal] = {}
    for match in _SPLIT_RUN.finditer(text):
        run, digits = match[0], "".join(filter(str.isdecimal, match[0]))
        if _SPLIT_NUMBER.fullmatch(run) or _SPLIT_DECIMAL.fullmatch(run):
            digits = "".join(run.replace(",", "").split())
        elif "." in run or not _MIN_PHONE_DIGITS <= len(digits) <= 30:
            continue
        values |= dict.fromkeys(range(*match.span()), Decimal(digits))
    for quantity in quantities:
        if quantity.start in values:
            quantity.alternatives.add(values[quantity.start])


def _find_unit(text: str, quantity: Quantity, lexicon: Lexicon) -> tuple[str | None, int]:
    """Return the unit of `quantity`, if it has one, and the offset at which both have ended."""
    if currency := _CURRENCY_BEFORE.search(text, max(0, quantity.start - 5), quantity.start):
        return lexicon.find_unit(currency[1]), quantity.end
    if quantity.is_month or not (words := _NEXT_WORDS.match(text, quantity.end)):
        return None, quantity.end
    first = words[1].replace(" ", "")
    unit = lexicon.find_unit(first)
    # A unit may be written as two words, as in "किलो मीटर" and "मि.ग्रा.".
    if words[2] and lexicon.find_unit(first + words[2]) not in (None, unit):
        return lexicon.find_unit(first + words[2]), words.end()
    return unit, words.end(1) if unit else quantity.end
