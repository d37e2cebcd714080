"""The corpora that `params.yaml` can name. Importing this package loads no table library."""

__lazy_modules__ = ["indicqe.corpora.public.loading"]

from collections.abc import Collection
from pathlib import Path

from indicqe.corpora.public.corpus import Corpus
from indicqe.corpora.public.loading import LoadedCorpus, read_public_corpus
from indicqe.corpora.public.registry import CORPORA, find_corpus

__all__ = ["CORPORA", "Corpus", "find_corpus", "load_corpus"]


def load_corpus(name: str, root: Path, languages: Collection[str] | None = None) -> LoadedCorpus:
    """Load the corpus `name`, or its rows in `languages`, from the data directory `root`."""
    return read_public_corpus(find_corpus(name), root, languages)
