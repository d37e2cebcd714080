"""Look up the number, scale, month or unit that a word of a language denotes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache
from typing import Literal

from babel import Locale
from babel.units import format_unit
from indic_numtowords import num2words

from indicqe.scoring.checks.numbers import vocabulary
from indicqe.scoring.checks.numbers.units import UNITS
from indicqe.scoring.checks.word_forms import fold_word, get_stem

# The languages whose inflected and ordinal forms are covered, besides their cardinals.
_COMPLETE_LANGUAGES = frozenset(vocabulary.NUMBERS) - {"sa", "kok", "doi"}
_LANGUAGES_WITHOUT_CARDINALS = ("si", "et")
_CARDINALS = (*range(100), *range(200, 1000, 100), *range(2000, 100_000, 1000))
_MAX_WORD_LENGTH = 40
_MIN_STEM_LENGTH = 3
_CACHE_SIZE = 50_000
_JOINING_LETTERS = "अआइउएऐओािुेैो्यव"
_GEMINATE = re.compile(r"(.)्(?=\1)")


@dataclass(frozen=True, slots=True)
class NumberWord:
    value: Decimal
    kind: Literal["number", "scale", "inflected_scale", "prefix", "month"] = "number"
    is_certain: bool = True
    """Whether the word is unlikely to mean anything else."""


def _iter_entries(entries: str) -> Iterator[tuple[str, str]]:
    """Yield the folded word and the value for each word in the vocabulary text `entries`."""
    for entry in entries.split():
        value, _, words = entry.partition("=")
        yield from ((fold_word(word), value) for word in words.split(","))


def _parse_values(entries: str) -> dict[str, Decimal]:
    return {key: Decimal(value) for key, value in _iter_entries(entries)}


def _fold_words(words: str) -> frozenset[str]:
    return frozenset(map(fold_word, words.split()))


def _index_stems[T](values: dict[str, T]) -> dict[str, T]:
    return {get_stem(key): value for key, value in values.items()} | values


_PREFIXES = _parse_values(vocabulary.FRACTION_PREFIXES)
_NUMBER_SUFFIXES = _fold_words(vocabulary.NUMBER_SUFFIXES)
_HALF_SUFFIXES = _fold_words(vocabulary.HALF_SUFFIXES)
_NEGATIVE_STEMS = tuple(map(get_stem, _fold_words(vocabulary.NEGATIVE_WORDS)))


class Lexicon:
    """The number words of one language. `get_lexicon` returns a shared instance."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.is_complete = language in _COMPLETE_LANGUAGES
        self._numbers = _load_cardinals(language) | _parse_values(
            vocabulary.NUMBERS.get(language, "") + vocabulary.SANSKRIT_ORDINALS
        )
        self._scales = _parse_values(
            vocabulary.SCALES + vocabulary.LANGUAGE_SCALES.get(language, "")
        )
        self._scale_stems = _index_stems(self._scales)
        self._number_stems = _index_stems(self._numbers)
        self._ambiguous_words = _fold_words(vocabulary.AMBIGUOUS_WORDS.get(language, ""))
        self._month_stems = _index_stems(_load_months("en") | _load_months(language))
        self._units = _load_units("en") | _load_units(language)
        self._units |= dict(_iter_entries(vocabulary.UNITS))
        self._unit_stems = _index_stems(self._units)
        self._possible_values: dict[str, set[Decimal]] = defaultdict(set)
        for key, value in (
            *self._numbers.items(),
            *_load_cardinals("en").items(),
            *self._scales.items(),
            *self._month_stems.items(),
            *_iter_entries(vocabulary.IMPLIED_NUMBERS),
        ):
            self._possible_values[_shorten_geminates(get_stem(key))].add(Decimal(str(value)))
        # In a Dravidian compound, the initial vowel of a number merges with the word before it.
        self._compound_tails: dict[str, set[Decimal]] = defaultdict(set)
        for key, number in (self._numbers | self._scales).items():
            if number < 100 or key in self._scales:
                tail = _shorten_geminates(get_stem(key)).lstrip(_JOINING_LETTERS)
                self._compound_tails[tail].add(number)
        self.find_number = lru_cache(_CACHE_SIZE)(self._find_number)
        self.find_possible_values = lru_cache(_CACHE_SIZE)(self._find_possible_values)
        self.find_unit = lru_cache(_CACHE_SIZE)(self._find_unit)

    def _find_number(self, word: str) -> NumberWord | None:
        """Return what `word` denotes, if it is a number word, perhaps inflected or compounded."""
        key = fold_word(word[:_MAX_WORD_LENGTH])
        if key in self._scales:
            return NumberWord(self._scales[key], "scale", self.is_complete)
        if key in self._numbers:
            is_certain = self.is_complete and key not in self._ambiguous_words
            return NumberWord(self._numbers[key], is_certain=is_certain)
        if key in _PREFIXES:
            return NumberWord(_PREFIXES[key], "prefix", is_certain=False)
        if value := self._find_compound(key):
            return NumberWord(value, is_certain=self.is_complete)
        if scale := _find_inflected(key, self._scale_stems):
            return NumberWord(scale, "inflected_scale", is_certain=False)
        if month := _find_inflected(key, self._month_stems, min_stem_length=4):
            return NumberWord(month, "month", is_certain=False)
        return None

    def _find_compound(self, key: str) -> Decimal | None:
        """Return the value of `key` if it is a number followed by a suffix or a scale word."""
        for length in range(len(key) - 1, 1, -1):
            head, tail = key[:length], key[length:]
            if head in _PREFIXES and tail in self._numbers:
                return self._numbers[tail] + _PREFIXES[head]
            if head in _PREFIXES and tail in self._scales:
                return self._scales[tail] * (1 + _PREFIXES[head])
            if (value := self._number_stems.get(head)) is None:
                continue
            if tail in self._scales and (head in self._numbers or length > 2):
                return value * self._scales[tail]
            if tail in _NUMBER_SUFFIXES and (head in self._numbers or length > _MIN_STEM_LENGTH):
                return value
            if tail in _HALF_SUFFIXES and len(key) > _MIN_STEM_LENGTH + 2:
                return value + Decimal("0.5")
        return None

    def _find_possible_values(self, word: str) -> frozenset[Decimal]:
        """Return every value that `word` might express, judging by its beginning alone."""
        key = _shorten_geminates(fold_word(word[:_MAX_WORD_LENGTH]))
        values: set[Decimal] = set()
        for length in range(min(len(key), 3 if key.isascii() else 2), len(key) + 1):
            for value in self._possible_values.get(key[:length], ()):
                values.add(value)
                tail = key[length:].lstrip(_JOINING_LETTERS)
                values.update(
                    value + rest if rest < value and rest < 100 else value * rest
                    for tail_length in range(1, len(tail) + 1)
                    for rest in self._compound_tails.get(tail[:tail_length], ())
                    if rest >= 100 or (value % 10 == 0 and rest < value)
                )
        return frozenset(values)

    def _find_unit(self, word: str) -> str | None:
        """Return the key in `UNITS` of the unit that `word` names."""
        key = fold_word(word[:_MAX_WORD_LENGTH])
        return self._units.get(key) or _find_inflected(key, self._unit_stems, min_stem_length=4)

    def spell_number(self, value: Decimal) -> list[str]:
        """Return the folded spellings of `value`, without spaces and inflected endings."""
        if value != int(value) or not 0 <= value < 10**9:
            return []
        return [
            get_stem(fold_word("".join(spelling.split())))
            for spelling in _spell_number(int(value), self.language)
        ]


