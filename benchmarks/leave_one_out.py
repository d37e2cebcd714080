"""The gain from synthetic data in a language without ratings, by leave-one-language-out.

python -m benchmarks.leave_one_out DATA plain:two_stage guided:joint:0.3

Each rated IndicMT-Eval language is held out in turn: its labels stay out of the error profile,
training and validation. The model is scored on its train and dev rows. No test set is scored.
"""

import argparse
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from ruamel.yaml import YAML

from benchmarks.process import ROOT
from indicqe.config.architectures import parse_settings
from indicqe.config.params import load_params
from indicqe.corpora.parallel_selection import select_parallel_pairs
from indicqe.corpora.prepare import prepare_corpora
from indicqe.corpora.specs import CorpusDirectories
from indicqe.segments import concat_tables, make_table
from indicqe.stats.bootstrap import SourceBootstrap, compute_interval
from indicqe.stats.estimates import MEAN, estimate_by_language
from indicqe.synthesis.generate import synthesize
from indicqe.synthesis.kinds.context import SynthesisContext
from indicqe.synthesis.profile import fit_profiles, mix_profiles
from indicqe.training.data import TrainingData
from indicqe.training.trainer import train_model
from indicqe.utils.tables import Table, format_number, format_with_interval, print_tables

LANGUAGES = ["gu", "hi", "ml", "mr", "ta"]
BASELINE = "none:human_only"


def main(options: argparse.Namespace) -> None:
    preset = load_params(ROOT / "params.yaml").presets["cpu"]
    values = preset.models[options.model].model_dump() | YAML(typ="safe").load(options.settings)
    settings = parse_settings(options.model, values)
    data = preset.data.model_copy(update={"train": ["indicmt-train"], "dev": ["indicmt-dev"]})
    tables = prepare_corpora(
        data, {}, LANGUAGES, CorpusDirectories(options.data, options.data)
    ).tables
    pair_filter = preset.seed_filter.model_copy(
        update={"encoder": None} if options.unfiltered else {}
    )
    pairs = select_parallel_pairs(tables["seed"], LANGUAGES, pair_filter)
    rows = concat_tables([tables["train"], tables["dev"]])
    resampler = SourceBootstrap(rows["src"])

    @cache
    def synthesize_rows(generator: str, lang: str) -> pd.DataFrame:
        profiles = {lang: mix_profiles(lang, fit_profiles(tables["train"].query("lang != @lang")))}
        synthesis = preset.synthesis.model_copy(update={"generator": generator})
        context = SynthesisContext(pairs[pairs["lang"] == lang], tables["seed"], synthesis)
        return concat_tables(synthesize(context, profiles, options.rows, seed=1))

    @cache
    def predict_held_out(generator: str, regime: Any, weight: str = "1") -> np.ndarray:
        """Return each row's score from the model that was trained without its language's labels."""
        changes = {"synthetic_weight": float(weight), "standardise_by": options.standardise_by}
        training, scores = preset.training.model_copy(update=changes), np.full(len(rows), np.nan)
        for lang in LANGUAGES:
            train, dev = (x[x["lang"] != lang] for x in (tables["train"], tables["dev"]))
            synthetic = make_table() if generator == "none" else synthesize_rows(generator, lang)
            splits = TrainingData("native", train, synthetic, dev)
            metric = train_model(options.model, regime, splits, settings, training, 1).ensemble
            scores[rows["lang"] == lang] = metric.predict(rows[rows["lang"] == lang])
        return scores

    def estimate_kendall(condition: str, label: str) -> dict[str, Any]:
        scores = predict_held_out(*condition.split(":"))
        return estimate_by_language(rows, scores, label, "kendall", resampler)

    results = []
    for condition in (BASELINE, *options.conditions):
        cells = [format_number(x.value) for x in estimate_kendall(condition, "da").values()]
        for label in ("da", "mqm"):
            actual, baseline = (estimate_kendall(x, label)[MEAN] for x in (condition, BASELINE))
            low, high = compute_interval(actual.resampled - baseline.resampled) or (np.nan, np.nan)
            cells.append(
                format_with_interval(actual.value - baseline.value, low, high, signed=True)
            )
        results.append([condition, *cells])
    header = ["Synthetic data", *LANGUAGES, "Mean", "Gain", "Gain against MQM"]
    print_tables([Table("Held-out τ against DA", header, results)], "markdown")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a mirror or artifacts/raw/public")
    parser.add_argument("conditions", nargs="*", help="GENERATOR:REGIME[:SYNTHETIC_WEIGHT]")
    parser.add_argument("--model", default="comet")
    parser.add_argument("--settings", default="{}", help="changes to the cpu preset's, as YAML")
    parser.add_argument("--standardise-by", choices=("corpus", "language"), default="corpus")
    parser.add_argument("--unfiltered", action="store_true", help="skip the alignment filter")
    parser.add_argument("--rows", type=int, default=5000, help="synthetic rows per language")
    main(parser.parse_intermixed_args())
