"""The token match features, and the architectures that use them."""

from dataclasses import replace

import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from toy import DATA, TEST

from indicqe.backbone.backbone import Backbone
from indicqe.models.matching import EncodedText, compute_match_features
from indicqe.serialization.directory import load_ensemble, save_ensemble
from indicqe.training.ensemble import combine_ensembles
from indicqe.training.validation import DevSet

MAX_COSINE, AGREEMENT, FERTILITY, DISTORTION, SAME_TOKEN = 0, 3, 4, 5, 6
TOKEN_IDS = st.lists(st.integers(0, 9), min_size=1, max_size=8)


def match_token_ids(*id_lists):
    """Return the match features of two `id_lists` with one-hot states. The id -1 is padding."""
    batches = (torch.tensor([token_ids]) for token_ids in id_lists)
    texts = (EncodedText(torch.eye(64)[batch], batch) for batch in batches)
    return [features[0] for features in compute_match_features(*texts)]


def test_match_features_leave_added_and_omitted_tokens_unaligned():
    for features in match_token_ids([1, 2, 9, 4, 5, 6], [1, 2, 3, 4, 5, 6]):
        assert features[:, SAME_TOKEN].tolist() == [1, 1, 0, 1, 1, 1]
        assert (features[:, MAX_COSINE] > 0).tolist() == [True, True, False, True, True, True]
        assert features[0, AGREEMENT] == pytest.approx(1, abs=1e-3)
        assert features[0, DISTORTION] == pytest.approx(0, abs=1e-3)


def test_match_features_give_twice_translated_token_fertility_two():
    mt, src = match_token_ids([1, 2, 2, 3], [1, 2, 3])
    assert src[:, FERTILITY].expm1().tolist() == pytest.approx([1, 2, 1], abs=1e-3)
    assert mt[:, AGREEMENT].tolist() == pytest.approx([1, 0.5, 0.5, 1], abs=1e-3)


@given(TOKEN_IDS, TOKEN_IDS, st.integers(0, 3), st.integers(0, 3))
def test_match_features_are_invariant_to_padding_and_argument_order(
    mt_ids, src_ids, mt_padding, src_padding
):
    expected_mt, expected_src = match_token_ids(mt_ids, src_ids)
    src, mt = match_token_ids(src_ids + [-1] * src_padding, mt_ids + [-1] * mt_padding)
    assert mt.isfinite().all() and src.isfinite().all()
    torch.testing.assert_close(mt[: len(mt_ids)], expected_mt, atol=1e-4, rtol=0)
    torch.testing.assert_close(src[: len(src_ids)], expected_src, atol=1e-4, rtol=0)


def test_predict_encodes_repeated_text_once_in_any_row_order(train, tmp_path, monkeypatch):
    save_ensemble(train("alignref", trained_layers=0), tmp_path / "model", {})
    ensemble, encoded_inputs = load_ensemble(tmp_path / "model"), []
    run_frozen_layers = Backbone._run_frozen_layers

    def record_inputs(backbone, inputs):
        encoded_inputs.extend(inputs)
        return run_frozen_layers(backbone, inputs)

    monkeypatch.setattr(Backbone, run_frozen_layers.__name__, record_inputs)
    monkeypatch.setattr("indicqe.models.ensemble._MAX_CACHED_TEXTS", 21)
    records = [
        {"src": src, "mt": f"कमल {src}{mt_index}", "ref": f"कमल {src}{ref_index}"}
        for mt_index in range(10)
        for ref_index in range(10)
        for src in "ab"
    ]
    rows = pd.DataFrame(records).assign(lang="hi", src_lang="en")
    scores = ensemble.predict(rows)
    assert len(encoded_inputs) == 2 * 11
    assert scores[[7, 140]] == pytest.approx(ensemble.predict(rows.iloc[[7, 140]]), abs=1e-5)


def test_alignref_score_depends_on_chrf(train):
    [regressor] = train("alignref").regressors
    identical, disjoint = regressor.tokenize(TEST[:2].assign(mt="कमल", ref=["कमल", "झझझ"]))
    assert (*identical.features, *disjoint.features) == pytest.approx((50 / 15, -50 / 15))
    scores = regressor.eval()([identical, replace(identical, features=disjoint.features)])
    assert scores[0] != scores[1]


def test_ensemble_of_align_and_fluency_predicts_error_spans(train):
    components = {name: train(name, epochs=5, patience=5) for name in ("align", "fluency")}
    ensemble = combine_ensembles(components, DevSet(DATA.dev, ["mqm"], needs_reference=False))
    [spans] = ensemble.predict_rows(TEST[:1].assign(mt="कमल  झझझ कमल कमल कमल"))["spans"]
    assert [(span["start"], span["text"]) for span in spans] == [(5, "झझझ")]
