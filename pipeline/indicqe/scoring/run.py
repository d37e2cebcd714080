"""`indicqe score` from end to end: validate the whole input, then score and write it in chunks."""

# Invalid input is rejected before torch loads.
__lazy_modules__ = ["indicqe.scoring.scorer"]

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import pandas as pd
from pydantic_core import to_json

from indicqe.backbone import distributed
from indicqe.config.types import Precision
from indicqe.scoring.checks.glossary import read_glossary
from indicqe.scoring.failure_conditions import FailureConditions
from indicqe.scoring.inputs import MAX_SYSTEMS, Chunk, collect_input_statistics
from indicqe.scoring.outputs import rename_conflicting_columns
from indicqe.scoring.references import make_signature, score_rows
from indicqe.scoring.scorer import load_scorer
from indicqe.scoring.summary import Summary
from indicqe.scoring.summary_tables import make_summary_tables
from indicqe.scoring.systems import ScoreAccumulator
from indicqe.scoring.terminal import show_rows, show_summary
from indicqe.scoring.threshold import is_accepted
from indicqe.scoring.writers import WORKBOOK_SUFFIX, create_writer
from indicqe.scoring.writers.base import RowWriter
from indicqe.scoring.writers.layout import InputLayout
from indicqe.scoring.writers.records import JsonlWriter
from indicqe.serialization.config import read_config
from indicqe.utils.errors import IndicQEError
from indicqe.utils.files import open_output
from indicqe.utils.progress import log_message, track_progress
from indicqe.utils.tables import open_console, print_tables


@dataclass(frozen=True)
class ScoringJob:
    """The options of `indicqe score`. `read_chunks` is called once for each of two passes."""

    model_directory: Path
    read_chunks: Callable[[], Iterator[Chunk]]
    precision: Precision = "fp32"
    raw: bool = False
    words: bool = False
    threshold: float | None = None
    glossary_path: Path | None = None
    output_path: Path | None = None
    accepted_path: Path | None = None
    rejected_path: Path | None = None
    summary_path: Path | None = None
    table_format: str = "text"
    """With `markdown` or `latex`, stdout receives the summary's tables and nothing else."""
    fail_under: float | None = None
    fail_on: frozenset[str] = frozenset()

    @property
    def row_outputs(self) -> dict[Path, bool | None]:
        """Each file for rows, with the value of `accepted` that it selects; None selects all."""
        outputs = {self.output_path: None, self.accepted_path: True, self.rejected_path: False}
        return {path: selection for path, selection in outputs.items() if path}


