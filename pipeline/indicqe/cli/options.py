"""Options that several commands take."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal, override

import typer
from typer.core import TyperCommand

from indicqe.corpora.formats import describe_formats

_MT_OPTION_NAMES = ("--mt", "-t", "--translations")
_REF_OPTION_NAMES = ("--ref", "-r", "--references")


class StrictCommand(TyperCommand):
    """Rejects a repeated option that takes one path, of which the parser would keep the last."""

    @override
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        parameters: list[Any] = self.make_parser(ctx).parse_args(args=list(args))[2]
        for parameter, count in Counter(parameters).items():
            if (
                count > 1
                and parameter.type_descriptor.annotation is Path
                and not parameter.multiple
            ):
                ctx.fail(f"{' / '.join(parameter.opts)} takes one path, and is given {count} times")
        return super().parse_args(ctx, args)


class MultipleFilesCommand(StrictCommand):
    """Expands `-t a.txt b.txt`, the syntax of comet-score, to `-t a.txt -t b.txt`; also `-r`."""

    @override
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        expanded_args: list[str] = []
        for arg in args:
            option = expanded_args[-2] if len(expanded_args) > 1 else ""
            follows_file = option in (*_MT_OPTION_NAMES, *_REF_OPTION_NAMES)
            expanded_args += [option, arg] if follows_file and not arg.startswith("-") else [arg]
        return super().parse_args(ctx, expanded_args)


ModelDirectory = Annotated[Path, typer.Option("--model", "-m", help="A trained model's directory.")]
TableFile = Annotated[Path | None, typer.Argument(help=f"A table: {describe_formats()}.")]
Sources = Annotated[
    Path | None, typer.Option("--src", "-s", "--sources", help="Sources, one a line.")
]
Translations = Annotated[
    list[Path] | None,
    typer.Option(
        *_MT_OPTION_NAMES, metavar="FILE…", help="Their translations: a file for each system."
    ),
]
References = Annotated[
    list[Path] | None,
    typer.Option(
        *_REF_OPTION_NAMES, metavar="FILE…", help="Their references. Of several, the best counts."
    ),
]
GlossaryFile = Annotated[
    Path | None,
    typer.Option(
        "--glossary",
        metavar="TABLE",
        help="Terms: columns source and target (optional lang), or one column per language. "
        "Separate alternatives with |; a blank target means do not translate.",
    ),
]
Lang = Annotated[str | None, typer.Option(help="Target language, where a table does not say.")]
SrcLang = Annotated[str, typer.Option(help="Source language, likewise.")]
Bf16 = Annotated[
    bool, typer.Option("--bf16", help="Faster where hardware has it; scores move a little.")
]
Device = Annotated[
    str,
    typer.Option(help="cpu, cuda, cuda:N or mps. auto is $INDICQE_DEVICE, or else the fastest."),
]
Statistic = Annotated[
    Literal["kendall", "pearson", "spearman"], typer.Option(help="Correlation to compare by.")
]
ByLanguage = Annotated[
    bool, typer.Option("--by-language", help="Each language too, not only their mean.")
]
TableFormat = Annotated[
    Literal["text", "markdown", "latex"], typer.Option("--format", help="Of the tables.")
]
