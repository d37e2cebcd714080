"""The training rows of a run: their kinds, targets, margins and weights."""

import zlib
from functools import partial

import numpy as np
import pandas as pd

from indicqe.config.architectures import CrossQESettings
from indicqe.config.params import TrainingSettings
from indicqe.config.types import Regime
from indicqe.models.regressor import Regressor
from indicqe.mqm import MAX_PENALTY, SEVERITY_WEIGHTS
from indicqe.segments import LABELS
from indicqe.training.data import TrainingData
from indicqe.training.labels import compute_mqm_scale, compute_targets
from indicqe.training.pretraining import get_pretraining_kinds, ranks_pairs
from indicqe.training.regimes import FEW_SHOT, HUMAN, REPLAY, SYNTHETIC, TEXT, uses_synthetic
from indicqe.training.validation import select_usable_rows

# In standard deviations of the labels. That of IndicMT-Eval is about one `very_high` error.
_MARGIN_PER_PENALTY = 1 / SEVERITY_WEIGHTS["very_high"]
_MAX_MARGIN = 3.0
_MARGIN_WITHOUT_SPANS = 0.5
# The edits of the other kinds of synthetic row need not change the meaning.
_DETECTABLE_KINDS = ("fact:", "language:", "short:")


def build_training_rows(
    data: TrainingData,
    regime: Regime,
    regressor: Regressor,
    training: TrainingSettings,
) -> pd.DataFrame:
    """Return the rows of `data` that train `regressor` under `regime`.

    The added columns are `kind`, `target`, `weight`, and `margin`, which is NaN unless the row is
    ranked against its original.
    """
    standardise = partial(compute_targets, labels=training.labels, by=training.standardise_by)
    synthetic = data.synthetic if uses_synthetic(regime) else data.synthetic[:0]
    adapts = TEXT in get_pretraining_kinds(regime, regressor.settings, training)
    tables = [
        data.rated.assign(kind=HUMAN, target=standardise(data.rated)),
        _label_synthetic_rows(synthetic, data.rated, regressor, training),
        data.few_shot.assign(kind=FEW_SHOT, target=standardise(data.few_shot)),
        (data.text if adapts else data.text[:0]).assign(kind=TEXT, target=0.0),
    ]
    rows = select_usable_rows(pd.concat(tables, ignore_index=True), regressor.needs_reference)
    rows = _weight_rows(rows, regressor, training)
    if isinstance(settings := regressor.settings, CrossQESettings):
        rows = _add_detector_columns(rows)
        if regime == "two_stage":
            rows = pd.concat([rows, _make_replay_rows(rows, settings.replay_fraction)])
        rows = rows.assign(is_replay=rows["kind"] == REPLAY, label_kind=_encode_label_kinds(rows))
    return rows.reset_index(drop=True)


def get_originals(rows: pd.DataFrame) -> pd.DataFrame:
    """Return the error-free pair of each of the synthetic `rows`."""
    return rows.assign(
        src=rows["original_src"],
        mt=rows["original_mt"],
        spans=pd.Series([[] for _ in range(len(rows))], rows.index, dtype=object),
    )


def _label_synthetic_rows(
    synthetic: pd.DataFrame, rated: pd.DataFrame, regressor: Regressor, training: TrainingSettings
) -> pd.DataFrame:
    if ranks_pairs(regressor.settings, training) and "original_mt" in synthetic:
        margins = _MARGIN_PER_PENALTY * MAX_PENALTY * (1 - synthetic["mqm"])
        margins = margins.clip(upper=_MAX_MARGIN).fillna(_MARGIN_WITHOUT_SPANS)
        return synthetic.assign(kind=SYNTHETIC, target=0.0, margin=margins)
    mean, standard_deviation = compute_mqm_scale(rated, synthetic)
    targets = (synthetic["mqm"] - mean) / standard_deviation
    return synthetic.assign(kind=SYNTHETIC, target=targets, margin=np.nan)


def _weight_rows(
    rows: pd.DataFrame, regressor: Regressor, training: TrainingSettings
) -> pd.DataFrame:
    settings, weight_keys = regressor.settings, rows["origin"]
    if regressor.accepts_reference:
        # A rated row with a reference is used twice, so that the model also learns to do without.
        has_reference = (rows["ref"] != "") & (rows["kind"] != SYNTHETIC)
        weight_keys = pd.concat([weight_keys, weight_keys[has_reference] + "+ref"])
        rows = pd.concat(
            [rows.assign(ref=rows["ref"].mask(has_reference, "")), rows[has_reference]]
        )
    weights = np.array([settings.corpus_weights.get(key, 1.0) for key in weight_keys])
    weights = weights * np.where(rows["kind"] == SYNTHETIC, training.synthetic_weight, 1.0)
    in_subsample = rows["id"].map(_hash_to_fraction) < settings.data_share
    return rows.assign(weight=weights)[(weights > 0) & (in_subsample | (rows["kind"] == FEW_SHOT))]


def _add_detector_columns(rows: pd.DataFrame) -> pd.DataFrame:
    is_worthless = np.array(
        [any(span["type"] == "non_translation" for span in spans or ()) for spans in rows["spans"]],
        dtype=bool,
    )
    is_detectable = rows["system"].str.startswith(_DETECTABLE_KINDS) | is_worthless
    return rows.assign(is_detectable=is_detectable & (rows["kind"] == SYNTHETIC))


def _make_replay_rows(rows: pd.DataFrame, fraction: float) -> pd.DataFrame:
    """Return `fraction` of a pair per rated row. Without them the detector would be forgotten."""
    pair_count = round(fraction * (rows["kind"] == HUMAN).sum())
    corrupted = rows[rows["is_detectable"]].head(pair_count)
    if corrupted.empty or "original_mt" not in corrupted:
        return rows[:0]
    pairs = pd.concat([corrupted, get_originals(corrupted)])
    return pairs.assign(kind=REPLAY, margin=np.nan, weight=1.0)


def _encode_label_kinds(rows: pd.DataFrame) -> list[tuple[float, ...]]:
    """Return each rated row's first label as a one-hot vector, minus the mean of the distinct ones.

    The outputs of the label kinds in training then average to the score.
    """
    is_rated = rows["kind"].isin([HUMAN, FEW_SHOT]).to_numpy()
    one_hot = np.eye(len(LABELS))[rows[list(LABELS)].notna().to_numpy().argmax(axis=1)]
    if is_rated.any():
        one_hot -= np.unique(one_hot[is_rated], axis=0).mean(axis=0)
    return list(map(tuple, (one_hot * is_rated[:, None]).tolist()))


def _hash_to_fraction(row_id: str) -> float:
    return zlib.crc32(row_id.encode()) / 2**32
