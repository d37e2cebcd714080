"""Untrained baseline metrics, and their Parquet file."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF
from sacrebleu.metrics.ter import TER

from indicqe.utils.files import write_atomically
from indicqe.utils.progress import track_progress


@dataclass(frozen=True)
class Baseline:
    """The scores of one untrained metric."""

    scores: np.ndarray
    """Higher is better. NaN on rows without a reference, if it needs one."""
    needs_reference: bool
    signature: str


def compute_string_baselines(table: pd.DataFrame) -> dict[str, Baseline]:
    """Score each row of `table` by chrF++, BLEU, negated TER and negated source length."""
    metrics = {
        "chrF++": (CHRF(word_order=2), 1),
        "BLEU": (BLEU(effective_order=True), 1),
        "TER": (TER(), -1),
    }
    pairs = list(zip(table["mt"], table["ref"], strict=True))
    distinct_pairs = [(mt, ref) for mt, ref in dict.fromkeys(pairs) if ref]
    baselines = {}
    for name, (metric, sign) in metrics.items():
        scores = {
            (mt, ref): sign * metric.sentence_score(mt, [ref]).score
            for mt, ref in track_progress(distinct_pairs, name)
        }
        metric.num_refs = 1  # Otherwise set by scoring, and there may be no row to score.
        baselines[name] = Baseline(
            np.array([scores.get(pair, np.nan) for pair in pairs]),
            needs_reference=True,
            signature=f"sacrebleu {name}|{metric.get_signature()}",
        )
    lengths = np.array([-float(len(source.split())) for source in table["src"]])
    return baselines | {"source-length": Baseline(lengths, False, "minus the source's words")}


def write_baselines(ids: pd.Series, baselines: dict[str, Baseline], path: Path) -> None:
    """Write `baselines`, whose scores belong to the rows with `ids`, to the Parquet file `path`."""
    scores = {name: baseline.scores for name, baseline in baselines.items()}
    table = pd.DataFrame({"id": ids} | scores)
    table.attrs = {
        name: [baseline.needs_reference, baseline.signature] for name, baseline in baselines.items()
    }
    with write_atomically(path) as temporary_path:
        table.to_parquet(temporary_path, index=False)


def read_baselines(path: Path) -> dict[str, Baseline]:
    """Read the baselines that `write_baselines` wrote to `path`."""
    table = pd.read_parquet(path)
    return {
        name: Baseline(table[name].to_numpy(), *metadata) for name, metadata in table.attrs.items()
    }
