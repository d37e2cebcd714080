"""Selection of each target language's challenge pairs from the generators of synthetic rows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any, NamedTuple

import pandas as pd

from indicqe.config.params import SynthesisSettings
from indicqe.evaluation.critical import GOOD
from indicqe.evaluation.held_out import kinds
from indicqe.evaluation.summary import is_sample
from indicqe.segments import make_table
from indicqe.synthesis.kinds import fact, language, machine, short
from indicqe.synthesis.kinds.context import SynthesisContext, SyntheticRow
from indicqe.text import make_source_key

# A false alarm rate of a few percent needs more rows than an AUC does.
_MIN_GOOD_ROWS_PER_PAIR = 3


class _Original(NamedTuple):
    src_lang: str
    src: str
    mt: str


def make_held_out_pairs(
    held_out: pd.DataFrame, parallel_corpus: pd.DataFrame, languages: Iterable[str], max_pairs: int
) -> pd.DataFrame:
    """Return up to `max_pairs` pairs of each kind of error, for each of `languages`.

    `held_out` has parallel pairs, whose `mt` is empty, and weak MT output with references.
    `parallel_corpus`, the training seed text, supplies only vocabulary for the fact errors. The
    result has no `ref`, and `kinds` describes its layout.
    """
    if not max_pairs:
        return make_table()
    pairs = held_out[held_out["mt"] == ""]
    context = SynthesisContext(
        pairs,
        pairs,
        SynthesisSettings(generator="plain"),
        machine_translations=held_out[held_out["mt"] != ""],
        held_out=True,
    )
    fact_context = replace(context, parallel_corpus=parallel_corpus)
    origin = kinds.SAMPLE_HELD_OUT if held_out["origin"].map(is_sample).any() else kinds.HELD_OUT
    return make_table(
        {**row, "id": f"{origin}#{lang}-{index}", "lang": lang, "origin": origin}
        for lang in sorted(set(languages) & set(held_out["lang"]))
        for index, row in enumerate(_make_language_rows(lang, context, fact_context, max_pairs))
    )


def _make_language_rows(
    lang: str, context: SynthesisContext, fact_context: SynthesisContext, max_pairs: int
) -> Iterator[dict[str, Any]]:
    selected = _select_pairs(_generate_candidates(lang, context, fact_context), max_pairs)
    sentence_count = sum(kinds.SHORT_STRING not in rows for rows in selected.values())
    pairs = context.select_pairs(lang)
    originals = map(_Original, pairs["src_lang"], pairs["src"], pairs["ref"])
    unused_originals = [original for original in originals if original not in selected]
    missing_count = max(0, _MIN_GOOD_ROWS_PER_PAIR * max_pairs - sentence_count)
    selected |= {original: {} for original in unused_originals[:missing_count]}
    for original, row_by_kind in selected.items():
        yield {**original._asdict(), "system": GOOD, "spans": []}
        for kind, row in row_by_kind.items():
            texts = {"src_lang": row.src_lang, "src": row.src, "mt": row.mt}
            yield {**texts, "system": kind, "spans": row.spans}


def _generate_candidates(
    lang: str, context: SynthesisContext, fact_context: SynthesisContext
) -> dict[str, list[SyntheticRow]]:
    """Return the corrupted rows of `lang` by kind."""
    candidates: dict[str, list[SyntheticRow]] = {kind: [] for kind in kinds.KINDS}
    for kind, generate_rows in (
        (kinds.WRONG_LANGUAGE, language.generate_rows),
        (kinds.SHORT_STRING, short.generate_rows),
        (kinds.WEAK_MT, machine.generate_rows),
    ):
        candidates[kind] += generate_rows(lang, context, Random(lang))
    for row in fact.generate_rows(lang, fact_context, Random(lang)):
        candidates["number" if row.operators[0] == "unit" else row.operators[0]].append(row)
    return candidates


def _select_pairs(
    candidates: dict[str, list[SyntheticRow]], max_pairs: int
) -> dict[_Original, dict[str, SyntheticRow]]:
    """Choose `max_pairs` of each kind of `candidates`, sharing originals to reduce scoring time."""
    selected: dict[_Original, dict[str, SyntheticRow]] = {}

    def get_priority(row: SyntheticRow) -> tuple[bool, bool]:
        # An edit of the translation is closer to an MT error than an edit of the source.
        return row.src != row.original_src, _get_original(row) not in selected

    # Rare kinds choose first, since the others can reuse their originals. Short strings choose
    # last, so that they do not become the originals of the other kinds.
    for kind in sorted(
        candidates, key=lambda name: (name == kinds.SHORT_STRING, len(candidates[name]))
    ):
        # A kind uses a source once, so that its pairs are independent.
        row_by_source: dict[str, SyntheticRow] = {}
        for row in sorted(candidates[kind], key=get_priority):
            row_by_source.setdefault(make_source_key(row.original_src), row)
        for row in islice(row_by_source.values(), max_pairs):
            selected.setdefault(_get_original(row), {})[kind] = row
    return selected


def _get_original(row: SyntheticRow) -> _Original:
    return _Original(row.src_lang, row.original_src, row.original_mt)
