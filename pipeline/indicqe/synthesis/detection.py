"""A classifier two-sample test of synthetic against real erroneous translations."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypedDict

import numpy as np
import pandas as pd
import regex
from sacrebleu import CHRF
from scipy import sparse
from scipy.stats import mannwhitneyu

from indicqe.config.params import SynthesisSettings
from indicqe.mqm import select_typed_error_rows
from indicqe.segments import concat_tables
from indicqe.synthesis.generate import synthesize
from indicqe.synthesis.kinds.context import SynthesisContext
from indicqe.synthesis.lexicon import sort_by_digest
from indicqe.synthesis.profile import Profile
from indicqe.synthesis.words import WORD_PATTERN
from indicqe.text import make_source_key

_MIN_SOURCES, _MAX_SOURCES = 10, 100
_ROWS_PER_SOURCE = 5
_FOLD_COUNT = 5
_WORD_RUN_PATTERN = regex.compile(rf"{WORD_PATTERN.pattern}(?: {WORD_PATTERN.pattern})*")


class DetectionResult(TypedDict):
    lang: str
    sources: int
    real_rows: int
    synthetic_rows: int
    auc: dict[str, dict[str, float]]
    """By feature set, then by the synthetic rows that are compared with the real ones."""
    chrf: dict[str, float | None]
    """Mean chrF against the reference, by kind of row."""


def measure_detectability(
    train: pd.DataFrame,
    parallel_corpus: pd.DataFrame,
    fitted: Mapping[str, Profile],
    settings: SynthesisSettings,
    seed: int,
) -> DetectionResult | str:
    """Return the result for the rated language with the most parallel text, or why there is none.

    Args:
        train: Rated rows, which supply the real errors and the references to corrupt.
        parallel_corpus: Further pairs from which the lexicon is induced.
        fitted: The error profile of each rated language.
        settings: The generator and its models.
        seed: The random seed.
    """
    rated_rows = select_typed_error_rows(train)
    rated_rows = rated_rows[(rated_rows["ref"] != "") & rated_rows["lang"].isin(fitted)]
    rated_rows = rated_rows.assign(source=rated_rows["src"].map(make_source_key))
    source_counts = _select_error_rows(rated_rows).groupby("lang")["source"].nunique()
    langs = source_counts.index[source_counts >= _MIN_SOURCES]
    if langs.empty:
        return (
            f"no training language has {_MIN_SOURCES} sources with a reference and a translation "
            "with typed error spans"
        )
    lang = max(
        langs, key=lambda code: ((parallel_corpus["lang"] == code).sum(), source_counts[code])
    )
    rated_rows = rated_rows[rated_rows["lang"] == lang]
    pairs = sort_by_digest(_select_error_rows(rated_rows))
    pairs = pairs.drop_duplicates("source").head(_MAX_SOURCES)
    real_rows = rated_rows[rated_rows["source"].isin(pairs["source"])]
    real_error_rows = _select_error_rows(real_rows)

    settings = settings.model_copy(update={"blunt_share": 0.0, "mix": {"mqm": 1.0}})
    context = SynthesisContext(pairs, pd.concat([parallel_corpus, rated_rows]), settings)

    def synthesize_rows(profile: Profile, row_count: int) -> pd.DataFrame:
        rows = concat_tables(synthesize(context, {lang: profile}, row_count, seed))
        return rows.assign(source=rows["src"].map(make_source_key))

    synthetic_rows = synthesize_rows(fitted[lang], _ROWS_PER_SOURCE * len(pairs))
    corrupted_rows = _select_error_rows(synthetic_rows)
    if corrupted_rows["source"].nunique() < _MIN_SOURCES:
        return f"fewer than {_MIN_SOURCES} sources in {lang} got a synthetic error"
    # Human and machine wording differ, so the classes are separable even without errors.
    control_rows = synthesize_rows(fitted[lang].model_copy(update={"counts": {0: 1.0}}), len(pairs))
    comparisons = {"with errors": corrupted_rows, "without errors": control_rows}
    return DetectionResult(
        lang=lang,
        sources=len(pairs),
        real_rows=len(real_error_rows),
        synthetic_rows=len(corrupted_rows),
        auc={
            feature_set: {
                name: _compute_auc(real_error_rows, comparison_rows, feature_set)
                for name, comparison_rows in comparisons.items()
            }
            for feature_set in ("characters", "punctuation")
        },
        chrf={
            f"{name}, {label}": _compute_mean_chrf(rows[rows["spans"].map(bool) == has_errors])
            for name, rows in (("real", real_rows), ("synthetic", synthetic_rows))
            for label, has_errors in (("error-free", False), ("flawed", True))
        },
    )


def _select_error_rows(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.loc[rows["spans"].map(bool).astype(bool)]


def _compute_mean_chrf(rows: pd.DataFrame) -> float | None:
    rows, chrf = rows[rows["ref"] != ""], CHRF()
    scores = [chrf.sentence_score(row.mt, [row.ref]).score for row in rows.itertuples()]
    return round(float(np.mean(scores)), 1) if scores else None


def _compute_auc(real_rows: pd.DataFrame, comparison_rows: pd.DataFrame, feature_set: str) -> float:
    texts = [*real_rows["mt"], *comparison_rows["mt"]]
    if feature_set == "punctuation":
        texts = [_WORD_RUN_PATTERN.sub("w", text) for text in texts]
    is_synthetic = np.arange(len(texts)) >= len(real_rows)
    groups = [*real_rows["source"], *comparison_rows["source"]]
    return round(compute_cross_validated_auc(texts, is_synthetic, groups), 3)


def compute_cross_validated_auc(
    texts: Sequence[str], labels: np.ndarray, groups: Sequence[str]
) -> float:
    """Return the AUC of ridge regression from the character n-grams of `texts` to `labels`.

    `labels` is boolean. Rows with the same value in `groups` are in the same fold.
    """
    features = _compute_tf_idf(texts)
    kernel = (features @ features.T).toarray()
    folds = np.unique(groups, return_inverse=True)[1] % _FOLD_COUNT
    u_statistic = pair_count = 0.0
    for fold in range(_FOLD_COUNT):
        is_test, is_train = folds == fold, folds != fold
        regularised_kernel = kernel[np.ix_(is_train, is_train)] + np.eye(is_train.sum())
        weights = np.linalg.solve(regularised_kernel, labels[is_train] - labels[is_train].mean())
        scores = (kernel[np.ix_(is_test, is_train)] @ weights).round(9)
        # Folds' scores are on different scales, so rows are compared within a fold only.
        positives, negatives = scores[labels[is_test]], scores[~labels[is_test]]
        if len(positives) and len(negatives):
            u_statistic += mannwhitneyu(positives, negatives, method="asymptotic").statistic
            pair_count += len(positives) * len(negatives)
    return float(u_statistic / pair_count)


def _compute_tf_idf(texts: Sequence[str]) -> sparse.csr_array:
    column_by_ngram: dict[str, int] = {}
    counts: Counter[tuple[int, int]] = Counter()
    for row, text in enumerate(f"^{text}$" for text in texts):
        counts.update(
            (row, column_by_ngram.setdefault(text[start : start + order], len(column_by_ngram)))
            for order in range(1, 6)
            for start in range(len(text) - order + 1)
        )
    rows, columns = np.array(list(counts)).T
    values = np.log1p(list(counts.values())) * np.log1p(len(texts) / np.bincount(columns))[columns]
    values /= np.sqrt(np.bincount(rows, values**2))[rows]
    return sparse.csr_array((values, (rows, columns)))
