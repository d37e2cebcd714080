"""MLQE-PE: DA z-scores for Estonian, Nepali and Sinhala into English; word tags in test21."""

import tarfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from indicqe.corpora.public.corpus import Corpus
from indicqe.corpora.public.loading import Row, split_lines
from indicqe.corpora.public.wmt import convert_tags_to_spans, parse_da_columns, read_records


def read(corpus: Corpus, root: Path, lang: str) -> Iterator[Row]:
    """Yield the rows of `corpus` in `lang` from the data directory `root`."""
    for archive in (root / path for path in corpus.get_paths(lang)):
        rows = _read_test21(archive) if "test21" in archive.name else _read_da_table(archive)
        for row_number, row in enumerate(rows, 1):
            yield Row(archive.name, row_number, row | {"src_lang": archive.name[:2]})


def _read_da_table(archive: Path) -> Iterator[dict[str, Any]]:
    # Quote marks here are text: parsing them as quoting loses hundreds of rows.
    return map(parse_da_columns, read_records(_read_member(archive, ".df.short.tsv"), quoted=False))


def _read_test21(archive: Path) -> Iterator[dict[str, Any]]:
    tokens, tags = defaultdict(list), defaultdict(list)
    for line in split_lines(_read_member(archive, "/task2_wordlevel_mt.tags")):
        *_, index, _, token, tag = line.split("\t")
        tokens[int(index)].append(token)
        tags[int(index)].append(tag)
    columns = (
        split_lines(_read_member(archive, f"/test21.{extension}"))
        for extension in ("src", "mt", "da")
    )
    for row_index, (src, mt, score) in enumerate(zip(*columns, strict=True)):
        spans = convert_tags_to_spans(mt, tokens[row_index], tags[row_index])
        yield {"src": src, "mt": mt, "da": float(score), "spans": spans}


def _read_member(archive: Path, suffix: str) -> bytes:
    with tarfile.open(archive) as tar:
        file = tar.extractfile(next(member for member in tar if member.name.endswith(suffix)))
        assert file is not None
        return file.read()
