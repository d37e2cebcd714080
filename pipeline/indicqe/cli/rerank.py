"""`indicqe rerank`: select the best candidate translation of each source."""

__lazy_modules__ = [
    "indicqe.backbone.distributed",
    "indicqe.scoring.checks.glossary",
    "indicqe.scoring.inputs",
    "indicqe.scoring.outputs",
    "indicqe.scoring.references",
    "indicqe.scoring.rerank",
    "indicqe.scoring.scorer",
    "indicqe.segments",
    "indicqe.utils.progress",
    "pandas",
]

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import pandas as pd
import typer

from indicqe.backbone.distributed import init_process_group, is_local_main_process
from indicqe.cli import options
from indicqe.config.device import set_default_device
from indicqe.corpora.formats import is_jsonl
from indicqe.scoring.checks.glossary import read_glossary
from indicqe.scoring.inputs import Chunk, collect_languages, iter_file_chunks, iter_table_chunks
from indicqe.scoring.outputs import rename_conflicting_columns, validate_outputs
from indicqe.scoring.references import count_references, make_signature
from indicqe.scoring.rerank import group_candidates, read_n_best, select_best_candidates
from indicqe.scoring.scorer import load_scorer
from indicqe.segments import encode_jsonl
from indicqe.utils.errors import IndicQEError
from indicqe.utils.files import open_output
from indicqe.utils.progress import log_message


def rerank_candidates(
    model: options.ModelDirectory,
    table: options.TableFile = None,
    src: options.Sources = None,
    mt: options.Translations = None,
    candidate_count: Annotated[
        int | None,
        typer.Option("--candidates", "-n", min=1, help="Lines per source, in a single -t file."),
    ] = None,
    lang: options.Lang = None,
    src_lang: options.SrcLang = "en",
    glossary: options.GlossaryFile = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .jsonl file for the chosen rows, or a text file."),
    ] = None,
    bf16: options.Bf16 = False,
    device: options.Device = "auto",
) -> None:
    """Pick each source's best candidate: by its score, or by MBR with a reference-based model."""
    set_default_device(device)
    if (
        (src or mt or candidate_count)
        if table
        else not (src and mt and (len(mt) > 1) ^ bool(candidate_count))
    ):
        raise IndicQEError("give a table, -s SRC -t MT MT…, or -s SRC -t NBEST --candidates N")

    input_paths = [table, src, *(mt or []), glossary, *model.glob("*")]
    validate_outputs([output], input_paths, allows_plain_text=True)
    terms = read_glossary(glossary) if glossary else None
    if table:
        chunks = list(iter_table_chunks(table, lang, src_lang, needs_source=True))
    elif src and mt and candidate_count:
        chunks = [read_n_best(src, mt[0], candidate_count, lang, src_lang)]
    elif src and mt:
        chunks = list(iter_file_chunks(src, mt, [], lang, src_lang))
    input_columns = pd.concat([chunk.input_columns for chunk in chunks], ignore_index=True)
    rows = pd.concat([chunk.rows for chunk in chunks], ignore_index=True)
    group_indices = (
        group_candidates(Chunk(input_columns, rows))
        if table
        else input_columns["line"].to_numpy() - 1
    )

    init_process_group()
    scorer = load_scorer(model, "bf16" if bf16 else "fp32", glossary=terms)
    for note in scorer.get_notes(collect_languages(rows)):
        log_message(note)
    if not is_local_main_process():
        select_best_candidates(scorer, rows, group_indices)
        return
    # Opened first, so that an unwritable `output` fails before any scoring.
    with open_output(output) if output else nullcontext(sys.stdout.buffer) as file:
        best = select_best_candidates(scorer, rows, group_indices)
        if output and not is_jsonl(output):
            texts = rows["mt"].iloc[best.index]
            file.writelines(f"{' '.join(text.splitlines())}\n".encode() for text in texts)
        else:
            selected_rows = input_columns.iloc[best.index].rename(
                columns=rename_conflicting_columns(input_columns.columns, best.columns)
            )
            file.writelines(encode_jsonl(selected_rows.join(best)))
    method, signature = (
        ("MBR", scorer.get_signature())
        if scorer.ensemble.needs_reference
        else ("score", make_signature(scorer, count_references(rows)))
    )
    log_message(f"Chose {len(best):,} of {len(rows):,} candidates by {method}\n{signature}")
