"""`indicqe filter`: keep the best pairs of a parallel corpus."""

__lazy_modules__ = [
    "indicqe.scoring.filter",
    "indicqe.scoring.filter_corpus",
    "indicqe.scoring.inputs",
]

from pathlib import Path
from typing import Annotated

import typer

from indicqe.cli import options
from indicqe.config.device import set_default_device
from indicqe.scoring.filter import FilterJob, format_summary, parse_keep, run_filter
from indicqe.scoring.filter_corpus import ParallelCorpus, open_tsv_corpus
from indicqe.scoring.inputs import parse_language_pair
from indicqe.utils.errors import IndicQEError
from indicqe.utils.files import validate_distinct_paths


def filter_pairs(
    model: options.ModelDirectory,
    keep: Annotated[
        str, typer.Option(metavar="AMOUNT", help="A percentage (50%) or a row count (5000).")
    ],
    output_prefix: Annotated[
        Path,
        typer.Option(
            "--output",
            "-o",
            metavar="PREFIX",
            help="Writes PREFIX.en and PREFIX.pa, or PREFIX.tsv.",
        ),
    ],
    table: Annotated[
        Path | None, typer.Argument(help="A TSV file with two columns: source and translation.")
    ] = None,
    src: options.Sources = None,
    mt: Annotated[
        Path | None, typer.Option("--mt", "-t", "--translations", help="Their translations.")
    ] = None,
    lang: options.Lang = None,
    src_lang: options.SrcLang = "en",
    glossary: options.GlossaryFile = None,
    bf16: options.Bf16 = False,
    device: options.Device = "auto",
) -> None:
    """Keep the best pairs of a parallel corpus, without a preference for short ones."""
    set_default_device(device)
    if (src or mt) if table else not (src and mt):
        raise IndicQEError("give either a two-column TSV file, or -s SRC -t MT")
    keep_amount, languages = parse_keep(keep), parse_language_pair(lang, src_lang)

    if table:
        corpus = open_tsv_corpus(table, languages["lang"], languages["src_lang"])
        output_paths = [Path(f"{str(output_prefix).removesuffix('.tsv')}.tsv")]
    else:
        assert src and mt
        corpus = ParallelCorpus((src, mt))
        output_paths = [Path(f"{output_prefix}.{languages[key]}") for key in ("src_lang", "lang")]
    for path in (output_prefix, *output_paths):
        if path.is_dir():
            raise IndicQEError(f"{path} is a directory; give -o a file name prefix, such as kept")
    validate_distinct_paths(output_paths, [*corpus.paths, glossary, *model.glob("*")])

    job = FilterJob(
        model_directory=model,
        corpus=corpus,
        languages=languages,
        keep=keep_amount,
        output_paths=output_paths,
        precision="bf16" if bf16 else "fp32",
        glossary_path=glossary,
    )
    if summary := run_filter(job):
        typer.echo(format_summary(summary, output_paths))
