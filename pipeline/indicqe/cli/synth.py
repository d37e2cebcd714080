"""`indicqe synth`: translations with known errors, from a user's parallel text alone."""

__lazy_modules__ = [
    "indicqe.config.params",
    "indicqe.config.types",
    "indicqe.corpora.decontamination",
    "indicqe.corpora.parallel_filter",
    "indicqe.corpora.readers",
    "indicqe.languages",
    "indicqe.segments",
    "indicqe.synthesis.exports",
    "indicqe.synthesis.generate",
    "indicqe.synthesis.kinds.context",
    "indicqe.synthesis.profile",
    "indicqe.text",
    "indicqe.utils.progress",
    "pandas",
    "pydantic",
]

from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated, get_args

import pandas as pd
import typer
from pydantic import ValidationError

from indicqe.cli import options
from indicqe.config.device import set_default_device
from indicqe.config.params import MAX_SYNTHETIC_ROWS, SynthesisSettings
from indicqe.config.types import SyntheticKind
from indicqe.corpora.decontamination import compute_row_keys
from indicqe.corpora.parallel_filter import find_rejection_reasons
from indicqe.corpora.readers import read_aligned
from indicqe.languages import find_language
from indicqe.segments import write_jsonl
from indicqe.synthesis.exports import TAG_FILES, write_comet_csv, write_word_tags
from indicqe.synthesis.generate import synthesize
from indicqe.synthesis.kinds.context import SynthesisContext
from indicqe.synthesis.profile import read_profiles
from indicqe.text import normalise_table
from indicqe.utils.errors import IndicQEError
from indicqe.utils.files import validate_distinct_paths
from indicqe.utils.progress import log_message


class GeneratorName(StrEnum):
    RULE_BASED = "plain"
    MODEL_BASED = "guided"


class OutputFormat(StrEnum):
    JSONL = "jsonl"
    COMET = "comet"
    COMET_WITH_REFERENCE = "cometref"
    WORD_TAGS = "tags"


# They need a related language's text or an MT system's output, which only the pipeline has.
_PIPELINE_KINDS = ("language", "machine")
_SUFFIXES = {
    OutputFormat.JSONL: ".jsonl",
    OutputFormat.COMET: ".csv",
    OutputFormat.COMET_WITH_REFERENCE: ".csv",
}


