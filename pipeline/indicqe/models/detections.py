"""Converting the detector's word probabilities to error spans, and to a penalty."""

import numpy as np
from scipy.special import expit, logit

from indicqe.models.token_values import DETECTED_TYPES, DETECTOR_COLUMNS
from indicqe.models.words import find_runs
from indicqe.mqm import SEVERITY_WEIGHTS
from indicqe.segments import Side, Span, make_span

_SEVERITY = "very_high"
# Half of this does not separate a wrong fact from the variation between correct translations.
_DETECTED_ERROR_PENALTY = 2 * SEVERITY_WEIGHTS[_SEVERITY]
_OMISSION_INDEX = DETECTED_TYPES.index("omission")
_MIN_PROBABILITY = 1e-6


def get_max_probability(details_by_side: dict[Side, np.ndarray]) -> float:
    """Return the highest probability of a detected error over the words of both sides."""
    return max(
        float(details[:, DETECTOR_COLUMNS].sum(axis=1).max(initial=0))
        for details in details_by_side.values()
    )


def compute_expected_penalty(max_probabilities: np.ndarray, threshold: float) -> np.ndarray:
    """Return the MQM penalty that each of `max_probabilities` predicts.

    Errors are far more frequent in training than in use, so the odds are rescaled to be even at
    `threshold`.
    """
    clipped = max_probabilities.clip(_MIN_PROBABILITY, 1 - _MIN_PROBABILITY)
    return np.asarray(_DETECTED_ERROR_PENALTY * expit(logit(clipped) - logit(threshold)))


def make_detections(
    texts: dict[Side, str], details_by_side: dict[Side, np.ndarray], threshold: float
) -> list[Span]:
    """Return a span for each run of words whose probability of an error exceeds `threshold`."""
    spans: list[Span] = []
    for side, details in details_by_side.items():
        probabilities = details[:, DETECTOR_COLUMNS]
        is_found_in_mt = bool(spans)
        for indices, start, end in find_runs(texts[side], probabilities.sum(axis=1) > threshold):
            type_index = probabilities[indices].sum(axis=0).argmax()
            # The source words of a mistranslation are shown only if its own words were not found.
            if type_index == _OMISSION_INDEX or not is_found_in_mt:
                error_type = DETECTED_TYPES[type_index]
                spans.append(make_span(texts[side], start, end, side, error_type, _SEVERITY))
    return spans
