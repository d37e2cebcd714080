"""`indicqe evaluate`: correlations of metrics with human scores, and tests between metrics."""

__lazy_modules__ = [
    "indicqe.evaluation.display",
    "indicqe.evaluation.ratings",
    "indicqe.utils.progress",
    "indicqe.utils.tables",
]

from pathlib import Path
from typing import Annotated

import typer

from indicqe.cli import options
from indicqe.corpora.formats import describe_formats
from indicqe.evaluation.display import make_evaluation_tables
from indicqe.evaluation.ratings import read_ratings
from indicqe.utils.errors import IndicQEError
from indicqe.utils.files import validate_distinct_paths, write_json
from indicqe.utils.progress import log_message
from indicqe.utils.tables import print_tables

_OUTPUT_FILE_NAMES = ("results.csv", "comparisons.csv", "signatures.json")


def _make_column_option(
    description: str, *option_names: str, default: str | bool = False
) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        *option_names,
        metavar="COLUMN",
        help=f"{description}; may be repeated.",
        show_default=default,
    )
    return option


def evaluate_metrics(
    files: Annotated[
        list[Path],
        typer.Argument(
            help=f"A table with human and metric scores: {describe_formats()}. "
            "Further tables add metrics for the same rows."
        ),
    ],
    human: Annotated[
        list[str] | None, _make_column_option("Human scores", default="human, da, mqm and the like")
    ] = None,
    metric: Annotated[
        list[str] | None,
        _make_column_option("A metric's scores", default="the other columns of numbers"),
    ] = None,
    lower_is_better: Annotated[
        list[str] | None,
        _make_column_option("Scores that count errors", default="ter, hter, penalty and the like"),
    ] = None,
    higher_is_better: Annotated[
        list[str] | None, _make_column_option("Scores that do not, whatever their name suggests")
    ] = None,
    source: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Identifies each row's source.", show_default="src"),
    ] = None,
    lang: options.Lang = None,
    src_lang: options.SrcLang = "en",
    statistic: options.Statistic = "kendall",
    by_language: options.ByLanguage = False,
    table_format: options.TableFormat = "text",
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help=f"Directory for {', '.join(_OUTPUT_FILE_NAMES)}."),
    ] = None,
) -> None:
    """Measure metrics against human scores, with intervals and a significance test per pair."""
    output_paths = [output / name for name in _OUTPUT_FILE_NAMES] if output else []
    if output and output.exists() and not output.is_dir():
        raise IndicQEError(f"{output}: --output is not a directory")
    validate_distinct_paths(output_paths, files)

    ratings = read_ratings(
        files,
        human=human or (),
        metrics=metric or (),
        lower_is_better=lower_is_better or (),
        higher_is_better=higher_is_better or (),
        source=source,
        lang=lang,
        src_lang=src_lang,
    )
    if not source and (ratings.rows["src"] == "").all():
        log_message(
            "No src column, so each row counts as its own source. If rows share sources, "
            "the intervals are too narrow: name the column that identifies them with --source."
        )
    evaluation = ratings.evaluate()
    print_tables(list(make_evaluation_tables(evaluation, statistic, by_language)), table_format)
    if output_paths:
        results_path, comparisons_path, signatures_path = output_paths
        evaluation.write(results_path, comparisons_path)
        write_json(ratings.make_signatures(), signatures_path)
        log_message(f"All statistics are in {output}.")
