"""The audit of table files that are not part of a pipeline."""

__lazy_modules__ = ["indicqe.evaluation.audit.tokens"]  # it imports transformers

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from indicqe.config.types import Script, Use
from indicqe.corpora.corpus_filter import CorpusFilter, RowCounts
from indicqe.corpora.readers import read_corpus
from indicqe.corpora.specs import CorpusSpec, wrap_user_table
from indicqe.evaluation.audit.findings import AuditedCorpus, Findings, audit_corpora
from indicqe.evaluation.audit.tokens import count_tokens
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import log_message

_MAX_LOGGED_ROW_ERRORS = 10


def audit_files(
    paths: Sequence[Path],
    *,
    lang: str | None = None,
    src_lang: str = "en",
    model: str | None = None,
    script: Script = "native",
) -> Findings:
    """Audit each of `paths`: as a parallel corpus if it has only references, else as a test set.

    `lang` and `src_lang` are the languages of rows that have none. With a pretrained `model`, its
    tokens are counted on the text transliterated to `script`.
    """
    corpora: list[AuditedCorpus] = []
    counts: list[RowCounts] = []
    paths = list(dict.fromkeys(paths))
    has_unique_names = len({path.name for path in paths}) == len(paths)
    for path in paths:
        # A file name need not be valid UTF-8.
        name = (path.name if has_unique_names else str(path)).encode(errors="replace").decode()
        raw, unreadable_count = _read_table(
            path, name, lang, src_lang, needs_lang=script != "native"
        )
        use: Use = "seed" if (raw["mt"] == "").all() else "test"
        result = CorpusFilter().filter_corpus(
            CorpusSpec(name, use, is_user_corpus=True), wrap_user_table(raw)
        )
        corpora.append(AuditedCorpus(name, name, raw, result.accepted_rows))
        counts += _add_unreadable_rows(result.counts, unreadable_count)
    findings = audit_corpora(corpora, counts)
    # `use` was inferred above, and the user may use the file differently.
    findings["rows"] = [
        {key: value for key, value in record.items() if key != "use"} for record in counts
    ]
    if model is not None:
        tables = (corpus.prepared for corpus in corpora)
        findings["tokens"].append(count_tokens(tables, model, script))
    return findings


def _read_table(
    path: Path, name: str, lang: str | None, src_lang: str, needs_lang: bool
) -> tuple[pd.DataFrame, int]:
    """Return the readable rows of `path`, and the number of unreadable rows."""
    row_errors: list[str] = []
    require = ("src", "lang") if needs_lang else ("src",)
    table = read_corpus(
        path,
        lang=lang,
        src_lang=src_lang,
        origin=name,
        require=require,
        on_bad_row=row_errors.append,
    )
    for message in row_errors[:_MAX_LOGGED_ROW_ERRORS]:
        log_message(f"set aside {message}")
    if table.empty:
        raise IndicQEError(f"{path}: no readable row ({len(row_errors):,} unreadable)")
    if (table["mt"] == "").all() and (table["ref"] == "").all():
        raise IndicQEError(f"{path}: no translations; it needs an mt, translation or ref column")
    return table, len(row_errors)


def _add_unreadable_rows(counts: list[RowCounts], row_count: int) -> list[RowCounts]:
    """Add `row_count` unreadable rows to `counts`: to its only language, or else to no language."""
    if not row_count:
        return counts
    if len(counts) > 1 and counts[0]["lang"]:
        unassigned = counts[0].copy()
        unassigned.update({"lang": "", "read": 0, "repaired": 0, "normalised": 0, "kept": 0})
        unassigned["set_aside"] = {}
        counts = [unassigned, *counts]
    counts[0]["read"] += row_count
    counts[0]["set_aside"]["unreadable"] = row_count
    return counts
