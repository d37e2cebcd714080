"""Tables about the data: real against synthetic errors, and the audit."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import pandas as pd

from indicqe.corpora.corpus_filter import describe_reasons
from indicqe.evaluation.audit.findings import Findings
from indicqe.mqm import ERROR_TYPES, SEVERITIES, UNKNOWN_SEVERITY, select_typed_error_rows
from indicqe.reporting.names import LABEL_NAMES, replace_underscores
from indicqe.utils.tables import Cell, Table, format_number

_ERROR_COUNT_BINS = ("0", "1", "2", "3", "4", "5 or more")


def make_error_tables(corpora: Mapping[str, pd.DataFrame]) -> Iterator[Table]:
    """Yield the distributions of error type, severity and count in `corpora` with typed errors."""
    row_spans = {name: select_typed_error_rows(table)["spans"] for name, table in corpora.items()}
    row_spans = {name: rows for name, rows in row_spans.items() if any(map(len, rows))}
    if not row_spans:
        return
    for key, categories in (("type", ERROR_TYPES), ("severity", (*SEVERITIES, UNKNOWN_SEVERITY))):
        counts = {
            name: Counter(span[key] for spans in rows for span in spans)
            for name, rows in row_spans.items()
        }
        yield _make_distribution_table(f"Share of errors by {key}", key, counts, categories)
    last_bin = len(_ERROR_COUNT_BINS) - 1
    counts = {
        name: Counter(_ERROR_COUNT_BINS[min(len(spans), last_bin)] for spans in rows)
        for name, rows in row_spans.items()
    }
    title = "Share of rows by their number of errors"
    yield _make_distribution_table(title, "errors", counts, _ERROR_COUNT_BINS)


def make_audit_tables(audit: Findings) -> Iterator[Table]:
    """Yield the row counts of `audit`, and its shared sources and shortcuts if it has any."""
    count_columns = ("read", "repaired", "normalised", "kept")
    groups = pd.DataFrame(audit["rows"]).groupby(["corpus", "use"], sort=False)
    rows = [
        [
            *(corpus, use, *(f"{records[name].sum():,}" for name in count_columns)),
            describe_reasons(sum(map(Counter, records["set_aside"]), Counter())),
        ]
        for (corpus, use), records in groups
    ]
    yield Table("Rows", ["corpus", "use", *count_columns, "set aside"], rows, text_columns=2)
    if overlap := audit["overlap"]:
        rows = [
            [pair["corpus"], pair["other"], f"{pair['raw']:,}", f"{pair['prepared']:,}"]
            for pair in overlap
        ]
        header = ["corpus", "and", "as read", "as prepared"]
        yield Table("Sources that two corpora share", header, rows, text_columns=2)
    rows = [
        [
            shortcut["corpus"],
            shortcut["text"],
            shortcut["lang"],
            LABEL_NAMES[shortcut["label"]],
            shortcut["cue"],
            format_number(shortcut["tau"]),
        ]
        for shortcut in audit["shortcuts"]
        if shortcut["found"]
    ]
    if rows:
        header = ["corpus", "text", "language", "label", "count of", "Kendall τ"]
        yield Table("Surface counts that predict a label", header, rows, text_columns=5)


def _make_distribution_table(
    title: str, key: str, counts: Mapping[str, Counter], categories: Sequence[str]
) -> Table:
    """Return a row for each of `categories` that occurs, and a column of fractions per corpus."""
    observed = [name for name in categories if any(counter[name] for counter in counts.values())]
    fractions = {
        corpus: [Cell(counter[name] / counter.total()) for name in observed]
        for corpus, counter in counts.items()
    }
    return Table.from_columns(title, {key: list(map(replace_underscores, observed)), **fractions})
