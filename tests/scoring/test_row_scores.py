"""How findings and a model's predictions become a row's score, flags and spans."""

import math

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicqe.mqm import SEVERITIES, compute_penalty
from indicqe.scoring.aligned_sentences import split_sentences
from indicqe.scoring.checks.findings import Flag, make_finding
from indicqe.scoring.row_scores import PairPrediction
from indicqe.scoring.row_spans import compute_distinct_penalty, find_overlaps
from indicqe.segments import make_span
from indicqe.text import find_word_ranges

SRC, MT = "The school will open on Monday morning.", "स्कूल सोमवार की सुबह खुलने वाला है।"
WORDS = find_word_ranges(MT)


def make_word_span(index, error_type="mistranslation", severity="high", count=1):
    return make_span(MT, WORDS[index][0], WORDS[index + count - 1][1], "mt", error_type, severity)


def score_row(prediction, finding_spans=(), src=SRC, mt=MT):
    """Score a row whose every pair has `prediction`, and whose checks found `finding_spans`."""
    row = {"lang": "hi", "src_lang": "en", "src": src, "mt": mt, "ref": ""}
    sentences = split_sentences(pd.DataFrame([row]))
    sentences.rows[0].row_findings += [
        make_finding(
            Flag.WRONG_NUMBER, MT, span["start"], span["end"], "mt", span["type"], span["severity"]
        )
        for span in finding_spans
    ]
    return sentences.score_rows([prediction] * len(sentences.table), typical_score=0.7)[0]


@pytest.mark.parametrize(
    ("spans", "expected"),
    [
        ([make_word_span(0)], 0.64),
        ([make_word_span(0), make_word_span(1, severity="low")], 0.6),
        ([make_word_span(0, count=2), make_word_span(1, severity="very_high")], 0.6),
        (list(map(make_word_span, range(7))), 0.08),
    ],
)
def test_findings_subtract_their_penalty_once_down_to_a_tenth(spans, expected):
    result = score_row(PairPrediction(0.8), spans)
    assert (result.score, result.flags) == (pytest.approx(expected), ["wrong_number"])


def test_finding_costs_the_same_in_a_paragraph():
    src, mt = (" ".join([text] * 20) for text in (SRC, MT))
    assert score_row(PairPrediction(0.8), [make_word_span(0)], src, mt).score == pytest.approx(0.64)


def test_failed_sentence_costs_its_penalty_in_a_long_paragraph():
    src, mt = " ".join([SRC] * 20), " ".join([MT] * 19 + [SRC])
    result = score_row(PairPrediction(0.8), src=src, mt=mt)
    assert (result.score, result.flags) == (pytest.approx(0.6), ["copied"])


def test_finding_inside_a_failure_is_flagged_but_not_charged():
    result = score_row(PairPrediction(0.8), [make_word_span(0)], mt=MT + " है" * 6)
    assert (result.score, result.flags) == (pytest.approx(0.08), ["looping", "wrong_number"])


@pytest.mark.parametrize(("detected_index", "expected"), [(0, 0.6), (3, 0.44)])
def test_detector_penalty_excludes_findings_that_it_detected(detected_index, expected):
    prediction = PairPrediction(0.8, penalty=5, detections=[make_word_span(detected_index)])
    result = score_row(prediction, [make_word_span(0)])
    assert result.score == pytest.approx(expected)
    assert len(result.spans) == len({0, detected_index})


def test_penalty_without_detection_does_not_grow_with_sentence_count():
    src, mt = (" ".join([text] * 20) for text in (SRC, MT))
    assert score_row(PairPrediction(0.8, penalty=0.5), src=src, mt=mt).score == pytest.approx(0.78)


@pytest.mark.parametrize(
    ("count", "score", "flags"), [(3, 0.64, []), (4, 0.08, ["wrong_language"])]
)
def test_wrong_language_needs_half_of_the_words(count, score, flags):
    detections = [make_word_span(0, "wrong_language", count=count)]
    result = score_row(PairPrediction(0.8, penalty=4, detections=detections))
    assert (result.score, result.flags) == (pytest.approx(score), flags)


def test_unchanged_text_is_exempt_from_the_detector():
    detections = [make_word_span(0, "wrong_language", count=7)]
    result = score_row(PairPrediction(0.2, penalty=25, detections=detections), src=MT)
    assert (result.score, result.flags, result.spans) == (pytest.approx(0.7), [], [])


def test_number_in_native_digits_scores_as_unchanged():
    assert score_row(PairPrediction(0.3), src="1947", mt="१९४७").score == 1


def test_wrong_number_without_words_is_a_failure():
    result = score_row(PairPrediction(0.8), src="1947", mt="1974")
    assert (result.score, result.flags) == (pytest.approx(0.08), ["wrong_number"])


def test_blank_row_has_no_score():
    result = score_row(PairPrediction(0.8), src=" ", mt="\u200b")
    assert math.isnan(result.score)
    assert result.flags == ["blank"]


def test_spans_index_the_original_text_of_either_side():
    src, mt = f"  {SRC.replace(' ', '  ')}", f"\u200b {MT}"
    omission = make_span(SRC, 24, 30, "src", "omission", "high")
    result = score_row(PairPrediction(0.5, spans=[omission, make_word_span(1)]), src=src, mt=mt)
    texts = [
        {"src": src, "mt": mt}[span["side"]][span["start"] : span["end"]] for span in result.spans
    ]
    assert texts == [span["text"] for span in result.spans] == ["सोमवार", "Monday"]


@given(st.floats(0, 1), st.lists(st.sampled_from(SEVERITIES), min_size=1, max_size=7))
def test_model_spans_cost_no_more_than_the_score_implies(quality, severities):
    spans = [make_word_span(index, "other", severity) for index, severity in enumerate(severities)]
    result = score_row(PairPrediction(quality, spans=spans), [make_word_span(0)])
    model_spans = [span for span in result.spans if span["type"] == "other"]
    assert [span["start"] for span in model_spans] == [span["start"] for span in spans[1:]]
    max_penalty = (1 - result.score) * 25
    assert compute_penalty(result.spans) <= max(max_penalty, 4 + 0.5 * len(model_spans)) + 1e-9
    if 4 + compute_penalty(spans[1:]) <= max_penalty - 1e-9:
        assert model_spans == spans[1:]


SPANS = st.lists(
    st.builds(
        lambda start, length, side: make_span("", start, start + length, side, "other", "low"),
        *(st.integers(0, 12), st.integers(1, 4), st.sampled_from(["mt", "src"])),
    ),
    max_size=5,
)


@given(SPANS, SPANS)
def test_find_overlaps_matches_character_sets(spans, others):
    def get_characters(span):
        return {(span["side"], offset) for offset in range(span["start"], span["end"])}

    covered = set().union(*map(get_characters, others))
    assert find_overlaps(spans, others) == [bool(get_characters(span) & covered) for span in spans]
    assert compute_distinct_penalty(spans + spans) == compute_distinct_penalty(spans)
