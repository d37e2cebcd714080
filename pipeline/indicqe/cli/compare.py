"""`indicqe compare`: significance tests between runs of the pipeline."""

__lazy_modules__ = ["indicqe.utils.progress", "indicqe.utils.tables"]

from pathlib import Path
from typing import Annotated, Literal

import typer

from indicqe.cli import options
from indicqe.utils.errors import IndicQEError
from indicqe.utils.progress import log_message
from indicqe.utils.tables import print_tables


def compare_runs(
    runs: Annotated[
        list[str] | None,
        typer.Argument(
            help="Experiment names (or a pattern, as 'scale-*'), git revisions or `workspace`. "
            "The others are compared with the first.",
            show_default="all runs on this commit, the baseline first",
        ),
    ] = None,
    testset: Annotated[str | None, typer.Option(help="Test set.", show_default="the first")] = None,
    label: Annotated[
        Literal["da", "mqm", "score"] | None,
        typer.Option(help="Human score.", show_default="the first of these that it has"),
    ] = None,
    statistic: options.Statistic = "kendall",
    by_language: options.ByLanguage = False,
    against: Annotated[
        str | None,
        typer.Option(metavar="SYSTEM", help="Compare every system with this one of the first run."),
    ] = None,
    system: Annotated[
        str | None,
        typer.Option(help="System in the table of held-out pairs.", show_default="the best on dev"),
    ] = None,
    lang: Annotated[
        str | None,
        typer.Option(help="Only language in the table of held-out pairs.", show_default="all"),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(help="Draw the curve to this .svg or .png file.")
    ] = None,
    table_format: options.TableFormat = "text",
) -> None:
    """Show how runs differ in settings, and each difference in quality with its significance."""
    if plot and (plot.suffix.lower() not in (".svg", ".png") or plot.is_dir()):
        raise IndicQEError(f"{plot}: give a file name ending in .svg or .png")

    # These import `dvc`. On Python 3.12, where `__lazy_modules__` has no effect, top-level imports
    # would make every other command require it.
    from indicqe.reporting.comparison.held_out import make_held_out_tables
    from indicqe.reporting.comparison.pairing import compare_variants
    from indicqe.reporting.comparison.selection import select_runs
    from indicqe.reporting.comparison.table import describe_best_run, make_differences_table
    from indicqe.reporting.comparison.variants import (
        find_sweep,
        group_seeds,
        make_settings_table,
        sort_by_sweep,
    )

    selection = select_runs(runs or [], testset)
    variants = group_seeds(selection.runs)
    if not runs or "*" in runs[0]:
        variants = sort_by_sweep(variants, selection.has_baseline)
    comparison = compare_variants(
        variants, selection.testset, label, statistic, by_language, against
    )
    sweep = find_sweep(variants)
    settings_table = make_settings_table(variants, selection.exclusions)
    held_out_tables = make_held_out_tables(variants, sweep, system, against, lang)
    differences_table = make_differences_table(comparison, sweep)
    print_tables([settings_table, *held_out_tables, differences_table], table_format)
    log_message(describe_best_run(comparison, variants))
    if plot:
        from indicqe.reporting.comparison.curve import draw_curve

        draw_curve(comparison, sweep, plot)