def synthesize_errors(
    lang: Annotated[str, typer.Option(help="Target language: kn, kan, kan_Knda or Kannada.")],
    src: Annotated[Path, typer.Option("--src", "-s", help="Sources, one a line.")],
    ref: Annotated[Path, typer.Option("--ref", "-r", help="Their correct translations.")],
    row_count: Annotated[int, typer.Option("--rows", min=1, help="Rows to make.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .jsonl or .csv file, or a directory for tags.")
    ],
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same rows.")] = 1,
    generator: Annotated[
        GeneratorName, typer.Option(help="By rules, or guided by the two models below.")
    ] = GeneratorName.MODEL_BASED,
    mix: Annotated[
        str,
        typer.Option(
            help="Weights of the kinds mqm, replaced, fact and short, as in mqm=2,fact=1."
        ),
    ] = "mqm=1",
    output_format: Annotated[
        OutputFormat | None,
        typer.Option(
            "--format",
            help="COMET's CSV without or with references, or WMT word tags. "
            "By default comet for a .csv file, else jsonl.",
        ),
    ] = None,
    src_lang: Annotated[str, typer.Option(help="Source language.")] = "en",
    catastrophic_error_rate: Annotated[
        float,
        typer.Option(
            "--blunt-share", help="Fraction of empty, copied, truncated and similar translations."
        ),
    ] = 0.01,
    masked_lm: Annotated[
        str, typer.Option(help="Proposes wrong words.")
    ] = "FacebookAI/xlm-roberta-base",
    encoder: Annotated[
        str, typer.Option(help="Aligns words and measures semantic distance.")
    ] = "sentence-transformers/LaBSE",
    device: options.Device = "auto",
) -> None:
    """Put MQM errors into parallel text, as often as related languages' MT has them."""
    set_default_device(device)
    if row_count > MAX_SYNTHETIC_ROWS:
        raise IndicQEError(f"--rows is {row_count:,}; the limit is {MAX_SYNTHETIC_ROWS:,}")
    if not 0 <= catastrophic_error_rate <= 1:
        raise IndicQEError(
            f"--blunt-share is {catastrophic_error_rate}; give a fraction from 0 to 1"
        )
    output_format = output_format or (
        OutputFormat.COMET if output.suffix.lower() == ".csv" else OutputFormat.JSONL
    )
    output_paths = (
        [output / name for name in TAG_FILES]
        if output_format is OutputFormat.WORD_TAGS
        else [output]
    )
    validate_distinct_paths(output_paths, [src, ref])
    if output_format is OutputFormat.WORD_TAGS and output.is_file():
        raise IndicQEError(f"{output} is a file; word tags go into a folder")
    if output_format in _SUFFIXES and (
        output.suffix.lower() != _SUFFIXES[output_format] or output.is_dir()
    ):
        raise IndicQEError(
            f"{output}: give a file name ending in {_SUFFIXES[output_format]}, or another --format"
        )

    language_code = find_language(lang).code
    settings = SynthesisSettings(
        generator=generator.value,
        blunt_share=catastrophic_error_rate,
        masked_lm=masked_lm,
        encoder=encoder,
        mix=_parse_mix(mix),
    )
    pairs = _read_valid_pairs(src, ref, language_code, src_lang)
    profiles = read_profiles().select_languages([language_code])
    tables = synthesize(SynthesisContext(pairs, pairs, settings), profiles, row_count, seed)
    written_count = row_count
    if output_format is OutputFormat.JSONL:
        write_jsonl(tables, output)
    elif output_format is OutputFormat.WORD_TAGS:
        write_word_tags(tables, output)
    else:
        written_count = write_comet_csv(
            tables, output, with_reference=output_format is OutputFormat.COMET_WITH_REFERENCE
        )
    omitted_count = row_count - written_count
    omission_note = f"; {omitted_count:,} without a reference are omitted" * (omitted_count > 0)
    profile_note = f", with the error profile of {', '.join(profiles[language_code].mix)}"
    log_message(
        f"{output}: {written_count:,} rows from {len(pairs):,} pairs"
        f"{profile_note if settings.mix.get('mqm') else ''}{omission_note}"
    )


def _parse_mix(text: str) -> "dict[SyntheticKind, float]":
    """Return the weights in `text`, such as `mqm=2,fact=1`. A kind without a weight has 1."""
    kinds = [kind for kind in get_args(SyntheticKind) if kind not in _PIPELINE_KINDS]
    entries = [entry.partition("=") for entry in text.split(",")]
    weights = {kind.strip(): weight.strip() if equals else "1" for kind, equals, weight in entries}
    if len(weights) == len(entries) and set(weights) <= set(kinds):
        with suppress(ValidationError):
            return SynthesisSettings.model_validate({"generator": "plain", "mix": weights}).mix
    raise IndicQEError(
        f"--mix is {text!r}; expected KIND=WEIGHT separated by commas, with distinct kinds from "
        f"{', '.join(kinds)}, no negative weight, and at least one above 0"
    )


def _read_valid_pairs(src: Path, ref: Path, lang: str, src_lang: str) -> pd.DataFrame:
    """Return the pairs of `src` and `ref` that pass the pipeline's parallel corpus filter."""
    table = normalise_table(read_aligned({"src": src, "ref": ref}, lang=lang, src_lang=src_lang))
    keys = compute_row_keys(table)
    rejection_masks = {**find_rejection_reasons(table, keys), "duplicate": keys.duplicated()}
    for reason, is_rejected in rejection_masks.items():
        if len(line_indices := table.index[is_rejected[table.index]]):
            first_line = line_indices[0] + 1
            log_message(
                f"rejected, {reason}: {len(line_indices):,} (the first is line {first_line})"
            )
            table = table.drop(line_indices)
    if table.empty:
        raise IndicQEError(f"{src} and {ref} have no usable pair from {src_lang} into {lang}")
    return table
