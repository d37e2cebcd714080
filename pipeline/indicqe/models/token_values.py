"""The columns of `Prediction.token_values`. Stored weights depend on the order of the types."""

from indicqe.mqm import SEVERITIES

PREDICTED_TYPES = (
    "mistranslation",
    "grammar",
    "terminology",
    "transliteration",
    "spelling",
    "style",
    "addition",
    "untranslated",
    "register",
    "wrong_language",
)
"""The types of an error in the translation. An error in the source is an omission."""
DETECTED_TYPES = ("mistranslation", "omission", "addition", "wrong_language", "non_translation")

ERROR_COLUMN_COUNT = 1 + len(SEVERITIES)
"""The probability of any error, then of each severity. Importance has only the first column."""

# A model with a detector has further columns. These slices index into those.
TYPE_COLUMNS = slice(len(PREDICTED_TYPES))
"""The probability of each of `PREDICTED_TYPES`, given that the token is an error."""
DETECTOR_COLUMNS = slice(len(PREDICTED_TYPES), None)
"""The detector's probability of each of `DETECTED_TYPES`."""
