"""How much a model charges for the plain faults that a localisation team meets.

python -m benchmarks.faults MODEL

`faults.tsv` has 100 faulty translations into five languages, each with its correct version. They
are model-written and model-labelled, and no native speaker has checked them.
"""

import csv
import sys
from pathlib import Path

import pandas as pd

from indicqe.scoring.checks.glossary import read_glossary
from indicqe.scoring.scorer import load_scorer

MIN_COST = 0.1
DIRECTORY = Path(__file__).parent


def main(model: str) -> None:
    scorer = load_scorer(Path(model), glossary=read_glossary(DIRECTORY / "faults_glossary.tsv"))
    rows = pd.read_csv(DIRECTORY / "faults.tsv", sep="\t", quoting=csv.QUOTE_NONE)
    correct, faulty = (
        scorer.score(rows.assign(src_lang="en", mt=rows[column], ref=""))
        for column in ("correct", "faulty")
    )
    rows["cost"] = correct["score"] - faulty["score"]
    rows["charged"] = rows["cost"] >= MIN_COST
    by_kind = rows.groupby("kind").agg(
        rows=("cost", "size"), charged=("charged", "sum"), mean_cost=("cost", "mean")
    )
    print(by_kind.round(2).to_string())
    print(f"{rows['charged'].sum()} of {len(rows)} faults cost {MIN_COST} or more")
    is_flagged = correct["flags"].map(bool)
    print(f"{is_flagged.sum()} of {len(rows)} correct translations are flagged")
    for src, flags in zip(rows["src"][is_flagged], correct["flags"][is_flagged], strict=True):
        print(f"  {flags} {src}")


if __name__ == "__main__":
    main(*sys.argv[1:])
