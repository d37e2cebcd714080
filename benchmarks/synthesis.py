"""Speed and peak memory of a generator, at one size and at ten times that size.

INDICQE_DATA_MIRROR=DATA python -m benchmarks.synthesis plain|guided [PAIRS ROWS]

The runs share one cache, which starts empty. The last is skipped for `guided`, as it is slow.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.process import ROOT, measure_process
from indicqe.config.params import ParallelFilterSettings, load_params
from indicqe.corpora.parallel_selection import select_parallel_pairs
from indicqe.corpora.prepare import prepare_corpora
from indicqe.corpora.specs import CorpusDirectories
from indicqe.segments import read_table, write_table, write_tables
from indicqe.synthesis.generate import synthesize
from indicqe.synthesis.kinds.context import SynthesisContext
from indicqe.synthesis.profile import read_profiles

PRESET = load_params(ROOT / "params.yaml").presets["cpu"]


def time_synthesis(generator: str, pair_count: int, row_count: int, seed: int) -> str:
    """Time `generator` from `pair_count` pairs in memory to a file of `row_count` rows."""
    corpus, targets = read_table(Path("corpus.parquet")), PRESET.data.targets
    pair_filter = ParallelFilterSettings(pairs=pair_count // len(targets), encoder=None)
    pairs, profiles = (
        select_parallel_pairs(corpus, targets, pair_filter),
        read_profiles().select_languages(targets),
    )
    settings = PRESET.synthesis.model_copy(update={"generator": generator})
    start_time, start_cpu_time = time.perf_counter(), time.process_time()
    context = SynthesisContext(pairs, corpus, settings)
    write_tables(synthesize(context, profiles, row_count, seed), Path("rows.parquet"))
    seconds, cpu_seconds = time.perf_counter() - start_time, time.process_time() - start_cpu_time
    return f"{len(pairs):,} pairs, {row_count:,} rows: {seconds:.1f} s, {cpu_seconds:.1f} s of CPU"


def main(directory: Path, generator: str, pairs: int = 2_000, rows: int = 20_000) -> None:
    data = PRESET.data.model_copy(update={"train": [], "dev": [], "test": []})
    directories = CorpusDirectories(Path(os.environ["INDICQE_DATA_MIRROR"]), directory)
    corpus = prepare_corpora(data, {}, data.targets, directories).tables["seed"]
    write_table(corpus, directory / "corpus.parquet")
    runs = [(pairs, rows, 1), (pairs, rows, 2), (pairs, 10 * rows, 1), (10 * pairs, 10 * rows, 1)]
    for run in runs if generator == "plain" else runs[:-1]:
        code = f"import benchmarks.synthesis as x; print(x.time_synthesis({generator!r}, *{run}))"
        usage = measure_process([sys.executable, "-c", code], directory, INDICQE_CACHE="cache")
        print(f"{usage.log[-1][1].strip()}, {usage.gigabytes:.2f} GB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), sys.argv[1], *map(int, sys.argv[2:]))
