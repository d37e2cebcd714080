"""The human score of the candidate that `indicqe rerank` selects on IndicMT-Eval.

python -m benchmarks.rerank MODEL     (in a project that has run the cpu or gpu preset)
"""

import sys
from pathlib import Path

import pandas as pd

from indicqe.scoring.rerank import select_best_candidates
from indicqe.scoring.scorer import load_scorer
from indicqe.scoring.systems import estimate_clustered_mean
from indicqe.segments import read_table
from indicqe.utils.tables import Table, format_number, format_with_interval, print_tables
from stages import paths


def select_candidate_lists(test: pd.DataFrame, train: pd.DataFrame) -> pd.DataFrame:
    """Return the lists in `test` that hold the best system on `train`, by language if possible."""
    tables = []
    for lang, rows in test.groupby("lang"):
        rated = train[train["system"].isin(rows["system"]) & (train["system"] != "")]
        rated = rated[rated["lang"] == lang] if lang in set(rated["lang"]) else rated
        rows = rows.assign(is_best=rows["system"] == rated.groupby("system")["mqm"].mean().idxmax())
        lists = rows.groupby("src")["is_best"]
        tables.append(rows[lists.transform("any") & (lists.transform("size") > 1)])
    rows = pd.concat(tables, ignore_index=True)
    return rows.assign(list=rows.groupby(["lang", "src"], sort=False).ngroup())


def main(model: str) -> None:
    train, test = (read_table(paths.get_prepared_path(split)) for split in ("train", "test"))
    scorer, results = load_scorer(Path(model), "auto"), []
    scorer.use_cache()
    for name in ("indicmt-test", "indicmt-zero-shot"):
        rated = test[test["origin"] == name].dropna(subset=["mqm", "da"])
        rows = select_candidate_lists(rated, train)
        selected = rows.loc[
            select_best_candidates(scorer, rows, rows["list"].to_numpy()).index
        ].set_index("list")
        for label in ("mqm", "da"):
            lists, best_lists = (x.groupby("list")[label] for x in (rows, rows[rows["is_best"]]))
            scores = [lists.mean(), best_lists.mean(), selected[label], lists.max()]
            cells = [name, str(len(selected)), label, *(format_number(x.mean()) for x in scores)]
            for baseline in scores[:2]:
                sums = (selected[label] - baseline).groupby(selected["src"]).agg(["sum", "size"])
                test = estimate_clustered_mean(*sums.to_numpy().T)
                gain, (low, high) = test.value, test.compute_interval()
                cells.append(format_with_interval(gain, low, high, signed=True))
            results.append(cells)
    header = ["Test set", "Lists", "Label", "Random", "Best system", "Selected", "Oracle"]
    print_tables([Table(model, [*header, "Over random", "Over best"], results)], "markdown")


if __name__ == "__main__":
    main(*sys.argv[1:])
