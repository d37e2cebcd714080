"""False flags on correct paragraphs, and how often a dropped middle sentence is flagged.

python -m benchmarks.paragraphs MODEL DATA [tuning|test]

A paragraph is 3 to 6 consecutive lines of a public corpus in the directory DATA. Paragraphs
overlap, so that the activation cache encodes each line once.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import pandas as pd

from indicqe.corpora.public import load_corpus
from indicqe.scoring.checks.findings import Flag
from indicqe.scoring.scorer import Scorer, load_scorer

LINES: dict[str, dict[str, tuple[slice, tuple[str, ...]]]] = {
    "tuning": {
        "ntrex": (slice(0, 130), ("ta", "hi", "kn")),
        "flores-dev": (slice(0, 100), ("ta", "as")),
    },
    "test": {
        "ntrex": (slice(1000, 1200), ("ta", "hi", "kn")),
        "flores-dev": (slice(500, 700), ("ta", "as", "mai")),
    },
}
MIN_LINE_COUNT, MAX_LINE_COUNT = 3, 6


def iter_directions(data: Path, split: str) -> Iterator[tuple[str, pd.DataFrame]]:
    """Yield the name and the rows of each corpus and direction of `split` in `data`."""
    for name, (line_range, languages) in LINES[split].items():
        table = load_corpus(name, data).table
        for lang in languages:
            lines = table[table["lang"] == lang].iloc[line_range]
            # A headline has no full stop, and is no part of a paragraph.
            lines = lines[lines["src"].str.contains(r"""[.?!]["”]?$""")]
            english, other = lines["src"].tolist(), lines["ref"].tolist()
            for src_lang, mt_lang, src, mt in (
                ("en", lang, english, other),
                (lang, "en", other, english),
            ):
                rows = {"src_lang": src_lang, "lang": mt_lang, "src": src, "mt": mt, "ref": ""}
                yield f"{name} {src_lang}-{mt_lang}", pd.DataFrame(rows)


def measure_paragraphs(scorer: Scorer, lines: pd.DataFrame) -> tuple[pd.DataFrame, Counter[str]]:
    """Return the outcome of each paragraph of `lines`, and the counts of the false flags."""
    rng, src, mt = Random(0), lines["src"].tolist(), lines["mt"].tolist()
    windows = [
        range(start, start + rng.randint(MIN_LINE_COUNT, MAX_LINE_COUNT))
        for start in range(len(lines) - MAX_LINE_COUNT)
    ]
    dropped_indices = [rng.choice(window[1:-1]) for window in windows]
    correct = lines.head(len(windows)).assign(
        src=[" ".join(src[index] for index in window) for window in windows],
        mt=[" ".join(mt[index] for index in window) for window in windows],
    )
    incomplete = correct.assign(
        mt=[
            " ".join(mt[index] for index in window if index != dropped_index)
            for window, dropped_index in zip(windows, dropped_indices, strict=True)
        ]
    )
    line_flags, correct_flags, incomplete_flags = (
        [set(flags) for flags in scorer.inspect(rows).collect_flags()]
        for rows in (lines, correct, incomplete)
    )
    outcomes = {
        "any flag": list(map(bool, correct_flags)),
        "flag that no line has alone": [
            bool(flags.difference(*(line_flags[index] for index in window)))
            for flags, window in zip(correct_flags, windows, strict=True)
        ],
        "drop flagged": [
            bool(flags & {Flag.OMITTED_SENTENCE, Flag.TRUNCATED}) for flags in incomplete_flags
        ],
    }
    return pd.DataFrame(outcomes), Counter(flag for flags in correct_flags for flag in flags)


def main(model: str, data: str, split: str = "test") -> None:
    guarded = load_scorer(Path(model))
    guarded.use_cache()
    directions = dict(iter_directions(Path(data), split))
    unguarded = replace(guarded, relatedness_filter=None)
    for title, scorer in (("With the guard", guarded), ("By length alone", unguarded)):
        results = {name: measure_paragraphs(scorer, lines) for name, lines in directions.items()}
        outcomes = pd.concat({name: result[0] for name, result in results.items()})
        names = outcomes.index.get_level_values(0)
        sides = ["into English" if name.endswith("-en") else "from English" for name in names]
        rates = pd.concat([outcomes.groupby(pd.Index(keys)).mean() for keys in (names, sides)])
        print(f"{title}, {len(outcomes):,} paragraphs\n{(100 * rates).round(1).to_string()}")
        print(dict(sum((result[1] for result in results.values()), Counter[str]())))


if __name__ == "__main__":
    main(*sys.argv[1:])
