"""The rows and text files of the cases, taken from a segment table."""

from collections.abc import Iterable, Iterator
from itertools import combinations, count, islice
from pathlib import Path

import pandas as pd

from indicqe.corpora.decontamination import hash_text
from indicqe.utils.files import write_text

# A scoring command takes one language, and across languages the sources would repeat.
LANGUAGE = "hi"


def select_whole_sources(table: pd.DataFrame, row_count: int) -> pd.DataFrame:
    """Return at least `row_count` rows of `table`, with every translation of their sources."""
    sizes = table["src"].value_counts().sort_index(key=lambda sources: sources.map(hash_text))
    sources = sizes.index[sizes.cumsum() - sizes < row_count]
    return table[table["src"].isin(sources)].reset_index(drop=True)


def select_source_groups(table: pd.DataFrame, sources: int, systems: int) -> list[list[str]]:
    """Return `sources` lists from `table`, each of a source and up to `systems` translations.

    At the end of `table` it repeats with a number before each text, so that no cache has a hit.
    """
    rows = table[(table["lang"] == LANGUAGE) & (table["mt"] != "")].sort_values("system")
    by_source = (
        rows.groupby("src")["mt"].agg(list).sort_index(key=lambda texts: texts.map(hash_text))
    )
    systems = min(systems, by_source.map(len).max())
    groups = [[src, *mts[:systems]] for src, mts in by_source.items() if len(mts) >= systems]
    prefixes = (f"{copy}. " if copy else "" for copy in count())
    copies = ([prefix + text for text in group] for prefix in prefixes for group in groups)
    return list(islice(copies, sources))


def create_candidates(translations: list[str], candidate_count: int) -> list[str]:
    """Return `candidate_count` distinct texts: `translations`, then copies with words swapped."""
    rounds = zip(*map(_generate_variants, translations), strict=True)
    candidates: dict[str, None] = {}
    while len(candidates) < candidate_count:
        candidates |= dict.fromkeys(next(rounds))
    return list(candidates)[:candidate_count]


def _generate_variants(text: str) -> Iterator[str]:
    yield text
    words = text.split()
    for first, second in combinations(range(len(words)), 2):
        swapped = list(words)
        swapped[first], swapped[second] = words[second], words[first]
        yield " ".join(swapped)
    yield from (f"{number}. {text}" for number in count(1))


def write_lines(lines: Iterable[str], path: Path) -> Path:
    """Write `lines` to `path`, and return `path`."""
    write_text("".join(f"{line}\n" for line in lines), path)
    return path
