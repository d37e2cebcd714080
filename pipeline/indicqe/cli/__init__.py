"""The `indicqe` command. Subcommands import the library lazily, so that `--help` starts quickly."""

from typing import Annotated

import typer

from indicqe.cli.audit import audit_tables
from indicqe.cli.cache import manage_cache
from indicqe.cli.compare import compare_runs
from indicqe.cli.convert import convert_corpus
from indicqe.cli.evaluate import evaluate_metrics
from indicqe.cli.export import export_model
from indicqe.cli.filter import filter_pairs
from indicqe.cli.init import init_project
from indicqe.cli.options import MultipleFilesCommand, StrictCommand
from indicqe.cli.rerank import rerank_candidates
from indicqe.cli.score import score_translations
from indicqe.cli.synth import synthesize_errors
from indicqe.cli.threshold import find_threshold
from indicqe.cli.translit import transliterate_stdin
from indicqe.utils.errors import exit_on_error
from indicqe.utils.startup import tune_garbage_collector
from indicqe.utils.version import VERSION

app = typer.Typer(
    help="Quality metrics for machine translation into Indian languages.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command("score", cls=MultipleFilesCommand)(score_translations)
app.command("rerank", cls=MultipleFilesCommand)(rerank_candidates)
app.command("filter", cls=StrictCommand)(filter_pairs)
app.command("threshold", cls=StrictCommand)(find_threshold)
app.command("evaluate", cls=StrictCommand)(evaluate_metrics)
app.command("compare", cls=StrictCommand)(compare_runs)
app.command("init")(init_project)
app.command("export", cls=StrictCommand)(export_model)
app.command("convert", cls=StrictCommand)(convert_corpus)
app.command("audit")(audit_tables)
app.command("translit")(transliterate_stdin)
app.command("synth", cls=StrictCommand)(synthesize_errors)
app.command("cache")(manage_cache)


def _print_version(is_requested: bool) -> None:
    if is_requested:
        print(f"indicqe {VERSION}")
        raise typer.Exit


@app.callback()
def parse_global_options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Declare `version`, which its callback handles before any subcommand is parsed."""


def main() -> None:
    """Run the subcommand named in `sys.argv`; an expected error exits with status 1."""
    tune_garbage_collector()
    with exit_on_error():
        app()
