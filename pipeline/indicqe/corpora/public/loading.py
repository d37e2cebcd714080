"""Convert the rows of a public corpus's reader to segment tables."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd

from indicqe.corpora.public.corpus import Corpus
from indicqe.segments import Span, make_span, make_table
from indicqe.utils.errors import IndicQEError


@dataclass(frozen=True)
class Row:
    file: str
    """A suffix of the file's path that is unique within the corpus."""
    row_number: int
    """The 1-based index in the file, not counting a header."""
    columns: dict[str, Any]
    """As released. `src_lang` is English by default."""
    repairs: dict[str, Any] = field(default_factory=dict)
    """The columns that a repair changed."""
    rejection_reason: str = ""
    """Empty for a usable row."""


@dataclass(frozen=True)
class LoadedCorpus:
    raw: pd.DataFrame
    """Every row, as released."""
    table: pd.DataFrame
    """The usable rows, repaired but not yet normalised."""
    rejected_rows: pd.DataFrame
    """The other rows' `id`, `lang`, `origin` and `reason`."""
    repaired_ids: set[str]
    """Ids of the rows of `table` that differ from the release."""


def read_public_corpus(
    corpus: Corpus, root: Path, languages: Collection[str] | None
) -> LoadedCorpus:
    """Read the rows of `corpus` in `languages` (None for all) from the data directory `root`.

    Raises:
        IndicQEError: If one of its files is missing.
    """
    reader = import_module(corpus.reader)
    raw_rows, accepted_rows, rejections, repaired_ids = [], [], [], set()
    for lang in corpus.languages:
        if languages is not None and lang not in languages:
            continue
        for path in corpus.get_paths(lang):
            if not (root / path).is_file():
                raise IndicQEError(f"{corpus.name} needs {root / path}; run `dvc repro fetch`")
        for row in reader.read(corpus, root, lang):
            row_id = f"{corpus.name}/{row.file}:{row.row_number}"
            identifiers = {"id": row_id, "lang": lang, "origin": corpus.name}
            raw_row = identifiers | {"src_lang": "en"} | row.columns
            raw_rows.append(raw_row)
            is_wrong_language = f"{row.file}:{row.row_number}" in corpus.wrong_language_rows
            if reason := "wrong language" if is_wrong_language else row.rejection_reason:
                rejections.append(identifiers | {"reason": reason})
                continue
            accepted_rows.append(raw_row | row.repairs)
            if accepted_rows[-1] != raw_row:
                repaired_ids.add(row_id)
    return LoadedCorpus(
        make_table(raw_rows),
        make_table(accepted_rows),
        make_rejection_table(rejections),
        repaired_ids,
    )


def make_rejection_table(records: Sequence[Mapping[str, str]]) -> pd.DataFrame:
    """Return `records` as a table for `LoadedCorpus.rejected_rows`."""
    return pd.DataFrame(records, columns=["id", "lang", "origin", "reason"], dtype="str")


def split_lines(data: bytes) -> list[str]:
    """Decode `data`, a file or an archive member, and split it at line feeds only."""
    return [line.removesuffix("\r") for line in data.decode().removesuffix("\n").split("\n")]


def make_non_translation_span(mt: str) -> Span:
    """Return a `non_translation` span over `mt`, excluding leading and trailing whitespace."""
    start = len(mt) - len(mt.lstrip())
    return make_span(mt, start, start + len(mt.strip()), "mt", "non_translation", "very_high")
