"""Score the test and challenge rows with the metrics that need no training."""

from indicqe.config.device import set_default_device
from indicqe.config.params import load_params
from indicqe.evaluation.baselines import compute_string_baselines, write_baselines
from indicqe.evaluation.cosine import compute_cosine_baseline
from indicqe.segments import concat_tables, read_table
from indicqe.utils.errors import exit_on_error
from stages import paths


def main() -> None:
    challenge = read_table(paths.CHALLENGE)
    rows = concat_tables([read_table(paths.get_prepared_path("test")), challenge])
    # String metrics reproduce their published scores only on unnormalised text.
    as_written = concat_tables([read_table(paths.TEST_AS_WRITTEN), challenge]).set_index("id")
    string_baselines = compute_string_baselines(as_written.loc[rows["id"]])
    params = load_params()
    set_default_device(params.device)
    cosine = compute_cosine_baseline(rows, params.active.guard_encoder)
    # The summary shows only the first three baselines.
    summary_baselines = {name: string_baselines[name] for name in ("chrF++", "source-length")}
    write_baselines(
        rows["id"],
        {**summary_baselines, "encoder-cosine": cosine, **string_baselines},
        paths.SIMPLE_BASELINES,
    )


if __name__ == "__main__":
    with exit_on_error():
        main()
