"""Monolingual corpora released as one sentence per line, after a number and a tab."""

from collections.abc import Iterator
from pathlib import Path

from indicqe.corpora.public.corpus import Corpus
from indicqe.corpora.public.loading import Row, split_lines
from indicqe.corpora.public.spelling import repair_spelling

# The release also splits sentences at the full stop of an abbreviation.
_SENTENCE_TERMINATORS = ("।", "?", "!")


def read(corpus: Corpus, root: Path, lang: str) -> Iterator[Row]:
    """Yield the rows of `corpus` in `lang` from the data directory `root`."""
    [path] = (root / path for path in corpus.get_paths(lang))
    for row_number, line in enumerate(split_lines(path.read_bytes()), 1):
        _, text = line.split("\t", 1)
        repaired_text = repair_spelling(text, lang)
        is_complete = repaired_text.rstrip(" \"'”’)").endswith(_SENTENCE_TERMINATORS)
        reason = "" if is_complete else "fragment"
        yield Row(path.name, row_number, {"ref": text}, {"ref": repaired_text}, reason)
