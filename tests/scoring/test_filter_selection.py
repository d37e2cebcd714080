import numpy as np
import pytest

from indicqe.scoring.filter_selection import StratifiedSelector


def select_rows(scores, lengths, keep_count, chunk_count=1):
    selector = StratifiedSelector()
    for indices in np.array_split(np.arange(len(scores)), chunk_count):
        selector.add_chunk(scores[indices], lengths[indices])
    return np.concatenate(list(selector.iter_masks(keep_count)))


def make_correct_pairs(row_count=8000):
    """Return scores that fall with length, and the lengths in ascending order."""
    rng = np.random.default_rng(0)
    lengths = np.sort(rng.lognormal(np.log(110), 0.45, row_count)).astype(int)
    return 0.75 - 0.06 * np.log(lengths / 110) + rng.normal(0, 0.06, row_count), lengths


def compute_quartile_rates(mask):
    return np.array([quartile.mean() for quartile in np.array_split(mask, 4)])


@pytest.mark.parametrize("fraction", [0.2, 0.5, 0.8])
def test_kept_rate_is_independent_of_length(fraction):
    scores, lengths = make_correct_pairs()
    assert np.ptp(compute_quartile_rates(scores > np.quantile(scores, 1 - fraction))) > 0.2
    mask = select_rows(scores, lengths, int(fraction * len(scores)))
    assert compute_quartile_rates(mask) == pytest.approx(fraction, abs=0.04)


@pytest.mark.parametrize(
    ("min_length", "max_length", "noise_count"), [(3, 20, 1000), (3, 20, 6000), (600, 900, 1000)]
)
def test_noise_concentrated_at_one_length_is_removed(min_length, max_length, noise_count):
    scores, lengths = make_correct_pairs()
    rng = np.random.default_rng(1)
    mask = select_rows(
        np.concatenate([rng.uniform(0.2, 0.5, noise_count), scores]),
        np.concatenate([rng.integers(min_length, max_length, noise_count), lengths]),
        keep_count=4000,
    )
    assert not mask[:noise_count].any()
    assert np.ptp(compute_quartile_rates(mask[noise_count:])) < 0.1


@pytest.mark.parametrize("seed", range(12))
def test_selection_has_exact_count_and_is_independent_of_chunking(seed):
    rng = np.random.default_rng(seed)
    row_count = int(rng.choice([1, 3, 40, 900]))
    scores = rng.choice([np.nan, 0, 0.3, 0.31, 0.9, 1], row_count)
    lengths = rng.choice([0, 1, 50, 200, 50_000], row_count)
    keep_count = int(rng.integers(1, row_count + 2))
    mask = select_rows(scores, lengths, keep_count)
    assert mask.sum() == min(keep_count, (~np.isnan(scores)).sum())
    assert not np.isnan(scores[mask]).any()
    assert np.array_equal(mask, select_rows(scores, lengths, keep_count, chunk_count=7))
    for length in np.unique(lengths):
        dropped_scores = scores[(lengths == length) & ~mask]
        assert not (dropped_scores > scores[(lengths == length) & mask].min(initial=1)).any()


def test_corpus_without_scores_selects_nothing():
    assert not select_rows(np.full(5, np.nan), np.arange(5), keep_count=3).any()
