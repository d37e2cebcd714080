"""Generated tables of held-out challenge pairs, and predictions for them."""

import numpy as np

from indicqe.evaluation.held_out.kinds import HELD_OUT, KINDS
from indicqe.segments import make_span, make_table


def make_held_out_rows(languages=("or",), source_count=20, kinds=KINDS[:3]):
    """Each source has an error-free row, then a row of each of `kinds`."""
    return make_table(
        {
            **{"id": f"{lang}-{index}-{kind}", "lang": lang, "src_lang": "en", "origin": HELD_OUT},
            **{"src": f"source {index}", "mt": f"{kind} {index}", "system": kind},
            "spans": [] if kind == "good" else [make_span(kind, 0, 3, "mt", "other", "high")],
        }
        for lang in languages
        for index in range(source_count)
        for kind in ("good", *kinds)
    )


def make_held_out_scores(rows, charge, seed=0):
    """Uniform noise, minus `charge` on the corrupted rows."""
    return np.random.default_rng(seed).random(len(rows)) - charge * (rows["system"] != "good")
