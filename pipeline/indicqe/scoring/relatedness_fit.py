"""Fitting of the relatedness filter's thresholds per language, on true and shuffled pairs."""

from importlib.resources import files

import numpy as np
import pandas as pd
from ruamel.yaml import YAML

from indicqe.backbone.sentence_encoder import SentenceEncoder, normalize_vectors
from indicqe.config.types import Precision
from indicqe.corpora.decontamination import hash_text
from indicqe.models.relatedness_config import RelatednessConfig, Thresholds
from indicqe.scoring.relatedness import POOLING, WordMatcher

_MAX_PAIRS = 32
_MIN_PAIRS = 10
# The fraction of shuffled pairs that must fall below the word match threshold.
_WORD_MATCH_QUANTILE = 0.985
# The encoder supports a language if 90% of true pairs cover this fraction of the distance from the
# shuffled pairs' median similarity to 1. The probes are easier than real text, so they need more.
_MIN_SEPARATION = 0.47
_MIN_PROBE_SEPARATION = 0.62
# The threshold's relative position between the median similarities of shuffled and of true pairs.
_THRESHOLD_POSITION = 0.42


def fit_relatedness_config(
    rows: pd.DataFrame, encoder_name: str, precision: Precision = "auto"
) -> RelatednessConfig:
    """Fit thresholds for each language of `rows` or of the probes that the encoder supports.

    The model `encoder_name` runs in `precision`.
    """
    encoder = SentenceEncoder(encoder_name, precision, pooling=POOLING, use_cache=True)
    matcher = WordMatcher(encoder)
    samples, probes, thresholds_by_language = _sample_pairs(rows), _read_probes(), {}
    for lang in sorted(samples.keys() | probes.keys()):
        thresholds = None
        if lang in samples:
            thresholds = _fit_thresholds(
                _select_best_aligned_sample(samples[lang], matcher),
                encoder,
                matcher,
                _MIN_SEPARATION,
            )
        if lang in probes:
            thresholds = thresholds or _fit_thresholds(
                probes[lang], encoder, matcher, _MIN_PROBE_SEPARATION
            )
        if thresholds:
            thresholds_by_language[lang] = thresholds
    # Random matches hardly depend on the language, and a small sample may have too few.
    median_word_match = float(
        np.median([thresholds.word_match for thresholds in thresholds_by_language.values()] or [0])
    )
    for thresholds in thresholds_by_language.values():
        thresholds.word_match = round(max(thresholds.word_match, median_word_match), 4)
    return RelatednessConfig(
        encoder=encoder_name, revision=encoder.backbone.revision, languages=thresholds_by_language
    )


def _read_probes() -> dict[str, pd.DataFrame]:
    texts = YAML(typ="safe").load((files(__package__) / "probes.yaml").read_bytes())
    english = texts.pop("en")
    return {lang: pd.DataFrame({"en": english, "other": texts[lang]}) for lang in texts}


def _sample_pairs(rows: pd.DataFrame) -> dict[str, list[pd.DataFrame]]:
    """Return, by language, a sample of pairs with English per corpus, ordered by text hash."""
    target = rows["ref"].where(rows["ref"] != "", rows["mt"])
    from_english = rows["src_lang"] == "en"
    pairs = pd.DataFrame(
        {
            "lang": rows["lang"].where(from_english, rows["src_lang"]),
            "origin": rows["origin"],
            "en": rows["src"].where(from_english, target),
            "other": target.where(from_english, rows["src"]),
        }
    )[from_english ^ (rows["lang"] == "en")]
    pairs = pairs[pairs["en"].str.len().between(25, 160) & (pairs["other"] != "")]
    pairs = pairs.sort_values("en", key=lambda texts: texts.map(hash_text), kind="stable")
    samples: dict[str, list[pd.DataFrame]] = {}
    for (lang, _), corpus in pairs.groupby(["lang", "origin"]):
        if len(sample := corpus.drop_duplicates("en").head(_MAX_PAIRS)) >= _MIN_PAIRS:
            samples.setdefault(lang, []).append(sample)
    return samples


def _select_best_aligned_sample(samples: list[pd.DataFrame], matcher: WordMatcher) -> pd.DataFrame:
    """Misaligned pairs would make a supported language appear unsupported."""

    def compute_lower_quartile_match(pairs: pd.DataFrame) -> float:
        matches = matcher.compute_matches(pairs["en"].tolist(), pairs["other"].tolist())
        return float(np.quantile(matches, 0.25))

    return max(samples, key=compute_lower_quartile_match)


def _fit_thresholds(
    pairs: pd.DataFrame, encoder: SentenceEncoder, matcher: WordMatcher, min_separation: float
) -> Thresholds | None:
    english, others = pairs["en"].to_numpy(), pairs["other"].to_numpy()
    english_vectors, other_vectors = (
        normalize_vectors(encoder.embed(texts.tolist())) for texts in (english, others)
    )
    similarities = english_vectors @ other_vectors.T
    english_indices, other_indices = np.nonzero(~np.eye(len(pairs), dtype=bool))
    true_median = np.median(similarities.diagonal())
    shuffled_median = np.median(similarities[english_indices, other_indices])
    margin = np.quantile(similarities.diagonal(), 0.1) - shuffled_median
    if not margin > min_separation * (1 - shuffled_median):
        return None
    matches = matcher.compute_matches(
        english[english_indices].tolist(), others[other_indices].tolist()
    )
    return Thresholds(
        word_match=float(np.quantile(matches, _WORD_MATCH_QUANTILE)),
        similarity=round(
            float(shuffled_median + _THRESHOLD_POSITION * (true_median - shuffled_median)), 3
        ),
    )
