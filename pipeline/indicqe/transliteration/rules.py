"""Spelling rules: functions from text to text, built from a table or a pattern."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

import regex

Rule = Callable[[str], str]

CONSONANT = r"\p{InSC=Consonant}"
VOWEL = r"\p{InSC=Vowel_Independent}"
VOWEL_SIGN = r"\p{InSC=Vowel_Dependent}"


def make_table_rule(table: Mapping[str, str]) -> Rule:
    """Return a rule that replaces each key of `table` by its value in one pass, longest first."""
    pattern = regex.compile(r"\L<keys>", keys=list(table))
    return partial(pattern.sub, lambda match: table[match[0]])


def make_regex_rule(pattern: str, replacement: str) -> Rule:
    """Return a rule that substitutes `replacement` for each match of `pattern`."""
    return partial(regex.compile(pattern).sub, replacement)


def apply_rules(rules: Iterable[Rule], text: str) -> str:
    """Return `text` after applying `rules` in order."""
    for rule in rules:
        text = rule(text)
    return text
