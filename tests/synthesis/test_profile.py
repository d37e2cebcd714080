"""Error profiles, and the statistics of the realism report."""

from math import log
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indicqe.config.params import load_params
from indicqe.corpora.prepare import prepare_corpora
from indicqe.corpora.specs import CorpusDirectories
from indicqe.mqm import select_typed_error_rows
from indicqe.segments import make_span, make_table
from indicqe.synthesis.detection import compute_cross_validated_auc
from indicqe.synthesis.distribution_fit import compute_divergence
from indicqe.synthesis.operators import GENERATORS
from indicqe.synthesis.profile import choose_profile, fit_profiles, mix_profiles, read_profiles
from indicqe.utils.errors import IndicQEError

MT = "one two three"


def make_row(lang, *errors, origin="rated"):
    spans = [make_span(MT, 0, end, "mt", name, severity) for name, severity, end in errors]
    return {
        "lang": lang,
        "src": "x" * (1 + len(errors)),
        "mt": MT,
        "origin": origin,
        "spans": spans,
    }


FITTED_PROFILES = fit_profiles(
    make_table(
        [
            make_row("hi"),
            make_row("hi", ("source_error", "low", 3)),
            make_row("hi", ("grammar", "low", 3)),
            make_row(
                "hi", ("grammar", "high", 7), ("grammar", "unknown", 7), ("omission", "high", 0)
            ),
            {"lang": "hi", "src": "unmarked", "origin": "rated"},
            make_row("hi", ("other", "unknown", 3), origin="word tags"),
            make_row("mr", ("grammar", "medium", 3)),
            make_row("ta", ("spelling", "low", 3)),
            make_row("te", ("other", "unknown", 3)),
        ]
    )
)


def test_fit_profiles_counts_typed_errors_including_empty_spans():
    assert list(FITTED_PROFILES) == ["hi", "mr", "ta"]
    hindi_profile = FITTED_PROFILES["hi"]
    assert (hindi_profile.rows, hindi_profile.counts) == (4, {0: 0.5, 1: 0.25, 3: 0.25})
    assert hindi_profile.types == {"grammar": 0.75, "omission": 0.25}
    assert hindi_profile.severities == {
        "grammar": {"high": 0.5, "low": 0.5},
        "omission": {"high": 1},
    }
    assert hindi_profile.span_words == {"grammar": {1: 0.333333, 2: 0.666667}}
    assert hindi_profile.scores == {6: 0.25, 9: 0.25, 10: 0.5}


def test_mixture_defaults_to_related_languages_or_else_all():
    assert mix_profiles("mai", FITTED_PROFILES).mix == {"hi": 0.5, "mr": 0.5}
    assert mix_profiles("kn", FITTED_PROFILES).mix == {"ta": 1}
    assert list(mix_profiles("sat", FITTED_PROFILES).mix) == ["hi", "mr", "ta"]
    assert mix_profiles("hi", FITTED_PROFILES).mix == {"mr": 1}
    assert choose_profile("hi", FITTED_PROFILES) == FITTED_PROFILES["hi"]


def test_mixture_weights_apply_to_joint_distribution_of_type_and_severity():
    mixture = mix_profiles("mai", FITTED_PROFILES, {"hi": 4, "mr": 1, "te": 0})
    assert mixture.types == {"grammar": 0.8, "omission": 0.2}
    assert mixture.severities["grammar"] == {"high": 0.375, "low": 0.375, "medium": 0.25}


@pytest.mark.parametrize(
    ("weights", "message"), [({"gu": 1}, "names gu.*are hi, mr, ta"), ({"hi": 0}, "no language")]
)
def test_mixture_rejects_unrated_language_and_zero_weights(weights, message):
    with pytest.raises(IndicQEError, match=message):
        mix_profiles("mai", FITTED_PROFILES, weights)


def test_packaged_profiles_match_public_training_data(public_data, tmp_path):
    data_settings = load_params(Path(__file__).parents[2] / "params.yaml").presets["cpu"].data
    prepared = prepare_corpora(
        data_settings.model_copy(update={"seed": []}),
        {},
        [],
        CorpusDirectories(public_data, tmp_path),
    )
    assert read_profiles().fitted == fit_profiles(prepared.tables["train"])


def test_guided_operators_cover_90_percent_of_real_errors():
    for profile in read_profiles().fitted.values():
        assert sum(profile.types.get(name, 0) for name in GENERATORS["guided"].operators) > 0.9


DISTRIBUTIONS = st.dictionaries(st.sampled_from("abcd"), st.floats(0.01, 1), min_size=1)


@given(DISTRIBUTIONS, DISTRIBUTIONS)
def test_divergence_is_symmetric_and_bounded(first, second):
    assert compute_divergence(first, second) == pytest.approx(
        compute_divergence(second, first), abs=1e-9
    )
    assert compute_divergence(first, first) < 1e-9
    assert 0 <= compute_divergence(first, second) <= log(2) + 1e-9


def test_divergence_is_in_nats():
    assert compute_divergence({"a": 1}, {"b": 1}) == pytest.approx(log(2))
    assert compute_divergence({"a": 1}, {"a": 0.5, "b": 0.5}) == pytest.approx(0.75 * log(4 / 3))


def test_cross_validated_auc_detects_artifact_without_group_leakage():
    rng = np.random.default_rng(0)
    sources = ["".join(rng.choice(list("abcdefgh "), 30)) for _ in range(100)] * 2
    labels = np.tile(rng.random(100) < 0.5, 2)
    assert 0.3 < compute_cross_validated_auc(sources, labels, sources) < 0.7
    separable_texts = [
        text + " ... " * int(label) for text, label in zip(sources, labels, strict=True)
    ]
    assert compute_cross_validated_auc(separable_texts, labels, sources) > 0.9


def test_select_typed_error_rows_excludes_word_tag_corpora():
    def make_corpus_row(origin, *types):
        spans = [make_span("क ख", 0, 1, "mt", name, "low") for name in types]
        return {"origin": origin, "lang": "mr", "spans": spans}

    rows = [
        make_corpus_row("mqm", "grammar"),
        make_corpus_row("tags", "other"),
        make_corpus_row("mqm"),
        make_corpus_row("tags"),
        {"origin": "mqm"},
    ]
    assert select_typed_error_rows(make_table(rows)).index.tolist() == [0, 2]
    assert select_typed_error_rows(make_table()).empty
