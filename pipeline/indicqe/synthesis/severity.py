"""The severity of an edit, from how much it changes the meaning."""

from bisect import bisect

from indicqe.mqm import SEVERITIES
from indicqe.synthesis.edit_buffer import Edit, SentencePair
from indicqe.synthesis.kinds.fact.word_lists import load_word_lists
from indicqe.synthesis.names import is_name_index
from indicqe.synthesis.words import WORD_PATTERN

CRITICAL_DISTANCE = 2.0
"""The semantic distance of a changed number, name or polarity."""
# The minimum semantic distances of `low`, `medium`, `high` and `very_high`.
_MIN_DISTANCES = (0.3, 0.55, 0.95, CRITICAL_DISTANCE)
_CONTENT_ERROR_TYPES = ("mistranslation", "terminology", "omission")


def compute_severity(edit: Edit, pair: SentencePair, error_type: str, max_severity: str) -> str:
    """Return the severity of `edit` to `pair`, an error of `error_type`.

    It is at most `max_severity`, unless the edit changes a number, a name or the polarity.
    """
    if _has_changed_fact(edit, pair, error_type):
        return SEVERITIES[-1]
    level = bisect(_MIN_DISTANCES, edit.semantic_distance)
    return SEVERITIES[min(level, SEVERITIES.index(max_severity))]


def _has_changed_fact(edit: Edit, pair: SentencePair, error_type: str) -> bool:
    pattern = load_word_lists(pair.lexicon.lang).negation_pattern
    old_text = pair.ref[edit.start : edit.end]
    # The pattern also matches negative suffixes, which an inflection can add or remove.
    if pattern and bool(pattern.search(old_text)) != bool(pattern.search(edit.text)):
        return True
    new_words = WORD_PATTERN.findall(edit.text)
    for index, word in enumerate(pair.words):
        if edit.start <= pair.bounds[index][0] < edit.end and word not in new_words:
            if word in pair.lexicon.negations:
                return True
            if error_type in _CONTENT_ERROR_TYPES and (
                word[0].isdecimal() or is_name_index(pair, index)
            ):
                return True
    return False
