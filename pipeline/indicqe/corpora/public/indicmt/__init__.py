"""IndicMT-Eval: MQM spans and scores with DA scores, with its export's corruption repaired."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from indicqe.corpora.public.corpus import Corpus
from indicqe.corpora.public.indicmt.annotation_sheet import AnnotationSheet
from indicqe.corpora.public.indicmt.flores_index import FloresIndex
from indicqe.corpora.public.indicmt.lexicon import Lexicon
from indicqe.corpora.public.indicmt.spacing import restore_spaces
from indicqe.corpora.public.indicmt.spans import recover_spans
from indicqe.corpora.public.loading import Row, make_non_translation_span, split_lines
from indicqe.segments import Span
from indicqe.text import move_span


def read(corpus: Corpus, root: Path, lang: str) -> Iterator[Row]:
    """Yield the rows of `corpus` in `lang`, with their repairs, from the data directory `root`."""
    file, sheet_file, *parallel_files = (root / path for path in corpus.get_paths(lang))
    sheet = AnnotationSheet(sheet_file, lang)
    flores_index = FloresIndex(*parallel_files[:2])
    # The zero-shot files were exported intact: a span boundary inside a word delimits a suffix.
    is_corrupted = corpus.name != "indicmt-zero-shot"
    lexicon = _build_lexicon(*parallel_files[1::2]) if is_corrupted else None
    for row_number, line in enumerate(split_lines(file.read_bytes()), 1):
        row = _parse_record(json.loads(line), sheet, is_corrupted)
        original_pair = flores_index.restore_pair(row["src"], row["ref"])
        if not row["mt"]:
            yield Row(file.name, row_number, row, rejection_reason="empty row")
        elif row["da"] > 1:
            yield Row(file.name, row_number, row, rejection_reason="DA score above 1")
        elif original_pair is None:
            yield Row(
                file.name,
                row_number,
                row,
                rejection_reason="source and reference match no FLORES sentence",
            )
        else:
            yield Row(file.name, row_number, row, _repair_row(row, *original_pair, lexicon))


@cache
def _build_lexicon(*files: Path) -> Lexicon:
    return Lexicon(file.read_text(encoding="utf-8") for file in files)


def _parse_record(
    record: dict[str, Any], sheet: AnnotationSheet, is_corrupted: bool
) -> dict[str, Any]:
    src, mt = record["src"], record["translation"]
    mqm, da = (float(record[f"{label}_norm_score"] or "nan") for label in ("mqm", "da"))
    spans = recover_spans(record["completion"], src, mt, is_corrupted=is_corrupted)
    system, unlocated_errors = sheet.pop_annotation(mt, spans)
    spans += [
        make_non_translation_span(mt) if error["type"] == "non_translation" else error
        for error in unlocated_errors
    ]
    row = {"src": src, "mt": mt, "ref": record["ref"], "system": system, "mqm": mqm, "da": da}
    # A score below 1 without spans means unannotated (None), not error-free ([]).
    return row | {"spans": spans if spans or mqm == 1 else None}


def _repair_row(row: dict[str, Any], src: str, ref: str, lexicon: Lexicon | None) -> dict[str, Any]:
    spans: list[Span] = row["spans"] or []
    mt = row["mt"].replace("\xa0", " ")
    if lexicon:
        boundaries = {
            offset
            for span in spans
            if span["side"] == "mt"
            for offset in (span["start"], span["end"])
        }
        mt = restore_spaces(mt, boundaries, lexicon)
    texts = {"src": src, "mt": mt}
    moved_spans = [move_span(span, row[span["side"]], texts[span["side"]]) for span in spans]
    return texts | {"ref": ref, "spans": moved_spans or row["spans"]}
