"""The errors and harmless edits, each with its operator, its edited side and its weight."""

from functools import partial
from typing import NamedTuple

from indicqe.segments import Side
from indicqe.synthesis.kinds.fact import clauses, names, negation, numbers, vocabulary
from indicqe.synthesis.kinds.fact.pair import Operator

HARMLESS = "harmless"
TRAINING_ONLY_ERRORS = ("content_word", "added_clause")
SPAN_TYPES = {"dropped_clause": "omission", "added_clause": "addition"}
"""The span type of each error that is not a mistranslation."""


class Variant(NamedTuple):
    name: str
    operator: Operator
    side: Side
    weight: float
    """The expected percentage of training rows."""


def _make_variants(name: str, operator: Operator, src: float, mt: float) -> list[Variant]:
    weights: dict[Side, float] = {"src": src, "mt": mt}
    return [Variant(name, operator, side, weight) for side, weight in weights.items() if weight]


_replace_number_word = partial(numbers.replace_member, numbers.NUMBER_CLASSES)
_replace_unit = partial(numbers.replace_member, numbers.UNIT_CLASSES)

ERRORS = [
    *_make_variants("negation", negation.add_negation, src=3, mt=4),
    *_make_variants("negation", negation.remove_negation, src=3, mt=4),
    *_make_variants("number", numbers.change_digits, src=3, mt=5),
    *_make_variants("number", _replace_number_word, src=2, mt=3),
    *_make_variants("unit", _replace_unit, src=1, mt=2),
    *_make_variants("name", names.replace_name, src=5, mt=9),
    *_make_variants("opposite", vocabulary.replace_by_antonym, src=8, mt=8),
    *_make_variants("swapped_roles", names.swap_names, src=1.5, mt=1.5),
    *_make_variants("dropped_clause", clauses.delete_clause, src=0, mt=3),
    *_make_variants("dropped_clause", clauses.insert_clause, src=1, mt=0),
    *_make_variants("added_clause", clauses.delete_clause, src=1, mt=0),
    *_make_variants("added_clause", clauses.insert_clause, src=0, mt=1),
    *_make_variants("content_word", vocabulary.replace_content_word, src=3, mt=3),
]
REWORDINGS = [
    *_make_variants("synonym", vocabulary.replace_by_synonym, src=3, mt=3),
    *_make_variants("contraction", vocabulary.toggle_contraction, src=1, mt=0),
    *_make_variants("digit_script", numbers.convert_digit_script, src=0, mt=2),
    *_make_variants("number_spelling", numbers.respell_number, src=1, mt=1),
    *_make_variants("final_stop", clauses.drop_final_stop, src=0.5, mt=0.5),
]
"""Harmless edits of one side."""
CONSISTENT_EDITS = [
    Variant("same_number", numbers.change_digits_consistently, "mt", 2),
    Variant("same_number", partial(_replace_number_word, is_consistent=True), "mt", 1),
    Variant("same_unit", partial(_replace_unit, is_consistent=True), "mt", 0.5),
    Variant("same_name", names.replace_name_consistently, "mt", 4),
    Variant("same_negation", negation.add_negation_consistently, "mt", 2),
    Variant("same_negation", negation.remove_negation_consistently, "mt", 1),
    Variant("same_opposite", vocabulary.replace_by_antonym_consistently, "mt", 2),
    Variant("same_clause", clauses.insert_clause_consistently, "mt", 0.5),
]
"""Harmless edits that make the same change on both sides."""
