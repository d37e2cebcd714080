"""Splitting of rows into checked sentence pairs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import pandas as pd

from indicqe.scoring.checked_rows import CheckedRow, SentencePair
from indicqe.scoring.checks import ROW_CHECKS, check_sentence, run_checks
from indicqe.scoring.checks.findings import CheckContext, Flag, make_failure
from indicqe.scoring.checks.glossary import Glossary
from indicqe.scoring.relatedness import RelatednessFilter
from indicqe.scoring.row_scores import PairPrediction, RowResult, collect_flags, score_row
from indicqe.scoring.sentence_alignment import AlignmentInput, SentenceGroup, align_rows
from indicqe.text import normalise, replace_lookalikes


@dataclass(frozen=True)
class AlignedSentences:
    """Some checked rows, and those of their sentence pairs that a model scores."""

    rows: list[CheckedRow]

    @cached_property
    def _scorable_pairs(self) -> list[tuple[CheckedRow, SentencePair]]:
        return [(row, pair) for row in self.rows for pair in row.pairs if pair.is_scorable]

    @cached_property
    def table(self) -> pd.DataFrame:
        """`lang`, `src_lang`, `src`, `mt` and `ref` of each scorable pair."""
        return pd.DataFrame(
            [
                (row.lang, row.src_lang, pair.src, pair.mt, pair.ref)
                for row, pair in self._scorable_pairs
            ],
            columns=["lang", "src_lang", "src", "mt", "ref"],
            dtype="str",
        )

    @property
    def scorable_indices(self) -> range:
        return range(len(self._scorable_pairs))

    def flag_unrelated(self, is_unrelated: Callable[[pd.DataFrame], np.ndarray]) -> None:
        """Flag the pairs without a failure for which `is_unrelated` is true."""
        pairs = [pair for _, pair in self._scorable_pairs]
        indices = np.flatnonzero([pair.score_factor == 1 and pair.src != pair.mt for pair in pairs])
        for index in indices[is_unrelated(self.table.iloc[indices])]:
            pair = pairs[index]
            pair.add_findings([make_failure(Flag.UNRELATED, pair.mt, "mt", "mistranslation")])

    def score_rows(
        self, predictions: list[PairPrediction], typical_score: float = 0
    ) -> list[RowResult]:
        """Return the result of each row, given `predictions` for the pairs in `table`.

        A name that rightly stays untranslated scores at least `typical_score`.
        """
        remaining = iter(predictions)
        return [
            score_row(
                row,
                [(pair, next(remaining)) for pair in row.pairs if pair.is_scorable],
                typical_score,
            )
            for row in self.rows
        ]

    def compute_scores(self, qualities: np.ndarray, typical_score: float = 0) -> np.ndarray:
        """Return the score of each row, given only `qualities` from 0 to 1 for `table`."""
        predictions = [PairPrediction(quality) for quality in qualities.tolist()]
        return np.array([result.score for result in self.score_rows(predictions, typical_score)])

    def collect_flags(self) -> list[list[str]]:
        """Return the sorted, distinct flags that the checks gave each row."""
        return [collect_flags(row) for row in self.rows]


def split_sentences(
    rows: pd.DataFrame,
    glossary: Glossary | None = None,
    relatedness_filter: RelatednessFilter | None = None,
) -> AlignedSentences:
    """Split and check `rows`, which has language codes, original text and optionally `script`.

    A row that fails a check as a whole is not split. `glossary` lists the required terms.
    Sentences are aligned by the encoder of `relatedness_filter` in its languages, else by length.
    """
    normalise_cached = cache(normalise)
    scripts = rows["script"].tolist() if "script" in rows else [""] * len(rows)
    columns = (rows[name].tolist() for name in ("lang", "src_lang", "src", "mt", "ref"))
    checked_rows, splittable_rows, inputs = [], [], []
    for script, lang, src_lang, *original in zip(scripts, *columns, strict=True):
        normalised = [normalise_cached(text) for text in original]
        src, mt, ref = map(replace_lookalikes, normalised, (src_lang, lang, lang))
        context = CheckContext(lang, src_lang, script, glossary)
        whole_row = SentencePair(src, mt, ref, findings=check_sentence(src, mt, context))
        is_empty = not (src and whole_row.score_factor)
        row = CheckedRow(
            lang,
            src_lang,
            {"src": original[0], "mt": original[1]},
            {"src": normalised[0], "mt": normalised[1]},
            [whole_row],
            [] if is_empty else run_checks(ROW_CHECKS, src, mt, context),
        )
        checked_rows.append(row)
        if whole_row.score_factor == 1:
            thresholds = relatedness_filter and relatedness_filter.config.get_thresholds(
                src_lang, lang
            )
            threshold = thresholds.similarity if thresholds else None
            inputs.append(AlignmentInput((src, mt, ref), src_lang, lang, threshold))
            splittable_rows.append((row, context))
    alignments = align_rows(inputs, relatedness_filter.embed if relatedness_filter else None)
    for (row, context), alignment_input, groups in zip(
        splittable_rows, inputs, alignments, strict=True
    ):
        if len(groups) > 1:
            row.pairs = [
                _make_sentence_pair(alignment_input.texts, group, context) for group in groups
            ]
    return AlignedSentences(checked_rows)


def _make_sentence_pair(
    texts: tuple[str, str, str], group: SentenceGroup, context: CheckContext
) -> SentencePair:
    src, mt, ref = (
        text[slice(*text_range)].rstrip() for text, text_range in zip(texts, group, strict=True)
    )
    pair = SentencePair(src, mt, ref, group.src[0], group.mt[0])
    if src and mt:
        pair.add_findings(check_sentence(src, mt, context))
    elif src:
        pair.add_findings([make_failure(Flag.OMITTED_SENTENCE, src, "src", "omission")])
    elif mt:
        pair.add_findings([make_failure(Flag.ADDED_SENTENCE, mt, "mt", "addition")])
    return pair
