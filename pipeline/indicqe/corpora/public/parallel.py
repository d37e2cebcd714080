"""Parallel corpora released as an English file and its line-aligned translation."""

import os
from collections.abc import Iterator
from pathlib import Path

from indicqe.corpora.public.corpus import Corpus
from indicqe.corpora.public.loading import Row, split_lines
from indicqe.corpora.public.spelling import repair_spelling


def read(corpus: Corpus, root: Path, lang: str) -> Iterator[Row]:
    """Yield the rows of `corpus` in `lang` from the data directory `root`."""
    paths = corpus.get_paths(lang)
    common_directory = os.path.commonpath(paths)
    for src_path, ref_path in zip(paths[::2], paths[1::2], strict=True):
        file = Path(ref_path).relative_to(common_directory).as_posix()
        columns = [split_lines((root / path).read_bytes()) for path in (src_path, ref_path)]
        for row_number, (src, ref) in enumerate(zip(*columns, strict=True), 1):
            yield Row(
                file, row_number, {"src": src, "ref": ref}, {"ref": repair_spelling(ref, lang)}
            )
