"""Select the parallel pairs of each target language that synthesis corrupts."""

import pandas as pd

from indicqe.config.device import set_default_device
from indicqe.config.params import load_params
from indicqe.corpora.parallel_selection import select_parallel_pairs
from indicqe.segments import read_table, write_table
from indicqe.utils.errors import exit_on_error
from stages import paths


def main() -> None:
    params = load_params()
    set_default_device(params.device)
    parallel_corpus = read_table(paths.get_prepared_path("seed"))
    text_languages = pd.read_parquet(paths.get_prepared_path("text"), columns=["lang"])["lang"]
    pairs = select_parallel_pairs(
        parallel_corpus, params.targets, params.active.seed_filter, set(text_languages.unique())
    )
    write_table(pairs, paths.PARALLEL_PAIRS)


if __name__ == "__main__":
    with exit_on_error():
        main()
