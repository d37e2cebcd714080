"""The names in a table of held-out challenge pairs.

A row's `system` is `GOOD` or its kind of error. A corrupted row follows its error-free original,
with only other corruptions of that original between them.
"""

import numpy as np
import pandas as pd

HELD_OUT = "held-out-challenge"
SAMPLE_HELD_OUT = "sample-held-out-challenge"

WRONG_LANGUAGE = "wrong_language"
FACT_KINDS = ("negation", "number", "name", "opposite", "swapped_roles", "dropped_clause")
SHORT_STRING = "short_string"
WEAK_MT = "weak_mt"
KINDS = (WRONG_LANGUAGE, *FACT_KINDS, SHORT_STRING, WEAK_MT)


def is_held_out(rows: pd.DataFrame) -> np.ndarray:
    """Return whether each of `rows` belongs to the held-out challenge pairs."""
    return np.asarray(rows["origin"].isin((HELD_OUT, SAMPLE_HELD_OUT)))
