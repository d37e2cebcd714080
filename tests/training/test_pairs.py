"""Ranked synthetic pairs, masked-LM adaptation and the reuse of those phases."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import torch
from toy import DATA, PAIRS, RANKING, TEST, make_toy_settings

from indicqe.segments import make_table, read_table, write_table
from indicqe.training import loop
from indicqe.training.pairs import compute_pair_losses
from indicqe.training.pretraining import Pretrained
from indicqe.training.rows import build_training_rows, get_originals
from indicqe.training.steps import TrainingSteps
from indicqe.training.text import select_text_rows
from indicqe.training.trainer import pretrain_model, train_model

PAIR_DATA = replace(DATA, synthetic=PAIRS)


@pytest.fixture(scope="module")
def regressor(train):
    return train("crossqe", corpus_weights={"rated+ref": 3}).regressors[0]


def test_originals_survive_parquet(tmp_path):
    write_table(PAIRS, tmp_path / "pairs.parquet")
    pd.testing.assert_frame_equal(read_table(tmp_path / "pairs.parquet"), PAIRS)


def test_pair_loss_is_squared_hinge_and_symmetric_without_margin():
    class FixedScores:
        def compute_scores_and_token_losses(self, examples, spans):
            return torch.tensor(examples), torch.zeros(len(examples))

    originals, corrupted = [2.0, 0.5, 0.5, 0.0], [0.0, 0.0, 0.0, 0.5]
    margins = torch.tensor([1.0, 1.0, 0.0, 0.0])
    losses = compute_pair_losses(FixedScores(), originals, corrupted, margins, [None] * 4)
    assert losses.tolist() == [0, 0.25, 0.25, 0.25]


@pytest.mark.parametrize("architecture", ["monotq", "comet", "kiwi"])
def test_pairs_teach_an_error_that_no_rated_row_has(train, architecture):
    # Few rated rows, so that their phase does not undo the pairs'.
    data = replace(PAIR_DATA, rated=DATA.rated[:12])
    ensemble = train(
        architecture, regime="two_stage", data=data, training=RANKING, synthetic_epochs=4
    )
    pairs = PAIRS[PAIRS["mt"] != PAIRS["original_mt"]]
    differences = ensemble.predict(get_originals(pairs)) - ensemble.predict(pairs)
    assert differences.mean() > 0.4


def test_rows_have_margins_reference_copies_and_replay(regressor):
    rated = DATA.rated.assign(da=1 - DATA.rated["mqm"])
    rated.loc[:47, "mqm"] = np.nan
    synthetic = PAIRS.assign(mqm=[0.8, 1, np.nan, 0] * (len(PAIRS) // 4))
    data = replace(DATA, rated=rated, synthetic=synthetic)
    rows = build_training_rows(data, "two_stage", regressor, RANKING)
    human, pairs, replay = (rows[rows["kind"] == kind] for kind in ("human", "synthetic", "replay"))
    assert pairs["margin"][:4].tolist() == pytest.approx([1, 0, 0.5, 3])
    assert human.groupby("ref")["weight"].agg(["size", "mean"]).to_numpy().tolist() == [
        [96, 1],
        [96, 3],
    ]
    assert set(human["label_kind"]) == {(0.5, -0.5, 0), (-0.5, 0.5, 0)}
    assert replay["spans"].map(len).value_counts().to_dict() == {0: 29, 1: 29}
    assert "replay" not in set(build_training_rows(data, "joint", regressor, RANKING)["kind"])


def test_pair_over_maximum_length_is_dropped(regressor):
    long_text = "कमल " * 200 + "कमल"
    pairs = PAIRS[:4].assign(mt=[long_text, "क", "ख", "ग"], original_mt=["क", long_text, "म", "ल"])
    rows = build_training_rows(replace(DATA, synthetic=pairs), "joint", regressor, RANKING)
    steps = TrainingSteps(regressor, rows[rows["kind"] == "synthetic"], 1, 10_000, seed=1)
    assert sorted(steps.batches[0]) == [0, 1]


def test_text_rows_are_even_over_languages_and_prefer_parallel_text():
    parallel = make_table(
        {"lang": lang, "src": "s", "ref": "r"} for lang in ["as", "hi"] + ["kn"] * 9
    )
    text = make_table({"lang": "as", "ref": "t"} for _ in range(9))
    rows = select_text_rows(parallel, text, {"as", "kn"}, 6)
    assert sorted(zip(rows["lang"], rows["src"], rows["mt"], strict=True)) == [
        *[("as", "", "t")] * 2,
        ("as", "s", "r"),
        *[("kn", "s", "r")] * 3,
    ]


def test_pretraining_is_reused_and_gives_the_model_of_one_run(tiny_model, tmp_path, monkeypatch):
    data = replace(PAIR_DATA, text=DATA.rated.assign(ref="", spans=None, origin="text"))
    training = RANKING.model_copy(update={"masked_lm_rows": 96})
    settings = make_toy_settings(tiny_model(), "crossqe", checks_per_epoch=2)
    arguments = ("crossqe", "two_stage", data, settings, training, 1)
    expected = train_model(*arguments).ensemble
    validations = expected.config.history.validations
    assert [result.phase for result in validations[::2]] == ["text", "synthetic", "human"]
    assert validations[1].loss < validations[0].loss
    pretrain_model(*arguments).save(tmp_path / "first")
    with monkeypatch.context() as patch:
        patch.setattr(loop, "TrainingSteps", None)  # any training now fails
        longer = settings.model_copy(update={"epochs": 5})
        pretrain_model("crossqe", "two_stage", data, longer, training, 1).save(tmp_path / "second")
        with pytest.raises(TypeError):
            pretrain_model(*arguments[:-1], 2)
    actual = train_model(*arguments, pretrained=Pretrained.load(tmp_path / "second")).ensemble
    np.testing.assert_array_equal(actual.predict(TEST), expected.predict(TEST))
    assert actual.config.history == expected.config.history
