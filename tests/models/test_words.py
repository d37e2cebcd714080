"""Word heads and word importance, with offsets into the unnormalised text."""

import unicodedata
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from toy import DATA, TEST
from transformers import AutoModel

from indicqe.models.regressor import Example
from indicqe.models.words import aggregate_word_values
from indicqe.text import find_word_ranges, normalise
from indicqe.training.data import TrainingData
from indicqe.transliteration import transliterate


@pytest.fixture(scope="module", params=["native", "roman"])
def kiwi(request, train):
    data = TrainingData.from_native(request.param, DATA.rated, DATA.synthetic, DATA.dev)
    return train("kiwi", data=data, epochs=5, patience=5)


def predict_spans(ensemble, mt):
    [spans] = ensemble.predict_rows(TEST[:1].assign(mt=mt))["spans"]
    assert all(span["text"] == mt[span["start"] : span["end"]] for span in spans)
    return [(span["start"], span["text"], span["severity"]) for span in spans]


def test_span_offsets_refer_to_unnormalised_text(kiwi):
    assert predict_spans(kiwi, "  कमल\u200b \u00a0झझझ  झझझ कमल झझझ ।") == [
        (8, "झझझ  झझझ", "very_high"),
        (21, "झझझ", "very_high"),
    ]
    assert predict_spans(kiwi, "कमल कमल कमल") == predict_spans(kiwi, "") == []


def test_spans_are_predicted_beyond_max_sequence_length(kiwi):
    prefix = "कमल कमल कमल कमल कमल। " * 60
    assert (len(prefix), "झझझ", "very_high") in predict_spans(kiwi, prefix + "झझझ कमल")


def test_word_head_learns_from_unknown_severity_and_ignores_unannotated_rows(train):
    spans_without_severity = [
        [span | {"severity": "unknown"} for span in row] for row in DATA.rated["spans"]
    ]
    spans = [row if index % 4 == 0 else None for index, row in enumerate(spans_without_severity)]
    rated = DATA.rated.assign(spans=pd.Series(spans, dtype=object))
    ensemble = train("kiwi", data=replace(DATA, rated=pd.concat([rated] * 5)), word_weight=4)
    [[correct_word, error_word]] = ensemble.predict_rows(TEST[:1].assign(mt="कमल झझझ"))["words"]
    assert correct_word["error"] < 0.2 and error_word["error"] > 0.8


WORDS = ["कमल", "ज़रा", "ಕನ್ನಡ", "അവന്\u200d", "കൊച്ചി", "12,500", "NASA"]


@given(
    st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from([" ", "  ", " , ", "\u00ad\t"]))),
    st.sampled_from(["native", "devanagari", "roman"]),
    st.sampled_from(["NFC", "NFD"]),
)
def test_aggregate_word_values_assigns_tokens_to_their_words(word_separator_pairs, script, form):
    mt = unicodedata.normalize(
        form, "".join(word + separator for word, separator in word_separator_pairs)
    )
    word_ranges = find_word_ranges(transliterate(normalise(mt), "hi", script))
    # One token per character, whose value is the index of its word.
    tokens = [
        (index, offset)
        for index, (start, end) in enumerate(word_ranges)
        for offset in range(start, end)
    ]
    offsets = np.array([(0, 0), *((offset, offset + 1) for _, offset in tokens), (0, 0)])
    values = np.array([99, *(index for index, _ in tokens), 99], dtype=float)[:, None]
    actual = aggregate_word_values(
        mt, "mt", "hi", script, [(Example((), offsets), values)], mean=True
    )
    np.testing.assert_allclose(actual[:, 0], np.arange(len(word_separator_pairs)))


def test_importance_is_attention_times_value_norm(train):
    ensemble = train("monotq", trained_layers=0)
    rows = TEST[:2].assign(src=["lotus", "a long, long source"], mt=["क झ म", "ल"])
    predictions = ensemble.predict_rows(rows)
    assert predictions["spans"][0] is None

    backbone = ensemble.regressors[0].backbone
    reference_model = AutoModel.from_pretrained(
        backbone.network.name_or_path, attn_implementation="eager"
    )
    inputs = backbone.tokenizer("lotus", "क झ म", return_tensors="pt")
    with torch.no_grad():
        output = reference_model(**inputs, output_attentions=True, output_hidden_states=True)
        values = reference_model.encoder.layer[-1].attention.self.value(output.hidden_states[-2])[0]
    expected = (output.attentions[-1][0, :, 0].T * values.view(-1, 2, 16).norm(dim=2)).sum(dim=1)
    actual = [word["error"] for word in predictions["words"][0]]
    np.testing.assert_allclose(actual, (expected / expected.sum())[[7, 9, 11]], atol=1e-5)
