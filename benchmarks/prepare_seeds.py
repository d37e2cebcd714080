"""Time and memory to import, prepare and select a large parallel corpus.

python -m benchmarks.prepare_seeds [PAIRS]
"""

import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ruamel.yaml import YAML

from benchmarks.process import ROOT, measure_process
from indicqe.utils.files import write_json, write_text

STAGES = ("import_corpus large", "prepare", "select_seeds")
TO_BENGALI_DIGITS = str.maketrans("0123456789", "০১২৩৪৫৬৭৮৯")


def generate_pairs(pair_count: int) -> Iterator[tuple[str, str]]:
    """Yield `pair_count` pairs of FLORES's length. 20% have a number, and 5% are invalid.

    The translations are in Bengali script, whose vowel signs make it the slowest to normalise.
    """
    rng = random.Random(0)
    english = ["".join(rng.choices("etaoinshrdlucmfwyp", k=rng.randint(2, 8))) for _ in range(9999)]
    syllables = [letter + sign for letter in "কখগচজটডতদনপবমৰলসহ\u09df" for sign in "ািীুেো"]
    assamese = ["".join(rng.choices(syllables, k=rng.randint(1, 4))) for _ in range(9999)]
    previous = ("", "")
    for _ in range(pair_count):
        word_count = rng.randint(9, 34)
        src, ref = (" ".join(rng.choices(words, k=word_count)) for words in (english, assamese))
        if rng.random() < 0.2:
            number = str(rng.randrange(3000))
            src, ref = f"{src} {number}", f"{number.translate(TO_BENGALI_DIGITS)}\u00a0{ref}"
        valid = (f"{src.capitalize()}.", f"{ref}।")
        invalid = [previous, (valid[0], previous[1]), (valid[0], valid[0]), (valid[0], "")]
        yield rng.choice(invalid) if rng.random() < 0.05 else valid
        previous = valid


def main(pair_count: int = 1_000_000) -> None:
    files = {"src": "corpus.en", "ref": "corpus.as"}
    corpora = {"large": {"use": "seed", "lang": "as", "path": ".", "files": files}}
    params = YAML(typ="safe").load(ROOT / "params.yaml") | {"preset": "sample", "corpora": corpora}
    with tempfile.TemporaryDirectory() as directory:
        write_json(params, Path(directory, "params.yaml"))
        for side, name in enumerate(files.values()):
            text = "".join(f"{pair[side]}\n" for pair in generate_pairs(pair_count))
            write_text(text, Path(directory, name))
        for stage in STAGES:
            command = [sys.executable, "-m", *f"stages.{stage}".split()]
            print(f"{stage}: {measure_process(command, Path(directory))}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
