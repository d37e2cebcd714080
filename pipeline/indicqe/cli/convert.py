"""`indicqe convert`: rewrite any supported input file as a segment table in JSONL."""

__lazy_modules__ = ["indicqe.corpora.readers", "indicqe.segments", "indicqe.utils.progress"]

from pathlib import Path
from typing import Annotated

import typer

from indicqe.cli import options
from indicqe.corpora.formats import is_jsonl
from indicqe.corpora.readers import read_aligned, read_corpus
from indicqe.segments import iter_chunks, write_jsonl
from indicqe.utils.errors import IndicQEError
from indicqe.utils.files import validate_distinct_paths
from indicqe.utils.progress import log_message


def convert_corpus(
    output: Annotated[Path, typer.Option("--output", "-o", help="The .jsonl file to write.")],
    file: options.TableFile = None,
    src: Annotated[Path | None, typer.Option("--src", "-s", help="Sources, one a line.")] = None,
    mt: Annotated[Path | None, typer.Option("--mt", "-t", help="Their translations.")] = None,
    ref: Annotated[Path | None, typer.Option("--ref", "-r", help="Their references.")] = None,
    pe: Annotated[Path | None, typer.Option("--pe", help="The translations, post-edited.")] = None,
    lang: options.Lang = None,
    src_lang: options.SrcLang = "en",
    skip_bad_rows: Annotated[
        bool, typer.Option("--skip-bad-rows", help="List a table's bad rows and leave them out.")
    ] = False,
) -> None:
    """Read a table, or line-aligned text files, and write JSONL in the standard columns."""
    aligned_paths = {
        name: path for name, path in (("src", src), ("mt", mt), ("ref", ref), ("pe", pe)) if path
    }
    if bool(aligned_paths) if file else not (src and (mt or ref)):
        raise IndicQEError("give either a table, or -s SRC with -t MT, -r REF or both")
    if pe and not mt:
        raise IndicQEError("--pe needs -t MT, the translations that were post-edited")
    validate_distinct_paths([output], [file, *aligned_paths.values()])
    if not is_jsonl(output) or output.is_dir():
        raise IndicQEError(f"{output}: the output is JSONL; give a file name ending in .jsonl")

    if file:
        on_bad_row = (lambda message: log_message(f"skipped {message}")) if skip_bad_rows else None
        table = read_corpus(file, lang=lang, src_lang=src_lang, on_bad_row=on_bad_row)
        if table.empty:
            raise IndicQEError(f"{file}: no valid row remains")
        if (table["mt"] == "").all() and (table["ref"] == "").all():
            raise IndicQEError(
                f"{file}: no translations; it needs an mt, translation or ref column with text"
            )
    else:
        table = read_aligned(aligned_paths, lang=lang, src_lang=src_lang)
    write_jsonl(iter_chunks(table), output)
    populated_columns = [name for name in ("src", "mt", "ref", "lang") if (table[name] != "").any()]
    populated_columns += [
        name for name in ("mqm", "da", "score", "spans") if table[name].notna().any()
    ]
    log_message(f"{output}: {len(table):,} rows with {', '.join(populated_columns)}")
