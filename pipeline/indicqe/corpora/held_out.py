"""Reserve sources of the unrated corpora for challenge pairs, in all languages at once."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import pandas as pd

from indicqe.corpora.corpus_filter import FilterResult
from indicqe.corpora.decontamination import NO_WORDS, HeldOutSentences
from indicqe.corpora.specs import CorpusSpec
from indicqe.segments import concat_tables

MAX_SOURCES_PER_CORPUS = 300
MIN_LANGUAGE_PAIRS = 20
"""A language with fewer parallel pairs keeps all of them for training."""
_KEY_RANGE = 2**64


def split_held_out(
    results: Mapping[CorpusSpec, FilterResult], fraction: float
) -> tuple[dict[CorpusSpec, FilterResult], pd.DataFrame]:
    """Hold out the sources whose keys are in the lowest `fraction` of the key range.

    Returns:
        `results` with the held-out sentences rejected from all unrated corpora, and the held-out
        parallel pairs and machine translations.
    """
    source_keys = _select_source_keys(results, fraction)
    masks = {
        spec: result.accepted_keys["src"].isin(source_keys)
        for spec, result in results.items()
        if spec.use in ("seed", "machine")
    }
    rows = concat_tables(results[spec].accepted_rows[mask] for spec, mask in masks.items())
    sentences = HeldOutSentences("held-out")
    sentences.add(rows)
    remaining_results = dict(results)
    for spec, result in results.items():
        if spec in masks:
            overlaps = sentences.find_rejection_reasons(result.accepted_keys)
            remaining_results[spec] = result.reject_rows(
                spec.use, {"held out": masks[spec]} | overlaps
            )
        elif spec.use == "text":
            overlaps = sentences.find_text_overlaps(result.accepted_keys)
            remaining_results[spec] = result.reject_rows(spec.use, overlaps)
    return remaining_results, rows


def _select_source_keys(results: Mapping[CorpusSpec, FilterResult], fraction: float) -> np.ndarray:
    pair_counts: Counter[str] = Counter()
    for spec, result in results.items():
        if spec.use == "seed":
            pair_counts.update({entry["lang"]: entry["kept"] for entry in result.counts})
    small_languages = [lang for lang, count in pair_counts.items() if count < MIN_LANGUAGE_PAIRS]

    training_keys = [np.array([NO_WORDS], dtype=np.uint64)]
    for spec, result in results.items():
        if spec.use == "train":
            training_keys.append(result.accepted_keys.to_numpy().ravel())
        elif spec.use == "seed":
            is_small = result.accepted_rows["lang"].isin(small_languages)
            training_keys.append(result.accepted_keys.loc[is_small, "src"].to_numpy())
    excluded_keys = np.concatenate(training_keys)

    selected_keys = [np.empty(0, dtype=np.uint64)]
    for spec, result in results.items():
        if spec.use in ("seed", "machine"):
            # Rejected sources count too, so that the cutoff is the same for any target languages.
            keys = result.source_keys[result.source_keys < int(fraction * _KEY_RANGE)]
            selected_keys.append(keys[~np.isin(keys, excluded_keys)][:MAX_SOURCES_PER_CORPUS])
    return np.concatenate(selected_keys)
