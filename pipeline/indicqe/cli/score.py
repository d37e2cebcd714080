"""`indicqe score`: a score, flags and error spans for each translation."""

__lazy_modules__ = [
    "indicqe.scoring.failure_conditions",
    "indicqe.scoring.inputs",
    "indicqe.scoring.outputs",
    "indicqe.scoring.run",
    "indicqe.scoring.writers",
    "indicqe.utils.progress",
]

from functools import cache, partial
from pathlib import Path
from typing import Annotated

import typer

from indicqe.cli import options
from indicqe.config.device import set_default_device
from indicqe.scoring.failure_conditions import parse_flags
from indicqe.scoring.inputs import iter_file_chunks, iter_table_chunks
from indicqe.scoring.outputs import validate_output_files, validate_outputs
from indicqe.scoring.run import ScoringJob, run_scoring
from indicqe.scoring.writers import validate_suffixes
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import log_message

FAILURE_EXIT_STATUS = 3
"""For `--fail-under` and `--fail-on`. Invalid input exits with 1, and a usage error with 2."""


def score_translations(
    model: options.ModelDirectory,
    table: options.TableFile = None,
    src: options.Sources = None,
    mt: options.Translations = None,
    ref: options.References = None,
    lang: options.Lang = None,
    src_lang: options.SrcLang = "en",
    glossary: options.GlossaryFile = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="For the rows: .jsonl, .csv, .tsv, .xlsx or .html."),
    ] = None,
    summary: Annotated[
        Path | None, typer.Option(help="A .json file for the means and comparisons.")
    ] = None,
    raw: Annotated[
        bool, typer.Option("--raw", help="The network's output, without calibration or rules.")
    ] = False,
    words: Annotated[bool, typer.Option("--words", help="Add a value for each word.")] = False,
    threshold: Annotated[
        float | None, typer.Option(help="Accept unflagged rows that score this or more.")
    ] = None,
    accepted: Annotated[Path | None, typer.Option(help="Like -o, for those rows.")] = None,
    rejected: Annotated[Path | None, typer.Option(help="Like -o, for the others.")] = None,
    fail_under: Annotated[
        float | None,
        typer.Option(metavar="SCORE", help="Exit with status 3 if a system's mean is lower."),
    ] = None,
    fail_on: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FLAG", help="Exit with status 3 if a row has this flag, or `any`. Repeatable."
        ),
    ] = None,
    table_format: options.TableFormat = "text",
    bf16: options.Bf16 = False,
    device: options.Device = "auto",
) -> None:
    """Score translations from 0 to 1, flag failures, and compare systems."""
    set_default_device(device)
    if (src or mt or ref) if table else not (src and mt):
        raise IndicQEError("give either a table, or -s SRC -t MT… with -r REF if there is one")
    if threshold is None and (accepted or rejected):
        raise IndicQEError("--accepted and --rejected need --threshold")
    for option, score in (("--threshold", threshold), ("--fail-under", fail_under)):
        if score is not None and raw:
            raise IndicQEError(f"{option} applies to calibrated scores, so it excludes --raw")
        if score is not None and not 0 <= score <= 1:
            raise IndicQEError(f"{option} is {score}; expected a score from 0 to 1")
    if glossary and raw:
        raise IndicQEError("--glossary is applied by the checks, so it excludes --raw")
    if fail_on and raw:
        raise IndicQEError("--fail-on needs the flags of the checks, so it excludes --raw")
    failure_flags = parse_flags(fail_on or [], has_glossary=glossary is not None)

    input_paths = [table, src, *(mt or []), *(ref or []), glossary, *model.glob("*")]
    validate_output_files([output, accepted, rejected, summary], input_paths)
    validate_suffixes([output, accepted, rejected])
    validate_outputs([summary], [])
    if table:
        # The table is read twice, and each note is logged once.
        read_chunks = partial(iter_table_chunks, table, lang, src_lang, on_note=cache(log_message))
    else:
        assert src and mt
        read_chunks = partial(iter_file_chunks, src, mt, ref or [], lang, src_lang)
    job = ScoringJob(
        model_directory=model,
        read_chunks=read_chunks,
        precision="bf16" if bf16 else "fp32",
        raw=raw,
        words=words,
        threshold=threshold,
        glossary_path=glossary,
        output_path=output,
        accepted_path=accepted,
        rejected_path=rejected,
        summary_path=summary,
        table_format=table_format,
        fail_under=fail_under,
        fail_on=failure_flags,
    )
    if failures := run_scoring(job):
        for message in failures:
            log_message(f"failed {message}")
        raise typer.Exit(FAILURE_EXIT_STATUS)
