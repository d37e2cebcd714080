"""The fractions of misaligned and of aligned pairs that the parallel corpus filters drop.

python -m benchmarks.seed_filter DATA [ENCODER]     (DATA is a mirror or artifacts/raw/public)

In FLORES dev, one pair in four is given the translation of a random line or of the next line.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from indicqe.corpora.alignment_filter import AlignmentFilter, load_alignment_encoder
from indicqe.corpora.decontamination import compute_row_keys
from indicqe.corpora.parallel_filter import find_rejection_reasons
from indicqe.corpora.parallel_selection import CALIBRATION_PAIRS
from indicqe.corpora.public import load_corpus
from indicqe.text import normalise_table
from indicqe.utils.tables import Table, print_tables


def main(data: str, encoder_name: str = "sentence-transformers/LaBSE") -> None:
    encoder, results = load_alignment_encoder(encoder_name), []

    def add_drop_rates(name: str, pairs: pd.DataFrame, masks: dict[str, np.ndarray]) -> None:
        by_rules = pd.DataFrame(find_rejection_reasons(pairs, compute_row_keys(pairs))).any(
            axis="columns"
        )
        check = AlignmentFilter(encoder, pairs[~by_rules].sample(CALIBRATION_PAIRS, random_state=0))
        by_encoder = ~check.compute_pass_mask(pairs)
        for subset, mask in masks.items():
            rates = [f"{x[mask].mean():.1%}" for x in (by_rules, by_encoder, by_rules | by_encoder)]
            results.append([f"{name}, {subset}", f"{mask.sum():,}", *rates])

    for lang in ("as", "mai"):
        pairs = normalise_table(load_corpus("flores-dev", Path(data), [lang]).table)
        index = np.arange(len(pairs))
        masks = {"random line": index % 8 == 0, "next line": index % 8 == 4}
        offsets = np.random.default_rng(0).integers(1, len(pairs), len(pairs))
        shifts = np.select(list(masks.values()), [offsets, 1], 0)
        pairs["ref"] = pairs["ref"].to_numpy()[(index + shifts) % len(pairs)]
        add_drop_rates(f"flores-dev {lang}", pairs, {"aligned": shifts == 0} | masks)

    # PMIndia has no alignment labels. Years are a proxy, since the encoder has no rule for them.
    pairs = normalise_table(load_corpus("pmindia", Path(data)).table)
    years = pairs["src"].str.extract(r"\b((?:19|20)\d\d)\b")[0].fillna("")
    references = pairs["ref"].str.translate(str.maketrans("০১২৩৪৫৬৭৮৯", "0123456789"))
    in_reference = np.array([year in ref for year, ref in zip(years, references, strict=True)])
    masks = {"year on both sides": in_reference & (years != ""), "in the source": ~in_reference}
    add_drop_rates("pmindia", pairs, {"all": np.ones(len(pairs), dtype=bool)} | masks)
    header = ["Pairs", "Count", "By the rules", "By the encoder", "By either"]
    print_tables([Table("Dropped pairs", header, results)], "markdown")


if __name__ == "__main__":
    main(*sys.argv[1:])
