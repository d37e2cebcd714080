"""Fit the relatedness filter, which every trained model stores to flag unrelated translations."""

from indicqe.config.device import set_default_device
from indicqe.config.params import load_params
from indicqe.scoring.relatedness_fit import fit_relatedness_config
from indicqe.segments import concat_tables, read_table
from indicqe.utils.errors import exit_on_error
from indicqe.utils.files import write_json
from indicqe.utils.progress import log_message
from stages import paths


def main() -> None:
    params = load_params()
    set_default_device(params.device)
    preset = params.active
    rows = concat_tables(read_table(paths.get_prepared_path(use)) for use in ("seed", "train"))
    config = fit_relatedness_config(rows, preset.guard_encoder, preset.training.precision)
    write_json(config.model_dump(), paths.RELATEDNESS_CONFIG)
    log_message(
        f"Unrelated translations are flagged in: {', '.join(config.languages) or 'no language'}"
    )


if __name__ == "__main__":
    with exit_on_error():
        main()
