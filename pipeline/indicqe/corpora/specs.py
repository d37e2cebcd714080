"""The corpora that `params.yaml` selects, with the use and the location of each."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import pandas as pd

from indicqe.config.params import DataSettings, UserCorpus
from indicqe.config.types import Use
from indicqe.corpora.public import CORPORA, find_corpus, load_corpus
from indicqe.corpora.public.loading import LoadedCorpus, make_rejection_table
from indicqe.languages import LANGUAGES
from indicqe.segments import read_table
from indicqe.utils.errors import IndicQEError

USES: tuple[Use, ...] = get_args(Use)
UNRATED_USES: tuple[Use, ...] = ("seed", "text", "machine")


@dataclass(frozen=True)
class CorpusSpec:
    name: str
    use: Use
    is_user_corpus: bool


@dataclass(frozen=True)
class CorpusDirectories:
    public: Path
    """The fetched public files."""
    user: Path
    """The user's corpora, imported as NAME.parquet."""


def choose_corpora(data: DataSettings, corpora: Mapping[str, UserCorpus]) -> list[CorpusSpec]:
    """Return a spec per corpus and use: those in `data` first, then the user's `corpora`.

    Raises:
        IndicQEError: If a name is unknown or ambiguous, or a corpus cannot have one of its uses.
    """
    for name in corpora:
        if name in CORPORA:
            raise IndicQEError(f"corpora.{name} has the name of a public corpus: rename it")
    name_use_pairs = [(name, use) for use in USES for name in getattr(data, use)]
    name_use_pairs += [(name, corpus.use) for name, corpus in corpora.items()]
    for name, use in name_use_pairs:
        if name not in corpora:
            _validate_public_use(name, use)
        for held_out_use in ("test", "dev"):
            if use != held_out_use and (name, held_out_use) in name_use_pairs:
                raise IndicQEError(
                    f"{name} is used for both {held_out_use} and {use}: {held_out_use} sentences "
                    "are excluded from all other data, so give it one use"
                )
    return [CorpusSpec(name, use, name in corpora) for name, use in dict.fromkeys(name_use_pairs)]


def _validate_public_use(name: str, use: Use) -> None:
    content = find_corpus(name).content
    if content == "rated" and use in ("text", "machine"):
        raise IndicQEError(
            f"{name} has ratings: move it from data.{use} to data.train, dev or test"
        )
    if content not in ("rated", use):
        cause = f"is not a {use} corpus" if use in UNRATED_USES else "has no ratings"
        raise IndicQEError(f"{name} {cause}: move it from data.{use} to data.{content}")


def get_parallel_languages(targets: Collection[str]) -> set[str]:
    """Return `targets` and their contact languages, whose words synthesis borrows."""
    return {*targets, *(LANGUAGES[code].contact_language or code for code in targets)}


def load_corpus_spec(
    spec: CorpusSpec, directories: CorpusDirectories, targets: Collection[str]
) -> LoadedCorpus:
    """Load the corpus of `spec` from `directories`, without normalising it.

    Of a public corpus in `UNRATED_USES`, only `get_parallel_languages(targets)` are read.
    """
    if not spec.is_user_corpus:
        languages = sorted(get_parallel_languages(targets)) if spec.use in UNRATED_USES else None
        return load_corpus(spec.name, directories.public, languages)
    return wrap_user_table(read_table(directories.user / f"{spec.name}.parquet"))


def wrap_user_table(table: pd.DataFrame) -> LoadedCorpus:
    """Return a user's `table` as a corpus with no repaired or rejected rows."""
    return LoadedCorpus(
        raw=table, table=table, rejected_rows=make_rejection_table([]), repaired_ids=set()
    )
