"""Score the test and challenge rows with one model, as `indicqe score` does."""

import sys
from dataclasses import replace

import pandas as pd

from indicqe.backbone.distributed import is_local_main_process, launch_processes
from indicqe.config.device import set_default_device
from indicqe.config.params import load_params
from indicqe.scoring.checks.findings import Flag
from indicqe.scoring.predictions import write_predictions
from indicqe.scoring.scorer import Scorer, load_scorer
from indicqe.segments import concat_tables, read_table
from indicqe.utils.errors import exit_on_error
from stages import paths


def predict_rows(scorer: Scorer, rows: pd.DataFrame) -> pd.DataFrame:
    """Return the output of `scorer` for `rows`, with `id`, and with `raw` for split rows too."""
    rows = rows.reset_index(drop=True)
    if scorer.ensemble.config.calibration is None:
        predictions = scorer.score_raw(rows, words=True)
    else:
        predictions = scorer.score(rows, words=True)
        is_split = predictions["raw"].isna() & predictions["score"].notna()
        predictions.loc[is_split, "raw"] = scorer.ensemble.predict(rows[is_split])
    return predictions.assign(id=rows["id"])


def main(name: str) -> None:
    """Write the predictions of the system `name`."""
    params = load_params()
    set_default_device(params.device)
    launch_processes(["stages.predict", name], params.distributed)
    scorer = load_scorer(paths.get_model_directory(name, params), params.active.training.precision)
    scorer = replace(scorer, allows_unlearned=True)
    scorer.use_cache()  # Every regime and experiment scores these same rows.
    ensemble = scorer.ensemble
    rows = concat_tables(map(read_table, (paths.get_prepared_path("test"), paths.CHALLENGE)))
    if ensemble.uses_reference and not ensemble.needs_reference:
        predictions = predict_rows(scorer, rows.assign(ref="")).assign(with_reference=False)
        if (has_reference := rows["ref"] != "").any():
            # A reference-based system has no score for a row without a reference.
            with_reference = predict_rows(scorer, rows[has_reference]).set_index("id")
            with_reference = with_reference.reindex(rows["id"]).reset_index()
            with_reference["flags"] = [
                flags if isinstance(flags, list) else [Flag.NO_REFERENCE.value]
                for flags in with_reference["flags"]
            ]
            predictions = pd.concat([predictions, with_reference.assign(with_reference=True)])
    else:
        predictions = predict_rows(scorer, rows)
    history = ensemble.config.history
    metadata = {
        "signature": ensemble.signature,
        "needs_reference": ensemble.needs_reference,
        "dev_by_language": history.dev_by_language,
        "dev_with_reference": history.dev_with_reference,
        "checks": [validation.model_dump() for validation in history.validations],
    }
    if is_local_main_process():
        write_predictions(name, predictions, metadata, paths.PREDICTIONS)


if __name__ == "__main__":
    with exit_on_error():
        main(sys.argv[1])
