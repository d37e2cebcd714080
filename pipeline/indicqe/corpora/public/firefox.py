"""Mozilla's evaluation files: line-aligned sources, one system's output, and references."""

from collections.abc import Iterator
from pathlib import Path

from indicqe.corpora.public.corpus import Corpus
from indicqe.corpora.public.loading import Row, split_lines


def read(corpus: Corpus, root: Path, lang: str) -> Iterator[Row]:
    """Yield the rows of `corpus` in `lang` from the data directory `root`."""
    paths = [root / path for path in corpus.get_paths(lang)]
    file = paths[1].name
    _, system, _ = file.split(".")
    columns = [split_lines(path.read_bytes()) for path in paths]
    for row_number, (src, mt, ref) in enumerate(zip(*columns, strict=True), 1):
        yield Row(file, row_number, {"src": src, "mt": mt, "ref": ref, "system": system})
