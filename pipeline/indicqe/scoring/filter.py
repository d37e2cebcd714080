"""`indicqe filter` from end to end: validate the corpus, score it, then copy its best lines."""

# Invalid input is rejected before torch loads.
__lazy_modules__ = ["indicqe.scoring.scorer"]

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from fractions import Fraction
from itertools import batched, chain
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pandas as pd

from indicqe.backbone import distributed
from indicqe.config.types import Precision
from indicqe.corpora.readers.raw_table import BATCH_ROWS
from indicqe.scoring.checks.findings import SCORE_FACTORS
from indicqe.scoring.checks.glossary import read_glossary
from indicqe.scoring.filter_corpus import ParallelCorpus
from indicqe.scoring.filter_selection import StratifiedSelector
from indicqe.scoring.references import make_signature, score_rows
from indicqe.scoring.scorer import Scorer, load_scorer
from indicqe.serialization.config import read_config
from indicqe.utils.errors import IndicQEError
from indicqe.utils.files import write_atomically
from indicqe.utils.progress import log_message, track_progress


@dataclass(frozen=True)
class FilterJob:
    """The options of `indicqe filter`."""

    model_directory: Path
    corpus: ParallelCorpus
    languages: dict[str, str]
    """The result of `parse_language_pair`."""
    keep: int | Fraction
    """A row count, or a fraction of all input rows."""
    output_paths: Sequence[Path]
    """One for each of `corpus.paths`."""
    precision: Precision = "fp32"
    glossary_path: Path | None = None


@dataclass(frozen=True)
class FilterSummary:
    row_count: int
    requested_count: int
    failure_counts: Counter[str]
    """Rows with a flag of `SCORE_FACTORS`, each under the first such flag."""
    unscored_counts: Counter[str]
    """The other rows without a score, by their flags."""
    signature: str

    @property
    def eligible_count(self) -> int:
        return self.row_count - self.failure_counts.total() - self.unscored_counts.total()

    @property
    def kept_count(self) -> int:
        return min(self.requested_count, self.eligible_count)


def parse_keep(text: str) -> int | Fraction:
    """Return the value `text` of `--keep`: a fraction for `50%`, or a row count for `5000`."""
    if re.fullmatch(r"[0-9]{1,12}", text) and int(text):
        return int(text)
    if re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,12})?%", text) and 0 < Fraction(text[:-1]) <= 100:
        return Fraction(text[:-1]) / 100
    raise IndicQEError(
        f"--keep is {text!r}; expected a percentage above 0 and up to 100, such as 50%, "
        "or a positive row count, such as 5000"
    )


def run_filter(job: FilterJob) -> FilterSummary | None:
    """Write the best rows of `job.corpus`. Return a summary in the main process, or else None."""
    read_config(job.model_directory)
    glossary = read_glossary(job.glossary_path) if job.glossary_path else None
    input_versions = _get_file_versions(job.corpus.paths)
    row_count = sum(1 for _ in job.corpus.iter_pairs())
    if not row_count:
        raise IndicQEError(f"{job.corpus.paths[0]}: no rows of data")
    requested_count = job.keep if isinstance(job.keep, int) else math.ceil(job.keep * row_count)

    distributed.init_process_group()
    scorer = load_scorer(job.model_directory, job.precision, glossary=glossary)
    if scorer.ensemble.needs_reference:
        raise IndicQEError(f"{job.model_directory} needs references; use a reference-free model")
    language_pair = tuple(job.languages[name] for name in ("src_lang", "lang", "script"))
    for note in scorer.get_notes([language_pair]):
        log_message(note)
    if not distributed.is_local_main_process():
        _score_corpus(job, scorer, row_count)
        return None
    # Opened first, so that an unwritable output fails before any scoring.
    with _open_outputs(job.output_paths) as files:
        selector, failure_counts, unscored_counts = _score_corpus(job, scorer, row_count)
        _write_pairs(job.corpus, chain.from_iterable(selector.iter_masks(requested_count)), files)
        if _get_file_versions(job.corpus.paths) != input_versions:
            names = " or ".join(map(str, job.corpus.paths))
            raise IndicQEError(f"{names} changed during scoring, so no output is written")
    signature = make_signature(scorer, reference_count=0)
    return FilterSummary(row_count, requested_count, failure_counts, unscored_counts, signature)


