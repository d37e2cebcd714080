"""WMT 2022 quality estimation, English to Marathi: DA z-scores and word tags."""

from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from indicqe.corpora.public.corpus import Corpus
from indicqe.corpora.public.loading import Row, split_lines
from indicqe.corpora.public.wmt import convert_tags_to_spans, parse_da_columns, read_records


def read(corpus: Corpus, root: Path, lang: str) -> Iterator[Row]:
    """Yield the rows of `corpus` in `lang` from the data directory `root`."""
    files = [root / path for path in corpus.get_paths(lang)]
    if corpus.name == "wmt22-dev":
        file_name = files[0].name
        table = _read_member(files[0], "sentence_level_da.csv")
        rows = [parse_da_columns(record) for record in read_records(table, ",")]
        token_lines, tag_lines = (
            split_lines(_read_member(files[1], f"wordlevel_dev_2022.{extension}"))
            for extension in ("mt", "tags")
        )
    else:
        file_name = files[1].name
        sources, translations, scores, token_lines, tag_lines = (
            split_lines(file.read_bytes()) for file in files
        )
        rows = [
            {"src": src, "mt": mt, "da": float(score)}
            for src, mt, score in zip(sources, translations, scores, strict=True)
        ]
    for row_number, (row, token_line, tag_line) in enumerate(
        zip(rows, token_lines, tag_lines, strict=True), 1
    ):
        spans = convert_tags_to_spans(row["mt"], token_line.split(), tag_line.split())
        yield Row(file_name, row_number, row | {"spans": spans})


def _read_member(archive: Path, name: str) -> bytes:
    with ZipFile(archive) as zip_file:
        return zip_file.read(f"{archive.stem}/{name}")
