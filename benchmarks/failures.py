"""How often a catastrophic error scores below a good translation, and how often it is flagged.

python -m benchmarks.failures MODEL [dev|test] [SOURCES]     (in a project that has run)
python -m benchmarks.failures --seeds DATA CORPUS...         (false flags on human translations)
"""

import sys
import time
from collections import Counter
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import pandas as pd

from indicqe.corpora.public import load_corpus
from indicqe.scoring.checks import ROW_CHECKS, check_sentence, run_checks
from indicqe.scoring.checks.findings import CheckContext
from indicqe.scoring.scorer import Scorer, load_scorer
from indicqe.segments import read_table
from indicqe.text import normalise
from indicqe.transliteration import transliterate
from stages import paths

MIN_GOOD_MQM, PARAGRAPH_SENTENCE_COUNT = 0.9, 6
RNG = Random(0)


def truncate_translation(row: Any) -> str:
    """Return the first words of the translation of `row`."""
    words = row.mt.split()
    return " ".join(words[: max(1, round(len(words) * RNG.uniform(0.1, 0.65)))])


def repeat_words(row: Any) -> str:
    """Return the translation of `row` with repeated words."""
    words = row.mt.split()
    end = RNG.randint(1, len(words))
    return " ".join(words[:end] + words[max(0, end - RNG.randint(1, 4)) : end] * RNG.randint(4, 10))


def change_script(row: Any) -> str:
    """Return the translation of `row` in another script."""
    is_devanagari = transliterate(row.mt, row.lang, "devanagari") == row.mt
    script = "roman" if is_devanagari or RNG.random() < 0.5 else "devanagari"
    return transliterate(row.mt, row.lang, script)


CORRUPTIONS: dict[str, Callable[[Any], str]] = {
    "empty": lambda row: "",
    "copied": lambda row: row.src,
    "wrong script": change_script,
    "repetition": repeat_words,
    "truncated": truncate_translation,
    "unrelated": lambda row: row.unrelated_mt,
}


def print_comparison(name: str, scorer: Scorer, rows: pd.DataFrame, corrupted_mt: Any) -> None:
    """Print how the scores of `rows` change when their translations become `corrupted_mt`."""
    before, after = scorer.score(rows), scorer.score(rows.assign(mt=corrupted_mt))
    raw_changes = (after["raw"] - before["raw"]).dropna()
    raw = f" ({(raw_changes < 0).mean():.1%} by the raw score)" if len(raw_changes) else ""
    print(
        f"{name}: {len(rows)} rows, {(after['score'] < before['score']).mean():.1%} lower{raw}, "
        f"{after['flags'].map(bool).mean():.1%} flagged, "
        f"mean {after['score'].mean():.3f} against {before['score'].mean():.3f}"
    )


def measure_paragraphs(scorer: Scorer, good: pd.DataFrame, paragraph_count: int) -> None:
    """Join rows of `good` into `paragraph_count` paragraphs, and corrupt their last sentences."""
    last_rows, groups = good[good["mqm"] - good["worst_mqm"] >= 0.4].head(paragraph_count), []
    for last in last_rows.itertuples():
        pool = good[(good["lang"] == last.lang) & ~good["mt"].isin([last.mt, last.unrelated_mt])]
        sample = pool.sample(PARAGRAPH_SENTENCE_COUNT - 1, random_state=RNG.randrange(2**32))
        groups.append(good.loc[[*sample.index, last.Index]])
    joined = {side: [" ".join(group[side]) for group in groups] for side in ("src", "mt", "ref")}
    paragraphs, sentences = last_rows.assign(**joined), pd.concat(groups)
    mean = np.average(scorer.score(sentences)["score"], weights=sentences["src"].str.len())
    print(f"sentences of the paragraphs: mean {mean:.3f}, weighted by length")
    prefixes = pd.Series([" ".join(group["mt"].iloc[:-1]) for group in groups], last_rows.index)
    for column in ("empty", "src", "unrelated_mt", "worst_mt"):
        corrupted_mt = prefixes + " " + last_rows.get(column, "")
        print_comparison(f"paragraphs that end in {column}", scorer, paragraphs, corrupted_mt)
    print_comparison("worst_mt alone", scorer, last_rows, last_rows["worst_mt"])


def measure_false_flags(data: str, *corpus_names: str) -> None:
    """Print how often the checks flag the references of `corpus_names`, which are in `data`."""
    for name in corpus_names:
        table = load_corpus(name, Path(data)).table
        for lang, pairs in table.groupby("lang"):
            rows = list(zip(*(pairs[side].map(normalise) for side in ("src", "ref")), strict=True))
            context, start_time = CheckContext(lang), time.process_time()
            findings = [
                check_sentence(src, mt, context) + run_checks(ROW_CHECKS, src, mt, context)
                for src, mt in rows
            ]
            milliseconds = 1000 * (time.process_time() - start_time) / len(rows)
            flags = [{finding.flag.value for finding in row} for row in findings]
            print(
                f"{name} {lang}: {np.mean(list(map(bool, flags))):.1%} of {len(rows):,} flagged, "
                f"{milliseconds:.2f} ms a row {dict(Counter(chain.from_iterable(flags)))}"
            )


def main(model: str, split: str = "test", source_count: str = "200") -> None:
    scorer = load_scorer(Path(model), "auto")
    scorer.use_cache()
    rated = read_table(paths.get_prepared_path(split)).dropna(subset="mqm")
    rated = rated.sort_values("mqm", ascending=False, kind="stable")
    worst = rated.groupby(["lang", "src"])[["mt", "mqm"]].transform("last")
    good = rated.join(worst.add_prefix("worst_"))[rated["mqm"] >= MIN_GOOD_MQM]
    flags = pd.Series(scorer.inspect(good).collect_flags())
    flag_counts = flags.explode().value_counts().to_dict()
    print(f"well-rated MT: {flags.map(bool).sum()} of {len(good):,} flagged {flag_counts}")

    good = good.drop_duplicates(["lang", "src"]).sample(frac=1, random_state=0)
    good["unrelated_mt"] = good.groupby("lang")["mt"].transform(np.roll, 1)
    sample = good.head(int(source_count))
    for name, corrupt_row in CORRUPTIONS.items():
        print_comparison(name, scorer, sample, list(map(corrupt_row, sample.itertuples())))
    measure_paragraphs(scorer, good, int(source_count) // 2)


if __name__ == "__main__":
    if sys.argv[1] == "--seeds":
        measure_false_flags(*sys.argv[2:])
    else:
        main(*sys.argv[1:])
