"""The operator registry of each generator. A new operator is a function and an entry here."""

from collections.abc import Callable
from typing import NamedTuple

from indicqe.synthesis.edit_buffer import Edit, EditBuffer
from indicqe.synthesis.operators import coverage, foreign, grammar, meaning, spelling

EditFunction = Callable[[EditBuffer, int], Edit | None]
"""Proposes an edit of about the specified word count, or None if none applies to the sentence."""


class Operator(NamedTuple):
    name: str
    """Written to the `system` column and the realism report."""
    propose_edit: EditFunction
    weight: float = 1
    """Relative to the other operators of the error type."""
    max_severity: str = "very_high"
    """The limit for an operator that keeps some of the meaning, however many words it edits."""


class GeneratorSpec(NamedTuple):
    operators: dict[str, list[Operator]]
    """By error type."""


GENERATORS = {
    "plain": GeneratorSpec(
        {
            "mistranslation": [Operator("random_word", meaning.substitute_random_words)],
            "grammar": [
                Operator("inflection", grammar.change_inflection, 5, "medium"),
                Operator("function_word", grammar.substitute_function_word, 3),
                Operator("word_order", grammar.reorder_words, 2, "medium"),
            ],
            "omission": [Operator("omitted_phrase", coverage.omit_phrase)],
            "addition": [Operator("random_addition", coverage.insert_random_words)],
        },
    ),
    "guided": GeneratorSpec(
        {
            "mistranslation": [
                Operator("fitting_word", meaning.substitute_mlm_words, 45),
                Operator("near_word", meaning.substitute_near_synonyms, 20, "high"),
                Operator("neighbour_word", foreign.substitute_contact_words, 15, "high"),
                Operator("garbled_word", spelling.splice_words, 10),
                Operator("wrong_name", meaning.substitute_proper_noun, 4),
                Operator("wrong_number", meaning.change_digit, 4),
                Operator("negation", meaning.flip_polarity, 2),
            ],
            "terminology": [
                Operator("near_word", meaning.substitute_near_synonyms, 4, "high"),
                Operator("neighbour_word", foreign.substitute_contact_words, 1, "high"),
            ],
            "grammar": [
                Operator("inflection", grammar.change_inflection, 10, "medium"),
                Operator("function_word", grammar.substitute_function_word, 5),
                Operator("dropped_function_word", grammar.delete_function_word, 2),
                Operator("word_order", grammar.reorder_words, 3, "medium"),
            ],
            "omission": [Operator("omitted_phrase", coverage.omit_phrase)],
            "addition": [
                Operator("fluent_addition", coverage.insert_fluent_words, 3),
                Operator("repetition", coverage.repeat_phrase, 2, "medium"),
            ],
            "transliteration": [
                Operator("transliterated", foreign.transliterate_source_words, 1, "medium")
            ],
            "untranslated": [Operator("untranslated", foreign.copy_source_words, 1, "high")],
            "spelling": [Operator("misspelling", spelling.misspell_word)],
            "style": [Operator("word_order", grammar.reorder_words, 1, "medium")],
        },
    ),
}
