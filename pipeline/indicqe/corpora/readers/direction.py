"""Whether lower values are better in a column of ratings or of metric scores."""

import re
from pathlib import Path

import numpy as np

from indicqe.mqm import MAX_PENALTY
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import log_message

_WORD_BOUNDARY = re.compile(r"[\W\d_]+|(?<=[a-z])(?=[A-Z])")
_ERROR_MEASURE = re.compile(
    r"\b(h?ter|wer|cer|metric ?x|penalty|penalties|errors|edits|perplexity|ppl"
    r"|error (rate|count)|edit (rate|distance))\b"
)
_NEGATION = re.compile(r"^\s*(1\s*)?[-−]|(?<![a-z])(neg|negated|negative|minus|inv|no)(?![a-z])")


def is_error_measure(name: str, values: np.ndarray) -> bool:
    """Return whether `name`, such as `hter`, denotes errors, and `values` are not yet negated."""
    return bool(
        _ERROR_MEASURE.search(_split_words(name))
        and not _NEGATION.search(name.casefold())
        and not ((values < 0).any() and not (values > 0).any())
    )


def infer_lower_is_better(path: Path, column: str, values: np.ndarray) -> bool:
    """Return whether lower `values` are better in `column` of `path`, and log it if they are.

    Raises:
        IndicQEError: If the column holds MQM points. Both penalties and scores out of 25 are in
            use, and the values do not tell them apart.
    """
    if is_error_measure(column, values):
        log_message(
            f"{path}: lower is taken as better in column {column!r}; "
            "--higher-is-better reverses that."
        )
        return True
    is_points = (values > 1).any() and not (values < 0).any()
    is_mqm = "mqm" in _split_words(column).split()
    if is_mqm and is_points and np.nanmedian(values) <= MAX_PENALTY:
        raise IndicQEError(
            f"{path}: column {column!r} ranges from {np.nanmin(values):g} to "
            f"{np.nanmax(values):g}; use --lower-is-better if it holds penalty points, "
            "or --higher-is-better if it holds scores"
        )
    return False


def _split_words(name: str) -> str:
    return _WORD_BOUNDARY.sub(" ", name).casefold()
