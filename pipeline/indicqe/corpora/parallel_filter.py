"""Rule-based filters for unrated text. A bad row would become a wrongly perfect label."""

import re
from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd
import regex

from indicqe.corpora.decontamination import NO_WORDS
from indicqe.languages import get_scripts

# The log of a length ratio may deviate this much from its corpus's median: a factor of 1.5.
_MAX_LENGTH_DEVIATION = 0.4
# Added to both lengths, because the ratio of two short texts is noisy.
_LENGTH_SMOOTHING = 20
# Below this many pairs, the median may be a bad pair's, so the expected ratio is 1.
_MIN_PAIRS_FOR_MEDIAN = 20
_MIN_TEXT_WORDS = 3
_MAX_TEXT_CHARS = 1000
_YEARS = range(1500, 2100)
_NUMBER = re.compile(r"\d(?:,?\d){0,17}")
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")


def find_rejection_reasons(pairs: pd.DataFrame, keys: pd.DataFrame) -> dict[str, pd.Series]:
    """Return a mask of the bad rows of `pairs` per rejection reason.

    `pairs` is one normalised corpus, and `keys` is `compute_row_keys(pairs)`.
    """

    def compute_mask(
        predicate: Callable[[str, str], bool], first_column: str, second_column: str
    ) -> pd.Series:
        mask = np.fromiter(map(predicate, pairs[first_column], pairs[second_column]), dtype=bool)
        return pd.Series(mask, index=pairs.index)

    return {
        "empty": (keys["src"] == NO_WORDS) | (keys["ref"] == NO_WORDS),
        "copied": keys["src"] == keys["ref"],
        "wrong script": compute_mask(is_wrong_script, "src", "src_lang")
        | compute_mask(is_wrong_script, "ref", "lang"),
        "lengths disagree": _find_length_mismatches(pairs),
        "numbers disagree": compute_mask(has_number_mismatch, "src", "ref"),
    }


def find_text_rejection_reasons(table: pd.DataFrame, keys: pd.DataFrame) -> dict[str, pd.Series]:
    """Return a mask of the bad rows of the monolingual `table` per rejection reason.

    `table` is normalised, and `keys` is `compute_row_keys(table)`.
    """
    script_mask = np.fromiter(map(is_wrong_script, table["ref"], table["lang"]), dtype=bool)
    return {
        "empty": keys["ref"] == NO_WORDS,
        "wrong script": pd.Series(script_mask, index=table.index),
        "too short": table["ref"].str.count(" ") + 1 < _MIN_TEXT_WORDS,
        "too long": table["ref"].str.len() > _MAX_TEXT_CHARS,
    }


def is_wrong_script(text: str, lang: str) -> bool:
    """Return whether most letters of `text` are outside the scripts of `lang`, if it is set."""
    if not lang:
        return False
    foreign_count = sum(map(len, _compile_foreign_letter_pattern(lang).findall(text)))
    return foreign_count > 0 and 2 * foreign_count > sum(map(len, _LETTERS.findall(text)))


@cache
def _compile_foreign_letter_pattern(lang: str) -> regex.Pattern[str]:
    script_classes = "".join(
        rf"\p{{Script={script}}}" for script in (*get_scripts(lang), "Inherited")
    )
    return regex.compile(rf"[[\p{{L}}\p{{M}}]--[{script_classes}]]+", regex.VERSION1)


def has_number_mismatch(src: str, ref: str) -> bool:
    """Return whether only one of `src` and `ref` has a year, or they have disjoint numbers.

    Other numbers on one side only are no mismatch, because translators spell them out.
    """
    src_numbers, ref_numbers = _extract_numbers(src), _extract_numbers(ref)
    if src_numbers and ref_numbers and src_numbers.isdisjoint(ref_numbers):
        return True
    return any(number in _YEARS for number in src_numbers ^ ref_numbers)


def _extract_numbers(text: str) -> set[int]:
    # `int` parses the digits of every script.
    return {int(number.replace(",", "")) for number in _NUMBER.findall(text)}


def _find_length_mismatches(pairs: pd.DataFrame) -> pd.Series:
    src_lengths, ref_lengths = (
        pairs[column].str.len() + _LENGTH_SMOOTHING for column in ("src", "ref")
    )
    log_ratios = np.log(ref_lengths / src_lengths)
    by_languages = log_ratios.groupby([pairs["src_lang"], pairs["lang"]])
    has_enough_pairs = by_languages.transform("size") >= _MIN_PAIRS_FOR_MEDIAN
    expected_log_ratios = by_languages.transform("median").where(has_enough_pairs, 0.0)
    return (log_ratios - expected_log_ratios).abs() > _MAX_LENGTH_DEVIATION
