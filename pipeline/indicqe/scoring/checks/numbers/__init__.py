"""Numbers that a translation lost, changed or added."""

import re
from collections import defaultdict
from decimal import Decimal
from functools import cached_property

from indicqe.scoring.checks.addresses import mask_placeholders_and_addresses
from indicqe.scoring.checks.findings import CheckContext, Finding, Flag, make_finding
from indicqe.scoring.checks.numbers.digits import Quantity
from indicqe.scoring.checks.numbers.lexicon import get_lexicon, is_negative_word
from indicqe.scoring.checks.numbers.parser import WORD, parse_quantities
from indicqe.scoring.checks.numbers.units import UNITS, is_conversion
from indicqe.scoring.checks.word_forms import fold_word

# These two searches take linear time for each number, so they are limited per segment.
_MAX_SPELLING_SEARCHES = 20
_MAX_CONVERSION_CANDIDATES = 20
_UNKNOWN_SCALES = (10**3, 10**5, 10**6, 10**7, 10**9)
"""The values that the word after a number may have, in a language with an incomplete lexicon."""
_WORD_AFTER = re.compile(rf"\s?(?:{WORD.pattern})")
_DIGIT = re.compile(r"[\d¼-¾]")
_DASHES = frozenset("-−–—(")
_SIGNED_UNIT = re.compile(r"\s?[%°]")


class _Numbers:
    """The quantities of one side of a row."""

    def __init__(self, text: str, language: str) -> None:
        self.text = text
        self.lexicon = get_lexicon(language)
        self.quantities = parse_quantities(text, self.lexicon)
        if not self.lexicon.is_complete:
            for quantity in self.quantities:
                if quantity.value < 1000 and _WORD_AFTER.match(text, quantity.end):
                    quantity.alternatives |= {quantity.value * scale for scale in _UNKNOWN_SCALES}
        self.by_value: dict[Decimal, list[Quantity]] = defaultdict(list)
        for quantity in self.quantities:
            for value in (quantity.value, *quantity.alternatives):
                self.by_value[value].append(quantity)
        self._spelling_search_count = 0

    @cached_property
    def words(self) -> list[str]:
        return WORD.findall(self.text)

    @cached_property
    def possible_values(self) -> set[Decimal]:
        """The values of all tokens, and of the words that only resemble a number."""
        values = set(self.by_value).union(*map(self.lexicon.find_possible_values, self.words))
        return values.union(*(quantity.parts + quantity.terms for quantity in self.quantities))

    @cached_property
    def has_negative_word(self) -> bool:
        return any(map(is_negative_word, self.words))

    @cached_property
    def _letters(self) -> str:
        return fold_word("".join(self.words))

    @cached_property
    def _measurements(self) -> list[tuple[Decimal, str]]:
        measurements = [
            (quantity.value, quantity.unit) for quantity in self.quantities if quantity.unit
        ]
        return measurements[:_MAX_CONVERSION_CANDIDATES]

    def accounts_for(self, quantity: Quantity, other: "_Numbers") -> bool:
        """Return whether this text may express `quantity`, which is from `other`."""
        values = {quantity.value, *quantity.alternatives}
        if not self.by_value.keys().isdisjoint(values):
            return True
        if not self.possible_values.isdisjoint(values):
            return True
        if quantity.parts and self.possible_values.issuperset(quantity.parts):
            return True
        if len(quantity.terms) > 1 and self.possible_values.issuperset(quantity.terms):
            return True
        if self._has_conversion(quantity, other):
            return True
        self._spelling_search_count += 1
        return (
            quantity.value > 10
            and self._spelling_search_count <= _MAX_SPELLING_SEARCHES
            and any(word in self._letters for word in self.lexicon.spell_number(quantity.value))
        )

    def _has_conversion(self, quantity: Quantity, other: "_Numbers") -> bool:
        # "304 km (190 miles)" does not account for 300 km.
        if not quantity.unit or any(
            unit == quantity.unit and value not in other.by_value
            for value, unit in self._measurements
        ):
            return False
        return any(
            is_conversion(float(quantity.value), quantity.unit, float(value), unit)
            for value, unit in self._measurements
        )

    def may_paraphrase(self, quantity: Quantity) -> bool:
        """Return whether this text may be right without any number for `quantity`."""
        if not quantity.has_digits or quantity.is_optional or quantity.value <= 1:
            return True
        if self.lexicon.is_complete:
            return False
        significant_digits = quantity.value.normalize().as_tuple().digits
        is_small_integer = quantity.value < 1000 and quantity.value % 1 == 0
        return is_small_integer or len(significant_digits) <= 2 or bool(quantity.parts)


