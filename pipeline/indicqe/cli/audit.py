"""`indicqe audit`: statistics of table files, and tests for label leakage."""

__lazy_modules__ = ["indicqe.evaluation.audit.files", "indicqe.evaluation.audit.markdown"]

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from indicqe.cli import options
from indicqe.corpora.formats import describe_formats
from indicqe.evaluation.audit.files import audit_files
from indicqe.evaluation.audit.markdown import render_audit_markdown
from indicqe.utils.errors import IndicQEError


def audit_tables(
    files: Annotated[list[Path], typer.Argument(help=f"Tables: {describe_formats()}.")],
    lang: options.Lang = None,
    src_lang: options.SrcLang = "en",
    model: Annotated[
        str | None,
        typer.Option("--model", "-m", help="Pretrained model, by name or path, to count tokens."),
    ] = None,
    script: Annotated[
        Literal["native", "devanagari", "roman"], typer.Option(help="Script that the model reads.")
    ] = "native",
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not Markdown.")] = False,
) -> None:
    """Report rows, shared sources, labels, and surface cues that give the labels away."""
    if script != "native" and model is None:
        raise IndicQEError(f"--script {script} applies to token counts, so it needs --model")

    findings = audit_files(files, lang=lang, src_lang=src_lang, model=model, script=script)
    if as_json:
        typer.echo(json.dumps(findings, indent=2, ensure_ascii=False))
    else:
        typer.echo(render_audit_markdown(findings), nl=False)
