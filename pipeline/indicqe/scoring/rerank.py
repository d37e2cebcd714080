"""Selection of each source's best candidate, by quality estimation or by minimum Bayes risk."""

# `indicqe rerank` validates its input with this module before torch loads.
__lazy_modules__ = ["indicqe.scoring.scorer"]

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from indicqe.corpora.readers.columns import get_role
from indicqe.corpora.readers.raw_table import BATCH_ROWS
from indicqe.scoring.checks.findings import FAILURE_SCORE_FACTOR
from indicqe.scoring.inputs import Chunk, iter_validated_lines, parse_language_pair
from indicqe.scoring.references import score_rows, select_reference_columns
from indicqe.scoring.scorer import Scorer
from indicqe.text import normalise
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import track_progress

MAX_MBR_CANDIDATES = 500
_MBR_PAIR_BATCH_SIZE = 50_000
_SOURCE_COLUMNS = ["src_lang", "lang", "src"]


def select_best_candidates(
    scorer: Scorer, rows: pd.DataFrame, group_indices: np.ndarray
) -> pd.DataFrame:
    """Return `score` and `flags` of each group's best row, indexed by its position in `rows`.

    `group_indices` numbers each row's group, from 0. Ties go to the first row. A `scorer` that
    needs references uses the candidates as pseudo-references. Candidates that differ only in
    whitespace or Unicode normal form are scored once.
    """
    scorer.validate_dev_kendall()
    normalise_cached = cache(normalise)
    uses_mbr = scorer.ensemble.needs_reference
    reference_names = [] if uses_mbr else select_reference_columns(rows.columns)
    candidates = rows.reindex(
        columns=["lang", "src_lang", "script", *reference_names], fill_value=""
    ).reset_index(drop=True)
    candidates = candidates.assign(group=group_indices, ref=candidates.get("ref", ""))
    for side in ("src", "mt"):
        candidates[side] = pd.array(
            [normalise_cached(text) for text in rows[side].tolist()], dtype="str"
        )
    candidates["multiplicity"] = candidates.groupby(["group", "mt"])["mt"].transform("size")
    candidates = candidates.drop_duplicates(["group", "mt"])
    group_sizes = np.bincount(candidates["group"])
    if uses_mbr and group_sizes.max(initial=0) > MAX_MBR_CANDIDATES:
        raise IndicQEError(
            f"source {group_sizes.argmax() + 1} has {group_sizes.max():,} distinct candidates, "
            f"over MBR's limit of {MAX_MBR_CANDIDATES}; use fewer, or a reference-free model"
        )
    chunk_indices = (
        np.cumsum(group_sizes**2) // _MBR_PAIR_BATCH_SIZE
        if uses_mbr
        else np.cumsum(group_sizes) // BATCH_ROWS
    )
    chunks = list(candidates.groupby(chunk_indices[candidates["group"]]).indices.values())
    best_rows = [pd.DataFrame({"score": np.zeros(0), "flags": []}, index=np.zeros(0, dtype=int))]
    for row_indices in track_progress(chunks, "All sources") if len(chunks) > 1 else chunks:
        chunk = candidates.iloc[row_indices]
        scored_rows = (_compute_expected_utility if uses_mbr else score_rows)(scorer, chunk)
        scored_rows = scored_rows[["score", "flags"]].set_axis(chunk.index)
        # A candidate without a score has no known fault, so it outranks the failed ones only.
        ranks = scored_rows["score"].fillna(FAILURE_SCORE_FACTOR)
        best_rows.append(scored_rows.loc[ranks.groupby(chunk["group"]).idxmax()])
    return pd.concat(best_rows)


def _compute_expected_utility(scorer: Scorer, candidates: pd.DataFrame) -> pd.DataFrame:
    """Return the mean score against the group's unflagged candidates, times the flag penalty."""
    sentences = scorer.inspect(candidates)
    penalty_factors = sentences.compute_scores(np.ones(len(sentences.scorable_indices)))
    flags = sentences.collect_flags()
    candidates = candidates.reset_index(drop=True)
    is_unflagged = pd.Series([not row_flags for row_flags in flags])
    is_group_flagged = ~is_unflagged.groupby(candidates["group"]).transform("any")
    references = candidates[is_unflagged | (is_group_flagged & (candidates["mt"] != ""))]
    pairs = (candidates[[*_SOURCE_COLUMNS, "mt", "group"]].reset_index(names="candidate")).merge(
        references[["group", "mt", "multiplicity"]].rename(columns={"mt": "ref"}), on="group"
    )
    utility = scorer.calibrate(scorer.ensemble.predict(pairs))
    totals, reference_counts = (
        np.bincount(pairs["candidate"], weights, len(candidates))
        for weights in (utility * pairs["multiplicity"], pairs["multiplicity"])
    )
    return pd.DataFrame(
        {"score": penalty_factors * totals / reference_counts.clip(min=1), "flags": flags}
    )


def group_candidates(table: Chunk) -> np.ndarray:
    """Return a group index for each row of `table`, grouping by source.

    An `id` or `line` column with repeated values separates groups that have equal sources.
    """
    keys = table.rows[_SOURCE_COLUMNS].assign(src=table.rows["src"].map(cache(normalise)))
    for name in table.input_columns.columns:
        if name == "line" or get_role(name) in ("id", "seg_id"):
            keys_with_id = keys.assign(row_id=table.input_columns[name].map(str))
            # An id that only numbers the rows rarely repeats within one source.
            if keys_with_id.duplicated(keep=False).mean() > 0.5:
                keys = keys_with_id.rename(columns={"row_id": f"by {name}"})
    return np.asarray(keys.groupby(list(keys.columns), sort=False).ngroup())


def read_n_best(
    src: Path, n_best: Path, candidate_count: int, lang: str | None, src_lang: str
) -> Chunk:
    """Read `n_best`, which has `candidate_count` lines per line of `src`, as comet-mbr does.

    The candidates are translations from `src_lang` into `lang`.
    """
    languages = parse_language_pair(lang, src_lang)
    sources, texts = (
        [text for _, (text,) in iter_validated_lines([path])] for path in (src, n_best)
    )
    for lines, expected_count in (
        (sources, -(-len(texts) // candidate_count)),
        (texts, len(sources) * candidate_count),
    ):
        while len(lines) > expected_count and not lines[-1].strip():
            lines.pop()
    if len(texts) != candidate_count * len(sources):
        raise IndicQEError(
            f"{src} has {len(sources):,} lines and {n_best} has {len(texts):,}; with "
            f"{candidate_count} candidates each, it needs {candidate_count * len(sources):,}"
        )
    line_index, rank_index = np.divmod(np.arange(len(texts)), candidate_count)
    columns = {"line": line_index + 1, "rank": rank_index + 1, **languages}
    rows = pd.DataFrame(
        {**columns, "src": np.array(sources, dtype=object)[line_index], "mt": texts}
    )
    return Chunk(rows.drop(columns="script"), rows)
