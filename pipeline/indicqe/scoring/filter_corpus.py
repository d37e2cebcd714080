"""A parallel corpus to filter: two line-aligned files, or a two-column TSV."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from indicqe.corpora.readers.columns import rank_header, resolve_roles
from indicqe.corpora.readers.raw_table import format_row_error
from indicqe.scoring.inputs import iter_validated_lines
from indicqe.utils.errors import IndicQEError


class Pair(NamedTuple):
    src: str
    mt: str
    lines: tuple[str, ...]
    """The original line of each input file, without its terminator."""


@dataclass(frozen=True)
class ParallelCorpus:
    paths: tuple[Path, ...]
    """A source file and a target file, or one TSV file."""
    header: str | None = None
    """The first line of the TSV file, if it names the columns."""
    source_index: int = 0
    """The index of the source column of the TSV file."""

    def iter_pairs(self) -> Iterator[Pair]:
        """Yield a pair per line after the header. A blank line gives a pair of blank texts."""
        rows = iter_validated_lines(self.paths)
        if self.header is not None:
            next(rows)
        for line_number, lines in rows:
            texts = lines if len(lines) == 2 else _split_line(self.paths[0], line_number, lines[0])
            yield Pair(texts[self.source_index], texts[1 - self.source_index], lines)


def open_tsv_corpus(path: Path, lang: str, src_lang: str) -> ParallelCorpus:
    """Return the corpus in the TSV file `path`, from `src_lang` into `lang`.

    The source is the first column, unless a header such as `pa<TAB>en` says otherwise.
    """
    line_number, (line,) = next(iter_validated_lines([path]))
    cells = _split_line(path, line_number, line)
    if rank_header(cells)[0] < 2:
        return ParallelCorpus((path,))
    source_name = resolve_roles(path, cells, lang, src_lang).columns.get("src")
    if source_name is None:
        cause = f"the header has no column for the source language {src_lang}; set --src-lang"
        raise IndicQEError(format_row_error(path, line_number, cause))
    return ParallelCorpus((path,), line, cells.index(source_name))


def _split_line(path: Path, line_number: int, line: str) -> tuple[str, ...]:
    """Quote marks are text, as in Moses and OPUS files, so a row is always one line."""
    cells = tuple(line.split("\t")) if line.strip() else ("", "")
    if len(cells) != 2:
        cause = f"expected 2 tab-separated columns, source and translation; found {len(cells)}"
        raise IndicQEError(format_row_error(path, line_number, cause))
    return cells
