"""Make synthetic pairs from the selected parallel pairs and the target languages' other text."""

from indicqe.config.device import set_default_device
from indicqe.config.params import load_params
from indicqe.segments import read_table, write_tables
from indicqe.synthesis.generate import synthesize
from indicqe.synthesis.kinds.context import SynthesisContext
from indicqe.synthesis.profile import read_profiles
from indicqe.utils.errors import exit_on_error
from stages import paths


def main() -> None:
    params = load_params()
    set_default_device(params.device)
    pairs = read_table(paths.PARALLEL_PAIRS)
    text, machine = (read_table(paths.get_prepared_path(use)) for use in ("text", "machine"))
    context = SynthesisContext(
        pairs,
        read_table(paths.get_prepared_path("seed")),
        params.active.synthesis,
        text=text[text["lang"].isin(params.targets)],
        machine_translations=machine[machine["lang"].isin(params.targets)],
        priority_languages=params.priority_languages,
    )
    profiles = read_profiles(paths.PROFILES).select_languages(pairs["lang"].unique())
    write_tables(
        synthesize(context, profiles, params.synthetic_row_count, params.seed), paths.SYNTHETIC
    )


if __name__ == "__main__":
    with exit_on_error():
        main()