def run_scoring(job: ScoringJob) -> list[str]:
    """Score the input of `job`, write its outputs and print a summary.

    Returns:
        A message for each failure of `job.fail_under` or `job.fail_on`.
    """
    read_config(job.model_directory)
    glossary = read_glossary(job.glossary_path) if job.glossary_path else None
    workbook_paths = (path for path in job.row_outputs if path.suffix.lower() == WORKBOOK_SUFFIX)
    layout = InputLayout(next(workbook_paths, None))
    statistics = collect_input_statistics(map(layout.add, job.read_chunks()))

    distributed.init_process_group()
    scorer = load_scorer(job.model_directory, job.precision, glossary=glossary)
    if not job.raw:
        scorer.validate_dev_kendall()
    if scorer.ensemble.needs_reference and not statistics.reference_count:
        raise IndicQEError(f"{job.model_directory} needs references: give -r FILE, or a ref column")
    optional_columns = {
        "spans": not job.raw or scorer.ensemble.predicts_error_spans,
        "words": job.words,
        "accepted": job.threshold is not None,
    }
    added_columns = ["score", "flags", *compress(optional_columns, optional_columns.values())]
    new_names = rename_conflicting_columns(statistics.columns, added_columns)
    notes = scorer.get_notes(statistics.languages, job.raw)
    if statistics.reference_count and not scorer.ensemble.uses_reference:
        notes.append("This model does not read the references; chrF++ and BLEU do.")
    notes += [
        f"The input's {old_name} column is written as {new_name}."
        for old_name, new_name in new_names.items()
    ]
    if not (groups_by_system := len(statistics.system_names) <= MAX_SYSTEMS):
        notes.append(f"There are over {MAX_SYSTEMS} systems, so the summary pools them.")
    for note in notes:
        log_message(note)

    accumulator = ScoreAccumulator(is_bounded=not job.raw)
    conditions = FailureConditions(job.fail_under, job.fail_on)
    row_count = accepted_count = 0
    with ExitStack() as stack:
        is_main_process = distributed.is_local_main_process()
        writer = _OutputWriter(job, stack, layout, added_columns) if is_main_process else None
        chunks = job.read_chunks()
        chunk_indices = range(statistics.chunk_count)
        has_many_chunks = statistics.chunk_count > 1
        for _ in track_progress(chunk_indices, "All rows") if has_many_chunks else chunk_indices:
            chunk = next(chunks)
            scored_rows = score_rows(scorer, chunk.rows, job.words, job.raw)
            if writer is None:
                continue
            index = pd.RangeIndex(row_count, row_count := row_count + len(scored_rows))
            chunk = Chunk(chunk.input_columns.set_axis(index), chunk.rows.set_axis(index))
            scored_rows = scored_rows.set_axis(index)
            if job.threshold is not None:
                scored_rows["accepted"] = is_accepted(scored_rows, job.threshold)
                accepted_count += scored_rows["accepted"].sum()
            accumulator.add(
                chunk.rows if groups_by_system else chunk.rows.assign(system=""), scored_rows
            )
            conditions.add(chunk, scored_rows)
            writer.write(chunk, scored_rows[added_columns])
        if writer is None:
            return []
        signature = make_signature(scorer, statistics.reference_count, job.raw)
        summary = accumulator.summarise(signature, notes)
        writer.finish(summary)
    console = open_console(stderr=writer.prints_json or job.table_format != "text")
    if job.table_format == "text":
        show_summary(console, summary)
    else:
        print_tables(list(make_summary_tables(summary)), job.table_format)
    if job.threshold is not None:
        scored_count = sum(system.rows for system in summary.systems)
        console.print(f"accepted: {accepted_count:,} of {scored_count:,} rows", highlight=False)
    return conditions.describe_failures(summary)


class _OutputWriter:
    """Writes rows to the job's files; without any, to a terminal as text or to a pipe as JSON."""

    def __init__(
        self, job: ScoringJob, stack: ExitStack, layout: InputLayout, added_columns: list[str]
    ) -> None:
        self._console = open_console()
        self._writers: list[tuple[RowWriter, bool | None]] = []
        for path, selection in job.row_outputs.items():
            file = stack.enter_context(open_output(path))
            writer = stack.enter_context(closing(create_writer(path, file, layout, added_columns)))
            self._writers.append((writer, selection))
        self._summary_file = (
            stack.enter_context(open_output(job.summary_path)) if job.summary_path else None
        )
        uses_stdout = not job.row_outputs and job.table_format == "text"
        self._prints_text = uses_stdout and sys.stdout.isatty()
        self.prints_json = uses_stdout and not self._prints_text
        if self.prints_json:
            self._writers.append((JsonlWriter(sys.stdout.buffer, layout, added_columns), None))

    def write(self, chunk: Chunk, scored_rows: pd.DataFrame) -> None:
        """Write the input columns of `chunk`, joined with `scored_rows`."""
        if self._prints_text:
            show_rows(self._console, chunk.rows, scored_rows)
        for writer, selection in self._writers:
            if selection is None:
                writer.write(chunk, scored_rows)
            else:
                mask = scored_rows["accepted"] == selection
                writer.write(Chunk(chunk.input_columns[mask], chunk.rows[mask]), scored_rows[mask])

    def finish(self, summary: Summary) -> None:
        """Complete every file, and write `summary` to its own."""
        for writer, _ in self._writers:
            writer.finish(summary)
        if self._summary_file:
            self._summary_file.write(to_json(summary, indent=2, inf_nan_mode="null") + b"\n")
