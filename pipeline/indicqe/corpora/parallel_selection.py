"""Select the parallel pairs for synthesis: the first aligned ones, in a deterministic order."""

# The alignment filter loads torch.
__lazy_modules__ = ["indicqe.corpora.alignment_filter"]

from collections.abc import Callable, Collection, Iterable

import numpy as np
import pandas as pd

from indicqe.config.params import ParallelFilterSettings
from indicqe.corpora.alignment_filter import AlignmentFilter, load_alignment_encoder
from indicqe.corpora.decontamination import hash_text
from indicqe.corpora.public import CORPORA
from indicqe.languages import LANGUAGES
from indicqe.segments import concat_tables
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import log_message

# Independent of `seed_filter.pairs`, so that whether a pair passes does not depend on that count.
CALIBRATION_PAIRS = 200


def select_parallel_pairs(
    parallel_corpus: pd.DataFrame,
    targets: Iterable[str],
    settings: ParallelFilterSettings,
    optional_languages: Collection[str] = (),
) -> pd.DataFrame:
    """Return up to `settings.pairs` rows of `parallel_corpus` per language in `targets`.

    A smaller count gives a subset of a larger one. A target without a pair is an error, unless it
    is in `optional_languages`.
    """
    skipped_languages = set(optional_languages) - set(parallel_corpus["lang"].unique())
    pools = {
        lang: _sort_pairs(parallel_corpus, lang)
        for lang in targets
        if lang not in skipped_languages
    }
    pair_count = len(parallel_corpus) if settings.pairs == "all" else settings.pairs
    if settings.encoder is None:
        return concat_tables(pool.head(pair_count) for pool in pools.values())

    encoder = load_alignment_encoder(settings.encoder)
    selections = []
    for lang, pool in pools.items():
        alignment_filter = AlignmentFilter(encoder, pool.head(CALIBRATION_PAIRS))
        selected, evaluated_count = _select_first_passing(
            pool, pair_count, alignment_filter.compute_pass_mask
        )
        log_message(
            f"{lang}: {len(selected):,} of {evaluated_count:,} pairs passed the alignment filter"
        )
        selections.append(selected)
    return concat_tables(selections)


def _sort_pairs(parallel_corpus: pd.DataFrame, lang: str) -> pd.DataFrame:
    pairs = parallel_corpus[parallel_corpus["lang"] == lang]
    if pairs.empty:
        raise IndicQEError(
            f"there is no parallel pair in the target language {lang} ({LANGUAGES[lang].name}): "
            "list a corpus that has it in data.seed, add your own under `corpora` with "
            f"`use: seed`, or remove {lang} from data.targets"
        )
    texts = (f"{src}\n{ref}" for src, ref in zip(pairs["src"], pairs["ref"], strict=True))
    # The user's pairs sort first, or the far larger public corpora would displace most of them.
    is_public = pairs["origin"].isin(list(CORPORA)).to_numpy()
    return pairs.iloc[np.lexsort((np.fromiter(map(hash_text, texts), np.uint64), is_public))]


def _select_first_passing(
    pool: pd.DataFrame, count: int, compute_pass_mask: Callable[[pd.DataFrame], np.ndarray]
) -> tuple[pd.DataFrame, int]:
    """Return the first `count` rows of `pool` that pass, and the number of rows evaluated.

    No later row is given to `compute_pass_mask`.
    """
    passing_indices: list[int] = []
    evaluated_count = 0
    while len(passing_indices) < count and evaluated_count < len(pool):
        candidates = pool.iloc[evaluated_count : evaluated_count + count - len(passing_indices)]
        passing_indices += (
            evaluated_count + np.flatnonzero(compute_pass_mask(candidates))
        ).tolist()
        evaluated_count += len(candidates)
    return pool.iloc[passing_indices], evaluated_count
