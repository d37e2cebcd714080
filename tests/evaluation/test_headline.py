"""The headline metrics that `dvc exp show` displays."""

import pandas as pd

from indicqe.evaluation.summary import make_headline


def test_make_headline_selects_model_by_dev_tau_on_shared_languages():
    results = pd.DataFrame({"system": ["a", "b", "chrF++"], "value": [0.9, 0.2, 0.95]}).assign(
        testset="mine", lang="mean", statistic="kendall", label="da"
    )
    headline = make_headline(results, {"a": {"hi": 0.1, "ta": 0.9}, "b": {"hi": 0.3}})
    assert headline == {"best_model": "b", "dev_tau": 0.3, "test_tau": 0.2, "testset": "mine"}
    assert make_headline(results, {"a": {}})["best_model"] is None
