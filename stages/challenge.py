"""Make pairs of an error-free and a corrupted translation, from the test sets and held-out text."""

from indicqe.config.params import load_params
from indicqe.evaluation.challenge import make_challenge
from indicqe.evaluation.held_out.pairs import make_held_out_pairs
from indicqe.segments import concat_tables, read_table, write_table
from indicqe.utils.errors import exit_on_error
from stages import paths


def main() -> None:
    params = load_params()
    test_pairs = make_challenge(read_table(paths.get_prepared_path("test")))
    held_out_pairs = make_held_out_pairs(
        read_table(paths.HELD_OUT),
        read_table(paths.get_prepared_path("seed")),
        params.targets,
        params.active.challenge_pairs,
    )
    write_table(concat_tables([test_pairs, held_out_pairs]), paths.CHALLENGE)


if __name__ == "__main__":
    with exit_on_error():
        main()
