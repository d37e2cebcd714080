"""LLM4MT_eval, English to Marathi: DA z-scores, word tags, and post-edits as references."""

from collections.abc import Iterator
from pathlib import Path

from indicqe.corpora.public.corpus import Corpus
from indicqe.corpora.public.loading import Row
from indicqe.corpora.public.wmt import convert_tags_to_spans, read_records


def read(corpus: Corpus, root: Path, lang: str) -> Iterator[Row]:
    """Yield the rows of `corpus` in `lang` from the data directory `root`."""
    for file in (root / path for path in corpus.get_paths(lang)):
        for row_number, record in enumerate(read_records(file.read_bytes()), 1):
            row = {name: record[name] for name in ("src", "mt", "ref")}
            spans = convert_tags_to_spans(
                row["mt"], record["mt4word"].split(), record["tags"].split()
            )
            labels = {"da": float(record["z_score"]), "spans": spans}
            reason = "DA score above 100" if float(record["score"]) > 100 else ""
            yield Row(file.name, row_number, row | labels, rejection_reason=reason)
