"""The audit of a set of corpora, as JSON-serialisable records."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from indicqe.corpora.corpus_filter import RowCounts
from indicqe.corpora.decontamination import NO_WORDS, compute_sentence_keys
from indicqe.corpora.specs import UNRATED_USES
from indicqe.evaluation.audit.shortcuts import find_shortcuts
from indicqe.segments import LABELS

Findings = dict[str, list[Any]]
"""The sections `rows`, `overlap`, `labels`, `shortcuts` and `tokens`, each a list of records."""


@dataclass(frozen=True)
class AuditedCorpus:
    """A corpus before and after preparation."""

    name: str
    split: str
    """Sources are compared between corpora of different splits."""
    raw: pd.DataFrame
    prepared: pd.DataFrame


def audit_corpora(corpora: Iterable[AuditedCorpus], counts: Sequence[RowCounts]) -> Findings:
    """Return the findings on `corpora`, with `counts` as the `rows` section and no token counts.

    `corpora` is iterated once, so only one corpus needs to be in memory at a time.
    """
    findings: Findings = {"rows": list(counts), "overlap": [], "labels": [], "shortcuts": []}
    sources = []
    for corpus in corpora:
        texts = {"raw": corpus.raw, "prepared": corpus.prepared}
        keys = {text: _compute_distinct_source_keys(table) for text, table in texts.items()}
        sources.append((corpus.name, corpus.split, keys))
        findings["labels"] += _describe_labels(corpus.name, corpus.prepared)
        if corpus.split not in UNRATED_USES:
            findings["shortcuts"] += [
                {"corpus": corpus.name, "text": text, **shortcut}
                for text, table in texts.items()
                for shortcut in find_shortcuts(table)
            ]
    for (name, split, keys), (other, other_split, other_keys) in combinations(sources, 2):
        if split == other_split or name == other:
            continue
        overlap = {
            text: len(np.intersect1d(keys[text], other_keys[text], assume_unique=True))
            for text in keys
        }
        if any(overlap.values()):
            findings["overlap"].append({"corpus": name, "other": other, **overlap})
    return findings | {"tokens": []}


def _compute_distinct_source_keys(table: pd.DataFrame) -> np.ndarray:
    keys = compute_sentence_keys(table["src"])
    return np.asarray(np.unique(keys[keys != NO_WORDS]))


def _describe_labels(corpus: str, table: pd.DataFrame) -> list[dict[str, Any]]:
    records = []
    for lang, rows in table[["lang", *LABELS]].groupby("lang"):
        for label in LABELS:
            values = rows[label].dropna()
            if values.empty:
                continue
            statistics = {
                "mean": values.mean(),
                "sd": values.std(ddof=0),
                "min": values.min(),
                "q1": values.quantile(0.25),
                "median": values.median(),
                "q3": values.quantile(0.75),
                "max": values.max(),
                "share_at_max": (values == values.max()).mean(),
            }
            rounded = {name: round(float(value), 3) for name, value in statistics.items()}
            identifiers = {"corpus": corpus, "lang": lang, "label": label}
            records.append(identifiers | {"rows": len(values)} | rounded)
    return records
