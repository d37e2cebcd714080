"""The input, the optional reference and the detector of `crossqe`."""

from dataclasses import replace

import numpy as np
import pytest
from toy import DATA, PAIRS, RANKING, TEST, make_toy_rows

from indicqe.models.detections import compute_expected_penalty
from indicqe.models.encoding import encode_rows
from indicqe.models.words import make_error_spans
from indicqe.scoring.scorer import Scorer
from indicqe.segments import make_table


def make_rows(*pairs, **fields):
    defaults = {"lang": "hi", "src_lang": "en"}
    return make_table({"src": src, "mt": mt} | defaults | fields for src, mt in pairs)


@pytest.fixture(scope="module")
def ensemble(train):
    data = replace(DATA, rated=make_toy_rows("rated", 200), synthetic=PAIRS)
    settings = {"trained_layers": 2, "synthetic_epochs": 6, "epochs": 1, "replay_fraction": 0.5}
    return train("crossqe", regime="two_stage", data=data, training=RANKING, **settings)


def test_input_has_language_translation_source_and_optional_reference(ensemble):
    [regressor] = ensemble.regressors
    rows = make_rows(("ab", "कम"), ("ab", "कम")).assign(lang=["mai", "hi"], ref=["", "ल"])
    examples = regressor.tokenize(rows)
    assert [regressor.backbone.tokenizer.decode(example.inputs[0][0]) for example in examples] == [
        "<s>Maithili</s>कम</s>ab</s>",
        "<s>Hindi</s>कम</s>ab</s>ल</s>",
    ]
    for offsets, start in ((examples[1].offsets, 7), (examples[1].src_offsets, 10)):
        assert np.flatnonzero(offsets[:, 1]).tolist() == [start, start + 1]
        assert offsets[start : start + 2].tolist() == [[0, 1], [1, 2]]


def test_rows_with_an_empty_side_are_scored(ensemble):
    assert np.isfinite(ensemble.predict(make_rows(("", "कमल"), ("lotus", ""), ("", "")))).all()


def test_offsets_of_split_row_index_both_whole_texts(ensemble):
    src, mt = " ".join(["lotus"] * 150), " ".join(["कमल"] * 150)
    examples = encode_rows(ensemble.regressors[0], make_rows((src, mt))).examples
    assert len(examples) > 2
    for side, text in (("src", src), ("mt", mt)):
        offsets = np.concatenate([example.get_offsets(side) for example in examples])
        assert "".join(text[start:end] for start, end in offsets).replace(" ", "") == text.replace(
            " ", ""
        )


def test_reference_is_read_but_not_required(ensemble):
    with_reference, without = ensemble.predict(TEST), ensemble.predict(TEST.assign(ref=""))
    assert np.isfinite(without).all()
    assert np.abs(with_reference - without).max() > 1e-3
    assert ensemble.config.history.dev_with_reference["dev en-hi"] > 0.7


def test_model_trained_without_references_ignores_them(train):
    ensemble = train("crossqe", data=replace(DATA, rated=DATA.rated.assign(ref="")))
    assert not ensemble.uses_reference
    assert not ensemble.config.networks[0].settings.use_reference
    np.testing.assert_array_equal(ensemble.predict(TEST), ensemble.predict(TEST.assign(ref="")))


def test_detector_marks_types_and_charges_errors_after_rated_phase(ensemble):
    rows = make_rows(
        ("lotus", "कमल कमल कमल"),
        ("lotus", "कमल ठठठ कमल"),
        ("lotus xyz", "कमल कमल कमल"),
    )
    predictions = ensemble.predict_rows(rows)
    assert [
        [(span["side"], span["text"], span["type"]) for span in spans]
        for spans in predictions["detections"]
    ] == [[], [("mt", "ठठठ", "mistranslation")], [("src", "xyz", "omission")]]
    assert predictions["penalty"].tolist() == pytest.approx([0, 10, 10], abs=2)
    scores = Scorer(ensemble, None).score(rows)["score"]
    assert (scores[0] - scores[1:]).min() > 0.15


def test_rated_error_gets_its_type_and_is_not_detected(ensemble):
    [prediction] = ensemble.predict_rows(make_rows(("lotus", "कमल झझझ कमल कमल कमल"))).itertuples()
    assert [(span["text"], span["type"]) for span in prediction.spans] == [("झझझ", "spelling")]
    assert prediction.detections == []


def test_detector_without_synthetic_rows_charges_nothing(train):
    assert train("crossqe").predict_rows(TEST)["penalty"].max() < 0.2


@pytest.mark.parametrize(
    ("probability", "severity"), [(0.4, "medium"), (0.7, "high"), (1, "very_high")]
)
def test_typed_span_is_graded_by_its_expected_penalty(probability, severity):
    values = np.array([[probability, 0, 0, 0, 0, probability]])
    [span] = make_error_spans("कमल", "mt", values, np.array([[0.2, 0.8]]), threshold=0.3)
    assert (span["type"], span["severity"]) == ("grammar", severity)


def test_expected_penalty_is_half_of_maximum_at_threshold():
    penalties = compute_expected_penalty(np.array([0, 0.9, 1]), threshold=0.9)
    assert penalties.tolist() == pytest.approx([0, 5, 10], abs=1e-3)
