"""Build the rated and unrated tables, which have no held-out sentence in common."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import pandas as pd

from indicqe.config.params import DataSettings, UserCorpus
from indicqe.config.types import Use
from indicqe.corpora.corpus_filter import (
    FILTER_ORDER,
    REJECTED_COLUMNS,
    CorpusFilter,
    FilterResult,
    RowCounts,
    describe_reasons,
)
from indicqe.corpora.held_out import split_held_out
from indicqe.corpora.specs import (
    UNRATED_USES,
    USES,
    CorpusDirectories,
    CorpusSpec,
    choose_corpora,
    get_parallel_languages,
    load_corpus_spec,
)
from indicqe.segments import concat_tables
from indicqe.utils.errors import IndicQEError


@dataclass(frozen=True)
class PreparedCorpora:
    tables: dict[Use, pd.DataFrame]
    held_out_rows: pd.DataFrame
    """The parallel pairs and machine translations that are reserved for challenge pairs."""
    unnormalised_test_rows: pd.DataFrame
    """The test rows before normalising, on which third-party metrics give their standard scores."""
    rejected_rows: pd.DataFrame
    counts: list[RowCounts]


def prepare_corpora(
    data: DataSettings,
    corpora: Mapping[str, UserCorpus],
    targets: Collection[str],
    directories: CorpusDirectories,
) -> PreparedCorpora:
    """Load and filter the corpora that `data` names, and the user's `corpora`.

    Their files are in `directories`, and `targets` are the languages to synthesize for. No label of
    a test row or of an unseen language affects the train, dev or unrated tables.

    Raises:
        IndicQEError: If a corpus is unfit for its use, or a user's corpus has no usable row.
    """
    corpus_filter = CorpusFilter(data.unseen, data.most_rows)
    results: dict[CorpusSpec, FilterResult] = {}
    unnormalised_tables = []
    specs = choose_corpora(data, corpora)
    for spec in sorted(specs, key=_get_filter_priority):
        corpus = load_corpus_spec(spec, directories, targets)
        _validate_corpus(spec, corpus.table, data.unseen, targets)
        result = corpus_filter.filter_corpus(spec, corpus)
        if spec.is_user_corpus and result.accepted_rows.empty:
            reasons = describe_reasons(result.rejected_rows["reason"].value_counts().to_dict())
            raise IndicQEError(f"corpora.{spec.name} has no usable row ({reasons or 'empty'})")
        results[spec] = result
        if spec.use == "test":
            unnormalised_tables.append(corpus.table)
    results, held_out_rows = split_held_out(results, data.held_out)
    tables = {
        use: concat_tables(results[spec].accepted_rows for spec in results if spec.use == use)
        for use in USES
    }
    rejected_tables = [pd.DataFrame(columns=REJECTED_COLUMNS, dtype="str")]
    rejected_tables += [result.rejected_rows for result in results.values()]
    return PreparedCorpora(
        tables,
        held_out_rows,
        concat_tables(unnormalised_tables),
        pd.concat(rejected_tables, ignore_index=True),
        [entry for result in results.values() for entry in result.counts],
    )


def _get_filter_priority(spec: CorpusSpec) -> tuple[int, bool]:
    # The user's text comes first, or public text would use up `most_rows.text`.
    return FILTER_ORDER.index(spec.use), spec.use == "text" and not spec.is_user_corpus


def _validate_corpus(
    spec: CorpusSpec,
    table: pd.DataFrame,
    unseen_languages: Collection[str],
    targets: Collection[str],
) -> None:
    """Raise IndicQEError if `table` is unfit for `spec.use`, rather than reject its rows."""
    name = f"corpora.{spec.name}" if spec.is_user_corpus else spec.name
    if spec.use in UNRATED_USES:
        if len(table) and (table["ref"] == "").all():
            raise IndicQEError(
                f"{name} has no reference translations, which `use: {spec.use}` requires"
            )
        if unused_languages := sorted(
            set(table["lang"].unique()) - get_parallel_languages(targets)
        ):
            row_kind = "sentences" if spec.use == "text" else "pairs"
            raise IndicQEError(
                f"{name} has {row_kind} in {', '.join(unused_languages)}, which no stage would "
                "use: add to data.targets in the preset, or remove those rows from the file"
            )
    elif spec.is_user_corpus and spec.use != "test":
        languages = {*table["lang"].unique(), *table["src_lang"].unique()}
        if reserved_languages := sorted(languages.intersection(unseen_languages)):
            raise IndicQEError(
                f"{name} has {spec.use} ratings in {', '.join(reserved_languages)}, which "
                "data.unseen reserves for testing: remove the language from data.unseen in the "
                "preset (its results are then no longer zero-shot), or set `use: test`"
            )
