"""The training and dev tables of one model."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import pandas as pd
from pydantic import BaseModel

from indicqe.config.types import Script
from indicqe.models.ensemble_config import CorpusUsage
from indicqe.segments import LABELS, ORIGINAL_COLUMNS, make_table, read_table, write_table
from indicqe.transliteration import transliterate_table
from indicqe.utils.files import write_text

_TABLE_NAMES = ("rated", "synthetic", "dev", "few_shot", "text")


class _Metadata(BaseModel):
    script: Script
    parallel_corpora: list[CorpusUsage]


@dataclass(frozen=True)
class TrainingData:
    """`dev` is in native scripts, like the input at inference. The other tables are in `script`."""

    script: Script
    rated: pd.DataFrame
    synthetic: pd.DataFrame
    dev: pd.DataFrame
    few_shot: pd.DataFrame = field(default_factory=make_table)
    text: pd.DataFrame = field(default_factory=make_table)
    """Rows whose `mt` is human-written, for masked-LM adaptation. `src` may be empty."""
    parallel_corpora: list[CorpusUsage] = field(default_factory=list)
    """The corpora from which the synthetic rows were generated."""

    @classmethod
    def from_native(
        cls,
        script: Script,
        rated: pd.DataFrame,
        synthetic: pd.DataFrame,
        dev: pd.DataFrame,
        few_shot: pd.DataFrame | None = None,
    ) -> Self:
        """Transliterate `rated`, `synthetic` and `few_shot` to `script`. `dev` is unchanged."""
        rated, synthetic, few_shot = (
            transliterate_table(rows, script)
            for rows in (rated, synthetic, make_table() if few_shot is None else few_shot)
        )
        return cls(script, rated, synthetic, dev, few_shot)

    def save(self, directory: Path) -> None:
        """Write the tables and their metadata to `directory`."""
        metadata = _Metadata(script=self.script, parallel_corpora=self.parallel_corpora)
        write_text(metadata.model_dump_json(), directory / "about.json")
        for name in _TABLE_NAMES:
            write_table(getattr(self, name), directory / f"{name}.parquet")

    @classmethod
    def load(cls, directory: Path) -> Self:
        """Read the data that `save` wrote to `directory`."""
        metadata = _Metadata.model_validate_json((directory / "about.json").read_bytes())
        tables = {name: read_table(directory / f"{name}.parquet") for name in _TABLE_NAMES}
        return cls(script=metadata.script, parallel_corpora=metadata.parallel_corpora, **tables)


def hash_tables(*tables: pd.DataFrame) -> str:
    """Return a SHA-256 digest of the texts, labels, spans and row order of `tables`."""
    digest = hashlib.sha256()
    for table in tables:
        columns = ["id", "origin", "lang", "src_lang", "src", "mt", "ref", *LABELS, "spans"]
        if "margin" in table and table["margin"].notna().any():
            columns += ["system", *ORIGINAL_COLUMNS]
        for row in zip(*(table[name].tolist() for name in columns), strict=True):
            digest.update(repr(row).encode())
        digest.update(b"\n")
    return digest.hexdigest()


def deduplicate_corpus_usage(usages: Iterable[CorpusUsage]) -> list[CorpusUsage]:
    """Return the distinct records of `usages`, in order of first occurrence."""
    return list({usage.model_dump_json(): usage for usage in usages}.values())


def describe_corpus_usage(rows: pd.DataFrame, kind: str) -> list[CorpusUsage]:
    """Return one record of usage `kind` for each corpus in `rows`."""
    return [
        CorpusUsage(
            corpus=origin,
            kind=kind,
            languages=sorted(set(corpus_rows["lang"])),
            rows=len(corpus_rows),
        )
        for origin, corpus_rows in rows.groupby("origin")
    ]
