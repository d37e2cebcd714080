import numpy as np
import pandas as pd
import pytest
from scipy.stats import pearsonr

from indicqe.training.calibration import fit_word_threshold


@pytest.mark.parametrize("seed", range(3))
def test_fit_word_threshold_maximises_mcc(seed):
    rng = np.random.default_rng(seed)
    probabilities = rng.random(60).round(1)
    is_error = rng.random(60) < probabilities / 2
    words = [
        {"start": index, "end": index + 1, "error": probability}
        for index, probability in enumerate(probabilities)
    ]
    spans = [{"start": index, "end": index + 1, "side": "mt"} for index in np.flatnonzero(is_error)]
    threshold = fit_word_threshold(pd.Series([spans, None]), pd.Series([words, words]))
    candidates = np.unique(probabilities)[:-1]
    max_mcc = max(pearsonr(probabilities > candidate, is_error)[0] for candidate in candidates)
    assert pearsonr(probabilities > threshold, is_error)[0] == pytest.approx(max_mcc)
