"""Evaluate every model and baseline against the human ratings, and compare them in pairs."""

from indicqe.config.params import load_params
from indicqe.evaluation.baselines import read_baselines
from indicqe.evaluation.held_out.figures import tabulate_outcomes
from indicqe.evaluation.held_out.outcomes import concat_outcomes
from indicqe.evaluation.held_out.summary import make_held_out_headline, make_summary_tables
from indicqe.evaluation.run import Run
from indicqe.evaluation.summary import make_headline, mark_samples, print_summary, summarise_results
from indicqe.evaluation.systems import get_model_name, read_system_predictions
from indicqe.segments import read_table
from indicqe.utils.errors import exit_on_error
from indicqe.utils.files import write_atomically, write_json
from indicqe.utils.tables import print_tables, write_csv
from stages import paths


def main() -> None:
    test, challenge = read_table(paths.get_prepared_path("test")), read_table(paths.CHALLENGE)
    models = read_system_predictions(load_params().systems, paths.PREDICTIONS)
    run = Run(test, challenge, models, read_baselines(paths.SIMPLE_BASELINES))
    evaluation = run.evaluate()
    evaluation.write(paths.RESULTS, paths.COMPARISONS)
    write_json(summarise_results(evaluation.results, models), paths.SUMMARY)
    dev_by_model = {
        name: model.metadata.get("dev_by_language", {}) for name, model in models.items()
    }
    headline = make_headline(evaluation.results, dev_by_model)
    outcomes = run.make_held_out_outcomes()
    figures = mark_samples(tabulate_outcomes(outcomes))
    write_csv(figures, paths.HELD_OUT_RESULTS, "%.4f")
    with write_atomically(paths.HELD_OUT_OUTCOMES) as temporary_path:
        concat_outcomes(outcomes).to_parquet(temporary_path, index=False)
    best_model = get_model_name(str(headline["best_model"] or ""))
    write_json({**headline, **make_held_out_headline(figures, best_model)}, paths.HEADLINE)
    write_json(run.make_signatures(), paths.SIGNATURES)
    with write_atomically(paths.SCORES) as temporary_path:
        run.make_score_table().to_parquet(temporary_path, index=False)
    print_summary(evaluation.results)
    print_tables(make_summary_tables(figures, best_model), "text")


if __name__ == "__main__":
    with exit_on_error():
        main()
