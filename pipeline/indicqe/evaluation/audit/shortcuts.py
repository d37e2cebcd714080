"""Surface features that predict a label among rows of equal length and language."""

from collections import defaultdict
from statistics import NormalDist
from typing import TypedDict

import numpy as np
import pandas as pd

from indicqe.evaluation.audit.concordance import Concordance, compute_concordance_at_equal_length
from indicqe.evaluation.audit.surface import count_surface_features
from indicqe.segments import LABELS

ALL_LANGUAGES = "all"
SHORTCUT_TAU = 0.1
"""The minimum |τ| of a shortcut, regardless of its statistical significance."""
# Per corpus, language and label, over all features. One audit runs dozens of these tests.
_FALSE_POSITIVE_RATE = 0.001
_SIDES = ("mt", "src")


class Shortcut(TypedDict):
    """A record of audit.json: the feature (`cue`) that best predicts a label, if any varies."""

    lang: str
    label: str
    cue: str | None
    tau: float
    chance: float
    """The critical value of |τ| for this feature, given its frequency and the row count."""
    found: bool


def find_shortcuts(table: pd.DataFrame) -> list[Shortcut]:
    """Return one record per label and language of `table`, and a pooled one if it has several."""
    rated_rows = table[table[list(LABELS)].notna().any(axis="columns")]
    is_multilingual = rated_rows["lang"].nunique() > 1
    feature_counts = {side: dict(count_surface_features(rated_rows[side])) for side in _SIDES}
    lengths = {side: rated_rows[side].str.len().to_numpy() for side in _SIDES}
    concordances: dict[tuple[str, str], dict[str, Concordance]] = {}
    for (lang, _), group_indices in rated_rows.groupby(["lang", "src_lang"]).indices.items():
        scopes = [ALL_LANGUAGES, lang] if is_multilingual else [lang]
        for label in LABELS:
            label_values = rated_rows[label].to_numpy()
            indices = group_indices[~np.isnan(label_values[group_indices])]
            if not len(indices):
                continue
            accumulators = [
                concordances.setdefault((scope, label), defaultdict(Concordance))
                for scope in scopes
            ]
            for side in _SIDES:
                for feature, counts in feature_counts[side].items():
                    concordance = compute_concordance_at_equal_length(
                        counts[indices], label_values[indices], lengths[side][indices]
                    )
                    for accumulator in accumulators:
                        accumulator[f"{feature} in {side}"] += concordance
    keys = sorted(concordances, key=lambda key: (key[0] != ALL_LANGUAGES, key))
    return [_select_strongest(lang, label, concordances[lang, label]) for lang, label in keys]


def _select_strongest(lang: str, label: str, concordances: dict[str, Concordance]) -> Shortcut:
    """Return the feature with the largest |τ|, preferring the significant ones."""
    varying = {feature: value for feature, value in concordances.items() if value.variance}
    candidates = [Shortcut(lang=lang, label=label, cue=None, tau=0.0, chance=0.0, found=False)]
    for feature, concordance in varying.items():
        # Two-sided, with Bonferroni's correction for the number of features.
        z_score = NormalDist().inv_cdf(1 - _FALSE_POSITIVE_RATE / (2 * len(varying)))
        critical_value = z_score * concordance.null_standard_deviation
        candidates.append(
            Shortcut(
                lang=lang,
                label=label,
                cue=feature,
                tau=round(concordance.tau, 3),
                chance=round(min(critical_value, 1.0), 3),
                found=abs(concordance.tau) >= max(SHORTCUT_TAU, critical_value),
            )
        )
    return max(candidates, key=lambda candidate: (candidate["found"], abs(candidate["tau"])))