@cache
def get_lexicon(language: str) -> Lexicon:
    """Return the lexicon for the code `language`."""
    return Lexicon(language)


def is_negative_word(word: str) -> bool:
    """Return whether `word` may stand for a minus sign."""
    return fold_word(word).startswith(_NEGATIVE_STEMS)


def _shorten_geminates(key: str) -> str:
    return _GEMINATE.sub("", key)


def _find_inflected[T](
    key: str, stems: dict[str, T], min_stem_length: int = _MIN_STEM_LENGTH
) -> T | None:
    """Return the value of the longest of `stems` that `key` is an inflected form of."""
    if key in stems or key.isascii():
        return stems.get(key) or stems.get(key.removesuffix("s"))
    prefixes = (key[:length] for length in range(len(key) - 1, min_stem_length - 1, -1))
    return next((stems[prefix] for prefix in prefixes if prefix in stems), None)


def _spell_number(number: int, language: str) -> list[str]:
    if language in _LANGUAGES_WITHOUT_CARDINALS:
        return []
    try:
        return list(num2words(number, lang=language, variations=True))
    except IndexError:  # indic-numtowords 1.1 fails on Sindhi 100, 1,000 and other powers of ten.
        return []


@cache
def _load_cardinals(language: str) -> dict[str, Decimal]:
    cardinals: dict[str, Decimal] = {}
    for number in _CARDINALS:
        for spelling in _spell_number(number, language):
            keys = list(map(fold_word, spelling.split()))
            if len(keys) == 1:
                cardinals.setdefault(keys[0], Decimal(number))
            elif len(keys) == 2 and number < 100 and cardinals.get(keys[1]) == number % 10:
                # Dravidian tens have a combining form.
                cardinals.setdefault(keys[0], Decimal(number - number % 10))
    return cardinals


@cache
def _load_months(language: str) -> dict[str, Decimal]:
    months = Locale.parse(language).months["format"]
    return {
        fold_word(name.rstrip(".")): Decimal(month)
        for width in (("wide", "abbreviated") if language == "en" else ("wide",))
        for month, name in months[width].items()
    }


@cache
def _load_units(language: str) -> dict[str, str]:
    return {
        fold_word("".join(filter(lambda char: not char.isdigit(), name)).replace(" ", "")): unit
        for unit in UNITS
        if "-" in unit
        for name in (format_unit(count, unit, "long", locale=language) for count in (1, 3))
    }