def format_summary(summary: FilterSummary, output_paths: Sequence[Path]) -> str:
    """Return the lines that report `summary`, for a job that wrote `output_paths`."""
    kept_count, row_count = summary.kept_count, summary.row_count
    lines = [
        f"kept: {kept_count:,} of {row_count:,} pairs ({kept_count / row_count:.1%}), "
        f"in {' and '.join(map(str, output_paths))}",
        f"dropped as failures: {_format_counts(summary.failure_counts)}",
        f"dropped without a score: {_format_counts(summary.unscored_counts)}",
        f"dropped by rank: {summary.eligible_count - kept_count:,}",
    ]
    if kept_count < summary.requested_count:
        lines.append(
            f"--keep requests {summary.requested_count:,} pairs, but only {kept_count:,} "
            "have a score and no failure."
        )
    return "\n".join([*lines, summary.signature])


def _format_counts(counts: Counter[str]) -> str:
    details = ", ".join(f"{flag} {count:,}" for flag, count in counts.most_common())
    return f"{counts.total():,} ({details})" if counts else "0"


def _get_file_versions(paths: Iterable[Path]) -> list[tuple[int, int]]:
    """Return the size and modification time of `paths`. The reader reports a missing file."""
    statuses = (path.stat() for path in paths if path.is_file())
    return [(status.st_size, status.st_mtime_ns) for status in statuses]


def _score_corpus(
    job: FilterJob, scorer: "Scorer", row_count: int
) -> tuple[StratifiedSelector, Counter[str], Counter[str]]:
    """Return a selector with the scores, and the counts of failed and of unscored rows."""
    selector, failure_counts, unscored_counts = StratifiedSelector(), Counter[str](), Counter[str]()
    batches = batched(job.corpus.iter_pairs(), BATCH_ROWS)
    batch_indices = range(math.ceil(row_count / BATCH_ROWS))
    progress = track_progress(batch_indices, "All rows") if row_count > BATCH_ROWS else [0]
    for _, pairs in zip(progress, batches, strict=False):
        rows = pd.DataFrame([(pair.src, pair.mt) for pair in pairs], columns=["src", "mt"])
        scored_rows = score_rows(scorer, rows.assign(ref="", **job.languages))
        scores = scored_rows["score"].to_numpy(dtype=float, copy=True)
        for index, flags in enumerate(scored_rows["flags"]):
            if failure := next((flag for flag in flags if flag in SCORE_FACTORS), None):
                failure_counts[failure] += 1
                scores[index] = np.nan
            elif np.isnan(scores[index]):
                unscored_counts["+".join(flags)] += 1
        # The source's length, because a faulty translation may be truncated or padded.
        selector.add_chunk(scores, rows["src"].str.strip().str.len().to_numpy())
    return selector, failure_counts, unscored_counts


@contextmanager
def _open_outputs(paths: Sequence[Path]) -> Iterator[list[BinaryIO]]:
    """Yield a file for each of `paths`. All are flushed and closed before any is renamed."""
    with ExitStack() as stack:
        temporary_paths = [stack.enter_context(write_atomically(path)) for path in paths]
        yield [stack.enter_context(path.open("wb")) for path in temporary_paths]


def _write_pairs(corpus: ParallelCorpus, mask: Iterable[bool], files: Sequence[BinaryIO]) -> None:
    if corpus.header is not None:
        files[0].write(f"{corpus.header}\n".encode())
    # The lengths differ only if the input changed, which `run_filter` reports.
    for pair, is_selected in zip(corpus.iter_pairs(), mask, strict=False):
        if is_selected:
            for file, line in zip(files, pair.lines, strict=True):
                file.write(f"{line}\n".encode())
