"""`indicqe export`: write a model as a COMET checkpoint or as a standalone directory."""

__lazy_modules__ = ["indicqe.export.comet", "indicqe.export.standalone", "indicqe.utils.progress"]

from pathlib import Path
from typing import Annotated, Literal

import typer

from indicqe.export.comet import export_comet
from indicqe.export.standalone import export_standalone
from indicqe.utils.progress import log_message


def export_model(
    model: Annotated[Path, typer.Option("--model", "-m", help="A model directory.")],
    to: Annotated[
        Literal["comet", "standalone"],
        typer.Option(help="comet: for unbabel-comet. standalone: with its pretrained models."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The new directory to write.")],
) -> None:
    """Write a model as a COMET checkpoint, or as a directory that works offline."""
    write_export = export_comet if to == "comet" else export_standalone
    write_export(model, output)
    byte_count = sum(path.stat().st_size for path in output.rglob("*") if path.is_file())
    log_message(f"{output}: {byte_count / 1e6:,.0f} MB; its README.md says how to use it")
