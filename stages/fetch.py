"""Fetch the files of the public corpora that the preset names."""

from indicqe.config.params import load_params
from indicqe.corpora.fetch import fetch_files, find_mirror, list_remote_files
from indicqe.utils.errors import exit_on_error
from stages import paths


def main() -> None:
    data = load_params().active.data
    remote_files = list_remote_files(
        [*data.train, *data.dev, *data.test, *data.seed, *data.text, *data.machine]
    )
    fetch_files(remote_files, paths.PUBLIC, find_mirror())


if __name__ == "__main__":
    with exit_on_error():
        main()