def check_numbers(src: str, mt: str, context: CheckContext) -> list[Finding]:
    """Return a finding for each number that `mt` changed, added, or left out of `src`."""
    masked_src, masked_mt = mask_placeholders_and_addresses(src, mt)
    source = _Numbers(masked_src, context.src_lang)
    if not any(quantity.is_certain for quantity in source.quantities) and not _DIGIT.search(mt):
        return []
    target = _Numbers(masked_mt, context.lang)
    missing, added = _find_unmatched(source, target), _find_unmatched(target, source)
    changed = _find_changed_signs_and_units(source, target)
    # An unmatched number on each side is a change, even if either alone might be a paraphrase.
    for is_month in (False, True):
        old = [quantity for quantity in missing if quantity.is_month == is_month]
        new = [quantity for quantity in added if quantity.is_month == is_month]
        changed += [
            (old_quantity, new_quantity)
            for old_quantity, new_quantity in zip(old, new, strict=False)
            if _is_change(old_quantity, new_quantity)
        ]
    if missing and not added:
        changed += _pair_number_words(missing, target, source)
    elif added and not missing:
        changed += [(old, new) for new, old in _pair_number_words(added, source, target)]
    flag = Flag.WRONG_NUMBER
    paired_ids = {id(quantity) for pair in changed for quantity in pair}
    return [
        *(
            make_finding(flag, mt, new.start, new.unit_end, "mt", "mistranslation", "very_high")
            for _, new in changed
        ),
        *(
            make_finding(flag, src, old.start, old.unit_end, "src", "omission")
            for old in missing
            if id(old) not in paired_ids and not target.may_paraphrase(old)
        ),
        *(
            make_finding(flag, mt, new.start, new.unit_end, "mt", "addition")
            for new in added
            if id(new) not in paired_ids and not source.may_paraphrase(new)
        ),
    ]


def _find_unmatched(numbers: _Numbers, other: _Numbers) -> list[Quantity]:
    """Return the certain quantities of `numbers` that `other` lacks, those in digits first."""
    unmatched = {
        (quantity.value, quantity.is_month): quantity
        for quantity in reversed(numbers.quantities)
        if quantity.is_certain and not other.accounts_for(quantity, numbers)
    }
    return sorted(
        unmatched.values(),
        key=lambda quantity: (not quantity.has_digits, quantity.value == 1, quantity.start),
    )


def _pair_number_words(
    unmatched: list[Quantity], numbers: _Numbers, other: _Numbers
) -> list[tuple[Quantity, Quantity]]:
    """Pair the `unmatched` words of `other` with quantities of `numbers` that it only implies.

    In "both left three years ago", "both" should not excuse a translation that has two years.
    """
    words = [word for word in unmatched if not word.has_digits and not word.is_month]
    implied = [
        quantity
        for quantity in numbers.quantities
        if quantity.is_certain and quantity.unit and quantity.value not in other.by_value
    ]
    return [
        (word, quantity)
        for word, quantity in zip(words, implied, strict=False)
        if word.unit == quantity.unit and not quantity.parts and not word.parts
    ]


def _is_change(old: Quantity, new: Quantity) -> bool:
    """Return whether the unmatched `new` replaces the unmatched `old`."""
    if old.is_month or (old.unit and old.unit == new.unit):
        return True
    if old.is_optional or new.is_optional:
        return old.has_digits and new.has_digits
    # The word for one is also an article and a pronoun, so only a small count replaces it.
    has_word_for_one = any(
        quantity.value <= 1 and not quantity.has_digits for quantity in (old, new)
    )
    return not has_word_for_one or max(old.value, new.value) <= 5


def _find_changed_signs_and_units(
    source: _Numbers, target: _Numbers
) -> list[tuple[Quantity, Quantity]]:
    """Return the pairs of equal quantities whose signs or units differ."""
    changed = []
    for value, old_quantities in source.by_value.items():
        new_quantities = target.by_value.get(value, [])
        if len(old_quantities) != 1 or len(new_quantities) != 1:
            continue
        [old], [new] = old_quantities, new_quantities
        if old.value == new.value == value and (
            _has_other_unit(old, new)
            or _is_sign_lost(source, old, target, new)
            or _is_sign_lost(target, new, source, old)
        ):
            changed.append((old, new))
    return changed


def _has_other_unit(old: Quantity, new: Quantity) -> bool:
    if not old.unit or not new.unit or old.unit == new.unit:
        return False
    is_word_for_one = old.value == 1 and not (old.has_digits or new.has_digits)
    return UNITS[old.unit].dimension == UNITS[new.unit].dimension and not is_word_for_one


def _is_sign_lost(
    numbers: _Numbers, quantity: Quantity, other: _Numbers, other_quantity: Quantity
) -> bool:
    """Return whether `quantity` of `numbers` is negative, and `other_quantity` of `other` not."""
    if not quantity.is_negative:
        return False
    start, end = other_quantity.start, other_quantity.end
    # Right-to-left text may be typed with the sign after the number.
    context = other.text[max(0, start - 2) : start] + other.text[end : end + 1].strip("(")
    if not _DASHES.isdisjoint(context) or other.has_negative_word:
        return False
    # In Indic text, a hyphen after a space often joins a name to its number.
    return bool(
        numbers.lexicon.language == "en"
        or quantity.unit
        or quantity.start <= 1
        or numbers.text[quantity.start - 1] == "−"
        or _SIGNED_UNIT.match(numbers.text, quantity.end)
    )
