"""Write each model's training data, transliterated to its script.

Each model and regime has a separate directory, which changes only when its rows do. So a new
`synth_scale` does not retrain `human_only`, nor a new `script` a model that ignores it.
"""

from dataclasses import replace
from functools import cache

import pandas as pd

from indicqe.config.params import Params, load_params
from indicqe.config.types import Script
from indicqe.segments import make_table, read_table
from indicqe.training.data import TrainingData, describe_corpus_usage
from indicqe.training.pretraining import supports_masked_lm
from indicqe.training.regimes import uses_synthetic
from indicqe.training.text import select_text_rows
from indicqe.transliteration import transliterate_table
from indicqe.utils.errors import exit_on_error
from stages import paths


@cache
def load_training_data(script: Script) -> TrainingData:
    """Return the rated, synthetic, dev and few-shot rows, transliterated to `script`."""
    rated, dev, few_shot = (
        read_table(paths.get_prepared_path(use)) for use in ("train", "dev", "few-shot")
    )
    data = TrainingData.from_native(script, rated, read_table(paths.SYNTHETIC), dev, few_shot)
    origins = pd.concat(
        pd.read_parquet(paths.get_prepared_path(use), columns=["origin", "lang"])
        for use in ("seed", "text", "machine")
    )
    return replace(data, parallel_corpora=describe_corpus_usage(origins, "seed"))


def load_text_rows(params: Params, script: Script) -> pd.DataFrame:
    """Return the rows for masked-LM adaptation, transliterated to `script`."""
    rows = select_text_rows(
        read_table(paths.PARALLEL_PAIRS),
        read_table(paths.get_prepared_path("text")),
        params.priority_languages,
        params.active.training.masked_lm_rows,
    )
    return transliterate_table(rows, script)


def main() -> None:
    params = load_params()
    for model in params.models:
        data = load_training_data(params.get_script(model))
        if params.active.training.masked_lm_rows and supports_masked_lm(model):
            data = replace(data, text=load_text_rows(params, data.script))
        for regime in params.regimes:
            regime_data = (
                data
                if uses_synthetic(regime)
                else replace(data, synthetic=make_table(), parallel_corpora=[])
            )
            regime_data.save(paths.TRAINING_DATA / f"{model}-{regime}")


if __name__ == "__main__":
    with exit_on_error():
        main()
