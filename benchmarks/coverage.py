"""Coverage of the 95% intervals, and the false positive rate of the significance tests.

python -m benchmarks.coverage [TRIALS [SOURCES]]

Each trial simulates a test set like the zero-shot one: the same sources in four languages, five
translations of each, and coarse human scores. True values are estimated on 50,000 sources.
"""

import sys

import numpy as np
import pandas as pd

from indicqe.evaluation.accuracy import measure_accuracies
from indicqe.stats.bootstrap import RESAMPLE_COUNT, SourceBootstrap
from indicqe.stats.estimates import CORRELATIONS, MEAN, Measurements, estimate_by_language
from indicqe.stats.paired import apply_holm_correction, compute_difference, run_williams_test
from indicqe.stats.significance import ALPHA, BETTER, NOT_SIGNIFICANT
from indicqe.utils.progress import track_progress
from indicqe.utils.tables import Table, print_tables

LANGUAGES, SYSTEM_COUNT = ("as", "kn", "mai", "pa"), 5
METRIC_NOISE = (1.5, 1.5, 1.5, 2.5)  # three equal metrics, and a worse one
RNG = np.random.default_rng(0)


def run_trial(source_count: int, resamples: int) -> tuple[list[Measurements], float]:
    """Return each metric's estimates, and the Williams p-value of the first two in one language."""
    shape = (source_count, len(LANGUAGES), SYSTEM_COUNT)

    def sample_noise() -> np.ndarray:
        """The source, the source in a language, and the row each give a third of the variance."""
        parts = [RNG.normal(size=shape[:depth] + (1,) * (3 - depth)) for depth in (1, 2, 3)]
        return np.ravel((parts[0] + parts[1] + parts[2]) / np.sqrt(3))

    source, language, _ = np.indices(shape).reshape(3, -1)
    quality = sample_noise()
    human = np.round(20 + 3 * (quality + sample_noise())).clip(0, 25)
    columns = {"src": source.astype(str), "lang": np.array(LANGUAGES)[language], "da": human}
    rows = pd.DataFrame(columns).assign(src_lang="en", system="")
    metrics = [quality + noise * sample_noise() for noise in METRIC_NOISE]
    resampler = SourceBootstrap(rows["src"], resamples)
    estimates: list[Measurements] = [
        {("da", name): estimate_by_language(rows, scores, "da", name, resampler) for name in names}
        for scores, names in zip(metrics, [list(CORRELATIONS), *[["kendall"]] * 3], strict=True)
    ]
    estimates[0] |= measure_accuracies(rows, metrics[0], "da", resampler)
    r = np.corrcoef([scores[language == 0] for scores in (human, *metrics[:2])])
    return estimates, run_williams_test(r[0, 1], r[0, 2], r[1, 2], source_count * SYSTEM_COUNT)[1]


def main(trial_count: int = 1000, source_count: int = 50) -> None:
    truth, _ = run_trial(50_000, resamples=1)
    true_gain = truth[0]["da", "kendall"][MEAN].value - truth[3]["da", "kendall"][MEAN].value
    outcomes = []
    for _ in track_progress(range(trial_count), "Simulating"):
        estimates, williams_p = run_trial(source_count, RESAMPLE_COUNT)
        for lang in (*LANGUAGES, MEAN):
            events = {}
            for key, by_language in estimates[0].items():
                low, high = by_language[lang].interval or (np.nan, np.nan)
                events[f"Interval covers {key[1]}"] = low <= truth[0][key][MEAN].value <= high
            a, b, c, worse = (metric["da", "kendall"][lang] for metric in estimates)
            gain = compute_difference(a, worse)
            null_tests = apply_holm_correction(
                [compute_difference(a, b), compute_difference(a, c), compute_difference(b, c)]
            )
            events["Interval covers a difference in τ"] = gain.low <= true_gain <= gain.high
            events["False positive, two equal metrics"] = null_tests[0].p < ALPHA
            events["The same, any of three"] = any(x.verdict != NOT_SIGNIFICANT for x in null_tests)
            events[f"True positive, a gain of {true_gain:.2f} in τ"] = gain.verdict == BETTER
            if lang != MEAN:
                events["False positive, Williams test"] = williams_p < ALPHA
            outcomes.append(events | {"is_mean": lang == MEAN})
    rates = pd.DataFrame(outcomes, dtype=float).groupby("is_mean").mean()
    rows = [[name, *(f"{x:.1%}" for x in rates[name].dropna()), ""][:3] for name in rates]
    print_tables([Table("Rates", ["Event", "One language", "Mean of four"], rows)], "markdown")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
