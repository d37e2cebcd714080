"""WMT 2023 quality estimation: DA z-scores, and the synthetic hallucinations in the test set."""

from collections.abc import Iterator
from pathlib import Path

from indicqe.corpora.public.corpus import Corpus
from indicqe.corpora.public.loading import Row, make_non_translation_span, split_lines
from indicqe.corpora.public.wmt import parse_da_columns, read_records


def read(corpus: Corpus, root: Path, lang: str) -> Iterator[Row]:
    """Yield the rows of `corpus` in `lang` from the data directory `root`."""
    files = [root / path for path in corpus.get_paths(lang)]
    if corpus.name == "wmt23-test":
        yield from _read_test_set(lang, *files)
        return
    for row_number, record in enumerate(read_records(files[0].read_bytes()), 1):
        yield Row(files[0].name, row_number, parse_da_columns(record))


def _read_test_set(lang: str, *files: Path) -> Iterator[Row]:
    sources, translations, gold_labels = (file.read_bytes() for file in files)
    scores = {
        int(row["sid"]): row["score"]
        for row in read_records(gold_labels)
        if row["lp"] == f"en-{lang}"
    }
    pairs = zip(split_lines(sources), split_lines(translations), strict=True)
    for index, (src, mt) in enumerate(pairs):
        # Without a score, a hallucination is excluded from correlations.
        is_hallucination = scores[index] == "hallucination"
        label = (
            {"spans": [make_non_translation_span(mt)]}
            if is_hallucination
            else {"da": float(scores[index])}
        )
        yield Row(files[1].name, index + 1, {"src": src, "mt": mt, **label})
