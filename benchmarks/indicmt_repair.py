"""Precision and recall of the repair of IndicMT-Eval's missing spaces.

python -m benchmarks.indicmt_repair DATA [--show]

DATA is a mirror or artifacts/raw/public. `--show` prints each sampled position with its context.
An offset counts the characters before it in the translation, without whitespace.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, permutations
from pathlib import Path
from typing import Any

import pandas as pd
import regex

from indicqe.corpora.public import load_corpus
from indicqe.segments import concat_tables

LABELS_PATH = Path(__file__).with_name("indicmt_repair_verdicts.tsv")
SAMPLE_SIZE = 150
BETWEEN_LETTERS = regex.compile(r"(?<=[\p{L}\p{M}\u200c\u200d])\p{L}")


def find_spaces(text: str) -> set[int]:
    """Return the word boundaries of `text`, as offsets that exclude whitespace."""
    return set(accumulate(len(word) for word in text.split()))


def find_span_edges(row: Any) -> set[int]:
    """Return the span boundaries in the translation of `row`, excluding whitespace likewise."""
    spans = [span for span in row.spans or () if span["side"] == "mt" and span["text"]]
    return {len("".join(row.mt[: span[key]].split())) for span in spans for key in ("start", "end")}


def label_by_duplicates(raw: pd.DataFrame) -> Iterator[tuple[tuple[str, int], bool]]:
    """Yield whether a span edge in `raw` had a space, by the same translation with other spans."""
    for text, rows in raw.groupby([["".join(mt.split()) for mt in raw["mt"]]]):
        for row, duplicate in permutations(rows.itertuples(), 2):
            for offset in find_span_edges(row) - find_spaces(row.mt) - find_span_edges(duplicate):
                if BETWEEN_LETTERS.match(text[0], offset):
                    yield (row.id, offset), offset in find_spaces(duplicate.mt)


def main(data: str, *flags: str) -> None:
    corpora = [load_corpus(f"indicmt-{split}", Path(data)) for split in ("train", "dev", "test")]
    repaired = concat_tables(corpus.table for corpus in corpora).set_index("id")["mt"]
    raw = concat_tables(corpus.raw for corpus in corpora).query("id in @repaired.index")

    positions: dict[str, list[tuple[str, int]]] = {"split": [], "kept": []}
    at_edge = Counter[bool]()
    for row in raw.itertuples():
        spaces, edges = find_spaces(repaired[row.id]), find_span_edges(row)
        joined = (x for x in edges - spaces if BETWEEN_LETTERS.match("".join(row.mt.split()), x))
        positions["split"] += [(row.id, offset) for offset in sorted(spaces - find_spaces(row.mt))]
        positions["kept"] += [(row.id, offset) for offset in sorted(joined)]
        lengths = (len("".join(part.split())) for part in row.mt.split("\xa0")[:-1])
        at_edge.update(offset in edges for offset in accumulate(lengths))

    labels = pd.read_csv(LABELS_PATH, sep="\t", comment="#", index_col=[0, 1, 2])["verdict"]
    texts = raw.set_index("id")["mt"]
    for action, population in positions.items():
        sample = random.Random(0).sample(population, SAMPLE_SIZE)
        counts = Counter(labels.get((action, *position), "unlabelled") for position in sample)
        print(f"{action}: {len(population)} positions; model-labelled sample: {dict(counts)}")
        for row_id, offset in sample if "--show" in flags else ():
            text = texts[row_id]
            index = [i for i, character in enumerate(text) if not character.isspace()][offset]
            print(action, row_id, offset, f"{text[:index][-24:]}|{text[index:][:20]}", sep="\t")
    splits, had_space = set(positions["split"]), dict(label_by_duplicates(raw))
    for expected in (True, False):
        actual = [position in splits for position, label in had_space.items() if label == expected]
        print(f"by a duplicate row, had_space={expected}: {sum(actual)} of {len(actual)} split")
    print(f"no-break spaces: {at_edge[True]} of {at_edge.total()} at a span edge")


if __name__ == "__main__":
    main(*sys.argv[1:])
