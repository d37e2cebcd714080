"""An audit as Markdown, padded for a terminal. It quotes no text from the corpora."""

from collections.abc import Mapping, Sequence
from typing import Any

from indicqe.corpora.corpus_filter import describe_reasons
from indicqe.evaluation.audit.findings import Findings
from indicqe.evaluation.audit.shortcuts import SHORTCUT_TAU
from indicqe.utils.tables import Bold, Table, escape_markdown, format_number


def render_audit_markdown(findings: Findings) -> str:
    """Return `findings` as a Markdown document."""
    sections = [
        "# Data audit",
        "\n".join(f"- {escape_markdown(line)}" for line in summarise_findings(findings)),
        "## Rows",
        "Repaired rows were mended by the corpus's loader. Normalised rows changed in whitespace,\n"
        "invisible marks or Unicode form.",
        _render_records(findings["rows"]),
        "## Shared sources",
        "Distinct sources in both corpora, whatever their case, punctuation and whitespace.",
        _render_records(findings["overlap"]),
        "## Labels",
        _render_records(findings["labels"]),
        "## Shortcuts",
        "The surface count that best predicts each label, by Kendall's τ-b among rows of one\n"
        f"language and nearly equal length. It is a shortcut when |τ| reaches {SHORTCUT_TAU} and "
        "`chance`.",
        _render_records(findings["shortcuts"]),
    ]
    for report in findings["tokens"]:
        models = escape_markdown(", ".join(report["models"]))
        models_sentence = f"Read by {models}. " if models else ""
        sections += [
            f"## Tokens: {escape_markdown(report['base'])}, {report['script']} script",
            f"{models_sentence}Mean tokens per sentence, "
            f"and rows over the window of {report['window']:,}.",
            _render_records(report["counts"]),
        ]
    return "\n\n".join(sections) + "\n"


def summarise_findings(findings: Findings) -> list[str]:
    """Return a few sentences on the shortcuts and shared sources in `findings`."""
    lines = []
    for text in ("raw", "prepared"):
        records = [record for record in findings["shortcuts"] if record["text"] == text]
        strongest_by_corpus: dict[str, Mapping[str, Any]] = {}
        for record in sorted(records, key=lambda record: abs(record["tau"]), reverse=True):
            if record["found"]:
                strongest_by_corpus.setdefault(record["corpus"], record)
        lines += [
            f"Shortcut in {text} {corpus}: counting {shortcut['cue']} "
            f"predicts {shortcut['label']}, "
            f"τ {format_number(shortcut['tau'], 2, signed=True)}"
            + (shortcut["lang"] and f" ({shortcut['lang']})")
            + "."
            for corpus, shortcut in strongest_by_corpus.items()
        ]
        if records and not strongest_by_corpus:
            lines.append(f"No shortcut found in {text} text.")
    prepared_overlap = [pair for pair in findings["overlap"] if pair["prepared"]]
    lines.append(
        f"Pairs of corpora that share sources: {len(findings['overlap'])} as read, "
        f"{len(prepared_overlap)} as prepared."
    )
    return lines


def _render_records(records: Sequence[Mapping[str, Any]]) -> str:
    if not records:
        return "None."
    header = [name.replace("_", " ") for name in records[0]]
    rows = [[_format_cell(value) for value in record.values()] for record in records]
    return Table("", header, rows, text_columns=len(header)).render_markdown_grid(padded=True)


def _format_cell(value: object) -> str:
    match value:
        case bool():
            return Bold("yes") if value else "no"
        case int():
            return f"{value:,}"
        case dict():
            return describe_reasons(value)
        case None:
            return ""
    return str(value)
