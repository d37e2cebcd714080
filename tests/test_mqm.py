import pytest

from indicqe.mqm import compute_mqm_score
from indicqe.segments import make_span


@pytest.mark.parametrize(
    ("errors", "expected"),
    [
        ([], 1.0),
        ([("grammar", "very_low"), ("omission", "high")], 0.82),
        ([("mistranslation", "very_high")] * 6, 0.0),
        ([("non_translation", "low")], 0.0),
        ([("source_error", "very_high"), ("style", "unknown")], 1.0),
    ],
)
def test_compute_mqm_score_sums_and_caps_penalties(errors, expected):
    assert compute_mqm_score(
        make_span("", 0, 0, "mt", *error) for error in errors
    ) == pytest.approx(expected)
